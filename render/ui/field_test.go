package ui_test

import (
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func naming(t *testing.T, text string, limit int) (*rig, *string) {
	return newRig(t, func(r *rig) {
		r.Menu("", func() {
			if _, entered := r.TextField("Name", &text, limit); entered {
				r.log += text
			}
			r.buttons("OK")
		})
	}), &text
}

func TestEditing(t *testing.T) {
	r, text := namingInBoxes(t, "", 12) // the built-in font has no flags
	claim := engine.Resource[input.Claim](r.app.View())
	r.Type("ab")
	r.Tap(input.KeyArrowLeft)
	r.Type("e\u0301🇳🇴")
	r.Tap(input.KeyBackspace)
	r.Tap(input.KeySpace)
	r.Type(" ")
	r.frames(1)
	expect(t, "after one frame the text", *text, "ae\u0301 b")

	r.with(input.KeyRightShift, input.KeyArrowLeft, input.KeyArrowLeft)
	r.Shortcut(input.Cut)
	r.settle()
	expect(t, "the clipboard", claim.Requests().Clipboard, "e\u0301 ")
	r.tap(input.KeyEnd)
	r.write("\r\none\r\ntwo " + strings.Repeat("three", 1<<20))
	expect(t, "after a paste the text", *text, "abone two th")
	r.with(input.KeyLeftCtrl, input.KeyArrowLeft, input.KeyBackspace)
	r.tap(input.KeyHome)
	r.Press(input.KeyDelete)
	r.Repeat(input.KeyDelete)
	r.tap(input.KeyEnter)
	expect(t, "what was entered", r.log, "one th")

	r.Shortcut(input.SelectAll)
	r.write("new")
	expect(t, "the text", *text, "new")
	*text = "x"
	r.frames(1)
	r.write("y")
	expect(t, "after the game changed it the text", *text, "xy")
	expect(t, "the keys that the game heard", len(r.heard), 0)
}

func TestTheMousePlacesTheCaretAndSelects(t *testing.T) {
	r, text := naming(t, "one two", 99)
	box := r.rect("Name")
	start := vec(box.Min.X+9, box.Center().Y)
	r.clickAt(start)
	r.write("<")
	r.drag(start.Add(vec(36, 0)), vec(319, 0))
	r.write(" six")
	expect(t, "the text", *text, "<one six")
	r.clickAt(start.Add(vec(20, 0)))
	r.clickAt(start.Add(vec(20, 0)))
	r.write("ten")
	expect(t, "after a double click the text", *text, "<ten six")

	r.tap(input.KeyEnd)
	r.write(strings.Repeat("m", 60))
	r.clickAt(vec(box.Max.X-9, start.Y))
	r.write(">")
	expect(t, "a click at the right of scrolled text is at its end, which", strings.HasSuffix(*text, "m>"), true)
}

func TestSpellingWithAGamepad(t *testing.T) {
	r, _ := naming(t, "", 3)
	r.tap(input.GamepadA, input.GamepadUp, input.GamepadUp, input.GamepadRight, input.GamepadRight, input.GamepadRight,
		input.GamepadUp, input.GamepadLeft, input.GamepadDown, input.GamepadDown, input.GamepadA)
	expect(t, "what was entered", r.log, "C_B")
	r.tap(input.GamepadA, input.GamepadX, input.GamepadB, input.GamepadDown)
	r.expectFocus("OK")
}

func TestAKeyHeldFromTheGameTypesNothing(t *testing.T) {
	r, text := naming(t, "", 9)
	form := r.describe
	r.describe = func(*rig) {}
	r.frames(1)
	r.Press(input.KeyD)
	r.settle()
	r.describe = form
	r.frames(1)
	r.Repeat(input.KeyD)
	r.write("d")
	r.Press(input.KeyE)
	r.Type("e")
	r.Repeat(input.KeyE)
	r.write("e")
	expect(t, "the text", *text, "ee")
}
