package spatial

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

func TestWorkersBuildTheSameTree(t *testing.T) {
	for _, s := range []scene{even, tiedScenes[0], tiedScenes[1]} {
		w := s.world(9000)
		w.SetWorkers(1)
		want := &built(w).tree
		ix := NewIndex(w)
		for _, workers := range []int{2, 16, 3} {
			w.SetWorkers(workers)
			ix.Rebuild()
			got := &ix.tree
			if got.top.level < workers {
				t.Errorf("%s: %d workers shared %d subtrees", s.name, workers, got.top.level)
			}
			if !slices.Equal(got.items, want.items) || !slices.Equal(got.boxes, want.boxes) || !slices.Equal(got.nodes, want.nodes) {
				t.Errorf("%s: %d workers build another tree than one does", s.name, workers)
			}
		}
	}
}

// The two regions of each case touch barely, or only by rounding.
func TestBoxesPassAllThatTouches(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	size := func(exponent int) float64 {
		if r.IntN(4) == 0 {
			return 0
		}
		return float64(float32(math.Ldexp(r.Float64(), exponent-r.IntN(2)*r.IntN(70))))
	}
	touching := 0
	const cases = 100_000
	for range cases {
		exponent := r.IntN(288) - 160
		a := region{radius: size(exponent)}
		b := region{radius: size(exponent)}
		a.maxX = size(exponent) * float64(r.IntN(2)*2-1)
		if r.IntN(2) == 0 { // they meet near 0, where ranks are finest
			a.maxX = -a.radius
		}
		a.minX = a.maxX
		b.minX = a.maxX + (a.radius + b.radius)
		b.maxX = b.minX
		if r.IntN(2) == 0 {
			a = region{minY: a.minX, maxY: a.maxX, radius: a.radius}
			b = region{minY: b.minX, maxY: b.maxX, radius: b.radius}
		}
		if !a.touches(&b) {
			continue
		}
		touching++
		if !a.aabb().overlaps(b.aabb()) {
			t.Fatalf("%+v touches %+v, but their boxes are apart", a, b)
		}
	}
	if touching < cases/2 {
		t.Errorf("only %d cases touch", touching)
	}
}

func TestBoxesOfBothZerosOverlap(t *testing.T) {
	z := math.Copysign(0, -1)
	negative := region{z, z, z, z, z}
	if !negative.aabb().overlaps(new(region).aabb()) {
		t.Error("-0 is apart from 0")
	}
}

func TestItemsSortAsByComparison(t *testing.T) {
	const most = 4 * minRadixSort
	w := archetype.NewWorld()
	entities := make([]archetype.Entity, most)
	for i := range entities {
		entities[i] = w.Spawn()
	}
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		got := make([]item, 1+r.IntN(most))
		choices := []int{1, 2, 5, 1 << 20}[:1+r.IntN(4)] // of how many values a key has, so some keys tie, or all
		for k := range keyCount {
			values := choices[r.IntN(len(choices))]
			for i := range got {
				got[i].keys[k] = float32(r.IntN(values)) * float32(r.IntN(2)*2-1) / 3
				got[i].entity = entities[i]
			}
		}
		k := key(r.IntN(int(keyCount)))
		want := slices.Clone(got)
		slices.SortFunc(want, func(a, b item) int {
			return cmp.Or(cmp.Compare(a.keys[k], b.keys[k]), slices.Compare(a.keys[:], b.keys[:]))
		})
		sortItems(got, k, make([]uint64, 2*len(got)))
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: %d items are in another order", round, len(got))
		}
	}
}
