package engine_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

type rung struct{ Tick uint64 }

func ringBell(s *engine.System) func() {
	bell := engine.NewWriter[rung](s)
	return func() { bell.Send(rung{s.Ticks()}) }
}

func neverListen(s *engine.System) func() {
	engine.NewReader[rung](s)
	return func() {}
}

func TestEachEventIsTappedOnceInItsTick(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	app.Add(engine.Update, ringBell)
	app.Add(engine.Update, neverListen) // so that they pile up
	g := enginetest.New(t, app)
	g.Step(1)

	var heard []string
	remove := app.AddEventTap(func(name string, events reflect.Value) { heard = append(heard, fmt.Sprint(name, events)) })
	g.Step(2)
	if err := app.Resimulate(nil); err != nil {
		t.Fatal(err)
	}
	remove()
	g.Step(1)
	if want := []string{"events engine_test.rung[{2}]", "events engine_test.rung[{3}]"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func TestADryRunLeavesNoTrace(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, ringBell)
	app.Add(engine.Update, func(s *engine.System) func() {
		return func() {
			if app.Sim().Len() > 0 {
				s.Fail(errors.ErrUnsupported)
			}
		}
	})
	bells := engine.NewReader[rung](app.Sim())
	restores := engine.NewReader[engine.Restored](app.View())
	g := enginetest.New(t, app)
	g.Step(1)
	before, _ := app.Hash()

	tickAfter := func(change func()) (failure, err error) {
		err = app.DryRun(func() {
			change()
			failure = app.Resimulate(nil)
		})
		return failure, err
	}
	if failure, err := tickAfter(func() {}); failure != nil || err != nil {
		t.Errorf("a good tick gave %v and %v", failure, err)
	}
	if failure, err := tickAfter(func() { app.Sim().Spawn() }); !errors.Is(failure, errors.ErrUnsupported) || err != nil {
		t.Errorf("a bad tick gave %v and %v", failure, err)
	}
	if after, _ := app.Hash(); after != before {
		t.Error("the game has changed")
	}
	g.Step(1)
	if heard := slices.Collect(bells.All()); !slices.Equal(heard, []rung{{1}, {2}}) || len(slices.Collect(restores.All())) > 0 {
		t.Errorf("the presentation heard %v, or of a restore", heard)
	}
}

func TestASystemIsSwitchedByItsPlace(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, ringBell)
	app.Add(engine.Update, ringBell)
	app.Add(engine.Draw, neverListen)
	g := enginetest.New(t, app)
	g.Step(1)
	app.SwitchAt(2).Turn(false)
	g.Step(2)

	s, _ := app.Schedule()
	if s[1].Runs != 3 || s[2].Runs != 1 || !app.SwitchAt(1).On() || app.SwitchAt(2).On() {
		t.Errorf("the twins ran %d and %d times, want 3 and 1", s[1].Runs, s[2].Runs)
	}
	if !s[2].Simulated || s[3].Simulated {
		t.Error("Simulated is wrong")
	}
	if times := app.AppendSystemTimes(nil); len(times) != len(s) || times[1] != s[1].Total {
		t.Errorf("the times are %v, and the schedule's %+v", times, s)
	}
}

func TestAnEditCountsAsARestoreAndNamesCanBeSaved(t *testing.T) {
	app := engine.New(engine.Options{})
	restores := engine.NewReader[engine.Restored](app.View())
	enginetest.New(t, app).Step(1)
	app.Sim().Spawn(engine.Name("late"))
	app.MarkEdited()
	if n := len(slices.Collect(restores.All())); n != 1 {
		t.Errorf("the presentation heard of %d restores, want 1", n)
	}
	var s engine.Snapshot
	if err := s.Take(app); err != nil || s.Portable() != nil {
		t.Error(err, s.Portable())
	}
}

func TestEventTapsAreIndependent(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, ringBell)
	var once, always int
	var remove func()
	remove = app.AddEventTap(func(string, reflect.Value) {
		once++
		remove()
	})
	app.AddEventTap(func(string, reflect.Value) { always++ })
	enginetest.New(t, app).Step(3)
	equal(t, "the calls", [2]int{once, always}, [2]int{1, 3})
}

func TestADryRunHidesRestoresAndRefusesLiveTicks(t *testing.T) {
	app, heard := drivenApp()
	restores := enginetest.Record[engine.Restored](app.View())
	var start engine.Snapshot
	must(t, app.Start())
	must(t, start.Take(app))
	must(t, app.Tick())
	var pressed engine.Actions
	app.AddDriver(func(in []engine.Input, step func([]engine.Input) error) error {
		pressed = in[0].Pressed
		return step(in)
	})
	app.Feed(0, engine.Input{Pressed: 2})

	must(t, app.DryRun(func() {
		must(t, start.Restore(app))
		app.MarkEdited()
		must(t, app.Resimulate([]engine.Input{{Held: 9}}))
		mentions(t, app.Tick(), "dry run", "Resimulate")
		mentions(t, app.Frame(0), "dry run")
		_, err := engine.NewTimeline(app, app.Resimulate)
		mentions(t, err, "dry run")
	}))

	must(t, app.Tick())
	equal(t, "the steps", heard(), []stepTaken{{1, 0}, {2, 0}})
	equal(t, "restores", len(restores()), 0)
	equal(t, "the waiting press", pressed, 2)
}
