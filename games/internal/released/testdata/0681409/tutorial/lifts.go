package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

// Lift swings as far as Reach to either side of where it starts.
type Lift struct {
	Reach engine.Vec2
	Phase float64
}

func simulateLifts(app *engine.App) {
	engine.OnEnter(app, Ruins, spawnLifts)
	app.Add(engine.Update, swing)
}

func spawnLifts(s *engine.System) func() {
	spawner := archetype.NewSpawner(s)
	spawn := func(mark rune, reach engine.Vec2) {
		for _, at := range places(mark) {
			spawner.Spawn(inLevel, Lift{Reach: reach}, at, engine.Velocity{}, render.Sprite{Image: asset.ImageAt("assets/lift.png")},
				physics.Body{Type: physics.Kinematic}, physics.Collider{Shape: physics.Box(48, 8), OneWay: true})
		}
	}
	return func() {
		spawn('-', engine.Vec2{X: 72})
		spawn('|', engine.Vec2{Y: 48})
	}
}

func swing(s *engine.System) func() {
	lifts := archetype.NewQuery2[Lift, engine.Velocity](s)
	return func() {
		for lift, velocity := range lifts.All() {
			lift.Phase += float64(s.Delta())
			*velocity = engine.Velocity(lift.Reach.Mul(float32(math.Cos(lift.Phase))))
		}
	}
}
