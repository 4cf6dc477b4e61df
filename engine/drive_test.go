package engine_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// stepTaken is the event of a step, with what seat 0 held in it.
type stepTaken struct {
	Tick uint64
	Held engine.Actions
}

func drivenApp() (app *engine.App, heard func() []stepTaken) {
	app = engine.New(engine.Options{})
	app.Add(engine.Update, func(s *engine.System) func() {
		steps := engine.NewWriter[stepTaken](s)
		total := engine.Resource[engine.Actions](s)
		return func() {
			*total += s.Input(0).Held
			steps.Send(stepTaken{s.Ticks(), s.Input(0).Held})
		}
	})
	return app, enginetest.Record[stepTaken](app.Sim())
}

func TestDriversNestAndWitnessesSeeWhatIsStepped(t *testing.T) {
	app, heard := drivenApp()
	var calls []string
	adding := func(name string, more engine.Actions) engine.Driver {
		return func(in []engine.Input, step func([]engine.Input) error) error {
			calls = append(calls, fmt.Sprint(name, in[0].Held))
			return step([]engine.Input{{Held: in[0].Held + more}})
		}
	}
	app.Witness(adding("early witness ", 0))
	app.AddDriver(adding("inner ", 10))
	app.Drive(adding("outer ", 100)) // deprecated, and must keep working
	app.Witness(adding("late witness ", 0))
	app.Feed(0, engine.Input{Held: 1})
	must(t, app.Tick())
	equal(t, "the calls", calls, []string{"outer 1", "inner 101", "late witness 111", "early witness 111"})
	equal(t, "the steps", heard(), []stepTaken{{1, 111}})
}

func TestADriverMaySkipRepeatRestoreAndFail(t *testing.T) {
	app, heard := drivenApp()
	var start engine.Snapshot
	must(t, app.Start())
	must(t, start.Take(app))
	refusal := errors.New("refused")
	turn := 0
	app.AddDriver(func(in []engine.Input, step func([]engine.Input) error) error {
		turn++
		switch turn {
		case 1:
			return nil
		case 2:
			return errors.Join(step(in), step(in))
		case 3:
			return errors.Join(start.Restore(app), step(in))
		}
		return refusal
	})
	app.Feed(0, engine.Input{Held: 5})
	for range 3 {
		must(t, app.Tick())
	}
	equal(t, "the error", app.Tick(), refusal)
	equal(t, "the steps", heard(), []stepTaken{{1, 5}, {2, 5}, {1, 5}})
}

func TestNothingMovesOnTheScreenWhileADriverDoesNotStep(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1})
	e := app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 8})
	var drawn []float32
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		return func() {
			at, _ := motion.Value(e)
			drawn = append(drawn, at.Position.X)
		}
	})
	app.AddDriver(func(in []engine.Input, step func([]engine.Input) error) error {
		if app.Ticks() == 1 {
			return nil
		}
		return step(in)
	})
	for range 6 {
		must(t, app.Frame(app.Period()/2))
	}
	equal(t, "the positions", drawn, []float32{0, 0, 4, 8, 8, 8})
}

func TestResimulateStepsUnheard(t *testing.T) {
	ticked, _ := drivenApp()
	app, heard := drivenApp()
	calls := 0
	counting := func(in []engine.Input, step func([]engine.Input) error) error { calls++; return step(in) }
	app.AddDriver(counting)
	app.Witness(counting)
	app.Add(engine.Sample, doing(func(*engine.System) { calls++ }))
	for held := range engine.Actions(4) {
		ticked.Feed(0, engine.Input{Held: held})
		must(t, ticked.Tick())
		must(t, app.Resimulate([]engine.Input{{Held: held}}))
	}
	equal(t, "calls and events", calls+len(heard()), 0)
	equal(t, "the hash", enginetest.New(t, app).Hash(), enginetest.New(t, ticked).Hash())
	must(t, app.Tick())
	equal(t, "the steps", heard(), []stepTaken{{5, 0}})
	mentions(t, panicOf(func() { _ = app.Resimulate(make([]engine.Input, engine.MaxSeats+1)) }), "seat 64")
}

func TestResimulateIsRefusedInASystem(t *testing.T) {
	app := engine.New(engine.Options{})
	var err error
	app.Add(engine.Draw, doing(func(*engine.System) { err = app.Resimulate(nil) }))
	must(t, app.Frame(0))
	mentions(t, err, "a system is running", "Afterwards")
	equal(t, "the ticks", app.Ticks(), 0)
}

func TestAfterwardsRunsInOrderOnceThePhaseIsOver(t *testing.T) {
	app := engine.New(engine.Options{})
	var calls []string
	for _, name := range []string{"a", "b"} {
		app.Add(engine.Sample, doing(func(s *engine.System) {
			calls = append(calls, name)
			s.Afterwards(func(app *engine.App) error {
				calls = append(calls, fmt.Sprint("after ", name, " at ", app.Ticks()))
				return new(engine.Snapshot).Take(app)
			})
		}))
	}
	must(t, app.Tick())
	equal(t, "the calls", calls, []string{"a", "b", "after a at 0", "after b at 0"})
}

func TestAFailureCancelsWhatWasToComeAfterwards(t *testing.T) {
	app := engine.New(engine.Options{})
	refusal := errors.New("refused")
	turn := 0
	calls := 0
	app.Add(engine.Sample, doing(func(s *engine.System) {
		turn++
		if turn == 1 {
			s.Afterwards(func(*engine.App) error { return refusal })
		}
		s.Afterwards(func(*engine.App) error { calls++; return nil })
		if turn == 2 {
			s.Fail(refusal)
		}
	}))
	for range 2 {
		equal(t, "the tick is refused", errors.Is(app.Tick(), refusal), true)
	}
	must(t, app.Tick())
	equal(t, "calls and ticks", [2]int{calls, int(app.Ticks())}, [2]int{1, 1})
}

func TestAfterwardsIsRefusedInTheSimulation(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, doing(func(s *engine.System) { s.Afterwards(func(*engine.App) error { return nil }) }))
	mentions(t, app.Tick(), "Afterwards in", "outside the simulation")
}

func TestOnlyARestoreThatSucceedsIsAnnounced(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	restores := enginetest.Record[engine.Restored](app.View())
	var own, foreign engine.Snapshot
	must(t, app.Tick())
	must(t, own.Take(app))
	must(t, foreign.Take(engine.New(engine.Options{TickRate: 30})))
	mentions(t, foreign.Restore(app), "30 ticks a second")
	equal(t, "restores after a sync test and a failure", len(restores()), 0)
	must(t, own.Restore(app))
	equal(t, "restores", len(restores()), 1)
}

func TestANamedSystemKeepsItsRandomNumbersWhereverItIsAdded(t *testing.T) {
	draws := func(names ...string) map[string]uint64 {
		app := engine.New(engine.Options{Seed: 1, Workers: 1})
		drawn := map[string]uint64{}
		for _, name := range names {
			app.Add(engine.Update, func(s *engine.System) func() {
				random := s.Rand()
				return func() { drawn[name] = random.Uint64() }
			}, engine.Named(name))
		}
		must(t, app.Tick())
		return drawn
	}
	first := draws("rain", "wind")
	equal(t, "the draws", draws("wind", "rain"), first)
	equal(t, "they are the same", first["rain"] == first["wind"], false)

	app := engine.New(engine.Options{})
	app.Add(engine.Update, doing(func(*engine.System) { panic("wet") }), engine.Named("rain"))
	mentions(t, app.Tick(), "engine: rain panicked")
}

func TestDriversAndTickObserversCanBeRemoved(t *testing.T) {
	for kind, add := range map[string]func(*engine.App, engine.Driver) func(){
		"drivers":   (*engine.App).AddDriver,
		"observers": (*engine.App).AddTickObserver,
	} {
		app := engine.New(engine.Options{})
		calls := ""
		remove := map[rune]func(){}
		removeInC := "" // what c removes before it steps
		for _, name := range "abcde" {
			remove[name] = add(app, func(in []engine.Input, step func([]engine.Input) error) error {
				calls += string(name)
				if name == 'c' {
					for _, other := range removeInC {
						remove[other]()
					}
				}
				return step(in)
			})
		}
		tick := func(want string) {
			t.Helper()
			calls = ""
			must(t, app.Tick())
			equal(t, kind, calls, want)
		}

		tick("edcba")
		remove['d']()
		remove['d']()
		tick("ecba")
		removeInC = "cbe"
		tick("eca")
		tick("a")
		remove['a']()
		tick("")
		equal(t, "the ticks", app.Ticks(), 5)
		mentions(t, panicOf(func() { add(app, nil) }), "nil", "pass a function")
	}
}

func TestADrivenTickAllocatesNothing(t *testing.T) {
	app := engine.New(engine.Options{})
	pass := func(in []engine.Input, step func([]engine.Input) error) error { return step(in) }
	for range 2 {
		app.AddDriver(pass)
		app.AddTickObserver(pass)
	}
	app.Feed(0, engine.Input{Held: 1})
	equal(t, "allocations", allocs.PerRun(20, func() { _ = app.Tick() }), 0)
	equal(t, "the ticks", app.Ticks(), 21)
}
