package render_test

import (
	"fmt"
	"log"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func Example() {
	app := engine.New(engine.Options{})
	render.Install(app)

	gold := render.Hex(0xffc83d)
	app.Sim().Spawn(engine.Position{X: 4}, render.Circle(1), render.Material{Fill: gold, Glow: gold, GlowRadius: 2})
	app.View().Spawn(render.Camera{Extent: engine.Vec2{X: 20, Y: 20}, Margin: render.Margin{Top: 40}})

	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := render.NewCanvas(s)
		return func() {
			top := engine.Vec2{X: canvas.Size().X / 2, Y: 8}
			canvas.Screen(1).Text("Catch the coin", top, render.TextStyle{Size: 24, Align: render.Center})
		}
	})
	if err := app.Frame(0); err != nil {
		log.Fatal(err)
	}

	screen := engine.Resource[render.Screen](app.View())
	coin := screen.ToScreen(engine.Vec2{X: 4})
	fmt.Println("the coin is at", coin.X, coin.Y)
	// Output: the coin is at 776 380
}
