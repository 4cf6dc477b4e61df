package archetype_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// BenchmarkQueued times each change as a system makes it: queued, and then applied. It reports the best round of each.
func BenchmarkQueued(b *testing.B) {
	const n = 16384
	w := archetype.NewWorld()
	entities := make([]entity, n)
	spawner := archetype.NewSpawner2[Position, Velocity](w)
	health := archetype.Of[Health](w)
	steps := []struct {
		name string
		run  func()
		best best
	}{
		{name: "spawn", run: func() {
			for i := range entities {
				entities[i] = spawner.Spawn(Position{}, Velocity{X: 1})
			}
		}},
		{name: "add", run: func() {
			for _, e := range entities {
				health.Set(e, Health{1})
			}
		}},
		{name: "remove", run: func() {
			for _, e := range entities {
				health.Remove(e)
			}
		}},
		{name: "despawn", run: func() {
			for _, e := range entities {
				w.Despawn(e)
			}
		}},
	}
	for b.Loop() {
		for i := range steps {
			steps[i].best.time(func() { w.Defer(steps[i].run) })
		}
	}
	for _, step := range steps {
		b.ReportMetric(step.best.per(n), "ns/"+step.name)
	}
}
