package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/render"
)

const tile = 16 // the side of a tile, both in world units and in pixels of the art

// Level is a state. Entering it spawns the level, and leaving it despawns whatever has its Scene.
type Level int

const Ruins Level = 0

func simulateLevel(app *engine.App) {
	tilemap.Install(app)
	engine.AddState(app.Sim(), Ruins)
	engine.OnEnter(app, Ruins, spawnMap)
}

func presentLevel(app *engine.App) {
	app.View().Spawn(
		render.Camera{Center: engine.Vec2{X: 160, Y: 90}, Extent: engine.Vec2{X: 320, Y: 180}},
		render.Follow{Name: "hero", Lag: 0.15, Bounds: render.RectAt(0, 0, 48*tile, 12*tile)})
	app.Add(engine.Draw, drawSky)
}

// sheet shows the first square of an image.
func sheet(path string) render.Sprite {
	return render.Sprite{Image: asset.ImageAt(path), Region: render.Region{W: tile, H: tile}}
}

// spawnMap places the map by its top left corner. The world has y up, so the map's bottom edge is then at zero.
func spawnMap(s *engine.System) func() {
	spawner := archetype.NewSpawner(s)
	return func() {
		spawner.Spawn(engine.Scene[Level]{State: Ruins}, engine.Position{Y: 12 * tile}, tilemap.Map{File: "assets/ruins.tmx"})
	}
}

func drawSky(s *engine.System) func() {
	canvas := render.NewCanvas(s)
	sky := asset.ImageAt("assets/sky.png")
	return func() {
		canvas.Screen(-1).Sprite(render.Sprite{Image: sky, Size: canvas.Size()}, canvas.Size().Mul(0.5), 0)
	}
}
