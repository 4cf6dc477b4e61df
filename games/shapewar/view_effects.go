package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// How long each effect lasts, in seconds.
const sparkTime, impactTime, pointsTime, shakeTime = 0.2, 0.5, 0.7, 0.3

const pointsSpeed = 24 // pixels a second, upwards

// addEffects says what the simulation's events look like.
func addEffects(app *engine.App) {
	render.BurstOn(app, playedOnce(sparkSprite, sparkTime), func(e Hit) render.Burst {
		return render.Burst{At: e.At, Count: 1}
	})
	render.BurstOn(app, playedOnce(impactSprite, impactTime), func(e Landed) render.Burst {
		return render.Burst{At: at(e.At.X, float32(impactSprite.Region.H)/2), Count: 1} // standing on the ground, at y = 0
	})
	render.ShakeOn[Landed](app, render.Shake{Strength: 4, Seconds: shakeTime})

	app.Add(engine.Draw, spawnPoints, engine.Notified()) // runs only when it has events to read
	app.Add(engine.Draw, clearEffects)
}

// playedOnce returns a kind of particle that stands still, and shows each frame of a sheet in turn.
func playedOnce(sheet render.Sprite, seconds float32) *render.ParticleKind {
	return &render.ParticleKind{
		Sprite: sheet, Frames: burstFrames,
		Layer:  ballLayer, // particles cover the entities of their layer
		Life:   render.Range{Min: seconds, Max: seconds},
		Colors: []render.Color{render.Hex(0xffffff)}, // so that it does not fade
	}
}

// spawnPoints shows the points where each cube was. They are a text entity of the presentation.
func spawnPoints(s *engine.System) func() {
	scores := engine.NewReader[Scored](s.Sim())
	points := archetype.NewSpawner4[render.Fleeting, engine.Position, render.Text, render.Layer](s)
	style := textStyle(2, render.Center, gold)
	rise := render.Fleeting{Seconds: pointsTime, Drift: at(0, pointsSpeed)}
	return func() {
		for scored := range scores.All() {
			baseline := scored.At.Sub(at(0, 7)) // centres the digits, which are 14 pixels high
			points.Spawn(rise, engine.Position(baseline), render.Text{Content: "+", Number: scored.Points, Style: style}, effectLayer)
		}
	}
}

// clearEffects ends all effects when a new round begins or a game is loaded, those of this frame's events too.
func clearEffects(s *engine.System) func() {
	rounds := engine.NewReader[RoundBegan](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	points := archetype.NewQuery1[render.Fleeting](s)
	particles := render.ParticlesOf(s)
	return func() {
		began := drain(rounds) // drain reads the events, and reports whether there were any
		restored := drain(restores)
		if began || restored {
			s.DespawnAll(points)
			particles.Clear()
		}
	}
}
