package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestMeasuredLoopsAreCountedForTheirSystem(t *testing.T) {
	type mark struct{}
	app := engine.New(engine.Options{Workers: 2})
	var entities []archetype.Entity
	for range 2500 {
		entities = append(entities, app.Sim().Spawn(engine.Position{}))
	}
	app.Sim().Disable(entities[10]) // three chunks make four runs

	loops := map[string]func(*engine.System, *archetype.Query1[engine.Position]){
		"all": func(_ *engine.System, q *archetype.Query1[engine.Position]) {
			q.All()(func(*engine.Position) bool { return true })
		},
		"first": func(_ *engine.System, q *archetype.Query1[engine.Position]) {
			q.All()(func(*engine.Position) bool { return false })
		},
		"parallel": func(_ *engine.System, q *archetype.Query1[engine.Position]) {
			q.Parallel(func(archetype.Chunk1[engine.Position]) {})
		},
		"count": func(_ *engine.System, q *archetype.Query1[engine.Position]) { q.Count() },
	}
	for name, loop := range loops {
		app.Add(engine.Update, func(s *engine.System) func() {
			q := archetype.NewQuery1[engine.Position](s)
			return func() { loop(s, q) }
		}, engine.Named(name))
	}
	app.Add(engine.Draw, func(s *engine.System) func() {
		q := archetype.NewQuery1[engine.Position](s.Sim())
		engine.NewInterpolator(s) // the app loops over its queries before a tick, outside the system
		return func() { loops["all"](s, q) }
	}, engine.Named("draw"))
	app.Add(engine.Update, func(s *engine.System) func() {
		marks := archetype.NewSpawner1[mark](s)
		return func() { marks.SpawnMany(1000, nil) }
	}, engine.Named("spawn"))

	must(t, app.Tick()) // not measured
	app.MeasureLoops()
	must(t, app.Frame(app.Period()))
	schedule, err := app.Schedule()
	must(t, err)
	for name, want := range map[string][2]uint64{"all": {2499, 4}, "parallel": {2499, 4}, "draw": {2499, 4}, "first": {1, 1}, "count": {}, "spawn": {}} {
		system := schedule[slices.IndexFunc(schedule, func(s engine.SystemInfo) bool { return s.Name == name })]
		if got := [2]uint64{system.Rows, system.Stretches}; got != want {
			t.Errorf("%s has the rows and runs %v, want %v", name, got, want)
		}
		if name != "spawn" && system.Flushing != 0 {
			t.Errorf("%s queued nothing, which took %v to apply", name, system.Flushing)
		}
	}
}
