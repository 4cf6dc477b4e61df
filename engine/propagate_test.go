package engine_test

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestOnlyChangedSubtreesAreVisited(t *testing.T) {
	app := engine.New(engine.Options{})
	w := app.Sim()
	g := enginetest.New(t, app)
	positions := archetype.Of[engine.Position](w)
	scales := archetype.Of[engine.Scale](w)
	links := archetype.Of[engine.ChildOf](w)
	var chains [][]archetype.Entity
	for range 300 {
		chains = append(chains, chain(w, 10))
	}
	loner := w.Spawn(engine.Position{})
	a := chains[7]
	b := chains[200]
	g.Step(1)
	for _, c := range []struct {
		name   string
		change func()
		visits int
	}{
		{"nothing", func() {}, 0},
		{"an entity with no links", func() { positions.Get(loner).X++ }, 0},
		{"a read", func() { positions.Value(a[0]) }, 0},
		{"another component", func() { archetype.Of[Coin](w).Set(a[0], Coin{}) }, 0},
		{"a leaf", func() { positions.Get(a[9]).X++ }, 1},
		{"a root", func() { positions.Get(a[0]).X++ }, 10},
		{"two subtrees", func() { positions.Get(a[8]).X++; positions.Get(b[7]).X++ }, 5},
		{"three of one line", func() { positions.Get(a[8]).X++; positions.Get(a[5]).X++; scales.Set(a[2], engine.Scale{}) }, 8},
		{"a removal", func() { scales.Remove(a[2]) }, 8},
		{"a new parent", func() { links.Set(a[6], under(b[0])) }, 4},
		{"no parent", func() { links.Remove(a[6]) }, 4},
		{"a new child", func() { w.Spawn(under(b[0])) }, 1},
		{"a despawn", func() { w.Despawn(b[3]) }, 0},
	} {
		before := engine.Visits(w)
		c.change()
		g.Step(2)
		equal(t, "visits after "+c.name, engine.Visits(w)-before, c.visits)
	}
}

// watch adds systems that use transforms in every way.
func watch(app *engine.App) {
	app.Add(engine.Update, func(s *engine.System) func() {
		transforms := engine.TransformsOf(s)
		placed := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position]())
		look := func(chunk archetype.Chunk1[engine.Position]) {
			for _, e := range chunk.Entities() {
				transforms.Value(e)
			}
		}
		return func() { placed.Parallel(look) }
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		engine.TransformsOf(s)
		engine.TransformsOf(s.Sim())
		engine.NewInterpolator(s)
		return func() {}
	})
}

func TestAGameWithoutLinksPaysNothing(t *testing.T) {
	app := engine.New(engine.Options{})
	watch(app)
	w := app.Sim()
	e := w.Spawn(engine.Position{}, engine.Rotation{}, engine.Scale{})
	table, _ := archetype.DynamicOf(w).TableOf(e)
	untracked := table.Bytes()
	g := enginetest.New(t, app)
	g.Step(2)
	equal(t, "a table's bytes, which include stamps", table.Bytes(), untracked)

	w.Spawn(under(e))
	g.Step(1)
	equal(t, "the first link brings stamps", table.Bytes() > untracked, true)
}

func TestWarmPropagationDoesNotAllocate(t *testing.T) {
	app := engine.New(engine.Options{})
	watch(app)
	w := app.Sim()
	all := chain(w, 3000)
	archetype.Of[engine.Velocity](w).Set(all[0], engine.Velocity{X: 1})
	links := archetype.Of[engine.ChildOf](w)
	scales := archetype.Of[engine.Scale](w)
	g := enginetest.New(t, app)
	step := func() {
		links.Remove(all[50])
		scales.Set(all[9], engine.Scale{X: 1, Y: 1})
		g.Step(1)
		links.Set(all[50], under(all[20]))
		scales.Remove(all[9])
		g.Step(1)
	}
	step()
	step()
	equal(t, "allocations", allocs.PerRun(10, step), 0)
}

func BenchmarkPropagation(b *testing.B) {
	for _, c := range []struct {
		name         string
		roots, depth int
		moves        bool
	}{
		{"nothing changed", 10_000, 10, false},
		{"one root of many", 10_000, 10, true},
		{"deep chain", 1, 100_000, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			app := engine.New(engine.Options{})
			positions := archetype.Of[engine.Position](app.Sim())
			var root archetype.Entity
			for range c.roots {
				root = chain(app.Sim(), c.depth)[0]
			}
			tick := func() {
				if c.moves {
					positions.Get(root).X++
				}
				if err := app.Tick(); err != nil {
					b.Fatal(err)
				}
			}
			tick()
			b.ReportAllocs()
			for b.Loop() {
				tick()
			}
		})
	}
}

// BenchmarkReparentChain runs frames in which a system gives 1% of a chain to their grandparents. The time for each
// entity of the chain should be about the same at both sizes.
func BenchmarkReparentChain(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			app := engine.New(engine.Options{})
			all := chain(app.Sim(), n)
			random := rand.New(rand.NewPCG(1, 1))
			app.Add(engine.Update, func(s *engine.System) func() {
				links := archetype.Of[engine.ChildOf](s)
				parents := archetype.RelationOf[engine.ChildOf](s)
				return func() {
					for range n / 100 {
						// Every fourth entity alternates between two parents, so that the chain stays deep.
						i := 4 + 4*random.IntN(n/4-1)
						if parent, _ := parents.Target(all[i]); parent == all[i-1] {
							links.Set(all[i], under(all[i-2]))
						} else {
							links.Set(all[i], under(all[i-1]))
						}
					}
				}
			})
			watch(app)
			for b.Loop() {
				if err := app.Frame(time.Second / 60); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
		})
	}
}
