package batch

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

func TestFinishOrdersByLayerSpaceSourceAndIndex(t *testing.T) {
	type entry struct {
		layer  int32
		space  Space
		source Source
		index  uint32
		id     int
	}
	random := rand.New(rand.NewPCG(1, 2))
	layers := []int32{math.MinInt16, -1, 0, 1, 300, math.MaxInt16, Overlay}
	var l List
	for range 200 {
		l.Reset()
		entries := make([]entry, random.IntN(400))
		for i := range entries {
			e := entry{layers[random.IntN(len(layers))], Space(random.IntN(2)), Source(random.IntN(3)), random.Uint32(), i}
			entries[i] = e
			l.Add(NewKey(e.layer, e.space, e.source) + Key(e.index)).X = float32(i)
		}
		slices.SortFunc(entries, func(a, b entry) int {
			return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.space, b.space),
				cmp.Compare(a.source, b.source), cmp.Compare(a.index, b.index))
		})
		instances, runs := l.Finish()
		next := 0
		for r, run := range runs {
			if run.First != next || r > 0 && runs[r-1].Space == run.Space {
				t.Fatalf("runs %v have a gap or a needless cut", runs)
			}
			for range run.Count {
				if want := entries[next]; int(instances[next].X) != want.id || run.Space != want.space {
					t.Fatalf("instance %d is %v in space %d, want %+v", next, instances[next].X, run.Space, want)
				}
				next++
			}
		}
		if next != len(entries) {
			t.Fatalf("runs cover %d of %d instances", next, len(entries))
		}
	}
}

func newList() *List {
	l := new(List)
	l.Projections[Screen] = Projection{Matrix: mgl32.Ident3(), Scale: 1, Clip: image.Rect(0, 0, 1<<20, 1<<20)}
	return l
}

func write(l *List, s string, size float32, bold bool) {
	l.AddText(NewKey(0, Screen, Canvas)+Key(l.Len()), s, Text{Font: l.Fonts.Get(bold), Y: 1000, Size: size})
}

func TestTextOfEverChangingSizeRecyclesTheAtlas(t *testing.T) {
	l := newList()
	var area float32
	for size := float32(50); size <= exactSize; size += 0.25 {
		l.Reset()
		write(l, "ABCDEFGHKMNOQRUW", size, false)
		instances, _ := l.Finish()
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
		if c := l.Fonts.Get(false).Char(r); c.Index != 0 && !c.Blank {
			all = append(all, r)
		}
	}
	sizes := []float32{1, 2, 4, 8, 16, 32, 64, 128, 256, 700}
	for _, size := range sizes {
		write(l, string(all), size, false)
		write(l, string(all), size, true)
	}
	if instances, _ := l.Finish(); len(instances) != 2*len(sizes)*len(all) || l.sizeLimit == 0 {
		t.Fatalf("%d glyphs of %d, limited to %v", len(instances), 2*len(sizes)*len(all), l.sizeLimit)
	}

	l.Reset()
	write(l, "W", 90, false)
	if instances, _ := l.Finish(); instances[0].Geometry[0] != instances[0].Geometry[4] {
		t.Errorf("a calm frame still stretches its text: %v", instances[0].Geometry)
	}
}

func TestTextThatCannotBeSeenIsDropped(t *testing.T) {
	l := newList()
	nan := float32(math.NaN())
	for _, size := range []float32{0, -5, 0.2, nan, float32(math.Inf(1))} {
		write(l, "abc", size, false)
	}
	for i, at := range [][2]float32{{nan, 50}, {50, nan}, {-500, 50}, {50, -500}} {
		l.AddText(NewKey(1, Screen, Canvas)+Key(i), "abc", Text{Font: l.Fonts.Get(false), X: at[0], Y: at[1], Size: 20})
	}
	write(l, " \t\r\n", 20, false)
	if instances, _ := l.Finish(); len(instances) != 0 {
		t.Errorf("got %d glyphs", len(instances))
	}
}
