//go:build cgo

package physicsdraw_test

import (
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
	"github.com/colonnade-engine/colonnade/render/physicsdraw"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestCollidersAreOutlinedWhileDebugIsOn(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a window")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	app := engine.New(engine.Options{})
	physics.Install(app, physics.Settings{})
	render.Install(app)
	app.Add(engine.Draw, physicsdraw.Lines)
	app.View().Spawn(render.Camera{Zoom: 10})
	app.Sim().Spawn(engine.Position{X: -2.05, Y: 0.05}, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(2, 2)})
	app.Sim().Spawn(engine.Position{X: 2.05, Y: 0.05}, physics.Body{}, physics.Collider{Shape: physics.Box(2, 2)})
	window, err := opengl.Open(app, opengl.Options{Width: 100, Height: 100, Offscreen: true})
	must(err)
	defer window.Close()

	black := render.Hex(0)
	for _, debug := range []bool{false, true} {
		engine.Resource[render.Screen](app.View()).Debug = debug
		must(app.Frame(app.Period()))
		picture, err := window.Screenshot()
		must(err)
		for at, want := range map[image.Point]render.Color{{19, 50}: render.Hex(0x40e060), {80, 50}: render.Hex(0xff80b0), {29, 50}: black} {
			if !debug {
				want = black
			}
			if got := render.Color(picture.NRGBAAt(at.X, at.Y)); got != want {
				t.Errorf("debug %v: pixel %v is %v, want %v", debug, at, got, want)
			}
		}
	}
	app.SetChecked(true)
	must(app.Frame(app.Period()))
	app.SetChecked(false)
	if n := allocs.PerRun(10, func() { must(app.Frame(0)) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
