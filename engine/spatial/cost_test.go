package spatial

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// tests counts the overlap tests that a search makes beneath node i, if it enters the nodes that enters accepts.
func (t *tree) tests(i uint32, enters func(*node) bool) int {
	n := &t.nodes[i]
	switch {
	case !enters(n):
		return 1
	case n.isLeaf():
		return 1 + int(n.end-n.begin)
	}
	left, right := t.children(i)
	return 1 + t.tests(left, enters) + t.tests(right, enters)
}

func (t *tree) depth(i uint32) int {
	if t.nodes[i].isLeaf() {
		return 1
	}
	left, right := t.children(i)
	return 1 + max(t.depth(left), t.depth(right))
}

func TestAwkwardCrowdsStayCheapToSearch(t *testing.T) {
	const n = 20_000
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			tree := &built(s.world(n)).tree
			tests := 0
			for _, box := range tree.boxes[:n] {
				tests += tree.tests(0, func(n *node) bool { return box.overlaps(n.box) })
			}
			// Most take about 50. Bars among points take in the order of √n.
			if each := tests / n; each > 400 {
				t.Errorf("finding an entity's neighbours takes %d tests", each)
			}
			if depth := tree.depth(0); depth > 30 {
				t.Errorf("the tree is %d deep", depth)
			}
		})
	}
}

func TestMissingAPileIsCheap(t *testing.T) {
	piles := map[string][]Extent{
		"points":            {{}},
		"circles":           {{Radius: 10}},
		"crossed bars":      {{Width: 100, Height: 1}, {Width: 1, Height: 100}},
		"circles and boxes": {{Radius: 10}, {Width: 15, Height: 15}},
	}
	for name, extents := range piles {
		pile := scene{name, func(r *rand.Rand, _, _ int) (engine.Position, Extent) {
			return engine.Position{}, extents[r.IntN(len(extents))]
		}}
		tree := &built(pile.world(20_000)).tree
		// The point is inside the box around each pile but the first, and touches nothing.
		point := &region{8, 8, 8, 8, 0}
		tests := tree.tests(0, func(n *node) bool { return point.touches(&n.bounds) })
		misses, _ := tree.searchBox(0, point, point.aabb(), func(*item) bool { return true })
		if tests > 100 || misses > 2*maxLeaf || tree.depth(0) > 30 {
			t.Errorf("%s: a miss takes %d tests of nodes and %d of items, in a tree %d deep", name, tests, misses, tree.depth(0))
		}
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1})
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		app.Sim().Spawn(scatter(r, field(2000)), cube, engine.Velocity(scatter(r, 500)))
	}
	var found [4]int
	app.Add(engine.Update, func(s *engine.System) func() {
		ix := NewIndex(s)
		other := NewIndex(s)
		return func() {
			ix.Rebuild()
			other.Rebuild()
			for _, at := range ix.InBox(engine.Vec2{}, engine.Vec2{X: 900, Y: 900}) {
				found[0]++
				for range ix.InCircle(at, 50) {
					found[1]++
				}
			}
			for range ix.Pairs() {
				found[2]++
			}
			for range ix.PairsWith(other) {
				found[3]++
			}
		}
	})
	var snapshot engine.Snapshot
	check(t, snapshot.Take(app))
	allocations := allocs.PerRun(1, func() {
		check(t, snapshot.Restore(app))
		for range 10 {
			check(t, app.Tick())
		}
	})
	if allocations != 0 || min(found[0], found[1], found[2], found[3]) == 0 {
		t.Errorf("%v allocations, and %v found", allocations, found)
	}
}

func TestAWarmRebuildOnWorkersAllocatesNothing(t *testing.T) {
	w := even.world(10_000)
	w.SetWorkers(2)
	if allocations := allocs.PerRun(2, built(w).Rebuild); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestMemoryDependsOnTheCountAlone(t *testing.T) {
	const n = 5000
	w := even.world(n)
	ix := built(w)
	crowd := archetype.NewQuery2[engine.Position, Extent](w)
	items := &ix.tree.items[0]
	nodes := &ix.tree.nodes[0]
	r := rand.New(rand.NewPCG(3, 4))
	for _, s := range scenes {
		i := 0
		for p, size := range crowd.All() {
			*p, *size = s.place(r, i, n)
			i++
		}
		ix.Rebuild()
		if items != &ix.tree.items[0] || nodes != &ix.tree.nodes[0] {
			t.Errorf("%s: the index took new memory", s.name)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var benchmarkedSizes = []int{10_000, 100_000, 1_000_000}

func benchmarkSizes(b *testing.B, run func(b *testing.B, ix *Index, n int)) {
	for _, n := range benchmarkedSizes {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			run(b, built(even.world(n)), n)
		})
	}
}

// BenchmarkRebuild moves a few entities before each rebuild. That changes the splits, so the time includes the rare sorts of
// large nodes, and the processor cannot learn the branches.
func BenchmarkRebuild(b *testing.B) {
	for _, n := range benchmarkedSizes {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%d/workers=%d", n, workers), func(b *testing.B) {
				b.ReportAllocs()
				w := even.world(n)
				w.SetWorkers(workers)
				ix := built(w)
				positions := archetype.NewQuery1[engine.Position](w)
				r := rand.New(rand.NewPCG(3, 4))
				for b.Loop() {
					for chunk := range positions.Chunks() {
						chunk.Columns()[r.IntN(chunk.Len())] = scatter(r, field(n))
					}
					ix.Rebuild()
				}
			})
		}
	}
}

// benchmarkCount times count, and reports how many results it had.
func benchmarkCount(b *testing.B, count func() int) {
	found := 0
	for b.Loop() {
		found += count()
	}
	b.ReportMetric(float64(found)/float64(b.N), "found/op")
}

func BenchmarkInBox(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, ix *Index, n int) {
		r := rand.New(rand.NewPCG(3, 4))
		benchmarkCount(b, func() (found int) {
			corner := scatter(r, field(n)).Vec()
			for range ix.InBox(corner, corner.Add(engine.Vec2{X: 170, Y: 170})) {
				found++
			}
			return found
		})
	})
}

func BenchmarkInCircle(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, ix *Index, n int) {
		r := rand.New(rand.NewPCG(3, 4))
		benchmarkCount(b, func() (found int) {
			for range ix.InCircle(scatter(r, field(n)).Vec(), 100) {
				found++
			}
			return found
		})
	})
}

func countPairs(ix *Index) (found int) {
	for range ix.Pairs() {
		found++
	}
	return found
}

func BenchmarkPairs(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, ix *Index, _ int) {
		benchmarkCount(b, func() int { return countPairs(ix) })
	})
}

// BenchmarkScenes is a rebuild and all pairs, for 100,000 entities.
func BenchmarkScenes(b *testing.B) {
	for _, s := range slices.Concat(scenes, tiedScenes) {
		b.Run(s.name, func(b *testing.B) {
			ix := built(s.world(100_000))
			benchmarkCount(b, func() int {
				ix.Rebuild()
				return countPairs(ix)
			})
		})
	}
}
