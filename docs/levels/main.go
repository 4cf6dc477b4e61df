// A ball in a cave that was drawn in Tiled.
package main

import (
	"os"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

func main() { launcher.Play("cave", build) }

func build(app *engine.App) {
	asset.Install(app).Mount(os.DirFS("."))
	physics.Install(app, physics.Settings{UnitsPerMetre: 16})
	tilemap.Define(app, "hero", render.Circle(6), engine.Velocity{}, physics.Body{}, physics.Collider{Shape: physics.Circle(6)})
	app.Sim().Spawn(engine.Position{}, tilemap.Map{File: "cave.tmx"})
	app.View().Spawn(render.Camera{Zoom: 4}, render.Follow{Name: "hero"})
	app.Add(engine.Update, func(s *engine.System) func() {
		heroes := archetype.NewQuery1[engine.Velocity](s)
		return func() {
			for velocity := range heroes.All() {
				*velocity = engine.Velocity(s.Input(0).Stick.Mul(90))
			}
		}
	})
}
