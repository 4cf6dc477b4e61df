package ui_test

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

func within(inner, outer render.Rect) bool {
	return inner.Min.X >= outer.Min.X && inner.Min.Y >= outer.Min.Y && inner.Max.X <= outer.Max.X && inner.Max.Y <= outer.Max.Y
}

func TestRowsColumnsAndSpacing(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Name: "box", Anchor: ui.TopLeft, Width: 220, Layout: ui.Layout{Gap: 4, Padding: 10}}, func() {
			r.Row(ui.Layout{Gap: 20}, func() { r.buttons("A", "Wide") })
			r.Space(12)
			r.Row(ui.Layout{Align: ui.End, Gap: -1}, func() { r.buttons("B", "C") })
			r.Column(ui.Layout{Align: ui.Center}, func() { r.buttons("Mid") })
		})
	})
	expect(t, "A", r.rect("A"), render.Rect{Min: vec(18, 18), Max: vec(108, 52)})
	expect(t, "Wide", r.rect("Wide"), render.Rect{Min: vec(128, 18), Max: vec(218, 52)})
	expect(t, "C's corner", r.rect("C").Max, vec(218, 52+4+12+4+34))
	expect(t, "B's right edge", r.rect("B").Max.X, r.rect("C").Min.X)
	if mid := r.rect("Mid"); mid.Size().X > 80 || mid.Center().Sub(vec(118, 127)).Len() > 0.5 {
		t.Errorf("the centred button is at %v", mid)
	}
	expect(t, "the panel's corner", r.rect("box").Max, vec(228, 154))
}

func TestAnchors(t *testing.T) {
	for anchor, want := range map[ui.Anchor]engine.Vec2{
		ui.TopLeft: vec(58, 25), ui.Top: vec(160, 25), ui.TopRight: vec(262, 25),
		ui.Left: vec(58, 240), ui.Middle: vec(160, 240), ui.Right: vec(262, 240),
		ui.BottomLeft: vec(58, 455), ui.Bottom: vec(160, 455), ui.BottomRight: vec(262, 455),
	} {
		r := newRig(t, func(r *rig) { r.Panel(ui.Panel{Anchor: anchor, Width: 100, Bare: true}, func() { r.buttons("A") }) })
		expect(t, "the button's middle", r.rect("A").Center(), want)
	}
}

func TestLabelsWrap(t *testing.T) {
	for text, lines := range map[string]float32{
		"": 1, "a\n\nb": 3, "wwwww wwwww wwwww": 3, strings.Repeat("w", 20): 3, "wwwwwww          ": 1,
		"a\r\nb\r\n": 3, "wwww-wwww-wwww": 3, "ww w\u00a0wwwww w\u00a0wwwww": 3, "wwwww\u200bwwwww\u200bwwwww": 3,
	} {
		r := newRig(t, func(r *rig) { r.Panel(ui.Panel{Name: "box", Width: 100, Bare: true}, func() { r.Label(text) }) })
		expect(t, "the height of "+strconv.Quote(text), r.rect(text).Size().Y, 22*lines)
	}
}

func TestFitScalesWithTheWindow(t *testing.T) {
	r := newRig(t, newSettings().describe)
	small := r.rect("Back").Size()
	r.Theme.Fit, r.screen.Size = vec(320, 480), vec(640, 960)
	r.screen.Pixels = r.screen.Pixels.Mul(2)
	r.frames(1)
	if large := r.rect("Back").Size(); large.Sub(small.Mul(2)).Len() > 2 {
		t.Errorf("a button of %v became %v", small, large)
	}
}

func TestTheThemesFontIsUsed(t *testing.T) {
	r := newRig(t, func(r *rig) { r.Panel(ui.Panel{HUD: true}, func() { r.Label("iiiiiiiiii") }) })
	asset.Install(r.app).Mount(fstest.MapFS{"mono.ttf": {Data: gomono.TTF}})
	r.Theme.Font = asset.FontAt("mono.ttf")
	r.frames(1)
	if width := r.rect("iiiiiiiiii").Size().X; width < 96 || width > 97 {
		t.Errorf("ten letters of 0.6 em are %v wide", width)
	}
}

func TestATallMenuScrolls(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Name: "box"}, func() {
			for i := range 30 {
				r.buttons(strconv.Itoa(i))
			}
			r.Label(strings.Repeat("Small print\n", 8))
		})
	})
	box := r.rect("box")
	inView := func(label string) bool { return within(r.rect(label), box) }
	expect(t, "whether the panel fits the window", within(box, render.Rect{Max: vec(320, 480)}), true)
	for i := range 29 {
		r.tap(input.GamepadDown)
		expect(t, "whether the focus is in view", inView(strconv.Itoa(i+1)), true)
	}
	r.tap(input.GamepadDown, input.GamepadDown, input.GamepadDown, input.GamepadDown)
	r.expectFocus("29")
	expect(t, "whether the text after it is in view", inView(strings.Repeat("Small print\n", 8)), true)

	r.click("0") // scrolled out of the window
	r.drag(box.Max.Sub(vec(5, 20)), vec(0, 0))
	expect(t, "whether the thumb brings the top back", inView("0"), true)
	r.MovePointer(r.rect("3").Center())
	r.Scroll(vec(0, -3))
	r.tap(input.MouseLeft)
	expect(t, "the buttons pressed", r.log, "8")
}
