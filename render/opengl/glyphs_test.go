//go:build cgo

package opengl

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

// pictureFont returns a font that has one character, the grinning face, whose glyph has no contours.
func (st *stage) pictureFont(name string, tables map[string][]byte) asset.Font {
	tables["cmap"] = fontfile.Pack([]uint16{0, 1, 3, 10}, uint32(12), []uint16{12, 0}, []uint32{28, 0, 1, '😀', '😀', emptyGlyph})
	st.files[name] = &fstest.MapFile{Data: fontfile.With(goregular.TTF, tables)}
	return asset.FontAt(name)
}

// Two glyphs of Go Regular.
const emptyGlyph, letterI = 3, 44

func TestColourGlyphsTakeTheOpacityButNotTheTint(t *testing.T) {
	st := offscreen(t)
	locations, images := fontfile.Bitmaps(emptyGlyph, fontfile.PNGImage, fontfile.Strike{PerEm: 8, Side: 4, Data: fontfile.PNG(4, color.NRGBA(green))})
	palette := fontfile.Palette(color.NRGBA(green))
	for name, tables := range map[string]map[string][]byte{
		"images.ttf": {"CBLC": locations, "CBDT": images},
		"layers.ttf": {"COLR": fontfile.Layers(emptyGlyph, letterI, 0), "CPAL": palette},
	} {
		style := render.TextStyle{Font: st.pictureFont(name, tables), Size: 100, VAlign: render.Baseline, Color: red}
		p := st.text("😀  █", vec(20, 150), style)
		p.want(name, green, 40, 130)
		p.want(name+", the letter beside it", red, 140, 130)
		if calls := st.window.DrawCalls(); calls != 1 {
			t.Errorf("%s: %d draw calls", name, calls)
		}
		style.Color = red.Alpha(0.5)
		style.Shadow = blue
		style.ShadowOffset = vec(80, 0)
		p = st.text("😀", vec(20, 150), style)
		p.want(name+", faded", render.RGB(0, 0.5, 0), 40, 130)
		p.want(name+", its shadow", render.RGB(0, 0, 0.5), 120, 130)
	}

	inked := st.pictureFont("inked.ttf", map[string][]byte{"COLR": fontfile.Layers(emptyGlyph, letterI, 0xffff), "CPAL": palette})
	for _, ink := range []render.Color{red, blue} {
		st.text("😀", vec(20, 150), render.TextStyle{Font: inked, Size: 100, VAlign: render.Baseline, Color: ink}).want("the foreground", ink, 40, 130)
	}
}

func TestAGlyphThatCannotBeDrawnIsABoxAndIsReportedOnce(t *testing.T) {
	st := offscreen(t)
	font := st.pictureFont("svg.ttf", map[string][]byte{"SVG ": fontfile.SVG(emptyGlyph)})
	for _, size := range []float32{20, 60} {
		if box := st.text("😀", vec(20, 20), render.TextStyle{Font: font, Size: size}).ink(); box.bounds.Dy() < int(size/2) {
			t.Errorf("size %v: the ink covers %v", size, box.bounds)
		}
	}
	st.reported("U+1F600 '😀': a box takes its place, because the font has it only as SVG")
}

func TestOutlinesAndShadowsLieUnderAllTheLetters(t *testing.T) {
	st := offscreen(t)
	style := render.TextStyle{Size: 40, Color: red}
	letters := st.text("HHH\nHHH", vec(40, 40), style)
	bounds := letters.ink().bounds
	style.Outline = green
	style.OutlineWidth = 16
	style.Shadow = blue
	style.ShadowOffset = vec(30, 20)
	p := st.text("HHH\nHHH", vec(40, 40), style)
	if p.ink() != letters.ink() {
		t.Errorf("the letters have %+v, and without an outline %+v", p.ink(), letters.ink())
	}
	left, top := bounds.Min.X, bounds.Min.Y
	p.want("the outline", green, left-14, top+10, left+1, top-14, left-10, top-10)
	p.want("beyond it, and its round corner", black, left-18, top+10, left+1, top-18, left-14, top-14)
	p.want("the shadow", blue, bounds.Max.X+44, bounds.Max.Y+10, bounds.Max.X+28, bounds.Max.Y+34)
	if calls := st.window.DrawCalls(); calls != 1 {
		t.Errorf("%d draw calls", calls)
	}

	for _, width := range []float32{-1, float32(math.NaN())} {
		none := st.text("HHH\nHHH", vec(40, 40), render.TextStyle{Size: 40, Color: red, Outline: green, OutlineWidth: width})
		if !bytes.Equal(none.Pix, letters.Pix) {
			t.Errorf("a width of %v draws an outline", width)
		}
	}
}

// meanGap returns how much two pictures differ, by the mean and the greatest gap between their channels, once the first has
// been dimmed.
func meanGap(a, b picture, dimmed float64) (mean, worst float64) {
	for i := range a.Pix {
		if i%4 != 3 {
			gap := math.Abs(float64(a.Pix[i])*dimmed - float64(b.Pix[i]))
			mean += gap / float64(len(a.Pix))
			worst = max(worst, gap)
		}
	}
	return mean, worst
}

func TestOutlinedTextFadesAsOnePicture(t *testing.T) {
	st := offscreen(t)
	e := st.View().Spawn(engine.Position{}, engine.Rotation{}, render.Text{})
	for _, tc := range []struct {
		angle float32
		style render.TextStyle
		flash render.Flash
	}{
		{style: render.TextStyle{Size: 16, Outline: green}},
		{style: render.TextStyle{Size: 50, Outline: green, OutlineWidth: 7}, flash: render.Flash{Amount: 0.1}},
		{style: render.TextStyle{Size: 50, Outline: green, OutlineWidth: 5, Shadow: blue}, angle: 1},
		{style: render.TextStyle{Size: 120, Shadow: blue}},
	} {
		shoot := func(alpha float32) picture {
			tc.style.Color = red.Alpha(alpha)
			tc.style.Align = render.Center
			tc.style.VAlign = render.Middle
			st.View().Despawn(e)
			e = st.View().Spawn(engine.Position{}, engine.Rotation{Angle: tc.angle}, render.Text{Number: 1048, Style: tc.style}, tc.flash)
			return st.shoot(0)
		}
		// The two differ only in the pixels where the edges of two coats cross.
		if mean, worst := meanGap(shoot(1), shoot(0.4), 0.4); mean > 0.2 || worst > 30 {
			t.Errorf("%+v: the faded text is off by %.2f on average, and by %.0f at worst", tc, mean, worst)
		}
	}
}

func TestATextEntityLooksLikeAPensText(t *testing.T) {
	st := offscreen(t)
	st.must(st.assets.AddShader(asset.ShaderAt("swap.glsl"), "vec4 shade(vec2 uv, vec4 color) { return color.bgra; }"))
	shader := render.Shader{Source: asset.ShaderAt("swap.glsl")}
	flash := render.Flash{Color: green, Amount: 0.5}
	st.View().Spawn(render.Camera{Extent: vec(100, 100), Background: render.Hex(0x404040)})
	style := render.TextStyle{Color: red, Align: render.Right, Wrap: 30, Outline: blue, ShadowOffset: vec(1, 2)}
	want := st.sketch(func(c *render.Canvas) {
		c.World(0).Shaded(&shader).Blended(render.BlendScreen).Flashed(flash).Text("Hit for 12 HP", vec(10, 20), style)
	})
	for _, w := range []*engine.World{st.Sim(), st.View()} {
		parent := w.Spawn(engine.Position{X: 30})
		w.Spawn(engine.ChildOf{Parent: parent}, engine.Position{X: -20, Y: 20}, shader, render.BlendScreen, flash,
			render.Text{Content: "Hit for ", Number: 12, Suffix: " HP", Style: style})
		if !bytes.Equal(st.sketch(nil).Pix, want.Pix) {
			t.Error("the pictures differ")
		}
		w.Despawn(parent)
	}
}

func TestATextEntityIsPosedAsASpriteIs(t *testing.T) {
	st := offscreen(t)
	text := render.Text{Content: "██", Style: render.TextStyle{Size: 20}}
	plain := st.sketch(func(c *render.Canvas) { c.World(0).Text(text.Content, engine.Vec2{}, text.Style) }).ink()
	arm := plain.center.Sub(vec(100, 100))
	st.draw = nil

	upright := text
	upright.Upright = true
	quarter := engine.Rotation{Angle: math.Pi / 2}
	for _, tc := range []struct {
		camera float32
		parts  []any
		arm    engine.Vec2 // from the anchor to the middle of the ink, in pixels
		area   float64
	}{
		{0, []any{text, engine.Scale{X: 2, Y: 3}}, vec(2*arm.X, 3*arm.Y), 6},
		{0, []any{text, engine.Scale{X: -1, Y: 1}}, vec(-arm.X, arm.Y), 1},
		{0, []any{text, quarter, engine.Scale{X: 2, Y: 1}}, vec(arm.Y, -2*arm.X), 2},
		{quarter.Angle, []any{text}, vec(-arm.Y, arm.X), 1},
		{quarter.Angle, []any{text, quarter}, arm, 1},
		{1, []any{upright, quarter, engine.Scale{X: -2, Y: 2}}, arm.Mul(2), 4},
	} {
		camera := st.View().Spawn(render.Camera{Angle: tc.camera})
		e := st.Sim().Spawn(append(tc.parts, engine.Position{})...)
		got := st.shoot(0).ink()
		what := fmt.Sprintf("%v under a camera at %v", tc.parts[1:], tc.camera)
		nearby(t, what, got.center.Sub(vec(100, 100)), tc.arm, 1.5)
		within(t, what+": its area", got.area/plain.area, tc.area, 0.05*tc.area)
		st.Sim().Despawn(e)
		st.View().Despawn(camera)
	}

	st.Sim().Spawn(text, engine.Position{}, engine.Velocity{X: 40 / float32(st.Period().Seconds())})
	st.shoot(st.Period())
	nearby(t, "between two ticks", st.shoot(st.Period()*3/2).ink().center, plain.center.Add(vec(60, 0)), 0.1)
}

func TestALookDressesAText(t *testing.T) {
	st := offscreen(t)
	style := render.TextStyle{Size: 20, Align: render.Center, VAlign: render.Middle, Outline: white, OutlineWidth: 5}
	e := st.Sim().Spawn(engine.Position{X: -1000}, render.Circle(4), render.Material{Fill: black}, render.Text{Content: "█", Style: style})
	look := render.Look{Offset: vec(1050, 0), Scale: vec(2, 2), Tint: green}
	st.Add(engine.Draw, func(s *engine.System) func() {
		looks := render.LooksOf(s)
		return func() { *looks.Get(e) = look }
	})
	st.shoot(0).fills("the tinted letter over the entity's shape, and its outline", green, image.Rect(130, 90, 170, 110))
	look.Flash = render.Flash{Color: red, Amount: 1}
	st.shoot(0).want("flashed", red, 150, 100, 131, 100)
	archetype.Of[render.Text](st.Sim()).Get(e).Content = ""
	st.shoot(0).want("emptied", black, 131, 100)
}
