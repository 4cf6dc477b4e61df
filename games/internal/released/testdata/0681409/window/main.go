// Window runs a loop of its own on an offscreen window, and prints what it finds in the picture.
package main

import (
	"fmt"
	"image"
	"log"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/input/sdlinput"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
	"github.com/colonnade-engine/colonnade/render/physicsdraw"
	"github.com/colonnade-engine/colonnade/render/sdlaudio"
)

const Stop engine.Action = 0

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	app := engine.New(engine.Options{})
	physics.Install(app, physics.Settings{})
	render.Install(app)
	engine.Resource[render.Screen](app.View()).Debug = true
	input.Install(app)
	input.Bind(app, 0, input.Map{Stop: {input.KeySpace}})

	app.Sim().Spawn(engine.Position{X: -2}, render.Box(2, 2), render.Material{Fill: render.Hex(0xff8000)})
	app.Sim().Spawn(engine.Position{X: 2}, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(2, 2)})
	app.View().Spawn(render.Camera{Extent: engine.Vec2{X: 8, Y: 4}, Background: render.Hex(0x000000)})
	app.Add(engine.Update, quitOnStop)
	app.Add(engine.Draw, physicsdraw.Lines)

	window, err := opengl.Open(app, opengl.Options{Width: 128, Height: 64, Offscreen: true})
	check(err)
	defer window.Close()
	card, source := sdlaudio.Install(app), sdlinput.New(app)
	for frame := 0; !app.Done() && frame < 20; frame++ {
		window.Poll()
		if frame == 3 {
			source.Handle(&sdl.KeyboardEvent{Type: sdl.KEYDOWN, Keysym: sdl.Keysym{Scancode: sdl.SCANCODE_SPACE}})
		}
		check(app.Frame(app.Period()))
		check(window.Present())
	}

	picture, err := window.Screenshot()
	check(err)
	fmt.Println("ticks:", app.Ticks())
	fmt.Println("the box:", picture.NRGBAAt(32, 32))
	fmt.Println("the collider is outlined:", lit(picture, image.Rect(76, 30, 84, 34)), lit(picture, image.Rect(0, 0, 8, 8)))
	fmt.Println("the sound card's error:", card.Err())
	check(app.Close())
}

func quitOnStop(s *engine.System) func() {
	return func() {
		if s.Input(0).Pressed.Has(Stop) {
			s.Quit()
		}
	}
}

func lit(picture *image.NRGBA, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := picture.NRGBAAt(x, y); c.R|c.G|c.B != 0 {
				return true
			}
		}
	}
	return false
}
