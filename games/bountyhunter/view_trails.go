package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws the fading trail behind each player's vehicle. The tick rate is a setting, so lengths are given in
// ticks at the default rate, usualTickRate, and scaled to the actual one.

const (
	trailTicks = 32 // the history that a trail keeps, in ticks at the usual rate
	trailStep  = 2  // how many of those ticks one straight stroke covers

	// jumpDistance, in world units, is further than a vehicle can drive in one stroke. A gap of this size is a
	// wrap-around or a respawn, and is not drawn.
	jumpDistance = 10
)

// Trails is the presentation resource that holds each seat's latest positions, one for each actual tick, newest
// first. It has room for a whole trail at the fastest tick rate.
type Trails [engine.MaxSeats][trailTicks * fastestTickRate / usualTickRate]engine.Vec2

// recordTrails adds a position for each tick, so trails are as long at any frame rate or speed.
// In a new match, and after a load or a seek, it resets each trail to the vehicle's present position.
func recordTrails(s *engine.System) func() {
	state := engine.StateOf[GameState](s)
	trails := engine.Own[Trails](s)
	collectors := archetype.NewQuery2[Player, engine.Position](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	latest := engine.Local[uint64](s) // the tick that was last recorded
	return func() {
		reset := drain(restores) || state.Current() == Restarted // drain reports whether any event was waiting
		if !reset && (s.Ticks() == *latest || state.Current() == Paused) {
			return
		}
		*latest = s.Ticks()
		for player, position := range collectors.All() {
			trail := &trails[player.Seat]
			copy(trail[1:], trail[:])
			trail[0] = position.Vec()
			if reset {
				for i := range trail {
					trail[i] = trail[0]
				}
			}
		}
	}
}

// drawTrails draws opaque strokes, which do not darken where they overlap.
func drawTrails(s *engine.System) func() {
	hunters := engine.ReadResource[Hunters](s) // each player's seat and colour
	trails := engine.ReadResource[Trails](s)
	match := engine.ReadResource[Match](s.Sim())
	pen := render.NewCanvas(s).World(trailLayer)
	rules := engine.ReadResource[Rules](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	// ago turns an age in ticks at the usual rate into an index in a trail.
	ago := func(usualTicks int) int { return usualTicks * rules.TickRate / usualTickRate }
	return func() {
		if drain(restores) || match.Clock.Elapsed == 0 { // recordTrails may not have restarted the trails yet
			return
		}
		for _, h := range hunters.Seats {
			trail := &trails[h.Seat]
			// The trail of the person at this window is the brightest. The others' are dimmer in a crowd.
			strength := float32(0.6)
			if h.Local() {
				strength = 0.9
			} else if len(hunters.Seats) > crowdedPlayers {
				strength = 0.35
			}
			// back is the age of a stroke's newer end. The first stroke starts at the oldest position, of age trailTicks-1.
			// The last stops short of age 0, because the vehicle is drawn between its last two positions, and a stroke
			// to the newest could stick out ahead of it.
			for back := trailTicks - trailStep - 1; back > 0; back -= trailStep {
				from := trail[ago(back+trailStep)]
				to := trail[ago(back)]
				youth := 1 - float32(back)/trailTicks // older strokes are thinner, and shaded towards the floor's colour
				if from != to && from.Sub(to).Len() < jumpDistance {
					pen.Line(from, to, 0.2+0.8*youth, shade(h.Color, strength*youth))
				}
			}
		}
	}
}
