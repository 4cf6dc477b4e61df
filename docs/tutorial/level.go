package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

const tile = 16 // the size of a square of the plan, both in world units and in pixels of the art

// plan is the level: # is ground, @ the hero, o a coin, and - and | are lifts.
var plan = []string{
	"                                                ",
	"                                                ",
	"                                       o o o    ",
	"                                      #######   ",
	"                                       #####    ",
	"                                         ##     ",
	"                                  |             ",
	"        o                  o o                  ",
	"       ###      o o o                           ",
	"  @ o  ###               #######                ",
	"############      -      #######                ",
	"############              #####                 ",
}

// Level is a state. Entering it spawns the level, and leaving it despawns whatever has inLevel.
type Level int

const Ruins Level = 0

var inLevel = engine.Scene[Level]{State: Ruins}

func simulateLevel(app *engine.App) {
	engine.AddState(app.Sim(), Ruins)
	engine.OnEnter(app, Ruins, spawnGround)
}

func presentLevel(app *engine.App) {
	app.View().Spawn(
		render.Camera{Center: engine.Vec2{X: 160, Y: 90}, Extent: engine.Vec2{X: 320, Y: 180}},
		render.Follow{Name: "hero", Lag: 0.15, Bounds: render.RectAt(0, 0, 48*tile, 12*tile)})
	app.Add(engine.Draw, drawSky)
}

// places returns the centre of each square of the plan that has a mark. The world has y up.
func places(mark rune) (found []engine.Position) {
	for y, row := range plan {
		for x, c := range row {
			if c == mark {
				found = append(found, engine.Position{X: float32(x*tile + tile/2), Y: float32((len(plan)-y)*tile - tile/2)})
			}
		}
	}
	return found
}

// sheet shows the first square of an image.
func sheet(path string) render.Sprite {
	return render.Sprite{Image: asset.ImageAt(path), Region: render.Region{W: tile, H: tile}}
}

func spawnGround(s *engine.System) func() {
	spawner := archetype.NewSpawner(s)
	return func() {
		covered := map[engine.Position]bool{} // the squares that have ground above them
		for _, at := range places('#') {
			sprite := sheet("assets/tiles.png")
			if covered[at] {
				sprite.Frame = 1 // without grass
			}
			covered[engine.Position{X: at.X, Y: at.Y - tile}] = true
			spawner.Spawn(inLevel, at, sprite, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(tile, tile)})
		}
	}
}

func drawSky(s *engine.System) func() {
	canvas := render.NewCanvas(s)
	sky := asset.ImageAt("assets/sky.png")
	return func() {
		canvas.Screen(-1).Sprite(render.Sprite{Image: sky, Size: canvas.Size()}, canvas.Size().Mul(0.5), 0)
	}
}
