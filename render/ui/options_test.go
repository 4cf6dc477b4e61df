package ui_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

func TestAnInertMenuIsShownAndLeavesAllToTheGame(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.Inert = true
		r.Menu("Paused", func() { r.buttons("Resume", "Quit") })
	})
	r.tap(input.KeyArrowDown, input.KeySpace)
	r.click("Quit")
	r.expectFocus("Resume")
	expect(t, "the buttons pressed", r.log, "")
	expect(t, "the number of keys that the game heard", len(r.heard), 2)
}

func TestAPanelIsAnchoredInItsAreaAndKeptToIt(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Name: "box", Area: render.RectAt(100, 200, 200, 60), Width: 120, Anchor: ui.Right}, func() { r.buttons("A", "B", "C") })
	})
	expect(t, "the panel", r.rect("box"), render.RectAt(180, 200, 120, 60))
}

func TestAButtonMakesRoomForItsKeycap(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Layout: ui.Layout{Align: ui.Start}}, func() {
			r.buttons("1", "2")
			r.Keycap(input.KeyQ)
		})
	})
	expect(t, "the extra width", r.rect("2").Size().X-r.rect("1").Size().X >= 48, true)
}

func TestKeycapsAreNamedByTheLayoutIfTheFontCanDrawIt(t *testing.T) {
	r := newRig(t, grid)
	asset.Install(r.app).OnError(func(err error) { t.Error(err) })
	width := func(key input.Key, types rune) float32 {
		r.SetLayout(map[input.Key]rune{key: types})
		r.box(0, func() {
			r.Row(ui.Layout{Align: ui.Start}, func() {
				r.buttons("Go")
				r.Keycap(key)
			})
		})
		return r.rect("Go").Size().X
	}
	usual := width(input.KeySemicolon, 0)
	expect(t, "the width of M on a French keyboard", width(input.KeySemicolon, 'm'), width(input.KeyM, 0))
	expect(t, "whether that differs from the usual", usual != width(input.KeyM, 0), true)
	expect(t, "the width for a Hebrew letter, which the font lacks", width(input.KeySemicolon, 'ף'), usual)
}

func TestAPixelatedHeadingIsTwiceTheSizeOfText(t *testing.T) {
	const text = "0000000000"
	width := func(size float32, pixelated bool) float32 {
		r := newRig(t, func(r *rig) {
			r.Theme = ui.Theme{Size: size, Pixelated: pixelated}
			r.Panel(ui.Panel{Layout: ui.Layout{Align: ui.Start}}, func() { r.Heading(text) })
		})
		return r.rect(text).Size().X
	}
	expect(t, "the width at 11 points", width(11, true), width(16, false)) // where a heading has 22
}
