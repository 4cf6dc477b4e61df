// Package enginetest steps a game in a test, with scripted input and no window.
// Any error from the app, such as a panic in a system, fails the test.
package enginetest

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// Game is an app under test.
type Game struct {
	*engine.App

	t    testing.TB
	held [engine.MaxSeats]engine.Actions // for each seat (a player's number): the set of actions held down, as bits
}

// New starts app, which must have all its systems already. When the test ends, New checks the internal invariants of
// both of the app's worlds: the simulation, and the presentation, which is called the view.
func New(t testing.TB, app *engine.App) *Game {
	t.Helper()
	g := &Game{App: app, t: t}
	g.check(app.Start())
	t.Cleanup(func() {
		g.check(app.Sim().Validate())
		g.check(app.View().Validate())
	})
	return g
}

func (g *Game) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// Step runs n ticks, each followed by a frame's drawing.
func (g *Game) Step(n int) {
	g.t.Helper()
	for range n {
		g.check(g.Tick())
		g.check(g.Frame(0)) // no time passes, so the frame runs no tick of its own
	}
}

// StepUntil steps until done reports true, and returns the number of ticks that
// took. The test fails if limit ticks are not enough.
func (g *Game) StepUntil(limit int, done func() bool) int {
	g.t.Helper()
	n := 0
	for ; !done(); n++ {
		if n >= limit {
			g.t.Fatalf("enginetest: still waiting after %s, at tick %d", words.Count(limit, "tick", "ticks"), g.Ticks())
		}
		g.Step(1)
	}
	return n
}

// Press holds actions down for a seat, from the next tick until they are released.
func (g *Game) Press(seat int, actions ...engine.Action) {
	g.hold(seat, g.held[seat].With(actions...))
}

// Release lets go of actions.
func (g *Game) Release(seat int, actions ...engine.Action) {
	g.hold(seat, g.held[seat]&^engine.Actions(0).With(actions...))
}

// Tap presses and releases actions before the next tick.
func (g *Game) Tap(seat int, actions ...engine.Action) {
	g.Press(seat, actions...)
	g.Release(seat, actions...)
}

func (g *Game) hold(seat int, held engine.Actions) {
	g.held[seat] = held
	g.Feed(seat, engine.Input{Held: held})
}

// Hash is [engine.App.Hash], whose error fails the test.
func (g *Game) Hash() engine.Hash {
	g.t.Helper()
	hash, err := g.App.Hash()
	g.check(err)
	return hash
}

// Record starts to collect the events of type T in one of the app's worlds. The
// function that it returns gives all of them so far. Call Record before [New] to
// include those of the Startup phase.
func Record[T any](w *engine.World) func() []T {
	reader := engine.NewReader[T](w)
	var events []T
	return func() []T {
		events = slices.AppendSeq(events, reader.All())
		return slices.Clip(events)
	}
}
