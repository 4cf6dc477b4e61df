package engine_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// A culprit is set up in a world with one entity, and misbehaves when it works.
type culprit func(s *engine.System, w *engine.World, e archetype.Entity) func()

func TestCheckedModeNamesTheSystemTheComponentAndTheCure(t *testing.T) {
	for _, test := range []struct {
		phase engine.Phase
		want  []string
		culprit
	}{
		{engine.Update, []string{"wrote Trail, which it declared read-only", "drop the Read term"},
			func(s *engine.System, _ *engine.World, _ archetype.Entity) func() {
				trails := archetype.NewQuery1[Trail](s, archetype.Read[Trail]())
				return func() {
					for trail := range trails.All() {
						trail.Points[0].X++ // behind a slice, at that
					}
				}
			}},
		{engine.Update, []string{"wrote resource", "Red, which it declared read-only", "take it with Resource"},
			func(s *engine.System, _ *engine.World, _ archetype.Entity) func() {
				red := engine.ReadResource[Red](s)
				return func() { *red++ }
			}},
		{engine.Update, []string{"Log, which belongs to engine_test.Scribe", "send that system an event"},
			func(s *engine.System, _ *engine.World, _ archetype.Entity) func() {
				log := engine.ReadResource[Log](s)
				return func() { log.Text += "x" }
			}},
		{engine.Update, []string{"Red through a handle or a pointer that it did not take", "in the set-up function"},
			func(_ *engine.System, w *engine.World, _ archetype.Entity) func() {
				red := engine.Resource[Red](w)
				return func() { *red++ }
			}},
		{engine.Update, []string{"read Trail through a handle", "check_test.go"},
			func(_ *engine.System, w *engine.World, e archetype.Entity) func() {
				return func() { archetype.ReadOf[Trail](w).Value(e) }
			}},
		{engine.Update, []string{"read Trail through a handle"},
			func(_ *engine.System, w *engine.World, e archetype.Entity) func() {
				return func() { archetype.Of[Trail](w).Has(e) }
			}},
		{engine.Update, []string{"wrote Trail, which it declared read-only"},
			func(s *engine.System, w *engine.World, e archetype.Entity) func() {
				archetype.ReadOf[Trail](s)
				return func() { archetype.Of[Trail](w).Get(e) }
			}},
		{engine.Update, []string{"wrote Trail through a handle"},
			func(_ *engine.System, w *engine.World, e archetype.Entity) func() {
				return func() { archetype.Of[Trail](w).Set(e, Trail{Points: make([]engine.Vec2, 2+w.Len())}) }
			}},
		{engine.Update, []string{"read Trail through a handle or a query"},
			func(_ *engine.System, w *engine.World, _ archetype.Entity) func() {
				return func() { archetype.NewQuery1[Trail](w, archetype.Read[Trail]()).Single() }
			}},
		{engine.Update, []string{"through a scope that is not its own", "use s.Despawn"},
			func(_ *engine.System, w *engine.World, _ archetype.Entity) func() {
				return func() { w.Despawn(w.Spawn()) }
			}},
		{engine.Draw, []string{"wrote Trail, which it may only read", "send the simulation a command"},
			func(s *engine.System, _ *engine.World, _ archetype.Entity) func() {
				trails := archetype.NewQuery1[Trail](s.Sim())
				return func() {
					for trail := range trails.All() {
						trail.Points = append(trail.Points, engine.Vec2{})
					}
				}
			}},
		{engine.Draw, []string{"through a scope that is not its own"},
			func(_ *engine.System, w *engine.World, _ archetype.Entity) func() {
				return func() { w.Spawn() }
			}},
	} {
		app := engine.New(engine.Options{})
		w := app.Sim()
		archetype.Register[Trail](w.World, "Trail")
		e := w.Spawn(Trail{Points: make([]engine.Vec2, 1)})
		app.Add(engine.Update, Scribe)
		app.Add(test.phase, func(s *engine.System) func() { return test.culprit(s, w, e) })
		g := enginetest.New(t, app)
		g.Step(1)
		archetype.Of[Trail](w).Set(e, Trail{Points: make([]engine.Vec2, 1)})

		app.SetChecked(true)
		mentions(t, app.Frame(app.Period()), append(test.want, "the system at check_test.go", "checked mode")...)
		app.SetChecked(false)
		g.Step(1)
	}
}

func TestCheckedModeCoversConditionsHooksAndTheOtherWorld(t *testing.T) {
	for name, add := range map[string]func(app *engine.App, red *Red){
		"a condition": func(app *engine.App, red *Red) {
			app.Add(engine.Update, A, engine.When(func(*engine.System) func() bool { return func() bool { *red++; return false } }))
		},
		"a hook": func(app *engine.App, red *Red) {
			app.Add(engine.Update, func(s *engine.System) func() { s.OnEnter(func() { *red++ }); return func() {} })
		},
		"the presentation, from a tick": func(app *engine.App, _ *Red) {
			reds := archetype.ReadOf[Red](app.View())
			app.Add(engine.Update, doing(func(*engine.System) { reds.Has(archetype.Entity{}) }))
		},
	} {
		app := engine.New(engine.Options{})
		app.SetChecked(true)
		add(app, engine.Resource[Red](app.Sim()))
		t.Run(name, func(t *testing.T) { mentions(t, app.Tick(), "checked mode", "Red") })
	}
}

func TestCheckedModeCatchesATickThatDespawnsInThePresentation(t *testing.T) {
	app := engine.New(engine.Options{})
	app.SetChecked(true)
	e := app.View().Spawn()
	app.Add(engine.Update, doing(func(*engine.System) { app.View().Despawn(e) }))
	mentions(t, app.Tick(), "checked mode", "a scope that is not its own")
}

var kept []byte

func Wasteful(*engine.System) func() { return func() { kept = make([]byte, 64) } }

func TestCheckedModePointsOutSteadyAllocation(t *testing.T) {
	app := engine.New(engine.Options{})
	app.SetChecked(true)
	app.Add(engine.Update, Wasteful)
	app.Add(engine.PostUpdate, Wasteful, engine.Allocates())
	app.Add(engine.Update, Mint)
	app.Add(engine.Update, doing(func(s *engine.System) {
		if s.Ticks()%2 == 0 {
			kept = make([]byte, 64)
		}
	}))
	g := enginetest.New(t, app)
	g.Step(300)
	warnings := app.Warnings()
	equal(t, "warnings", len(warnings), 1)
	mentions(t, warnings[0], "engine_test.Wasteful allocated in each of its last 120 runs", "engine.Allocates")
	equal(t, "warnings when asked again", len(app.Warnings()), 0)
}
