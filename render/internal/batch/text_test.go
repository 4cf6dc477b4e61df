package batch

import (
	"image"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

type page struct {
	List
	faces   glyph.BuiltIn
	layouts glyph.Cache
}

func newList() *page {
	l := new(page)
	l.Screen = Projection{Matrix: mgl32.Ident3(), Scale: 1, Clip: image.Rect(0, 0, 1<<20, 1<<20)}
	l.reset()
	return l
}

func (l *page) reset() {
	l.Reset()
	l.AddView(Projection{}, 0, 0)
}

func (l *page) glyphs() (records []Shape) {
	l.Finish()
	for _, word := range l.Order {
		records = append(records, *(*Shape)(unsafe.Pointer(&l.Words[word&indexMask]))) // every record here is a Shape
	}
	return records
}

func (l *page) layout(s string, bold bool) *glyph.Layout {
	return l.layouts.Layout(s, glyph.Options{Font: glyph.NewFont([]*glyph.Face{l.faces.Get(bold)}, func(rune) {})})
}

func write(l *page, s string, size float32, bold bool) {
	l.Call(Group(0, ScreenCalls), 0, l.Text(Text{Layout: l.layout(s, bold), Y: 1000, Size: size}, State{}))
}

func TestTextOfEverChangingSizeRecyclesTheAtlas(t *testing.T) {
	l := newList()
	var area float32
	for size := float32(50); size <= exactSize; size += 0.25 {
		l.reset()
		write(l, "ABCDEFGHKMNOQRUW", size, false)
		instances := l.glyphs()
		if len(instances) != 16 || l.sizeLimit != 0 {
			t.Fatalf("size %v: %d glyphs, limited to %v", size, len(instances), l.sizeLimit)
		}
		for _, in := range instances {
			area += in.Geometry[4] * in.Geometry[5]
		}
	}
	if area < 1.5*glyph.Side*glyph.Side {
		t.Errorf("only %v texels were used, which never filled the atlas", area)
	}
}

func TestAFrameThatOverflowsTheAtlasLosesNoTextAndRecovers(t *testing.T) {
	l := newList()
	var all []rune
	for r := rune(0); r < 0x3000; r++ {
		if _, ok := l.faces.Get(false).Outlines.NominalGlyph(r); ok && l.layout(string(r), false).Glyphs == 1 {
			all = append(all, r)
		}
	}
	sizes := []float32{1, 2, 4, 8, 16, 32, 64, 128, 256, 700}
	for _, size := range sizes {
		write(l, string(all), size, false)
		write(l, string(all), size, true)
	}
	if instances := l.glyphs(); len(instances) != 2*len(sizes)*len(all) || l.sizeLimit == 0 {
		t.Fatalf("%d glyphs of %d, limited to %v", len(instances), 2*len(sizes)*len(all), l.sizeLimit)
	}

	l.reset()
	write(l, "W", 90, false)
	if instances := l.glyphs(); instances[0].Geometry[0] != instances[0].Geometry[4] {
		t.Errorf("a calm frame still stretches its text: %v", instances[0].Geometry)
	}
}

func TestTextThatCannotBeSeenIsDropped(t *testing.T) {
	l := newList()
	nan := float32(math.NaN())
	for _, size := range []float32{0, -5, 0.2, nan, float32(math.Inf(1))} {
		write(l, "abc", size, false)
	}
	for _, at := range [][2]float32{{nan, 50}, {50, nan}, {-500, 50}, {50, -500}} {
		l.Call(Group(1, ScreenCalls), 0, l.Text(Text{Layout: l.layout("abc", false), X: at[0], Y: at[1], Size: 20}, State{}))
	}
	write(l, " \t\r\n", 20, false)
	if instances := l.glyphs(); len(instances) != 0 {
		t.Errorf("got %d glyphs", len(instances))
	}
}
