package engine_test

import (
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

type Knock struct{}

func knock(s *engine.System) func() {
	knocks := engine.NewWriter[Knock](s)
	return func() { knocks.Send(Knock{}) }
}

// taking makes a system that only takes an accessor.
func taking(take func(*engine.System)) setUp {
	return func(s *engine.System) func() {
		take(s)
		return func() {}
	}
}

func TestCheckedModeNamesWhatIsInTheWrongWorld(t *testing.T) {
	for name, c := range map[string]struct {
		build func(*engine.App)
		want  []string // nil for no warning
	}{
		"an event of the simulation": {func(app *engine.App) {
			app.Add(engine.Update, knock)
			app.Add(engine.Draw, taking(func(s *engine.System) { engine.NewReader[Knock](s) }), engine.Named("door"))
		}, []string{"door reads the presentation's events engine_test.Knock", "s.Sim()"}},
		"a resource of the simulation": {func(app *engine.App) {
			app.Add(engine.Update, A)
			app.Add(engine.Draw, taking(func(s *engine.System) { engine.ReadResource[Log](s) }))
		}, []string{"resource engine_test.Log", "s.Sim()"}},
		"an event of the presentation": {func(app *engine.App) {
			app.Add(engine.Draw, knock)
			app.Add(engine.Update, taking(func(s *engine.System) { engine.NewReader[Knock](s) }))
		}, []string{"the simulation's events engine_test.Knock", "command"}},
		"a velocity": {func(app *engine.App) {
			app.View().Spawn(engine.Position{}, engine.Velocity{X: 1})
		}, []string{"presentation has the component engine.Velocity", "engine.move acts on that only in the simulation"}},
		"a spin": {func(app *engine.App) {
			app.View().Spawn(engine.Rotation{}, engine.Spin{Rate: 1})
		}, []string{"engine.Spin"}},

		"an event that is read through Sim": {func(app *engine.App) {
			app.Add(engine.Update, knock)
			app.Add(engine.Draw, taking(func(s *engine.System) { engine.NewReader[Knock](s.Sim()) }))
		}, nil},
		"an event that is read in both worlds": {func(app *engine.App) {
			app.Add(engine.Update, knock)
			app.Add(engine.Draw, taking(func(s *engine.System) {
				engine.NewReader[Knock](s)
				engine.NewReader[Knock](s.Sim())
			}))
		}, nil},
		"an event that both worlds send": {func(app *engine.App) {
			app.Add(engine.Update, knock)
			engine.NewWriter[Knock](app.View())
			app.Add(engine.Draw, taking(func(s *engine.System) { engine.NewReader[Knock](s) }))
		}, nil},
		"a game's own component, as a filter": {func(app *engine.App) {
			app.View().Spawn(engine.Position{}, Log{})
			app.Add(engine.Update, taking(func(s *engine.System) { archetype.Of[Log](s) }))
			app.Add(engine.Draw, taking(func(s *engine.System) { archetype.NewQuery1[engine.Position](s, archetype.With[Log]()) }))
		}, nil},
		"a velocity that a Draw system uses": {func(app *engine.App) {
			app.View().Spawn(engine.Position{}, engine.Velocity{X: 1})
			app.Add(engine.Draw, taking(func(s *engine.System) { archetype.NewQuery1[engine.Velocity](s) }))
		}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			app := engine.New(engine.Options{})
			c.build(app)
			app.SetChecked(true)
			for range 3 {
				must(t, app.Frame(app.Period()))
			}
			warnings := app.Warnings()
			equal(t, "the number of warnings in "+strings.Join(warnings, "\n"), len(warnings), min(len(c.want), 1))
			mentions(t, warnings, c.want...)
		})
	}
}

func TestStartFindsAComponentThatWouldStopASave(t *testing.T) {
	type boss struct{}
	build := func() *engine.App {
		app := engine.New(engine.Options{})
		app.Add(engine.Startup, func(s *engine.System) func() {
			spawner := archetype.NewSpawner(s)
			return func() { spawner.Spawn(engine.Position{}, boss{}) }
		})
		return app
	}
	app := build()
	must(t, app.Start())
	mentions(t, warningsOf(app), "cannot be saved", "archetype.Of[engine_test.boss](app.Sim())")

	cured := build()
	archetype.Of[boss](cured.Sim())
	must(t, cured.Start())
	equal(t, "the warnings after the cure", warningsOf(cured), "")
	lostOnly(t, decodeInto(t, cured, encoded(t, cured)))
}
