package ui_test

import (
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// namingInBoxes is naming for a script that the built-in font draws as boxes, which is all that a caret needs.
func namingInBoxes(t *testing.T, start string, limit int) (*rig, *string) {
	r, text := naming(t, "", limit)
	asset.Install(r.app).OnError(func(error) {})
	*text = start
	r.frames(1)
	return r, text
}

func (r *rig) caretX() float32 {
	r.frames(1)
	return engine.Resource[input.Claim](r.app.View()).Requests().Caret.X
}

func TestArrowsMoveTheCaretTheWayThatTheyPoint(t *testing.T) {
	for _, text := range []string{"אבג דה", "ab אבג 12 de", "אב cd 12 הו", "سلام 12"} {
		r, _ := namingInBoxes(t, text, 200)
		count := len([]rune(text))
		for range count {
			r.tap(input.KeyArrowLeft)
		}
		for i := range count {
			before := r.caretX()
			r.tap(input.KeyArrowRight)
			if after := r.caretX(); after <= before {
				t.Errorf("in %q, step %d to the right took the caret from %v to %v", text, i, before, after)
			}
		}
	}
}

func TestEditingFromRightToLeft(t *testing.T) {
	r, text := namingInBoxes(t, "אב גד הו", 200)
	box := r.rect("Name")
	r.tap(input.KeyHome)
	if x := r.caretX(); x < box.Max.X-9 || x > box.Max.X {
		t.Errorf("the text starts at %v, and not at the right of %v", x, box)
	}
	r.with(input.KeyLeftCtrl, input.KeyArrowLeft)
	r.write("א")
	expect(t, "after a word to the left the text", *text, "אבא גד הו")

	r.with(input.KeyLeftShift, input.KeyArrowLeft, input.KeyArrowLeft, input.KeyArrowLeft)
	r.tap(input.KeyArrowRight, input.KeyBackspace)
	expect(t, "after leaving a selection at its right the text", *text, "אב גד הו")
	r.drag(vec(box.Min.X+9, box.Center().Y), vec(r.caretX(), box.Center().Y))
	r.tap(input.KeyDelete)
	expect(t, "after a drag from the left the text", *text, "אב")
	r.with(input.KeyLeftSuper, input.KeyArrowRight)
	r.tap(input.KeyDelete)
	expect(t, "after a jump to the right the text", *text, "ב")
}

func TestLongTextScrollsToItsCaretInEitherDirection(t *testing.T) {
	for _, word := range []string{"abc ", "אבג ", "אב cd "} {
		r, _ := namingInBoxes(t, strings.Repeat(word, 20), 200)
		box := r.rect("Name")
		end := r.caretX()
		r.tap(input.KeyHome)
		start := r.caretX()
		if word != "abc " {
			start, end = end, start
		}
		if start < box.Min.X || start > box.Min.X+9 || end < box.Max.X-9 || end > box.Max.X {
			t.Errorf("the ends of %q are shown at %v and %v, and not at the sides of %v", word, start, end, box)
		}
		r.Shortcut(input.SelectAll)
		r.settle()
		expect(t, "allocations", allocs.PerRun(5, r.settle), 0)
	}
}
