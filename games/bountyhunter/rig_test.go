package main

import (
	"bytes"
	"io"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

const (
	second     = 60
	wholeMatch = 94 * second

	// Angles at which a collector faces each way.
	north, west, south, east = 0, math.Pi / 2, math.Pi, -math.Pi / 2
)

// rig is a game under test, with short ways to read and arrange its world.
type rig struct {
	*enginetest.Game
	particles *render.Particles // nil without a presentation
	t         testing.TB
	match     *Match
	state     engine.State[GameState]
	console   bytes.Buffer
}

func newApp(options engine.Options, changes ...func(*Rules)) *engine.App {
	rules := defaults().Rules
	for _, change := range changes {
		change(&rules)
	}
	options.TickRate = rules.TickRate
	app := engine.New(options)
	simulate(app, rules)
	return app
}

func start(t testing.TB, app *engine.App) *rig {
	return &rig{Game: enginetest.New(t, app), t: t, match: engine.Resource[Match](app.Sim()), state: engine.StateOf[GameState](app.Sim())}
}

func watched(r *Rules) { r.Watch = true }

// quiet is a match in which nothing happens unless the test arranges it.
func quiet(players, bounties int) func(*Rules) {
	return func(r *Rules) {
		r.Players = players
		r.Bounty.Count = bounties
		r.Match.Countdown = 0
		r.Bounty.Lifetime = Range{1000, 1000}
	}
}

// practice starts a running match in which every seat is human, and the bounties wait in a corner.
func practice(t testing.TB, players, bounties int, changes ...func(*Rules)) *rig {
	g := start(t, newApp(engine.Options{Seed: 1}, append([]func(*Rules){quiet(players, bounties)}, changes...)...))
	for seat := range players {
		get[Controller](g, g.collector(seat)).Human = seat
	}
	for _, e := range all[Bounty](g) {
		*get[engine.Position](g, e) = engine.Position{X: 68, Y: 68}
	}
	g.await(Running)
	return g
}

// presented starts a game with its presentation, and no window.
func presented(t testing.TB, changes ...func(*Rules)) *rig {
	app := newApp(engine.Options{Seed: 1}, changes...)
	g := &rig{t: t, match: engine.Resource[Match](app.Sim()), state: engine.StateOf[GameState](app.Sim())}
	presentAsLaunched(app, &g.console)
	app.Add(engine.Draw, func(s *engine.System) func() {
		g.particles = render.ParticlesOf(s)
		return func() {}
	})
	g.Game = enginetest.New(t, app)
	return g
}

func presentAsLaunched(app *engine.App, console io.Writer) {
	ui.Install(app)
	*engine.Resource[Settings](app.View()) = defaults()
	present(app, console)
}

func get[T any](g *rig, e archetype.Entity) *T { return archetype.Of[T](g.Sim()).Get(e) }

func all[T any](g *rig) (entities []archetype.Entity) {
	for row := range archetype.NewQuery1[T](g.Sim()).Rows() {
		entities = append(entities, row.Entity())
	}
	return entities
}

func (g *rig) collector(seat int) archetype.Entity {
	for _, e := range all[Player](g) {
		if get[Player](g, e).Seat == seat {
			return e
		}
	}
	panic("no such seat")
}

func (g *rig) stash(seat int) *float32 {
	for _, e := range all[Stash](g) {
		if stash := get[Stash](g, e); stash.Owner == seat {
			return &stash.Amount
		}
	}
	panic("no such seat")
}

func (g *rig) pocket(seat int) *float32 { return &get[Pocket](g, g.collector(seat)).Amount }
func (g *rig) life(seat int) *Respawn   { return get[Respawn](g, g.collector(seat)) }
func (g *rig) brain(seat int) *Brain    { return get[Brain](g, g.collector(seat)) }
func (g *rig) at(seat int) engine.Vec2  { return get[engine.Position](g, g.collector(seat)).Vec() }
func (g *rig) angle(seat int) float32   { return get[engine.Rotation](g, g.collector(seat)).Angle }
func (g *rig) spin(seat int) float32    { return get[engine.Spin](g, g.collector(seat)).Rate }

func (g *rig) place(seat int, x, y, angle float32) {
	*get[engine.Position](g, g.collector(seat)) = engine.Position{X: x, Y: y}
	get[engine.Rotation](g, g.collector(seat)).Angle = angle
}

// offer puts the nth bounty somewhere, with a value.
func (g *rig) offer(n int, x, y, value float32) archetype.Entity {
	e := all[Bounty](g)[n]
	*get[engine.Position](g, e) = engine.Position{X: x, Y: y}
	get[Bounty](g, e).Value = value
	return e
}

// automate hands a seat to the computer.
func (g *rig) automate(seat int, strategy Strategy) {
	*get[Controller](g, g.collector(seat)) = Controller{Human: nobody, Strategy: strategy}
	engine.SendTo(g.Sim(), equipComputers).Send(g.collector(seat))
	g.Step(1)
}

// bank brings a seat home from afar with an amount in its pocket, and puts it back.
func (g *rig) bank(seat int, amount float32) {
	home := get[Home](g, g.collector(seat))
	g.place(seat, home.At.X/2, home.At.Y/2, home.Angle)
	g.Step(2)
	*g.pocket(seat) = amount
	g.place(seat, home.At.X, home.At.Y, home.Angle)
	g.Step(2)
}

func (g *rig) send(commands ...any) {
	for _, command := range commands {
		g.Command(0, command)
	}
	g.Step(1)
}

func (g *rig) tap(key input.Key) {
	input.DevicesOf(g.App).Tap(key)
	g.Step(1)
}

// exit ends the run as the launcher does.
func (g *rig) exit() {
	g.t.Helper()
	g.Quit()
	engine.NewWriter[launcher.Exiting](g.View()).Send(launcher.Exiting{})
	if err := g.Frame(0); err != nil {
		g.t.Fatal(err)
	}
}

func (g *rig) await(state GameState) int {
	g.t.Helper()
	return g.StepUntil(wholeMatch, func() bool { return g.state.Current() == state })
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func near(t testing.TB, what string, got, want, tolerance float32) {
	t.Helper()
	if !(got >= want-tolerance && got <= want+tolerance) {
		t.Errorf("%s: got %v, want %v ± %v", what, got, want, tolerance)
	}
}
