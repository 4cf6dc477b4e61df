package batch

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFinishAgreesWithAStableSort(t *testing.T) {
	type entry struct {
		layer  int32
		band   Band
		y      float32
		source int // the simulation, the presentation, a canvas
		index  uint32
		record uint32
	}
	random := rand.New(rand.NewPCG(1, 2))
	layers := []int32{-1, 0, 1, 300, math.MinInt16, math.MaxInt16}
	heights := []float32{0, float32(math.Copysign(0, -1)), 1, -1, 0.001, -7e9, float32(math.Inf(1))}
	var l List
	for range 600 {
		l.Reset()
		view := l.AddView(Projection{Clip: image.Rect(0, 0, 1, 1)}, math.MinInt16, math.MaxInt16)
		var entries []entry
		layers := layers[:1+random.IntN(len(layers))]
		indices := uint32(1) << random.IntN(30)
		most := 1 << random.IntN(9) // a few are often in order already
		for source := range 3 {
			for range random.IntN(most + 2) {
				_, ref := l.Shape()
				e := entry{layer: layers[random.IntN(len(layers))], source: source, record: uint32(ref & indexMask)}
				var depth uint32
				if random.IntN(3) == 0 {
					e.band, e.y = ByY, heights[random.IntN(len(heights))]*float32(1+random.IntN(3))
					depth = Depth(e.y)
				} else if source == 2 {
					e.band = WorldCalls + Band(random.IntN(2))
				}
				if source == 2 {
					l.Call(Group(e.layer, e.band), depth, ref)
				} else {
					e.index = random.Uint32N(indices)
					view.Deep = view.Deep || e.band == ByY
					view.Add(1)[0] = Item{[3]uint32{Group(e.layer, e.band), depth, uint32(source)*indices + e.index}, ref}
					view.CheckOrder(view.Items[len(view.Items)-1:])
				}
				entries = append(entries, e)
			}
		}
		slices.SortStableFunc(entries, func(a, b entry) int {
			return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.band, b.band), cmp.Compare(b.y, a.y),
				cmp.Compare(a.source, b.source), cmp.Compare(a.index, b.index))
		})
		l.Finish()
		next := 0
		for r, run := range l.Runs {
			if run.First != next || r > 0 && l.Runs[r-1].Projection == run.Projection {
				t.Fatalf("runs %v have a gap or a needless cut", l.Runs)
			}
			for range run.Count {
				if want := entries[next]; uint32(l.Order[next]&indexMask) != want.record || (run.Projection == &l.Screen) != (want.band == ScreenCalls) {
					t.Fatalf("place %d has record %d, want %+v", next, l.Order[next], want)
				}
				next++
			}
		}
		if next != len(entries) {
			t.Fatalf("runs cover %d of %d items", next, len(entries))
		}
	}
}
