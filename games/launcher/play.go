package launcher

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/input"
)

// Play runs a game that needs no settings, and exits. It is the short way to call [Main], and the game
// gets all the same flags. Call it from the main goroutine.
//
// The function build makes the whole game: it spawns entities, and adds systems to any phase. The arrow keys
// and a gamepad's left stick drive the Stick of seat 0's input, unless build binds that otherwise.
func Play(name string, build func(app *engine.App)) {
	runAndExit(untyped(simpleGame(name, build), "Play"))
}

// simpleGame is the game of [Play].
func simpleGame(name string, build func(app *engine.App)) Game[struct{}] {
	if name == "" || build == nil {
		panic("launcher: Play: the game lacks a name or a function that builds it; pass both")
	}
	simulate := func(app *engine.App, _ struct{}, _ bool) {
		// Since build makes the presentation too, that is installed even if nothing will be drawn.
		core.InstallPresentation(app)
		bindings := engine.Resource[input.Bindings](app.View())
		bindings.Bind(0, input.Map{}) // only a seat with a map gets a gamepad
		bindings.BindStick(0, input.ArrowKeys)
		build(app)
	}
	return Game[struct{}]{Name: name, Simulate: simulate}
}
