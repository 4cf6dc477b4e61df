//go:build cgo && linux && !static

package ui_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// texelAt returns which of a picture's texels belongs at a pixel, along one side of a box of length pixels. It
// returns -1 in a stretched middle.
func texelAt(pixel, length, scale, texels, start, end int, tiled bool) int {
	switch {
	case pixel < start*scale:
		return pixel / scale
	case pixel >= length-end*scale:
		return texels - 1 - (length-1-pixel)/scale
	case tiled:
		return start + (pixel/scale-start)%(texels-start-end)
	default:
		return -1
	}
}

func TestANineSliceIsExactAtEveryDensity(t *testing.T) {
	r := newRig(t, grid)
	window := r.open(opengl.Options{Offscreen: true})
	// The picture is frame 3 of a sheet with two columns, so its corner is at 12, 11.
	sprite := r.paint("sheet", 24, 24, texelColor)
	sprite.Region = render.Region{X: 1, Y: 1, W: 10, H: 9}
	sprite.Gap = 1
	sprite.Frame = 3
	r.box(101, func() { r.buttons("") })
	for _, c := range []struct {
		density, scale float32
		pixels         int
		tiled, flip    bool
	}{{1, 1, 1, true, false}, {1, 3, 3, false, false}, {1.5, 2, 3, true, true}, {1.25, 2, 3, true, false}, {2, 2, 4, false, true}} {
		sprite.FlipX = c.flip
		r.Theme.Skin = ui.Skin{Scale: c.scale, Button: ui.NineSlice{Focused: sprite, Border: ui.Border{Left: 2, Top: 1, Right: 3, Bottom: 4}, Tiled: c.tiled}}
		p := r.shoot(window, c.density)
		size := r.rect("").Size().Mul(c.density)
		width := int(math.Round(float64(size.X)))
		height := int(math.Round(float64(size.Y)))
		for i := range width * height {
			x, y := i%width, i/width
			u := texelAt(x, width, c.pixels, 10, 2, 3, c.tiled)
			v := texelAt(y, height, c.pixels, 9, 1, 4, c.tiled)
			if c.flip {
				x = width - 1 - x
			}
			got := render.Color(p.NRGBAAt(x, y))
			gotU, gotV := int(got.R)/8-12, int(got.G)/8-11
			rightU := gotU == u || u < 0 && gotU >= 2 && gotU < 7
			rightV := gotV == v || v < 0 && gotV >= 1 && gotV < 5
			if !rightU || !rightV || got != texelColor(gotU+12, gotV+11) {
				t.Fatalf("%+v: pixel %d,%d is %v, which is texel %d,%d; want %d,%d", c, x, y, got, gotU, gotV, u, v)
			}
		}
		expect(t, "whether the pixel past the corner is the skin's", p.NRGBAAt(width, height-1).B == 200, false)
	}
}

func TestEachStateHasItsPicture(t *testing.T) {
	r := newRig(t, grid)
	window := r.open(opengl.Options{Offscreen: true})
	sheet := r.paint("sheet", 5, 1, texelColor)
	sheet.Region.W = 1
	r.Theme = plain
	r.Theme.Skin.Button = ui.NineSlice{
		Normal: sheet, Hovered: render.Sprite{Frame: 1}, Focused: render.Sprite{Frame: 2}, Pressed: render.Sprite{Frame: 3},
		Disabled: render.Sprite{Frame: 4}, Text: render.Hex(0xff0000), FocusedText: render.Hex(0xffff00),
	}
	var p picture
	frames := func() (got string) {
		p = r.shoot(window, 1)
		for _, label := range []string{"A", "Off", "B"} {
			got += fmt.Sprint(p.at(r.rect(label).Min).R / 8)
		}
		return got
	}
	expect(t, "the frames", frames(), "240")
	expect(t, "the focus's outline", p.count(r.rect("A"), plain.Accent), 0)
	r.MovePointer(r.rect("B").Center())
	expect(t, "the frames under the pointer", frames(), "241")
	r.Tap(input.KeyEnter)
	expect(t, "the frames after a key", frames(), "341")
	r.frames(10)
	r.Press(input.MouseLeft)
	expect(t, "the frames under a click", frames(), "043")

	r.Theme.Size = 30 // strokes are then wide enough to have their exact colour
	frames()
	expect(t, "whether the text has its colour", p.count(r.rect("A"), render.Hex(0xff0000)) > 0, true)
	expect(t, "whether the focused text has its colour", p.count(r.rect("B"), render.Hex(0xffff00)) > 0, true)

	r.Theme.Size = 0
	r.Theme.Skin.Button = ui.NineSlice{Normal: sheet}
	r.frames(1) // puts B back under the pointer
	frames()
	expect(t, "whether a skin without states has the outline", p.count(r.rect("B"), plain.Accent) > 0, true)
	expect(t, "whether it is darker when pressed", p.at(r.rect("B").Min.Add(vec(12, 12))).B < 160, true)
	expect(t, "whether it is faint when disabled", p.at(r.rect("Off").Min).B < 160, true)
}

func TestABarShowsItsFraction(t *testing.T) {
	r := newRig(t, grid)
	window := r.open(opengl.Options{Offscreen: true})
	red := render.Hex(0xff0000)
	white := r.paint("white", 1, 12, func(int, int) render.Color { return plain.Text })
	r.Theme = plain
	r.Theme.Pixelated = true
	for _, skin := range []ui.Skin{{}, {BarFill: ui.NineSlice{Normal: white}}} {
		r.Theme.Skin = skin
		for _, c := range [][2]float32{{-1, 0}, {float32(math.NaN()), 0}, {0.0001, 1}, {0.25, 50}, {0.9999, 199}, {7, 200}} {
			r.box(200, func() { r.Bar("", c[0], red) })
			p := r.shoot(window, 1)
			expect(t, fmt.Sprint("the fill's width at ", c[0]), p.count(render.RectAt(0, 6, 320, 1), red), c[1])
			expect(t, "the rest", p.count(render.RectAt(0, 6, 320, 1), plain.Control), 200-c[1])
		}
	}
}

func TestImagesAndIconsKeepEveryTexel(t *testing.T) {
	r := newRig(t, grid)
	window := r.open(opengl.Options{Offscreen: true})
	art := r.paint("art", 7, 5, texelColor)
	r.Theme.Skin.Scale = 2
	r.box(101, func() {
		r.Image(art)
		r.buttons("Go", "")
		r.Icon(art)
	})
	p := r.shoot(window, 1.5)
	for i := range 35 {
		pixels := p.count(r.rect("box"), texelColor(i%7, i/7)) * 1.5 * 1.5
		expect(t, "the pixels of a texel", math.Round(float64(pixels)), 2*3*3)
	}
}

func TestACustomControlIsDrawnInItsPanelsTurn(t *testing.T) {
	red := render.Hex(0xff0000)
	draw := func(c ui.Control) { c.Pen.Rect(c.Rect, 0, render.Material{Fill: red}) }
	covered := false
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Name: "box", Area: render.RectAt(0, 0, 200, 100)}, func() { r.Custom("Tall", vec(0, 300), draw) })
		if covered {
			r.Menu("", func() {})
		}
	})
	window := r.open(opengl.Options{Offscreen: true})
	r.Theme = plain
	p := r.shoot(window, 1)
	expect(t, "its colour in the panel", p.at(vec(100, 50)), red)
	expect(t, "the colour below the panel", p.at(vec(100, 150)), plain.Shade)
	covered = true
	expect(t, "the colour under a later menu", r.shoot(window, 1).at(vec(100, 50)), plain.Shade)
}
