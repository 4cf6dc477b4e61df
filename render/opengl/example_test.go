//go:build cgo

package opengl_test

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
)

func ExampleWindow_Screenshot() {
	app := engine.New(engine.Options{})
	render.Install(app)
	app.Sim().Spawn(engine.Position{}, render.Circle(20), render.Material{Fill: render.Hex(0xff8000)})

	window, err := opengl.Open(app, opengl.Options{Width: 64, Height: 64, Offscreen: true})
	if err != nil {
		panic(err)
	}
	defer window.Close()
	if err := app.Frame(0); err != nil {
		panic(err)
	}
	picture, err := window.Screenshot()
	if err != nil {
		panic(err)
	}
	fmt.Println(picture.At(32, 32), picture.At(0, 0))
	// Output: {255 128 0 255} {0 0 0 255}
}
