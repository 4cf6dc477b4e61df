package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

// In units a second.
const (
	runSpeed  = 90
	jumpSpeed = 290
)

const (
	Left engine.Action = iota
	Right
	Jump
)

// Hero is a component.
type Hero struct {
	Home  engine.Position // where the hero starts again after a fall
	Drift float32         // the speed of what the hero last stood on
}

// Jumped is an event.
type Jumped struct{}

func simulateHero(app *engine.App) {
	render.Animate(app)
	tilemap.Define(app, "hero", setHome, engine.Velocity{}, sheet("assets/hero.png"), render.Animation{},
		physics.Body{}, physics.Collider{Shape: physics.Box(8, 15)})
	app.Add(engine.Update, steer)
	app.Add(engine.Update, dress)
}

func presentHero(app *engine.App) {
	input.Bind(app, 0, input.Map{
		Left:  {input.KeyArrowLeft, input.GamepadLeft},
		Right: {input.KeyArrowRight, input.GamepadRight},
		Jump:  {input.KeySpace, input.GamepadA},
	})
}

// setHome adds a component that depends on where the map has the hero.
func setHome(d *tilemap.Draft) { d.Add(Hero{Home: engine.Position(d.Position)}) }

// running is -1 for left, 1 for right, and 0 for both or neither.
func running(in engine.Input) (way float32) {
	if in.Held.Has(Left) {
		way--
	}
	if in.Held.Has(Right) {
		way++
	}
	return way
}

func steer(s *engine.System) func() {
	heroes := archetype.NewQuery3[Hero, engine.Position, engine.Velocity](s)
	space := physics.SpaceOf(s)
	jumped := engine.NewWriter[Jumped](s)
	return func() {
		in := s.Input(0)
		for row := range heroes.Rows() {
			hero, at, velocity := row.Get()
			ground, standing := space.Ground(row.Entity())
			if standing {
				hero.Drift = ground.Velocity.X
			}
			velocity.X = runSpeed*running(in) + hero.Drift
			switch {
			case at.Y < -4*tile: // fallen off the level
				*at = hero.Home
				*velocity = engine.Velocity{}
				hero.Drift = 0
			case standing && in.Pressed.Has(Jump):
				velocity.Y = jumpSpeed
				jumped.Send(Jumped{})
			case !in.Held.Has(Jump):
				velocity.Y = min(velocity.Y, jumpSpeed/2) // a short press makes a low jump
			}
		}
	}
}

// dress chooses the hero's animation: standing, running or in the air.
func dress(s *engine.System) func() {
	heroes := archetype.NewQuery2[render.Sprite, render.Animation](s, archetype.With[Hero]())
	space := physics.SpaceOf(s)
	return func() {
		way := running(s.Input(0))
		for row := range heroes.Rows() {
			sprite, animation := row.Get()
			next := render.Animation{Frames: 1}
			if way != 0 {
				sprite.FlipX = way < 0
				next = render.Animation{First: 1, Frames: 4, FPS: 12}
			}
			if !space.OnGround(row.Entity()) {
				next = render.Animation{First: 5, Frames: 1}
			}
			animation.Play(next)
		}
	}
}
