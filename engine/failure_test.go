package engine_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func goroutine() string {
	stack := make([]byte, 32)
	number, _, _ := strings.Cut(string(stack[:runtime.Stack(stack, false)]), "[")
	return number
}

func TestGoexitOnAWorkerFailsTheTickAndTheWorkerIsReplaced(t *testing.T) {
	var m *meeting
	caller := goroutine()
	exitOnHelper := func() {
		if m.attend(2) && goroutine() != caller {
			runtime.Goexit()
		}
	}
	for range 40 { // more than there are helpers
		wave := engine.New(engine.Options{Workers: 2})
		loop := engine.New(engine.Options{Workers: 2})
		engine.AlwaysShare(wave)
		for range 2 {
			wave.Add(engine.Update, func(*engine.System) func() { return exitOnHelper })
		}
		loop.Sim().Spawn(Red(0))
		loop.Sim().Spawn(Red(0), Green(0))
		loop.Add(engine.Update, func(s *engine.System) func() {
			reds := archetype.NewQuery1[Red](s)
			return func() { reds.Parallel(func(archetype.Chunk1[Red]) { exitOnHelper() }) }
		})
		for _, app := range []*engine.App{wave, loop} {
			m = &meeting{all: make(chan struct{})}
			mentions(t, app.Tick(), "the system at failure_test.go", "runtime.Goexit")
			must(t, app.Sim().Validate())
		}
	}
}

func TestAFailedPhaseLeavesNoRequestBehind(t *testing.T) {
	for _, fail := range []func(){runtime.Goexit, func() { panic("trouble") }} {
		app := engine.New(engine.Options{})
		app.Add(engine.Update, func(s *engine.System) func() {
			a := engine.SwitchOf(s, A)
			return func() {
				if s.Ticks() == 1 {
					a.Turn(false)
					fail()
				}
			}
		})
		app.Add(engine.PostUpdate, A)
		ended := make(chan struct{})
		go func() { defer close(ended); _ = app.Tick() }()
		<-ended
		equal(t, "log", logOf(enginetest.New(t, app), 2), "aa")
	}
}

func TestCloseCallsEveryExitHookThoughOnePanics(t *testing.T) {
	app := engine.New(engine.Options{})
	calls := 0
	app.Add(engine.Update, func(s *engine.System) func() {
		s.OnExit(func() { panic("trouble") })
		s.OnExit(func() { calls++ })
		return func() {}
	})
	must(t, app.Tick())
	mentions(t, app.Close(), "trouble")
	must(t, app.Close())
	equal(t, "calls", calls, 1)
}

func TestAParallelLoopIsRefusedWhatItWouldRaceFor(t *testing.T) {
	for name, take := range map[string]func(s *engine.System) func(){
		"Send":       func(s *engine.System) func() { w := engine.NewWriter[Note](s); return func() { w.Send(Note{}) } },
		"Reader.All": func(s *engine.System) func() { r := engine.NewReader[Note](s); return func() { r.All()(nil) } },
		"Rand":       func(s *engine.System) func() { r := s.Rand(); return func() { r.Uint64() } },
		"Turn":       func(s *engine.System) func() { a := engine.SwitchOf(s, Anchor); return func() { a.Turn(true) } },
		"Go":         func(s *engine.System) func() { mood := engine.StateOf[Mood](s); return func() { mood.Go(1) } },
	} {
		for _, phase := range []engine.Phase{engine.Update, engine.Draw} {
			app := engine.New(engine.Options{})
			engine.AddState(app.Sim(), Mood(0))
			app.Sim().Spawn(Red(0))
			app.Add(phase, Anchor)
			app.Add(phase, func(s *engine.System) func() {
				reds := archetype.NewQuery1[Red](s.Sim())
				use := take(s)
				return func() { reds.Parallel(func(archetype.Chunk1[Red]) { use() }) }
			})
			mentions(t, app.Frame(app.Period()), "the system at failure_test.go", name+" in a parallel loop", "before or after the loop")
		}
	}
}

func TestAParallelLoopOverTheSimulationCannotSpawnInThePresentation(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Sim().Spawn(Red(0))
	app.Add(engine.Draw, func(s *engine.System) func() {
		reds := archetype.NewQuery1[Red](s.Sim())
		sparks := archetype.NewSpawner1[Green](s)
		return func() { reds.Parallel(func(archetype.Chunk1[Red]) { sparks.Spawn(0) }) }
	})
	mentions(t, app.Frame(0), "the body of a parallel loop cannot change")
	equal(t, "entities", app.View().Len(), 0)
}

func TestSendToNeedsAnInbox(t *testing.T) {
	early := engine.New(engine.Options{})
	late := engine.New(engine.Options{})
	early.Add(engine.Update, A)
	early.Add(engine.Update, func(s *engine.System) func() { engine.SendTo(s, A); return func() {} })
	mentions(t, early.Start(), "engine_test.A", "no inbox")

	late.Add(engine.Update, A)
	must(t, late.Start())
	mentions(t, panicOf(func() { engine.SendTo(late.Sim(), A) }), "engine_test.A", "no inbox")
}

func TestASetUpIsRefusedADeltaThatVaries(t *testing.T) {
	for phase, option := range map[engine.Phase]engine.Option{engine.Update: engine.Every(1), engine.Draw: {}} {
		app := engine.New(engine.Options{})
		app.Add(phase, func(s *engine.System) func() { s.Delta(); return func() {} }, option)
		mentions(t, app.Start(), "in its set-up", "call it in the work")
	}
}
