package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws the fading trail behind each player's vehicle. The tick rate is a setting, so lengths are given in
// ticks at the default rate, usualTickRate, and scaled to the actual one.

const (
	// A trail's length, and that of each of its strokes, in ticks at the usual rate.
	trailTicks = 32
	trailStep  = 2

	// trailJump is longer than any stroke; such a gap is a wrap-around or a respawn.
	trailJump = 10
)

// Trails is the presentation resource that holds each seat's latest positions, newest first.
type Trails [engine.MaxSeats][trailTicks * fastestTickRate / usualTickRate]engine.Vec2

// recordTrails adds a position for each tick, so trails are as long at any frame rate or speed.
// It starts afresh in a new match, and after a load or a seek.
func recordTrails(s *engine.System) func() {
	state := engine.StateOf[GameState](s)
	trails := engine.Own[Trails](s)
	collectors := archetype.NewQuery2[Player, engine.Position](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	latest := engine.Local[uint64](s)
	return func() {
		afresh := drain(restores) || state.Current() == Restarted
		if !afresh && (s.Ticks() == *latest || state.Current() == Paused) {
			return
		}
		*latest = s.Ticks()
		for player, position := range collectors.All() {
			trail := &trails[player.Seat]
			copy(trail[1:], trail[:])
			trail[0] = position.Vec()
			if afresh {
				for i := range trail {
					trail[i] = trail[0]
				}
			}
		}
	}
}

// drawTrails draws opaque strokes, which do not darken where they overlap.
func drawTrails(s *engine.System) func() {
	hunters := engine.ReadResource[Hunters](s)
	trails := engine.ReadResource[Trails](s)
	match := engine.ReadResource[Match](s.Sim())
	pen := render.NewCanvas(s).World(trailLayer)
	rules := engine.ReadResource[Rules](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	ago := func(usualTicks int) int { return usualTicks * rules.TickRate / usualTickRate }
	return func() {
		if drain(restores) || match.Clock.Elapsed == 0 { // recordTrails may not have restarted the trails yet
			return
		}
		for _, h := range hunters.Seats {
			trail := &trails[h.Seat]
			strength := float32(0.6)
			if h.Local() {
				strength = 0.9
			} else if len(hunters.Seats) > crowdedPlayers {
				strength = 0.35
			}
			for i := trailTicks - trailStep - 1; i > 0; i -= trailStep {
				from := trail[ago(i+trailStep)]
				to := trail[ago(i)]
				fresh := 1 - float32(i)/trailTicks
				if from != to && from.Sub(to).Len() < trailJump {
					pen.Line(from, to, 0.2+0.8*fresh, shade(h.Color, strength*fresh))
				}
			}
		}
	}
}
