package main

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/render"
)

// This file turns the simulation's events into sparks, ripples and shakes, and gives each collector a trail. The events,
// in events.go, tell of players who pick up a prize (a bounty), deposit what they carry, crash, or wrap around the
// arena. Distances are in world units, and speeds in world units a second.

var (
	// sparks are streaks that fly all ways. A burst gives them their colour and their top speed.
	sparks = &render.ParticleKind{
		Shape: render.Box(0.6, 0.32).Rounded(0.16), Stretch: 0.06,
		Layer: effectLayer, Blend: render.BlendAdd,
		Life:  render.Range{Min: 0.4, Max: 0.9},
		Speed: render.Range{Min: 0.15, Max: 1}, Drag: 3.5,
		Sizes:  []float32{1, 0.5},
		Colors: []render.Color{white, white.Alpha(0)}, ColorEasing: tween.InQuad, ColorSpread: white.Alpha(0.3),
	}

	// blasts are the fireballs of crashes.
	blasts = &render.ParticleKind{
		Shape: render.Circle(0.2), Material: render.Material{Fill: white, Glow: white, GlowRadius: 24},
		Layer: trailLayer, Blend: render.BlendAdd,
		Life:   render.Range{Min: 0.6, Max: 0.6},
		Colors: []render.Color{render.Hex(0xfff0c0), render.Hex(0xff7a28).Alpha(0.6), red.Alpha(0)},
	}

	// ripples are rings that grow to the size of their burst.
	ripples = &render.ParticleKind{
		Shape: render.Circle(1), Material: render.Material{Outline: white, OutlineWidth: 0.4},
		Layer: effectLayer, Blend: render.BlendAdd,
		Life:  render.Range{Min: 0.45, Max: 0.45},
		Sizes: []float32{0.25, 1}, SizeEasing: tween.OutQuad,
		Colors: []render.Color{white, white.Alpha(0)}, ColorEasing: tween.InQuad,
	}

	// trails are dots that stay where they were left, so close together that they make a line.
	trails = &render.ParticleKind{
		Shape: render.Circle(0.55),
		Layer: trailLayer, Blend: render.BlendAdd,
		Life:   render.Range{Min: 0.7, Max: 0.7},
		Sizes:  []float32{1, 0.3},
		Colors: []render.Color{white.Alpha(0.22), white.Alpha(0)},
	}
)

const (
	trailDensity = 5 // dots in a unit, at top speed
	crashSparks  = 45
)

// addParticles says what each event throws. The setting Effects turns the sparks and blasts off, but not the ripples and the
// trails, which help a player to follow the match.
func addParticles(app *engine.App) {
	controls := &engine.ReadResource[Settings](app.View()).Controls
	spray := func(at engine.Vec2, count int, speed float32, color render.Color) render.Burst {
		if !controls.Effects {
			count = 0
		}
		return render.Burst{At: at, Count: count, Speed: speed, Color: color}
	}
	// A bounty's Grade is how rich it was, from 0 to 1.
	render.BurstOn(app, sparks, func(e Collected) render.Burst { return spray(e.At, 14+int(16*e.Grade), 36, bountyColor(e.Bounty)) })
	render.BurstOn(app, sparks, func(e Deposited) render.Burst { return spray(e.At, 50, 55, gold) })
	render.BurstOn(app, sparks, func(e Crashed) render.Burst { return spray(e.At, crashSparks, 85, seatColor(e.Seat)) })
	render.BurstOn(app, blasts, func(e Crashed) render.Burst { return spray(e.At, 1, 0, white) })

	render.BurstOn(app, ripples, func(e Deposited) render.Burst { return ripple(e.At, 14, seatColor(e.Seat)) })
	render.BurstOn(app, ripples, func(e Crashed) render.Burst { return ripple(e.At, 15, seatColor(e.Seat)) })
	render.BurstOn(app, ripples, func(e Wrapped) render.Burst { return ripple(e.From, 5, seatColor(e.Seat)) })
	render.BurstOn(app, ripples, func(e Wrapped) render.Burst { return ripple(e.To, 8, seatColor(e.Seat)) })

	hunters := engine.ReadResource[Hunters](app.View())
	rules := engine.ReadResource[Rules](app.Sim())
	state := engine.StateOf[GameState](app.Sim())
	render.EmitFrom(app, func(player Player) render.Emitter {
		h := &hunters.Seats[player.Seat]
		if !h.Life.Alive() || state.Current() != Running {
			return render.Emitter{Kind: trails}
		}
		return render.Emitter{
			Kind: trails, Rate: trailDensity * rules.Collector.Speed,
			Color: h.Color.Alpha(hunters.prominence(h)), Offset: engine.Vec2{Y: -hullSize / 2.0},
		}
	})
}

func ripple(at engine.Vec2, radius float32, color render.Color) render.Burst {
	return render.Burst{At: at, Count: 1, Size: radius, Color: color}
}

// startEffects starts the effects that depend on who plays at this window, or on where a player is.
func startEffects(s *engine.System) func() {
	hunters := engine.ReadResource[Hunters](s)
	controls := &engine.ReadResource[Settings](s).Controls
	particles := render.ParticlesOf(s)
	shakes := engine.NewWriter[render.Shake](s)
	crashed := engine.NewReader[Crashed](s.Sim())
	possessed := engine.NewReader[Possessed](s.Sim())
	over := engine.NewReader[Gameover](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	return func() {
		// After a load or a seek, discard the waiting events: they may be from another match, with other seats.
		if drain(restores) {
			drain(crashed)
			drain(possessed)
			drain(over)
		}
		for event := range crashed.All() {
			shake := render.Shake{Strength: 2.5, Seconds: 0.3}
			if hunters.Seats[event.Seat].Local() {
				shake = render.Shake{Strength: 11, Seconds: 0.5}
				particles.Burst(ripples, ripple(event.At, 22, red))
			} else if len(hunters.Seats) > crowdedPlayers {
				continue // in a crowd, the screen would never be still
			}
			if controls.Effects {
				shakes.Send(shake)
			}
		}
		for event := range possessed.All() { // a cheat has given a human this player's vehicle
			particles.Burst(ripples, ripple(hunters.Seats[event.Seat].At, 20, white))
		}
		for event := range over.All() {
			if event.Winner == nobody {
				continue
			}
			h := &hunters.Seats[event.Winner]
			particles.Burst(ripples, ripple(h.Home, 30, gold))
			if controls.Effects {
				particles.Burst(sparks, render.Burst{At: h.Home, Count: 300, Speed: 170, Color: h.Color})
			}
		}
	}
}

// paceParticles holds the particles still in a pause, and clears them at a restart.
func paceParticles(s *engine.System) func() {
	state := engine.StateOf[GameState](s)
	restarts := engine.NewReader[GameRestarted](s.Sim())
	particles := render.ParticlesOf(s)
	return func() {
		particles.SetTimeScale(effectPace(state.Current()))
		if drain(restarts) {
			particles.Clear()
		}
	}
}

// effectPace returns how fast time passes for effects in a state.
func effectPace(state GameState) float32 {
	if state == Paused {
		return 0
	}
	return 1
}
