package spatial

import (
	"flag"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=5000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type (
	red  struct{}
	blue struct{}
	pair = [2]archetype.Entity
)

// figure is a shape in whole numbers, so that brute force is exact and bare
// touches are common. The world holds it multiplied by a power of two.
type figure struct{ x, y, halfWidth, halfHeight, radius int64 }

func (f figure) meets(g figure) bool {
	dx := max(0, max(f.x-g.x, g.x-f.x)-f.halfWidth-g.halfWidth)
	dy := max(0, max(f.y-g.y, g.y-f.y)-f.halfHeight-g.halfHeight)
	return dx*dx+dy*dy <= (f.radius+g.radius)*(f.radius+g.radius)
}

// figures makes random figures.
type figures struct {
	*rand.Rand
	origin, spread, size int64
	exponent             int
}

func drawFigures(t *rapid.T) figures {
	return figures{
		Rand:     rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)),
		origin:   rapid.SampledFrom([]int64{0, -20, 1 << 22}).Draw(t, "origin"),
		spread:   rapid.SampledFrom([]int64{40, 1, 3, 300}).Draw(t, "spread"),
		size:     rapid.SampledFrom([]int64{5, 0, 1, 30}).Draw(t, "size"),
		exponent: rapid.SampledFrom([]int{0, -3, -149, 104}).Draw(t, "exponent"),
	}
}

func (g figures) next() figure {
	spread := g.spread
	size := g.size
	switch g.IntN(40) {
	case 0:
		spread = 1 << 21
	case 1:
		size = 1 << g.IntN(22)
	}
	f := figure{x: g.origin + g.Int64N(spread), y: g.Int64N(spread) - g.origin}
	kind := g.IntN(4) // a point, a box, a circle or both
	if kind&1 != 0 {
		f.halfWidth, f.halfHeight = g.Int64N(size+1), g.Int64N(size+1)
	}
	if kind&2 != 0 {
		f.radius = g.Int64N(size + 1)
	}
	return f
}

func (g figures) float(v int64) float32      { return float32(math.Ldexp(float64(v), g.exponent)) }
func (g figures) vec(x, y int64) engine.Vec2 { return engine.Vec2{X: g.float(x), Y: g.float(y)} }

func (g figures) components(f figure) (engine.Position, Extent) {
	return engine.Position(g.vec(f.x, f.y)), Extent{g.float(2 * f.halfWidth), g.float(2 * f.halfHeight), g.float(f.radius)}
}

type member struct {
	figure
	entity    archetype.Entity
	red, blue bool
}

func (m member) tag(w *archetype.World) {
	if m.red {
		archetype.Of[red](w).Set(m.entity, red{})
	}
	if m.blue {
		archetype.Of[blue](w).Set(m.entity, blue{})
	}
}

func collect(pairs iter.Seq2[archetype.Entity, archetype.Entity]) (all []pair) {
	for a, b := range pairs {
		all = append(all, pair{a, b})
	}
	return all
}

func entities(found iter.Seq2[archetype.Entity, engine.Vec2]) (all []archetype.Entity) {
	for e := range found {
		all = append(all, e)
	}
	return all
}

func sorted(pairs []pair) []pair {
	slices.SortFunc(pairs, func(a, b pair) int { return slices.CompareFunc(a[:], b[:], archetype.Entity.Compare) })
	return pairs
}

func TestAnswersMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawFigures(t)
		w := archetype.NewWorld()
		all := NewIndex(w)
		reds := NewIndex(w, archetype.With[red]())
		blues := NewIndex(w, archetype.With[blue]())
		var members []member // in the order of their entities
		for range 2 {
			for range rapid.SampledFrom([]int{100, 0, 1, 2, maxLeaf, maxLeaf + 1, 40}).Draw(t, "newcomers") {
				m := member{entity: w.Spawn(), red: g.IntN(2) == 0, blue: g.IntN(3) == 0}
				m.tag(w)
				members = append(members, m)
			}
			members = slices.DeleteFunc(members, func(m member) bool { return g.IntN(20) == 0 && w.Despawn(m.entity) })
			slices.SortFunc(members, func(a, b member) int { return a.entity.Compare(b.entity) })
			for i, m := range members {
				members[i].figure = g.next()
				position, extent := g.components(members[i].figure)
				archetype.Of[engine.Position](w).Set(m.entity, position)
				archetype.Of[Extent](w).Set(m.entity, extent)
			}
			all.Rebuild()
			reds.Rebuild()
			blues.Rebuild()
			checkPairs(t, members, all, reds, blues)
			checkQueries(t, members, all, g)
		}
	})
}

// meetings returns the pairs of members that meet, and those of a red and a blue.
func meetings(members []member) (within, between []pair) {
	for i, a := range members {
		for j, b := range members {
			if i < j && a.meets(b.figure) {
				within = append(within, pair{a.entity, b.entity})
			}
			if i != j && a.red && b.blue && a.meets(b.figure) {
				between = append(between, pair{a.entity, b.entity})
			}
		}
	}
	return within, between
}

// meeting returns the members that meet a figure.
func meeting(members []member, f figure) (all []archetype.Entity) {
	for _, m := range members {
		if m.meets(f) {
			all = append(all, m.entity)
		}
	}
	return all
}

func checkPairs(t *rapid.T, members []member, all, reds, blues *Index) {
	within, between := meetings(members)
	if got := unordered(collect(all.Pairs())); !slices.Equal(got, within) {
		t.Fatalf("Pairs gave %v, want %v", got, within)
	}
	if got := sorted(collect(reds.PairsWith(blues))); !slices.Equal(got, between) {
		t.Fatalf("PairsWith gave %v, want %v", got, between)
	}
}

func checkQueries(t *rapid.T, members []member, ix *Index, g figures) {
	compare := func(query figure, found iter.Seq2[archetype.Entity, engine.Vec2]) {
		want := meeting(members, query)
		got := entities(found)
		slices.SortFunc(got, archetype.Entity.Compare)
		if !slices.Equal(got, want) {
			t.Fatalf("%+v found %v, want %v", query, got, want)
		}
	}
	for range 10 {
		f := g.next()
		compare(figure{x: f.x, y: f.y, radius: f.radius}, ix.InCircle(g.vec(f.x, f.y), g.float(f.radius)))
		f.radius = 0
		compare(f, ix.InBox(g.vec(f.x-f.halfWidth, f.y+f.halfHeight), g.vec(f.x+f.halfWidth, f.y-f.halfHeight)))
	}
}

// With fractions, the tree must still agree with the overlap test itself.
func TestAwkwardCrowdsLoseNoPair(t *testing.T) {
	for _, s := range scenes {
		ix := built(s.world(1500))
		var want []pair
		for i, a := range ix.tree.items {
			for _, b := range ix.tree.items[:i] {
				if r, other := a.region(), b.region(); r.touches(&other) {
					want = append(want, pair{a.entity, b.entity}, pair{b.entity, a.entity})
				}
			}
		}
		if got := collect(ix.PairsWith(ix)); !slices.Equal(sorted(got), sorted(want)) || 2*countPairs(ix) != len(want) {
			t.Errorf("%s: %d pairs and %d ordered ones, want %d ordered", s.name, countPairs(ix), len(got), len(want))
		}
	}
}
