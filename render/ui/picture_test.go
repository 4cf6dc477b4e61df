package ui_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// paint makes an image, and returns its sprite.
func (r *rig) paint(path string, width, height int, at func(x, y int) render.Color) render.Sprite {
	r.t.Helper()
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.SetNRGBA(i%width, i/width, color.NRGBA(at(i%width, i/width)))
	}
	if err := asset.Install(r.app).AddImage(asset.ImageAt(path), m); err != nil {
		r.t.Fatal(err)
	}
	return render.Sprite{Image: asset.ImageAt(path)}
}

// texelColor gives each texel of a small image its own colour.
func texelColor(x, y int) render.Color {
	return render.Color{R: uint8(8*x + 4), G: uint8(8*y + 4), B: 200, A: 255}
}

// box describes a bare panel of a width, in the screen's corner.
func (r *rig) box(width float32, contents func()) {
	r.describe = func(r *rig) {
		r.Panel(ui.Panel{Name: "box", Area: render.RectAt(0, 0, 320, 480), Anchor: ui.TopLeft, Width: width, Bare: true}, contents)
	}
	r.frames(1)
}

func TestSpringsPushToTheEnds(t *testing.T) {
	r := newRig(t, grid)
	r.box(300, func() {
		r.Row(ui.Layout{}, func() {
			r.buttons("A")
			r.Spring()
			r.buttons("0")
			r.Spring()
			r.buttons("V")
		})
		r.Row(ui.Layout{Align: ui.Center}, func() {
			r.Spring()
			r.Label("End")
		})
	})
	expect(t, "the first's left edge", r.rect("A").Min.X, 0)
	expect(t, "the last's right edge", r.rect("V").Max.X, 300)
	expect(t, "the label's right edge", r.rect("End").Max.X, 300)
	if middle := r.rect("0"); middle.Size().X > 60 || middle.Center().Sub(vec(150, 17)).Len() > 1 {
		t.Errorf("the middle button is at %v", middle)
	}
}

func TestARowAlignsAcross(t *testing.T) {
	for align, top := range map[ui.Anchor]float32{ui.Top: 0, ui.Middle: 33, ui.Bottom: 66} {
		r := newRig(t, grid)
		r.box(300, func() {
			r.Row(ui.Layout{VAlign: align}, func() {
				r.Space(100)
				r.buttons("A")
			})
		})
		expect(t, "the button's top", r.rect("A").Min.Y, top)
	}
}

func TestImagesKeepTheirProportions(t *testing.T) {
	r := newRig(t, grid)
	art := r.paint("art", 20, 10, texelColor)
	sized := art
	sized.Size.X = 400
	for _, c := range []struct {
		sprite        render.Sprite
		scale, height float32
	}{{art, 0, 10}, {art, 3, 30}, {art, 2.4, 20}, {sized, 3, 50}, {render.Sprite{}, 1, 0}} {
		r.Theme.Skin.Scale = c.scale
		r.box(100, func() { r.Image(c.sprite) })
		expect(t, "the height in a column", r.rect("box").Size().Y, c.height)
		r.box(100, func() { r.Row(ui.Layout{}, func() { r.Image(c.sprite) }) })
		expect(t, "the height in a row", r.rect("box").Size().Y, c.height)
	}

	r.box(300, func() {
		r.Row(ui.Layout{Gap: 10}, func() {
			r.Image(art)
			r.buttons("Rest")
		})
	})
	expect(t, "the button beside an image", r.rect("Rest"), render.RectAt(30, 0, 270, 34))
}

func TestAButtonGrowsToHoldItsIcon(t *testing.T) {
	r := newRig(t, grid)
	icon := r.paint("icon", 40, 40, texelColor)
	r.box(300, func() {
		r.Row(ui.Layout{Align: ui.Start}, func() {
			r.buttons("1", "2")
			r.Icon(icon)
			r.buttons("")
			r.Icon(icon)
		})
	})
	expect(t, "the extra size", r.rect("2").Size().Sub(r.rect("1").Size()), vec(92, 14))
	expect(t, "the size with no label", r.rect("").Size(), vec(48, 48))
}

func TestACustomControlIsUsedLikeAButton(t *testing.T) {
	var seen [3]ui.Control
	draw := func(c ui.Control) { seen[c.Index] = c }
	r := newRig(t, func(r *rig) {
		r.Menu("", func() {
			r.Row(ui.Layout{Align: ui.Center}, func() {
				for _, label := range []string{"Fire", "Ice"} {
					if r.Custom(label, vec(60, 90), draw) {
						r.log += label
					}
				}
				r.Column(ui.Layout{Disabled: true}, func() { r.Custom("Locked", vec(60, 90), draw) })
			})
		})
	})
	check := func(when, want string) {
		t.Helper()
		got := ""
		for _, c := range seen {
			got += c.Label + ":"
			for i, on := range []bool{c.Focused, c.Hovered, c.Pressed, c.Disabled} {
				if on {
					got += "fhpd"[i : i+1]
				}
			}
			got += " "
		}
		expect(t, "the states "+when, got, want)
	}
	check("in the first frame", "Fire:f Ice: Locked:d ")
	expect(t, "the rectangle", seen[1].Rect, r.rect("Ice"))
	expect(t, "its size", seen[1].Rect.Size(), vec(60, 90))

	r.tap(input.GamepadRight, input.GamepadRight, input.GamepadA)
	check("after a press", "Fire: Ice:fp Locked:d ")
	r.MovePointer(seen[0].Rect.Center())
	r.frames(10)
	check("under the pointer", "Fire:h Ice:f Locked:d ")
	r.Press(input.MouseLeft)
	r.frames(10)
	check("while held", "Fire:fhp Ice: Locked:d ")
	r.Release(input.MouseLeft)
	r.settle()
	r.click("Locked")
	expect(t, "the presses", r.log, "IceFire")
}

// everyPart returns a skin that draws all its parts with one picture.
func everyPart(p ui.NineSlice) ui.Skin {
	return ui.Skin{
		Panel: p, Button: p, Row: p, Field: p, Keycap: p, List: p, Selection: p, Thumb: p,
		On: p, Off: p, Knob: p, Track: p, TrackFill: p, Bar: p, BarFill: p,
	}
}

func TestSkinnedFramesDoNotAllocate(t *testing.T) {
	s := newSettings()
	r := newRig(t, grid)
	art := r.paint("art", 12, 12, texelColor)
	r.Theme.Skin = everyPart(ui.NineSlice{Normal: art, Border: ui.Border{Left: 2, Top: 2, Right: 2, Bottom: 2}, Tiled: true})
	draw := func(c ui.Control) { c.Pen.Text(c.Label, c.Rect.Min, c.Style) }
	r.describe = func(r *rig) {
		r.Panel(ui.Panel{HUD: true}, func() {
			r.Row(ui.Layout{VAlign: ui.Top}, func() {
				r.Image(art)
				r.Spring()
				r.Bar("Health", 0.5, render.Color{})
			})
			r.buttons("Map")
			r.Icon(art)
			r.Custom("Card", vec(20, 20), draw)
		})
		s.describe(r)
	}
	for i := range 9 {
		r.settle()
		expect(t, fmt.Sprint("allocations at control ", i), allocs.PerRun(5, r.settle), 0)
		r.tap(input.KeyTab)
	}
}
