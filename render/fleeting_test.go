package render

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestAFleetingEntityDriftsAndEndsAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{8, 64} {
		app, _ := newApp()
		app.SetChecked(true)
		view := app.View()
		e := view.Spawn(engine.Position{X: 1}, Fleeting{Drift: vec(8, -16)}) // lives for the default second
		child := view.Spawn(engine.ChildOf{Parent: e})
		placeless := view.Spawn(Fleeting{Seconds: 0.5})
		waiting := view.Spawn(Fleeting{Seconds: 0.5})
		view.Disable(waiting)
		halfASecond := func() {
			for range rate / 2 {
				must(t, app.Frame(time.Second/time.Duration(rate)))
			}
		}

		halfASecond()
		wantNear(t, "halfway", archetype.Of[engine.Position](view).Get(e).Vec(), vec(5, -8))
		if view.Alive(placeless) {
			t.Errorf("at %d frames a second, an entity outlives its Seconds", rate)
		}
		halfASecond()
		if view.Alive(e) || view.Alive(child) || !view.Alive(waiting) {
			t.Errorf("alive: the entity %v, its child %v, the disabled one %v", view.Alive(e), view.Alive(child), view.Alive(waiting))
		}
	}
}

func TestALoadEndsFleetingEntitiesButNotThoseOfItsFrame(t *testing.T) {
	app, _ := newApp()
	var latest archetype.Entity
	app.Add(engine.Draw, func(s *engine.System) func() {
		spawner := archetype.NewSpawner1[Fleeting](s)
		return func() { latest = spawner.Spawn(Fleeting{}) }
	})
	frame(t, app)
	earlier := latest
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))
	must(t, snapshot.Restore(app))
	frame(t, app)
	if app.View().Alive(earlier) || !app.View().Alive(latest) {
		t.Errorf("alive: the earlier %v, the latest %v", app.View().Alive(earlier), app.View().Alive(latest))
	}
}

func TestABadFleetingIsExplained(t *testing.T) {
	nan := float32(math.NaN())
	for words, parts := range map[string][]any{
		"Seconds is -1":      {Fleeting{Seconds: -1}},
		"Age is NaN":         {Fleeting{Age: nan}},
		"Drift is NaN":       {Fleeting{Drift: vec(0, nan)}, engine.Position{}},
		"no engine.Position": {Fleeting{Drift: vec(0, 1)}},
	} {
		app, _ := newApp()
		app.View().Spawn(parts...)
		if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}

	app, _ := newApp()
	app.Sim().Spawn(Fleeting{})
	if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), "belongs to the presentation") {
		t.Errorf("in the simulation: got %v", err)
	}
}

func TestAStreamOfFleetingEntitiesAllocatesNothing(t *testing.T) {
	app, list := newApp()
	app.Add(engine.Draw, func(s *engine.System) func() {
		spawner := archetype.NewSpawner4[Fleeting, engine.Position, Text, Light](s)
		return func() {
			for range 20 {
				spawner.Spawn(Fleeting{Seconds: 0.19, Drift: vec(0, 9)}, engine.Position{}, Text{Number: 7}, Light{Radius: 9, Flicker: 0.2})
			}
		}
	})
	step := func() {
		must(t, app.Frame(20*time.Millisecond))
		list.Finish()
	}
	for range 40 {
		step()
	}
	if n := allocs.PerRun(20, step); n != 0 || len(list.Lights.All) != 200 {
		t.Errorf("%v allocations a frame, with %d lights", n, len(list.Lights.All))
	}
}
