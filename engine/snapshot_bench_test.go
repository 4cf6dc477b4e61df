package engine_test

import (
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

type hitPoints struct{ Points, Most int32 }

// plainCrowd returns an app of pointer-free entities in two tables, and the size of their state.
func plainCrowd(tb testing.TB, n int) (app *engine.App, bytes int) {
	app = engine.New(engine.Options{})
	app.Add(engine.Startup, func(s *engine.System) func() {
		movers := archetype.NewSpawner2[engine.Position, engine.Velocity](s)
		random := s.Rand()
		fighters := archetype.NewSpawner3[engine.Position, engine.Velocity, hitPoints](s)
		return func() {
			for range n / 2 {
				movers.Spawn(engine.Position{X: random.Float32()}, engine.Velocity{X: 1})
				fighters.Spawn(engine.Position{X: random.Float32()}, engine.Velocity{Y: 1}, hitPoints{1, 2})
			}
		}
	})
	if err := app.Tick(); err != nil {
		tb.Fatal(err)
	}
	const slot, handle, component = 8, 8, 8
	return app, n*(slot+handle+2*component) + n/2*component
}

func TestPlainSnapshotsDoNotAllocateOnceWarm(t *testing.T) {
	app, _ := plainCrowd(t, 100_000)
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))
	equal(t, "allocations to take", allocs.PerRun(3, func() { must(t, snapshot.Take(app)) }), 0)
	equal(t, "allocations to restore", allocs.PerRun(3, func() {
		must(t, snapshot.Restore(app))
		must(t, app.Frame(0)) // which drops the presentation's event
	}), 0)
}

// BenchmarkSnapshot times 100,000 entities in alternation with one copy of as many bytes. The ratio is of medians.
// Every component is written before each call, so that no chunk of one can be skipped.
func BenchmarkSnapshot(b *testing.B) {
	for _, name := range []string{"take", "restore"} {
		b.Run(name, func(b *testing.B) {
			app, bytes := plainCrowd(b, 100_000)
			var snapshot engine.Snapshot
			work := map[string]func(*engine.App) error{"take": snapshot.Take, "restore": snapshot.Restore}[name]
			if err := snapshot.Take(app); err != nil {
				b.Fatal(err)
			}
			all := archetype.NewQuery3[engine.Position, engine.Velocity, hitPoints](app.Sim(), archetype.Optional[hitPoints]())
			src := slices.Repeat([]byte{1}, bytes)
			dst := slices.Repeat([]byte{2}, bytes)
			var own, plain []time.Duration
			for b.Loop() {
				for row := range all.Rows() {
					position, velocity, health := row.Get()
					position.X++
					velocity.X++
					if health != nil {
						health.Points++
					}
				}
				start := time.Now()
				err := work(app)
				middle := time.Now()
				copy(dst, src)
				own = append(own, middle.Sub(start))
				plain = append(plain, time.Since(middle))
				if err != nil {
					b.Fatal(err)
				}
			}
			slices.Sort(own)
			slices.Sort(plain)
			b.ReportMetric(float64(own[len(own)/2]), "ns/op")
			b.ReportMetric(float64(plain[len(own)/2]), "copy-ns/op")
			b.ReportMetric(float64(own[len(own)/2])/float64(plain[len(own)/2]), "ratio")
		})
	}
}
