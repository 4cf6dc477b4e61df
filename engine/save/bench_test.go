package save_test

import (
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func crowd(n int) *engine.App {
	type Health struct{ Points, Most int32 }
	app := engine.New(engine.Options{})
	spawner := archetype.NewSpawner3[engine.Position, engine.Velocity, Health](app.Sim())
	for i := range n {
		spawner.Spawn(engine.Position{X: float32(i) / 3, Y: 1}, engine.Velocity{X: 0.1}, Health{int32(i % 100), 100})
	}
	return app
}

// inTurn times both sizes in alternation. The ratio of their times for each entity is 1 if the growth is linear.
func inTurn(b *testing.B, work func(path string, app *engine.App) error) {
	sizes := [...]int{100_000, 1_000_000}
	var runs [len(sizes)]func() error
	for i, n := range sizes {
		path := newPath(b)
		app := crowd(n)
		must(b, trySave(path, app, "a"))
		runs[i] = func() error { return work(path, app) }
	}
	var each [len(sizes)]float64
	for b.Loop() {
		for i, run := range runs {
			start := time.Now()
			must(b, run())
			each[i] += float64(time.Since(start)) / float64(sizes[i])
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(each[0]/float64(b.N), "ns/entity-of-100k")
	b.ReportMetric(each[1]/float64(b.N), "ns/entity-of-1M")
	b.ReportMetric(each[1]/each[0], "ratio")
}

// BenchmarkSave replaces a slot of entities with three components, and waits for the disk.
func BenchmarkSave(b *testing.B) {
	inTurn(b, func(path string, app *engine.App) error { return trySave(path, app, "a") })
}

func BenchmarkLoad(b *testing.B) {
	inTurn(b, func(path string, app *engine.App) error { return tryLoad(path, app, "a") })
}
