package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// How long each effect lasts, in seconds.
const sparkTime, impactTime, pointsTime, shakeTime = 0.2, 0.5, 0.7, 0.3

// Effect is a presentation entity that lasts a moment: a sprite's animation, or the points that a cube scored.
type Effect struct {
	Left   float32 // seconds until it is despawned
	Points int     // the number to draw; 0 for an animation
}

// startEffects spawns effects for the simulation's events. A new round or a loaded game clears them.
func startEffects(s *engine.System) func() {
	sim := s.Sim()
	hits := engine.NewReader[Hit](sim)
	landings := engine.NewReader[Landed](sim)
	scores := engine.NewReader[Scored](sim)
	rounds := engine.NewReader[RoundBegan](sim)
	restores := engine.NewReader[engine.Restored](s)
	all := archetype.NewQuery1[Effect](s)
	points := archetype.NewSpawner2[Effect, engine.Position](s)
	bursts := archetype.NewSpawner5[Effect, engine.Position, render.Sprite, render.Animation, render.Layer](s)
	burst := func(sprite render.Sprite, where engine.Vec2, seconds float32) {
		frames := render.Animation{Frames: burstFrames, FPS: burstFrames / seconds, Mode: render.Once}
		bursts.Spawn(Effect{Left: seconds}, engine.Position(where), sprite, frames, effectLayer)
	}
	return func() {
		for hit := range hits.All() {
			burst(sparkSprite, hit.At, sparkTime)
		}
		for landed := range landings.All() {
			burst(impactSprite, at(landed.At.X, float32(impactSprite.Region.H)/2), impactTime) // standing on the ground, at y = 0
		}
		for scored := range scores.All() {
			points.Spawn(Effect{Left: pointsTime, Points: scored.Points}, engine.Position(scored.At))
		}

		began := drain(rounds) // drain reads the events, and reports whether there were any
		restored := drain(restores)
		if began || restored {
			s.DespawnAll(all)
		}
	}
}

// ageEffects despawns the effects whose time is up, and draws the rising points.
func ageEffects(s *engine.System) func() {
	effects := archetype.NewQuery2[Effect, engine.Position](s, archetype.Read[engine.Position]())
	pen := render.NewCanvas(s).Screen(effectLayer)
	return func() {
		for row := range effects.Rows() {
			effect, where := row.Get()
			effect.Left -= s.Delta()
			if effect.Left <= 0 {
				s.Despawn(row.Entity())
			} else if effect.Points > 0 {
				rise := 24 * (pointsTime - effect.Left) // at 24 pixels a second
				// The field has y up, and the screen has y down. The text is of double size, and its baseline starts 7
				// pixels below the cube's centre.
				drawText(pen, "+"+digits(effect.Points), at(where.X, fieldHeight-where.Y+7-rise), 2, render.Center, gold)
			}
		}
	}
}

// shake jolts the camera by whole pixels when a cube lands.
func shake(s *engine.System) func() {
	landings := engine.NewReader[Landed](s.Sim())
	cameras := archetype.NewQuery1[render.Camera](s)
	left := engine.Local[float32](s) // the seconds of shaking that remain
	return func() {
		*left = max(*left-s.Delta(), 0)
		if drain(landings) {
			*left = shakeTime
		}
		strength := 4 * *left / shakeTime                                   // in pixels
		jolt := math.Round(float64(strength) * math.Sin(70*float64(*left))) // 70 radians a second is about 11 shakes
		for camera := range cameras.All() {
			camera.Center = middle().Add(at(0, float32(jolt)))
		}
	}
}
