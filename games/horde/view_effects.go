package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/render"
)

// This file turns the simulation's events into sparks, glares and numbers.

const mostNumbers = 40 // more would hide the fight

var (
	sparks = &render.ParticleKind{
		Shape: render.Box(1, 1), Stretch: 0.03, Layer: sparkLayer, Limit: 3000,
		Life: render.Range{Min: 0.15, Max: 0.35}, Speed: render.Range{Min: 50, Max: 150}, Drag: 5,
	}
	remains = &render.ParticleKind{
		Shape: render.Box(2, 2), Layer: litterLayer, Limit: 3000,
		Life: render.Range{Min: 2, Max: 5}, Speed: render.Range{Min: 20, Max: 130}, Drag: 8, ColorSpread: render.Hex(0x401828),
	}
	shockwaves = &render.ParticleKind{
		Shape: render.Circle(1), Material: render.Material{Fill: bone.Alpha(0.2), Outline: bone, OutlineWidth: 2},
		Blend: render.BlendAdd, Layer: sparkLayer, Limit: 40,
		Life: render.Range{Min: 0.35, Max: 0.35}, Sizes: []float32{0.3, 1}, SizeEasing: tween.OutCubic,
	}
)

func addEffects(app *engine.App) {
	render.ShakeOn[Bitten](app, render.Shake{Strength: 4, Seconds: 0.25})
	render.BurstOn(app, sparks, func(e Wounded) render.Burst { return render.Burst{At: e.At, Count: 4, Color: causeInk[e.Cause]} })
	render.BurstOn(app, remains, func(e Killed) render.Burst { return render.Burst{At: e.At, Count: 7, Color: bile} })
	render.EmitFrom(app, func(shot Shot) render.Emitter {
		return render.Emitter{Kind: sparks, Rate: 90, Speed: 0.1, Color: causeInk[shot.Strike.Cause]}
	})
	app.Add(engine.Draw, showStrikes)
}

// showStrikes gives each blast a shockwave and a glare, and some of the wounds their numbers.
func showStrikes(s *engine.System) func() {
	strikes := engine.NewReader[Strike](s.Sim())
	wounds := engine.NewReader[Wounded](s.Sim())
	particles := render.ParticlesOf(s)
	shown := archetype.NewQuery1[render.Text](s)
	glares := archetype.NewSpawner3[render.Fleeting, engine.Position, render.Light](s)
	numbers := archetype.NewSpawner4[render.Fleeting, engine.Position, render.Text, render.Layer](s)
	return func() {
		for strike := range strikes.All() {
			if strike.Radius > 0 {
				color := causeInk[strike.Cause]
				particles.Burst(shockwaves, render.Burst{At: strike.At, Count: 1, Size: strike.Radius, Color: color})
				glares.Spawn(render.Fleeting{Seconds: 0.25}, engine.Position(strike.At), render.Light{Color: color, Radius: 2 * strike.Radius, Intensity: 0.6})
			}
		}
		room := min(mostNumbers-shown.Count(), 6) // one blast may not take all the room
		for wound := range wounds.All() {
			if room > 0 && wound.Cause != Embers {
				room--
				text := render.Text{Number: int(wound.Damage + 0.5), Style: lettering(1, render.Center, causeInk[wound.Cause])}
				numbers.Spawn(render.Fleeting{Seconds: 0.5, Drift: xy(0, 24)}, engine.Position(wound.At.Add(xy(0, 14))), text, sparkLayer)
			}
		}
	}
}
