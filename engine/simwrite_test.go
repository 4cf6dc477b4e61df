package engine_test

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

type (
	// Cached has a transient field, which is no part of the simulation's state.
	Cached struct {
		Value  int8
		Widths []int `colonnade:"transient"`
		Cache  int   `colonnade:"transient"`
	}

	// Atlas is too large for one sample.
	Atlas struct{ Cells [20_000]byte }
)

// warningsOfPainter runs frames with one more presentation system, and returns the warnings.
func warningsOfPainter(t *testing.T, app *engine.App, phase engine.Phase, frames int, setup func(*engine.System) func()) []string {
	t.Helper()
	w := app.Sim()
	archetype.NewQuery5[Worth, Shining, Trail, Cached, Atlas](w) // declares the types, or Start would warn of them
	app.Add(phase, setup, engine.Named("painter"))
	for range frames {
		must(t, app.Frame(app.Period()))
	}
	return app.Warnings()
}

// writingEach makes a system that calls write on every T of the simulation.
func writingEach[T any](write func(*T), terms ...archetype.Term) func(*engine.System) func() {
	return func(s *engine.System) func() {
		query := archetype.NewQuery1[T](s.Sim(), terms...)
		return func() {
			for value := range query.All() {
				write(value)
			}
		}
	}
}

func TestAWriteToTheSimulationIsReportedWithoutCheckedMode(t *testing.T) {
	for name, test := range map[string]struct {
		setup  func(*engine.System) func()
		want   string
		frames int
	}{
		"a field":            {writingEach(func(w *Worth) { w.Points++ }), "engine_test.Worth", 1},
		"despite Read":       {writingEach(func(w *Worth) { w.Points++ }, archetype.Read[Worth]()), "engine_test.Worth", 1},
		"in many frames":     {writingEach(func(w *Worth) { w.Points++ }), "engine_test.Worth", 20},
		"a slice's item":     {writingEach(func(trail *Trail) { trail.Points[1].X++ }), "engine_test.Trail", 1},
		"beside a transient": {writingEach(func(c *Cached) { c.Value++ }), "engine_test.Cached", 1},
		"a large component":  {writingEach(func(a *Atlas) { a.Cells[19_999]++ }), "engine_test.Atlas", 5},
		"a resource": {func(s *engine.System) func() {
			red := engine.ReadResource[Red](s.Sim())
			return func() { *red++ }
		}, "engine_test.Red", 1},
		"an optional component": {func(s *engine.System) func() {
			query := archetype.NewQuery2[Shining, Worth](s.Sim(), archetype.Optional[Worth]())
			return func() {
				for _, worth := range query.All() {
					if worth != nil {
						worth.Points++
					}
				}
			}
		}, "engine_test.Worth", 1},
	} {
		for _, phase := range []engine.Phase{engine.Sample, engine.Draw} {
			t.Run(fmt.Sprint(name, " in ", phase), func(t *testing.T) {
				app := engine.New(engine.Options{})
				app.Sim().Spawn(Shining{})
				app.Sim().Spawn(Shining{}, Worth{}, Trail{Points: make([]engine.Vec2, 2)}, Cached{}, Atlas{})
				warnings := warningsOfPainter(t, app, phase, test.frames, test.setup)
				equal(t, fmt.Sprint("the number of ", warnings), len(warnings), 1)
				mentions(t, warnings[0], "painter wrote the simulation's", test.want+" in "+phase.String(), "send the simulation a command")
			})
		}
	}
}

func TestReadsAndTransientFieldsAreNoWritesToTheSimulation(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Sim().Spawn(Cached{Widths: []int{0}}, engine.Position{}, engine.Velocity{X: 1})
	app.Add(engine.Draw, writingEach(func(*engine.Position) {})) // the simulation moves it between frames
	warnings := warningsOfPainter(t, app, engine.Draw, 5, writingEach(func(c *Cached) {
		c.Cache++
		c.Widths[0]++
	}))
	equal(t, "warnings", warnings, nil)
}

func TestTheSampleReachesEveryRowOfALargeWorld(t *testing.T) {
	const rows = 5000 // ten samples
	for _, written := range []int{0, 1023, 1024, rows - 1, rows} {
		app := engine.New(engine.Options{})
		for i := range rows {
			app.Sim().Spawn(Worth{i})
		}
		app.Sim().Spawn(Worth{rows}, Shining{}) // in another table
		warnings := warningsOfPainter(t, app, engine.Draw, 10, writingEach(func(w *Worth) {
			if w.Points == written || w.Points == ^written {
				w.Points = ^w.Points
			}
		}))
		equal(t, fmt.Sprint("warnings of row ", written), len(warnings), 1)
	}
}

func TestAQueryOfOneEntityInALargeWorldIsSampledWhole(t *testing.T) {
	app := engine.New(engine.Options{})
	archetype.NewSpawner1[Worth](app.Sim()).SpawnMany(100_000, nil)
	app.Sim().Spawn(Worth{}, Shining{})
	warnings := warningsOfPainter(t, app, engine.Draw, 1, writingEach(func(w *Worth) { w.Points++ }, archetype.With[Shining]()))
	equal(t, "warnings", len(warnings), 1)
}

func TestSamplingAMillionEntitiesAllocatesNothing(t *testing.T) {
	app := engine.New(engine.Options{})
	points := make([]engine.Vec2, 3)
	archetype.NewSpawner2[Worth, Trail](app.Sim()).SpawnMany(1_000_000, func(_ int, _ []archetype.Entity, _ []Worth, trails []Trail) {
		for i := range trails {
			trails[i].Points = points
		}
	})
	warnings := warningsOfPainter(t, app, engine.Draw, 20, func(s *engine.System) func() {
		query := archetype.NewQuery2[Worth, Trail](s.Sim())
		engine.ReadResource[Atlas](s.Sim())
		return func() { query.Count() }
	})
	equal(t, "warnings", warnings, nil)
	allocations := allocs.PerRun(1, func() {
		for range 100 {
			must(t, app.Frame(app.Period()))
		}
	})
	equal(t, "allocations in 100 frames", allocations, 0)
}
