//go:build cgo

package opengl

import (
	"bytes"
	"fmt"
	"runtime"
	"testing"
	"testing/fstest"
	"weak"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

func (st *stage) text(s string, at engine.Vec2, style render.TextStyle) picture {
	st.t.Helper()
	return st.sketch(func(c *render.Canvas) { c.Screen(0).Text(s, at, style) })
}

func TestTextSitsOnItsAnchorAndFillsItsMeasure(t *testing.T) {
	const blocks = "██\n██" // each fills its whole cell
	st := offscreen(t)
	var size engine.Vec2
	st.sketch(func(c *render.Canvas) { size = c.Screen(0).Measure(blocks, render.TextStyle{Size: 30}) })
	for _, tc := range []struct {
		style  render.TextStyle
		corner engine.Vec2
	}{
		{render.TextStyle{}, vec(100, 100)},
		{render.TextStyle{Align: render.Center}, vec(100-size.X/2, 100)},
		{render.TextStyle{Align: render.Right, VAlign: render.Bottom}, vec(100, 100).Sub(size)},
	} {
		tc.style.Size = 30
		b := st.text(blocks, vec(100, 100), tc.style).ink().bounds
		nearby(t, fmt.Sprintf("%+v: corner", tc.style), vec(float32(b.Min.X), float32(b.Min.Y)), tc.corner, 1.5)
		nearby(t, fmt.Sprintf("%+v: size", tc.style), vec(float32(b.Dx()), float32(b.Dy())), size, 2)
	}
	if b := st.text("HH", vec(100, 100), render.TextStyle{Size: 40, VAlign: render.Baseline}).ink().bounds; b.Max.Y != 100 {
		t.Errorf("text on the baseline ends at %d", b.Max.Y)
	}
	for _, s := range []string{"H", "HHH\nH\nHH"} {
		b := st.text(s, vec(100, 100), render.TextStyle{Size: 40, Align: render.Center, VAlign: render.Middle}).ink().bounds
		nearby(t, fmt.Sprintf("the middle of %q", s), vec(float32(b.Min.X+b.Max.X)/2, float32(b.Min.Y+b.Max.Y)/2), vec(100, 100), 1.2)
	}
}

func TestTextHasColourWeightAndUnicode(t *testing.T) {
	st := offscreen(t)
	at := vec(20, 20)
	style := render.TextStyle{Size: 40}
	st.text("█", at, render.TextStyle{Size: 40, Color: green.Alpha(0.5)}).want("colour", render.RGB(0, 0.5, 0), 30, 40)

	regular := st.text("Go", at, style).ink()
	bold := st.text("Go", at, render.TextStyle{Size: 40, Bold: true}).ink()
	if bold.area < 1.2*regular.area {
		t.Errorf("bold has %v of ink, and regular %v", bold.area, regular.area)
	}
	seen := map[string]string{}
	for _, s := range []string{"", "e", "é", "Ж", "λ", "←", "漢"} {
		pixels := string(st.text(s, at, style).Pix)
		if other, ok := seen[pixels]; ok {
			t.Errorf("%q looks like %q", s, other)
		}
		seen[pixels] = s
	}
	st.reported("U+6F22")
}

func TestTextIsRasterisedForTheDisplay(t *testing.T) {
	st := offscreen(t)
	want := st.text("Crisp", vec(30, 60), render.TextStyle{Size: 36})
	for _, density := range []float32{2, 1.5} {
		st.resize(int(200/density+0.9), int(200/density+0.9), density)
		got := st.text("Crisp", vec(30, 60).Mul(1/density), render.TextStyle{Size: 36 / density}).ink()
		if got != want.ink() {
			t.Errorf("density %v: got %+v, want %+v", density, got, want.ink())
		}
	}
	st.resize(200, 200, 1)
	st.View().Spawn(render.Camera{Extent: vec(20, 20)})
	got := st.sketch(func(c *render.Canvas) { c.World(0).Text("Crisp", vec(-7, 4), render.TextStyle{Size: 3.6}) })
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Error("text in the world differs from the same size on the screen")
	}
}

func TestTextEdgesStaySharpAtEverySize(t *testing.T) {
	st := offscreen(t)
	for _, size := range []float32{60, 97, 200, 500, 1500, 5000} {
		// One row through the left edge of a stem, from the margin into the ink.
		p := st.text("H", vec(20-0.08*size, 100+0.1*size), render.TextStyle{Size: size, VAlign: render.Baseline})
		soft := 0
		x := 0
		for ; x < 200 && p.color(x, 100).R < 230; x++ {
			if p.color(x, 100).R > 25 {
				soft++
			}
		}
		if x == 0 || x == 200 || soft > 2 {
			t.Errorf("size %v: the stem starts at %d after %d soft pixels", size, x, soft)
		}
	}
}

func TestTextSurvivesTheAtlasBeingRecycled(t *testing.T) {
	st := offscreen(t)
	label := func() []byte { return st.text("Score 42", vec(10, 10), render.TextStyle{}).Pix }
	before := label()
	for size := float32(60); size < 96; size += 0.25 {
		st.sketch(func(c *render.Canvas) {
			for _, r := range "ABCDEFGHKMNOQRUW" {
				c.Screen(0).Text(string(r), vec(0, 0), render.TextStyle{Size: size})
			}
		})
	}
	if !bytes.Equal(label(), before) {
		t.Error("the label changed")
	}
}

func TestAFontFollowsItsFile(t *testing.T) {
	st := offscreen(t)
	const text = "iiii Жλé"
	at := vec(5, 50)
	style := render.TextStyle{Size: 30, Font: asset.FontAt("fonts/title.ttf")}
	regular := st.text(text, at, render.TextStyle{Size: 30})
	bold := st.text(text, at, render.TextStyle{Size: 30, Bold: true})
	if !bytes.Equal(st.text(text, at, style).Pix, regular.Pix) {
		t.Error("the built-in font does not stand in for a missing one")
	}
	st.reported("fonts/title.ttf")

	st.files["fonts/title.ttf"] = &fstest.MapFile{Data: gobold.TTF}
	st.must(st.assets.Reload(style.Font))
	if !bytes.Equal(st.text(text, at, style).Pix, bold.Pix) {
		t.Error("Go Bold from a file differs from the built-in one")
	}
	st.files["fonts/title.ttf"] = &fstest.MapFile{Data: gomono.TTF}
	st.must(st.assets.Reload(style.Font))
	within(t, "the right edge of eight monospaced letters", float32(st.text(text, at, style).ink().bounds.Max.X), 5+8*0.6*30, 3)
}

func TestAFontThatIsReplacedOrReleasedIsLetGo(t *testing.T) {
	st := offscreen(t)
	style := render.TextStyle{Font: asset.FontAt("title.ttf")}
	st.files["title.ttf"] = &fstest.MapFile{Data: gobold.TTF}
	for _, drop := range []func(){
		func() {
			st.files["title.ttf"] = &fstest.MapFile{Data: gomono.TTF}
			st.must(st.assets.Reload(style.Font))
		},
		func() { st.assets.Release(style.Font) },
	} {
		st.text("Title", vec(5, 50), style)
		old := weak.Make(st.assets.Font(style.Font).Value())
		drop()
		st.sketch(nil)
		runtime.GC()
		if old.Value() != nil {
			t.Error("the old font is still in memory")
		}
	}
}

func TestCaretsStandWhereTheGlyphsAre(t *testing.T) {
	st := offscreen(t)
	const before = "Жi\n\t é"
	style := render.TextStyle{Size: 24}
	var caret, block engine.Vec2
	p := st.sketch(func(c *render.Canvas) {
		pen := c.Screen(0)
		layout := pen.Layout(before+"█", style)
		caret = layout.Caret(len(before)).Min
		block = pen.Measure("█", style)
		pen.Text(before+"█", vec(10, 10), style)
		if got := layout.CaretAt(caret.Add(vec(3, 9))); got != len(before) {
			t.Errorf("a click by the caret gives %d, want %d", got, len(before))
		}
	})
	b := p.ink().bounds
	nearby(t, "the end of the block after the caret", vec(float32(b.Max.X), float32(b.Max.Y)), caret.Add(block).Add(vec(10, 10)), 1.5)
}
