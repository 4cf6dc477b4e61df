package engine_test

import (
	"math"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// bestTicks ticks the apps in alternation, and returns each one's shortest time for a tick.
func bestTicks(b *testing.B, ticksPerRound int, apps ...*engine.App) []float64 {
	b.Helper()
	best := make([]float64, len(apps))
	for i := range best {
		best[i] = math.Inf(1)
	}
	for b.Loop() {
		for i, app := range apps {
			start := time.Now()
			for range ticksPerRound {
				if err := app.Tick(); err != nil {
					b.Fatal(err)
				}
			}
			best[i] = min(best[i], float64(time.Since(start))/float64(ticksPerRound))
		}
	}
	return best
}

func churn[T ~uint64](values []T) {
	for i, n := range values {
		for range 32 {
			n = (n ^ n>>29) * 0x9e3779b97f4a7c15
		}
		values[i] = n + 1
	}
}

func Churn[T ~uint64](s *engine.System) func() {
	q := archetype.NewQuery1[T](s)
	return func() {
		for chunk := range q.Chunks() {
			churn(chunk.Columns())
		}
	}
}

func ChurnInParallel(s *engine.System) func() {
	q := archetype.NewQuery1[Red](s)
	return func() { q.Parallel(func(chunk archetype.Chunk1[Red]) { churn(chunk.Columns()) }) }
}

// BenchmarkTwoWorkers reports how many times faster two workers are than one.
func BenchmarkTwoWorkers(b *testing.B) {
	for _, test := range []struct {
		name     string
		entities int
		systems  []func(*engine.System) func()
	}{
		{"across-systems", 1 << 16, []func(*engine.System) func(){Churn[Red], Churn[Green]}},
		{"within-a-query", 1 << 17, []func(*engine.System) func(){ChurnInParallel}},
		{"middling-systems", 1 << 11, []func(*engine.System) func(){Churn[Red], Churn[Green]}},
		{"middling-query", 1 << 11, []func(*engine.System) func(){ChurnInParallel}},
		{"tiny-systems", 1 << 6, []func(*engine.System) func(){Churn[Red], Churn[Green]}},
	} {
		b.Run(test.name, func(b *testing.B) {
			var apps []*engine.App
			for workers := range 2 {
				app := engine.New(engine.Options{Workers: workers + 1})
				archetype.NewSpawner2[Red, Green](app.Sim()).SpawnMany(test.entities, nil)
				for _, system := range test.systems {
					app.Add(engine.Update, system)
				}
				apps = append(apps, app)
			}
			best := bestTicks(b, max(8, 1<<16/test.entities), apps...)
			b.ReportMetric(best[0]/1000, "µs/tick-alone")
			b.ReportMetric(best[0]/best[1], "times-faster")
		})
	}
}

// BenchmarkIdleSystems reports what each of a hundred systems adds to a tick.
func BenchmarkIdleSystems(b *testing.B) {
	const systems = 100
	never := func(*engine.System) func() bool { return func() bool { return false } }
	names := []string{"empty", "off", "notified", "conditional"}
	apps := []*engine.App{engine.New(engine.Options{Workers: 2})}
	for _, option := range []engine.Option{{}, engine.Off(), engine.Notified(), engine.When(never)} {
		app := engine.New(engine.Options{Workers: 2})
		for range systems {
			app.Add(engine.Update, Review, option)
		}
		apps = append(apps, app)
	}
	best := bestTicks(b, 100, apps...)
	for i, name := range names {
		b.ReportMetric((best[i+1]-best[0])/systems, name+"-ns/system")
	}
	b.ReportMetric(best[0], "bare-ns/tick")
}
