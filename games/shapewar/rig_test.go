package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// rig is a game under test, with short ways to read and arrange its world.
type rig struct {
	*enginetest.Game
	t     *testing.T
	round *Round
}

func newApp(seed uint64, computer bool) *engine.App {
	app := engine.New(engine.Options{Seed: seed, Workers: 1})
	simulate(app, computer)
	return app
}

func start(t *testing.T, app *engine.App) *rig {
	t.Cleanup(func() { equal(t, "the error from closing", app.Close(), nil) })
	return &rig{enginetest.New(t, app), t, engine.Resource[Round](app.Sim())}
}

// practice starts a round in which no cube falls unless the test drops it.
func practice(t *testing.T) *rig { return start(t, newApp(1, false)).clearSky() }

func (g *rig) clearSky() *rig {
	engine.SwitchOf(g.Sim(), spawnCubes).Turn(false)
	g.order(Start)
	return g
}

// launched builds the game with its presentation, and no window.
func launched(t *testing.T, settings Settings) *engine.App {
	g := game()
	g.Defaults = func() Settings { return settings }
	app := launcher.NewApp(g, engine.Options{Seed: 1, Workers: 1})
	asset.Install(app).OnError(func(err error) { t.Error(err) })
	return app
}

func presented(t *testing.T) *rig {
	g := start(t, launched(t, defaults()))
	g.Step(1)
	return g
}

func get[T any](g *rig, e archetype.Entity) *T   { return archetype.Of[T](g.Sim()).Get(e) }
func has[T any](g *rig, e archetype.Entity) bool { return archetype.Of[T](g.Sim()).Has(e) }

func all[T any](g *rig, terms ...archetype.Term) (entities []archetype.Entity) {
	for row := range archetype.NewQuery1[T](g.Sim(), terms...).Rows() {
		entities = append(entities, row.Entity())
	}
	return entities
}

func (g *rig) at(e archetype.Entity) *engine.Position { return get[engine.Position](g, e) }
func (g *rig) launcherX() float32                     { return g.at(all[Launcher](g)[0]).X }
func (g *rig) loaded() []archetype.Entity             { return all[Ball](g, archetype.Without[engine.Velocity]()) }
func (g *rig) stage() Stage                           { return engine.StateOf[Stage](g.Sim()).Current() }
func (g *rig) paused() bool                           { return engine.PauseOf(g.Sim()).On() }

func (g *rig) drop(kind Kind, x, y, speed float32) archetype.Entity {
	return newCubeSpawner(g.Sim()).drop(kind, engine.Position{X: x, Y: y}, speed)
}

// hover makes a ball that counts as flying, and stays where it is.
func (g *rig) hover(x, y float32) archetype.Entity {
	ball := newBallSpawner(g.Sim()).load(x)
	archetype.Of[engine.Velocity](g.Sim()).Set(ball, engine.Velocity{})
	g.at(ball).Y = y
	return ball
}

func (g *rig) order(o Order) {
	g.Command(0, o)
	g.Step(1)
}

// press taps keys, and gives a menu time to answer each.
func (g *rig) press(keys ...input.Key) {
	for _, key := range keys {
		input.DevicesOf(g.App).Tap(key)
		g.Step(4)
	}
}

// choose moves the focus down to a control, and presses it.
func (g *rig) choose(label string) {
	g.t.Helper()
	for range 20 {
		if g.focus() == label {
			g.press(input.KeyEnter)
			return
		}
		g.press(input.KeyArrowDown)
	}
	g.t.Fatalf("%q is not on show", label)
}

func (g *rig) focus() string {
	label, _ := ui.Of(g.View()).Focused()
	return label
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(abs(got-want) <= tolerance) {
		t.Errorf("%s: got %v, want %v ± %v", what, got, want, tolerance)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
