package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file turns the simulation's events into sparks, glares and numbers.

const mostNumbers = 60 // more would hide the fight

type span = render.Range

var (
	sparks = &render.ParticleKind{
		Shape: render.Box(1, 1), Stretch: 0.03, Layer: sparkLayer, Limit: 1500,
		Life: span{Min: 0.15, Max: 0.35}, Speed: span{Min: 50, Max: 150}, Drag: 5,
	}
	flames = &render.ParticleKind{
		Shape: render.Box(3, 3), Blend: render.BlendAdd, Layer: sparkLayer, Limit: 1500, Area: render.Circle(4),
		Life: span{Min: 0.3, Max: 0.7}, Speed: span{Min: 2, Max: 12}, Drag: 3, Gravity: xy(0, 70),
		Sizes: []float32{1.2, 0.4}, Colors: []render.Color{gold, flame, blood.Alpha(0.3)},
	}
	remains = &render.ParticleKind{
		Shape: render.Box(2, 2), Layer: litterLayer, Limit: 3000,
		Life: span{Min: 2, Max: 5}, Speed: span{Min: 20, Max: 130}, Drag: 8, ColorSpread: render.Hex(0x401828),
	}
	shockwaves = &render.ParticleKind{
		Shape: render.Circle(1), Material: render.Material{Fill: bone.Alpha(0.25), Outline: bone, OutlineWidth: 2},
		Blend: render.BlendAdd, Layer: sparkLayer, Limit: 40,
		Life: span{Min: 0.35, Max: 0.35}, Sizes: []float32{0.3, 1}, SizeEasing: tween.OutCubic,
	}
	breedInk = [breedCount]render.Color{bile, render.Hex(0xb878e8), ash, bile, blood, ash, blood, rime}
)

// Fleeting is on an entity of the presentation that fades away: a number, a glare, or a leap of lightning.
type Fleeting struct{ Left, Seconds float32 }

func fleeting(seconds float32) Fleeting { return Fleeting{Left: seconds, Seconds: seconds} }

func addEffects(app *engine.App) {
	render.ShakeOn[Harmed](app, render.Shake{Strength: 4, Seconds: 0.25})
	render.BurstOn(app, sparks, func(e Harmed) render.Burst { return render.Burst{At: e.At, Count: 24, Color: blood} })
	render.BurstOn(app, sparks, func(e Dashed) render.Burst { return render.Burst{At: e.At, Count: 16, Color: rime} })
	app.Add(engine.Draw, startEffects)
	app.Add(engine.Draw, fadeEffects)
}

func startEffects(s *engine.System) func() {
	wounds := engine.NewReader[Wounded](s.Sim())
	blasts := engine.NewReader[Blast](s.Sim())
	zaps := engine.NewReader[Zapped](s.Sim())
	harms := engine.NewReader[Harmed](s.Sim())
	particles := render.ParticlesOf(s)
	rumble := input.RumbleOf(s)
	shown := archetype.NewQuery1[render.Text](s)
	numbers := archetype.NewSpawner4[Fleeting, engine.Position, render.Text, render.Layer](s)
	glares := archetype.NewSpawner3[Fleeting, engine.Position, render.Light](s)
	leaps := archetype.NewSpawner2[Fleeting, Zapped](s)
	return func() {
		room := min(mostNumbers-shown.Count(), 10) // one blast may not take all the room
		for wound := range wounds.All() {
			color := elementInk[wound.Element]
			if wound.Element == Fire || wound.Element == Embers {
				particles.Burst(flames, render.Burst{At: wound.At, Count: 4})
			} else {
				particles.Burst(sparks, render.Burst{At: wound.At, Count: 4, Color: color})
			}
			if wound.Died {
				particles.Burst(remains, render.Burst{At: wound.At, Count: 7, Color: breedInk[wound.Breed]})
			}
			if room > 0 && wound.Element != Embers {
				room--
				text := render.Text{Number: int(wound.Damage + 0.5), Style: lettering(1, render.Center, color)}
				numbers.Spawn(fleeting(0.5), engine.Position(wound.At.Add(xy(0, 14))), text, numberLayer)
			}
		}
		for blast := range blasts.All() {
			color := elementInk[blast.Element]
			particles.Burst(shockwaves, render.Burst{At: blast.At, Count: 1, Size: blast.Radius, Color: color})
			particles.Burst(sparks, render.Burst{At: blast.At, Count: 30, Speed: blast.Radius / 22, Color: color})
			if blast.Element == Fire {
				particles.Burst(flames, render.Burst{At: blast.At, Count: 40, Speed: blast.Radius / 3, Size: 1.6})
			}
			glares.Spawn(fleeting(0.45), engine.Position(blast.At), render.Light{Color: color, Radius: 2.2 * blast.Radius})
		}
		for zap := range zaps.All() {
			leaps.Spawn(fleeting(0.22), zap)
		}
		for harm := range harms.All() {
			rumble.Seat(harm.Seat, input.Vibration{Low: 0.7, High: 0.4, Seconds: 0.15})
		}
	}
}

func fadeEffects(s *engine.System) func() {
	all := archetype.NewQuery1[Fleeting](s)
	numbers := archetype.NewQuery3[Fleeting, engine.Position, render.Text](s)
	glares := archetype.NewQuery2[Fleeting, render.Light](s)
	leaps := archetype.NewQuery2[Fleeting, Zapped](s)
	canvas := render.NewCanvas(s)
	pen := canvas.World(sparkLayer)
	return func() {
		for row := range numbers.Rows() {
			life, at, text := row.Get()
			at.Y += 80 * life.Left * s.Delta()
			text.Style.Color = text.Style.Color.Alpha(min(life.Left*6, 1))
		}
		for life, light := range glares.All() {
			light.Intensity = 0.7 * life.Left / life.Seconds
		}
		for life, leap := range leaps.All() {
			kink := leap.From.Lerp(leap.To, 0.5).Add(engine.Direction(leap.To.X + 60*life.Left).Mul(5))
			for _, end := range [...]engine.Vec2{leap.From, leap.To} {
				pen.Line(end, kink, 3, gold.Alpha(0.6*life.Left/life.Seconds))
				pen.Line(end, kink, 1, bone)
			}
			canvas.Light(render.Light{Color: gold, Radius: 36, Intensity: 0.5}, leap.To, 0)
		}
		for row := range all.Rows() {
			life := row.Get()
			life.Left -= s.Delta()
			if life.Left <= 0 {
				s.Despawn(row.Entity())
			}
		}
	}
}
