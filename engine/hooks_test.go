package engine_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/internal/hook"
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

func TestEachEventIsOverheardOnceInItsTick(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	app.Add(engine.Update, ringBell)
	app.Add(engine.Update, neverListen) // so that they pile up
	g := enginetest.New(t, app)
	g.Step(1)

	var heard []string
	hook.Of(app).Overhear(func(name string, events reflect.Value) { heard = append(heard, fmt.Sprint(name, events)) })
	g.Step(2)
	if err := hook.Of(app).Resimulate(nil); err != nil {
		t.Fatal(err)
	}
	hook.Of(app).Overhear(nil)
	g.Step(1)
	if want := []string{"events engine_test.rung[{2}]", "events engine_test.rung[{3}]"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func TestARehearsalLeavesNoTrace(t *testing.T) {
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

	if failure, err := hook.Of(app).Rehearse(func() {}); failure != nil || err != nil {
		t.Errorf("a good tick gave %v and %v", failure, err)
	}
	if failure, err := hook.Of(app).Rehearse(func() { app.Sim().Spawn() }); !errors.Is(failure, errors.ErrUnsupported) || err != nil {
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
	hook.Of(app).SwitchAt(2).Turn(false)
	g.Step(2)

	s, _ := app.Schedule()
	if s[1].Runs != 3 || s[2].Runs != 1 || !hook.Of(app).SwitchAt(1).On() || hook.Of(app).SwitchAt(2).On() {
		t.Errorf("the twins ran %d and %d times, want 3 and 1", s[1].Runs, s[2].Runs)
	}
	if !s[2].Simulated || s[3].Simulated {
		t.Error("Simulated is wrong")
	}
	if times := hook.Of(app).AppendTimes(nil); len(times) != len(s) || times[1] != s[1].Total {
		t.Errorf("the times are %v, and the schedule's %+v", times, s)
	}
}

func TestAnEditCountsAsARestoreAndNamesCanBeSaved(t *testing.T) {
	app := engine.New(engine.Options{})
	restores := engine.NewReader[engine.Restored](app.View())
	enginetest.New(t, app).Step(1)
	app.Sim().Spawn(engine.Name("late"))
	hook.Of(app).Edited()
	if n := len(slices.Collect(restores.All())); n != 1 {
		t.Errorf("the presentation heard of %d restores, want 1", n)
	}
	var s engine.Snapshot
	if err := s.Take(app); err != nil || s.Portable() != nil {
		t.Error(err, s.Portable())
	}
}
