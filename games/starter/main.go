// A small game to make your own: push as many pucks into the hole as you can before time is up.
//
// rules.go is the simulation, which knows nothing of keys or of the screen. This file is the
// presentation. It reads the simulation, and can affect it only by turning keys into actions.
package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// name is the window's title, and the folder of the player's saves.
const name = "starter"

var (
	night = render.Hex(0x0d1021)
	ice   = render.Hex(0x1b2445)
	blue  = render.Hex(0x4cc9f0)
	gold  = render.Hex(0xffc83d)
	mist  = render.Hex(0x93a4c8)
)

// The launcher supplies the window, the flags, saves and replays. Try -help.
func main() { launcher.Main(game()) }

// game describes the game to the launcher. To give it settings, put a struct of your own in place of struct{}.
func game() launcher.Game[struct{}] {
	return launcher.Game[struct{}]{
		Name:     name,
		Simulate: func(app *engine.App, _ struct{}, headless bool) { simulate(app, headless) },
		Present:  present,
		Seats:    func(struct{}) int { return 1 },
		Over:     func(app *engine.App) bool { return engine.StateOf[Stage](app.Sim()).Current() == Over },
		Result:   func(app *engine.App) any { return fmt.Sprint("score ", engine.ReadResource[Round](app.Sim()).Score) },
	}
}

// present binds the keys and adds the systems that draw. The player and the pucks need none, since any entity with a shape is drawn.
func present(app *engine.App) {
	input.Bind(app, 0, input.Map{ // for seat 0, the only player
		Left:  {input.KeyArrowLeft, input.KeyA},
		Right: {input.KeyArrowRight, input.KeyD},
		Up:    {input.KeyArrowUp, input.KeyW},
		Down:  {input.KeyArrowDown, input.KeyS},
		Again: {input.KeySpace, input.GamepadA},
	})
	// The app has two worlds: View is the presentation's, and Sim the simulation's. Extent is the metres that must be in view.
	app.View().Spawn(render.Camera{Extent: engine.Vec2{X: rinkWidth + 1, Y: rinkHeight + 2.5}, Background: night})

	app.Add(engine.Sample, quitOnEscape) // Sample is the phase that reads devices, before each tick
	app.Add(engine.Draw, drawRink)
	app.Add(engine.Draw, drawScore)
}

// Each function below is a system. It runs once, to take what it needs, and returns the work that is done each time.

func quitOnEscape(s *engine.System) func() {
	keys := engine.ReadResource[input.State](s)
	return func() {
		if keys.Pressed(input.KeyEscape) {
			s.Quit()
		}
	}
}

// drawRink draws the ice and the hole. The hole lights up for a moment when a puck goes in.
func drawRink(s *engine.System) func() {
	pen := render.NewCanvas(s).World(-1) // draws in metres, on layer -1: behind the discs
	sunk := engine.NewReader[Sunk](s.Sim())
	flash := engine.Local[float32](s) // kept between frames; it fades from 1 to 0 in half a second
	return func() {
		*flash = max(*flash-2*s.Delta(), 0)
		for range sunk.All() {
			*flash = 1
		}
		pen.Shape(render.Box(rinkWidth, rinkHeight), engine.Vec2{}, 0, render.Material{Fill: ice, Outline: mist})
		pen.Shape(render.Circle(holeRadius), engine.Vec2{}, 0, render.Material{
			Fill: night.Lerp(gold, *flash), Outline: gold, OutlineWidth: 0.05, Glow: gold.Alpha(0.4), GlowRadius: 0.3 + *flash,
		})
	}
}

// drawScore draws the score, a bar for the time that is left, and the instructions.
func drawScore(s *engine.System) func() {
	pen := render.NewCanvas(s).World(1) // in front of the discs
	round := engine.ReadResource[Round](s.Sim())
	stage := engine.StateOf[Stage](s.Sim())
	style := func(size float32, color render.Color) render.TextStyle {
		return render.TextStyle{Size: size, Color: color, Bold: true, Align: render.Center, VAlign: render.Middle}
	}
	return func() {
		pen.Numbers("Score %d", engine.Vec2{Y: rinkHeight/2 + 0.7}, style(0.6, gold), round.Score)
		if stage.Current() == Over {
			pen.Text("Time is up", engine.Vec2{Y: 2.2}, style(1, blue))
			pen.Text("Press Space to play again", engine.Vec2{Y: -2}, style(0.5, mist))
			return
		}
		halfBar := (1 - round.Clock.Fraction()) * rinkWidth / 2
		top := float32(rinkHeight/2 + 0.15)
		pen.Line(engine.Vec2{X: -halfBar, Y: top}, engine.Vec2{X: halfBar, Y: top}, 0.1, blue)
		pen.Text("Push the pucks into the hole, with the arrow keys or WASD", engine.Vec2{Y: -rinkHeight/2 - 0.6}, style(0.35, mist))
	}
}
