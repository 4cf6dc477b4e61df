package archetype_test

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
)

// A cliff is work whose cost grows faster than its size. Each benchmark here runs such work at two sizes, and reports
// the time for one unit of it, which should be about the same at both.

func atBothSizes(b *testing.B, run func(b *testing.B, n int)) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { run(b, n) })
	}
}

// tableWorld is a world in which each entity has a table of its own, under 100 queries. A quarter of the queries match
// every table, and the others match none.
type tableWorld struct {
	*archetype.World
	values   []any
	queries  []*archetype.Query1[Position]
	entities []entity
}

func newTableWorld() *tableWorld {
	w := &tableWorld{World: archetype.NewWorld(), values: distinctValues(17)}
	for i := range 100 {
		terms := []archetype.Term{archetype.Read[Position]()}
		if i%4 != 0 {
			terms = append(terms, archetype.With[Frozen]())
		}
		w.queries = append(w.queries, archetype.NewQuery1[Position](w, terms...))
	}
	return w
}

// spawn gives one entity to each of the next n tables. The bits of an entity's number choose its components.
func (w *tableWorld) spawn(n int) {
	var components []any
	for range n {
		components = append(components[:0], Position{X: 1})
		for bit, value := range w.values {
			if len(w.entities)>>bit&1 != 0 {
				components = append(components, value)
			}
		}
		w.entities = append(w.entities, w.Spawn(components...))
	}
}

// keep despawns all but the first n entities.
func (w *tableWorld) keep(n int) {
	for _, e := range w.entities[n:] {
		w.Despawn(e)
	}
	w.entities = w.entities[:n]
}

func (w *tableWorld) frame() {
	for _, q := range w.queries {
		sumAll(q)
	}
}

func BenchmarkMakeTables(b *testing.B) {
	atBothSizes(b, func(b *testing.B, n int) {
		var took best
		for b.Loop() {
			w := newTableWorld()
			w.frame()
			took.time(func() {
				w.spawn(n)
				w.frame()
			})
		}
		b.ReportMetric(took.per(n), "ns/table")
	})
}

func BenchmarkEmptyTables(b *testing.B) {
	atBothSizes(b, func(b *testing.B, n int) {
		w := newTableWorld()
		w.spawn(n)
		w.keep(1)
		for range 5 {
			w.frame()
		}
		health := archetype.Of[Health](w)
		var snapshot archetype.Snapshot
		work := []struct {
			name string
			do   func()
			took best
		}{
			{name: "frame", do: w.frame},
			{name: "count", do: func() { sink = float64(w.queries[0].Count()) }},
			{name: "batch", do: func() { health.RemoveAll(w.queries[0]) }},
			{name: "snapshot", do: func() { _ = snapshot.Take(w.World) }},
			{name: "restore", do: func() { _ = snapshot.Restore(w.World) }},
			{name: "hash", do: func() { _, _ = archetype.Hashes(w.World) }},
		}
		for b.Loop() {
			for i := range work {
				work[i].took.time(work[i].do)
			}
		}
		for _, each := range work {
			b.ReportMetric(float64(each.took), each.name+"-ns")
		}
	})
}

// BenchmarkRefilledTables empties and refills a tenth of n tables in every frame. It reports the mean, because sweeps
// come in only some frames.
func BenchmarkRefilledTables(b *testing.B) {
	atBothSizes(b, func(b *testing.B, n int) {
		w := newTableWorld()
		w.spawn(n / 10)
		w.frame()
		for b.Loop() {
			w.keep(0)
			w.frame()
			w.spawn(n / 10)
			w.frame()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*n/10), "ns/table")
	})
}

// BenchmarkAccessorEachFrame makes an accessor in each of n/10 frames, in a world of 1,000 tables.
func BenchmarkAccessorEachFrame(b *testing.B) {
	changed := func(in archetype.Scope) { archetype.NewQuery1[Health](in, archetype.Changed[Health]()).Count() }
	ignore := func(entity, Position) {}
	for _, c := range []struct {
		name  string
		frame func(w *archetype.World, view *archetype.Stage)
	}{
		{"Changed", func(w *archetype.World, _ *archetype.Stage) { changed(w) }},
		{"read-only Changed", func(_ *archetype.World, view *archetype.Stage) { changed(view) }},
		{"Removals", func(w *archetype.World, _ *archetype.Stage) { archetype.NewRemovals[Position](w) }},
		{"observer", func(w *archetype.World, _ *archetype.Stage) { archetype.OnAdd(w, ignore)() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			atBothSizes(b, func(b *testing.B, n int) {
				var took best
				for b.Loop() {
					w := newTableWorld()
					w.spawn(1000)
					w.Spawn(Health{})
					view := archetype.NewReadOnlyStage(w.World, "view")
					took.time(func() {
						for range n / 10 {
							c.frame(w.World, view)
						}
					})
				}
				b.ReportMetric(took.per(n/10), "ns/frame")
			})
		})
	}
}

func BenchmarkStopObservers(b *testing.B) {
	atBothSizes(b, func(b *testing.B, n int) {
		var took best
		for b.Loop() {
			w := archetype.NewWorld()
			stops := make([]func(), n/10)
			for i := range stops {
				stops[i] = archetype.OnAdd(w, func(entity, Health) {})
			}
			took.time(func() {
				for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(stops)) {
					stops[i]()
				}
			})
		}
		b.ReportMetric(took.per(n/10), "ns/observer")
	})
}

// spawnChain returns n entities, each of which is the child of the one before.
func spawnChain(w *archetype.World, n int) []entity {
	chain := []entity{w.Spawn()}
	for len(chain) < n {
		chain = append(chain, w.Spawn(Parent{chain[len(chain)-1]}))
	}
	return chain
}

// BenchmarkReparentChain gives 1% of a new chain to their grandparents, which leaves the chain deep.
func BenchmarkReparentChain(b *testing.B) {
	for _, mode := range []string{"direct", "queued", "queued in fives"} {
		b.Run(mode, func(b *testing.B) {
			atBothSizes(b, func(b *testing.B, n int) {
				var took best
				for b.Loop() {
					w := archetype.NewWorld()
					chain := spawnChain(w, n)
					parents := archetype.Of[Parent](w)
					random := rand.New(rand.NewPCG(1, 1))
					reparent := func(links int) {
						for range links {
							i := 2 + random.IntN(n-2)
							parents.Set(chain[i], Parent{chain[i-2]})
						}
					}
					took.time(func() {
						switch mode {
						case "direct":
							reparent(n / 100)
						case "queued":
							w.Defer(func() { reparent(n / 100) })
						default:
							for range n / 500 {
								w.Defer(func() { reparent(5) })
							}
						}
					})
				}
				b.ReportMetric(took.per(n/100), "ns/link")
				b.ReportMetric(float64(took)/float64(time.Millisecond), "ms")
			})
		})
	}
}

// BenchmarkHashWithManyReaders hashes n entities, after a Changed query has been made and run in each of n/100 frames.
func BenchmarkHashWithManyReaders(b *testing.B) {
	atBothSizes(b, func(b *testing.B, n int) {
		w := archetype.NewWorld()
		first := spawnHealthy(w, n)[0]
		for range n / 100 {
			for range archetype.NewQuery1[Health](w, archetype.Read[Health](), archetype.Changed[Health]()).Chunks() {
				break
			}
			archetype.Of[Health](w).Get(first).Points++
		}
		var took best
		for b.Loop() {
			took.time(func() { _, _ = archetype.Hashes(w) })
		}
		b.ReportMetric(took.per(n), "ns/entity")
	})
}
