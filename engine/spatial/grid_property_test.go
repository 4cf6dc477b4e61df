package spatial

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

var endless = float32(math.Inf(1))

func builtGrid(in archetype.Scope, cell float32, terms ...archetype.Term) *Grid {
	g := NewGrid(in, cell, terms...)
	g.Rebuild()
	return g
}

func entityPairs(pairs iter.Seq2[Entry, Entry]) (all []pair) {
	for a, b := range pairs {
		all = append(all, pair{a.Entity, b.Entity})
	}
	return all
}

// unordered sorts the pairs, and the two entities of each.
func unordered(pairs []pair) []pair {
	for i := range pairs {
		slices.SortFunc(pairs[i][:], archetype.Entity.Compare)
	}
	return sorted(pairs)
}

func sortedEntities(found iter.Seq[Entry]) (all []archetype.Entity) {
	for entry := range found {
		all = append(all, entry.Entity)
	}
	slices.SortFunc(all, archetype.Entity.Compare)
	return all
}

// The figures are in whole numbers, so the expected overlaps owe nothing to the package's own test for touching.
func TestAGridsOverlapsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawFigures(t)
		cell := rapid.SampledFrom([]float32{g.float(2), g.float(10), g.float(1000), 1e-45, 1, math.MaxFloat32}).Draw(t, "cell")
		circlesOnly := rapid.Bool().Draw(t, "circles only")
		w := archetype.NewWorld()
		members := make([]member, rapid.SampledFrom([]int{100, 0, 1, 2, 9, 30}).Draw(t, "count"))
		for i := range members {
			m := member{figure: g.next(), red: g.IntN(2) == 0, blue: g.IntN(3) == 0}
			if circlesOnly {
				m.halfWidth, m.halfHeight = 0, 0
			}
			m.entity = w.Spawn(g.components(m.figure))
			m.tag(w)
			members[i] = m
		}
		all := builtGrid(w, cell)

		within, between := meetings(members)
		if got := unordered(entityPairs(all.Pairs())); !slices.Equal(got, within) {
			t.Fatalf("Pairs gave %v, want %v", got, within)
		}
		reds := builtGrid(w, cell, archetype.With[red]())
		blues := builtGrid(w, g.float(3), archetype.With[blue]())
		if got := sorted(entityPairs(reds.PairsWith(blues))); !slices.Equal(got, between) {
			t.Fatalf("PairsWith gave %v, want %v", got, between)
		}
		for range 10 {
			f := g.next()
			circle := figure{x: f.x, y: f.y, radius: f.radius}
			if got, want := sortedEntities(all.InCircle(g.vec(f.x, f.y), g.float(f.radius))), meeting(members, circle); !slices.Equal(got, want) {
				t.Fatalf("%+v found %v, want %v", circle, got, want)
			}
			f.radius = 0
			box := all.InBox(g.vec(f.x-f.halfWidth, f.y+f.halfHeight), g.vec(f.x+f.halfWidth, f.y-f.halfHeight))
			if got, want := sortedEntities(box), meeting(members, f); !slices.Equal(got, want) {
				t.Fatalf("%+v found %v, want %v", f, got, want)
			}
		}
	})
}

// gridScenes are the index's scenes, and some that are awkward for cells.
var gridScenes = append([]scene{
	{"circles around the origin", func(r *rand.Rand, _, n int) (engine.Position, Extent) {
		p := scatter(r, field(n)/2)
		return engine.Position{X: p.X - field(n)/4, Y: p.Y - field(n)/4}, Extent{Radius: 16}
	}},
	{"distant camps", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		p := scatter(r, field(n)/4)
		return engine.Position{X: p.X - float32(i%3)*1e6, Y: p.Y + float32(i%2)*3e5}, Extent{Radius: 16}
	}},
	{"sparse, some wide", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		return scatter(r, 50*field(n)), Extent{Radius: []float32{3200, 16}[min(1, i%30)]}
	}},
	{"tight flocks", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		home := scatter(rand.New(rand.NewPCG(uint64(i/50), 0)), 100*field(n))
		return engine.Position(home.Vec().Add(scatter(r, 300).Vec())), Extent{Radius: 16}
	}},
	{"a diagonal", func(_ *rand.Rand, i, _ int) (engine.Position, Extent) {
		return engine.Position{X: float32(32 * i), Y: float32(-32 * i)}, cube
	}},
	{"piles", func(r *rand.Rand, i, n int) (engine.Position, Extent) {
		if i%20 == 0 {
			return engine.Position{X: float32(i % 40)}, Extent{Radius: 16}
		}
		return scatter(r, field(n)), Extent{Radius: 16}
	}},
}, scenes...)

func TestAGridAgreesWithAnIndexInAwkwardCrowds(t *testing.T) {
	for _, s := range gridScenes {
		w := s.world(1200)
		want := unordered(collect(built(w).Pairs()))
		for _, cell := range []float32{32, 0.01, 300} {
			if got := unordered(entityPairs(builtGrid(w, cell).Pairs())); !slices.Equal(got, want) {
				t.Errorf("%s, cells of %v: %d pairs, want %d", s.name, cell, len(got), len(want))
			}
		}
	}
}

// somewhere returns a point near an item, near the crowd, or far away.
func somewhere(r *rand.Rand, items []item) engine.Vec2 {
	spread := []float32{0, 50, 50, 500, 5000, 1e7, 1e30}[r.IntN(7)]
	at := items[r.IntN(len(items))].position()
	if r.IntN(4) > 0 { // otherwise on a line through the item
		at.X += (r.Float32() - 0.5) * spread
	}
	at.Y += (r.Float32() - 0.5) * spread
	return at
}

func TestNearestMatchesBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, s := range gridScenes {
		grid := builtGrid(s.world(600), 32)
		items := grid.crowd.items
		for range 40 {
			point := somewhere(r, items)
			within := []float32{0, 40, 400, endless, endless}[r.IntN(5)]
			k := []int{0, 1, 2, 7, 50, 1000}[r.IntN(6)]
			except := items[r.IntN(len(items))].entity
			var want []Neighbor
			for i := range items {
				entry := items[i].entry()
				distance := float32(gapTo(entry, float64(point.X), float64(point.Y)))
				if distance <= within && entry.Entity != except {
					want = append(want, Neighbor{entry, distance})
				}
			}
			slices.SortFunc(want, compareNeighbors)

			if got := grid.AppendNearest(nil, k, point, within, except); !slices.Equal(got, want[:min(k, len(want))]) {
				t.Fatalf("%s: the %d nearest to %v within %v are %v, want %v", s.name, k, point, within, got, want[:min(k, len(want))])
			}
			if got, ok := grid.Nearest(point, within, except); ok != (len(want) > 0) || ok && got != want[0] {
				t.Fatalf("%s: the nearest to %v within %v is %v, %v", s.name, point, within, got, ok)
			}
		}
	}
}

// gapTo returns the distance from a point to an entry's extent.
func gapTo(e Entry, x, y float64) float64 {
	outside := func(v float64, centre, size float32) float64 {
		return max(0, float64(centre)-float64(size)/2-v, v-(float64(centre)+float64(size)/2))
	}
	dx, dy := outside(x, e.Position.X, e.Extent.Width), outside(y, e.Position.Y, e.Extent.Height)
	return max(0, math.Sqrt(float64(dx*dx)+float64(dy*dy))-float64(e.Extent.Radius))
}

func TestCastsMatchBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for _, s := range gridScenes {
		grid := builtGrid(s.world(1000), 32)
		items := grid.crowd.items
		hits := 0
		for range 60 {
			from, to := somewhere(r, items), somewhere(r, items)
			radius := []float32{0, 0, 3, 100}[r.IntN(4)]
			except := items[r.IntN(len(items))].entity
			all := newSweep("", from, to, radius, except)
			var want []Hit
			all.test(items, 0, 2, func(hit Hit) { want = append(want, hit) })
			slices.SortFunc(want, compareHits)
			hits += len(want)

			if got := grid.AppendCircleCast(nil, from, to, radius, except); !slices.Equal(got, want) {
				t.Fatalf("%s: from %v to %v, a radius of %v has %d hits, want %d", s.name, from, to, radius, len(got), len(want))
			}
			if got, ok := grid.CircleCast(from, to, radius, except); ok != (len(want) > 0) || ok && got != want[0] {
				t.Fatalf("%s: from %v to %v, a radius of %v first hits %v, %v", s.name, from, to, radius, got, ok)
			}
		}
		if hits == 0 {
			t.Errorf("%s: nothing was hit", s.name)
		}
	}
}

// The distance to an extent is convex along a line, so bisection finds the first touch without any of the sweep's geometry.
func TestACastTouchesWhereTheDistanceSays(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	number := func(most int) float32 { return float32(r.IntN(4*most)) / 4 } // coarse, so that moves along an axis are common
	for range 3000 {
		size := Extent{Width: number(4), Height: number(4), Radius: number(2)}
		size = []Extent{size, {Radius: size.Radius}, {Width: size.Width, Height: size.Height}}[r.IntN(3)]
		from := engine.Vec2{X: number(12) - 6, Y: number(12) - 6}
		to := engine.Vec2{X: number(12) - 6, Y: number(12) - 6}
		radius := number(1) * float32(r.IntN(2))
		w := archetype.NewWorld()
		entry := Entry{Entity: w.Spawn(engine.Position{}, size), Extent: size}
		hit, ok := builtGrid(w, 8).CircleCast(from, to, radius, archetype.Entity{})

		gap := func(f float64) float64 {
			return gapTo(entry, float64(from.X)+f*float64(to.X-from.X), float64(from.Y)+f*float64(to.Y-from.Y)) - float64(radius)
		}
		low, high := 0.0, 1.0
		for range 60 { // ends at the first touch, or else at the closest approach
			middle := (low + high) / 2
			if gap(middle) <= 0 || gap(middle+1e-9) >= gap(middle) {
				high = middle
			} else {
				low = middle
			}
		}
		grazes := gap(high) < 1e-5 && gap(min(1, high+1e-3)) > 0
		if ok != (gap(high) <= 0) && !grazes || ok && math.Abs(float64(hit.Fraction)-high) > 1e-3 {
			t.Fatalf("%+v from %v to %v, radius %v: got %+v, %v; the gap is %v at %v", size, from, to, radius, hit, ok, gap(high), high)
		}
		if ok && hit.Fraction > 0 {
			out := hit.Point.Add(hit.Normal)
			if away := gapTo(entry, float64(out.X), float64(out.Y)) - float64(radius); math.Abs(away-1) > 1e-4 {
				t.Fatalf("%+v from %v to %v, radius %v: a step along the normal of %+v is %v away", size, from, to, radius, hit, away)
			}
		}
	}
}
