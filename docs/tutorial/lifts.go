package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/fmath"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

// Lift swings to either side of where it starts. The map's properties "across" and "up" say how far.
type Lift struct {
	Across, Up float32
	Phase      float64
}

func simulateLifts(app *engine.App) {
	tilemap.Define(app, "lift", Lift{}, engine.Velocity{}, render.Sprite{Image: asset.ImageAt("assets/lift.png")},
		physics.Body{Type: physics.Kinematic}, physics.Collider{Shape: physics.Box(48, 8), OneWay: true})
	app.Add(engine.Update, swing)
}

func swing(s *engine.System) func() {
	lifts := archetype.NewQuery2[Lift, engine.Velocity](s)
	return func() {
		for lift, velocity := range lifts.All() {
			lift.Phase += float64(s.Delta())
			pace := float32(fmath.Cos(lift.Phase))
			*velocity = engine.Velocity{X: lift.Across * pace, Y: lift.Up * pace}
		}
	}
}
