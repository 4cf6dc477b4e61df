package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file turns the simulation's events into sparks, ripples and floating numbers. The events, in events.go, tell of
// players who pick up a prize (a bounty), deposit what they carry, crash, or wrap around the arena. Hunters holds each
// player's data for this frame, and h.Local reports whether that player is the human at this window.
// Distances are in world units, and speeds in world units a second. inwards moves a point towards the arena's centre.

// drag slows an effect: its speed falls by about a factor of e in 1/drag seconds.
const drag = 3.5

// Effect is a short-lived entity of the presentation. Nothing in the match can notice it.
type Effect struct {
	Velocity  engine.Vec2
	Growth    float32 // of its scale, in a second
	Age, Span float32 // how long it has lived, and will live in all, in seconds
}

// Caption makes an effect a piece of text.
type Caption struct {
	Text  string
	Size  float32 // in points, before Layout.Unit scales it to the window
	Color render.Color
}

// effects spawns effects. Those with a shape are drawn by package render, and captions by drawCaptions.
type effects struct {
	random   *rand.Rand
	shapes   *archetype.Spawner7[Effect, engine.Position, engine.Rotation, engine.Scale, render.Shape, render.Material, render.Layer]
	captions *archetype.Spawner3[Effect, engine.Position, Caption]
}

func newEffects(s *engine.System) effects {
	return effects{
		random:   s.Rand(),
		shapes:   archetype.NewSpawner7[Effect, engine.Position, engine.Rotation, engine.Scale, render.Shape, render.Material, render.Layer](s),
		captions: archetype.NewSpawner3[Effect, engine.Position, Caption](s),
	}
}

func (fx effects) shape(effect Effect, at engine.Vec2, shape render.Shape, color render.Color) {
	fx.shapes.Spawn(effect, engine.Position(at), engine.Rotation{Angle: effect.Velocity.Angle()}, engine.Scale{X: 1, Y: 1},
		shape, render.Material{Fill: color}, effectLayer)
}

// sparks throws n streaks in all directions.
func (fx effects) sparks(at engine.Vec2, n int, speed float32, color render.Color) {
	for range n {
		velocity := engine.Direction(2 * math.Pi * fx.random.Float32()).Mul(speed * (0.3 + 0.7*fx.random.Float32()))
		effect := Effect{Velocity: velocity, Growth: -0.8, Span: 0.4 + 0.45*fx.random.Float32()}
		fx.shape(effect, at, render.Box(0.5+velocity.Len()/30, 0.35), color.Lerp(white, 0.5*fx.random.Float32()))
	}
}

// ripple sends out a ring, which grows from a quarter of radius to the whole.
func (fx effects) ripple(at engine.Vec2, radius float32, color render.Color) {
	const span = 0.45
	fx.shape(Effect{Growth: 3 / span, Span: span}, at, render.Ring(radius/4, 0.12), color)
}

// caption shows an amount that floats towards the centre, so that it never leaves the arena.
func (fx effects) caption(at engine.Vec2, amount, size float32, color render.Color) {
	fx.captions.Spawn(Effect{Velocity: at.Normalized().Mul(-22), Span: 1.1}, engine.Position(inwards(at, 4)),
		Caption{Text: fmt.Sprintf("%+d", int(amount)), Size: size, Color: color})
}

// startEffects spawns effects for the match's events. The human's own get larger captions.
func startEffects(s *engine.System) func() {
	hunters := engine.ReadResource[Hunters](s)
	fx := newEffects(s)
	sim := s.Sim()
	collected := engine.NewReader[Collected](sim)
	deposited := engine.NewReader[Deposited](sim)
	crashed := engine.NewReader[Crashed](sim)
	wrapped := engine.NewReader[Wrapped](sim)
	possessed := engine.NewReader[Possessed](sim)
	over := engine.NewReader[Gameover](sim)
	restores := engine.NewReader[engine.Restored](s)
	return func() {
		// After a load or a seek, discard the waiting events: they may be from another match, with other seats.
		if drain(restores) {
			drain(collected)
			drain(deposited)
			drain(crashed)
			drain(wrapped)
			drain(possessed)
			drain(over)
		}
		for event := range collected.All() {
			// Grade is how rich the bounty was, from 0 to 1. Gain is how much of its value the player had room to carry.
			fx.sparks(event.At, 8+int(10*event.Grade), 30, bountyColor(event.Bounty))
			switch h := &hunters.Seats[event.Seat]; {
			case h.Local() && event.Gain == 0:
				fx.captions.Spawn(Effect{Span: 1}, engine.Position(inwards(event.At, 8)), Caption{Text: "Pocket full", Size: 16, Color: red})
			case h.Local():
				fx.caption(event.At, event.Gain, 20, gold)
			case event.Gain > 0 && len(hunters.Seats) <= crowdedPlayers:
				fx.caption(event.At, event.Gain, 12, h.Color)
			}
		}
		for event := range deposited.All() {
			h := &hunters.Seats[event.Seat]
			fx.ripple(event.At, 14, h.Color)
			fx.sparks(event.At, 20, 42, gold)
			fx.caption(inwards(event.At, 12), event.Amount, 22, h.Color)
		}
		for event := range crashed.All() {
			h := &hunters.Seats[event.Seat]
			fx.ripple(event.At, 11, white.Alpha(0.7))
			fx.sparks(event.At, 24, 58, h.Color)
			if h.Local() {
				fx.ripple(event.At, 22, red)
				if event.Loss > 0 {
					fx.caption(event.At, -event.Loss, 24, red)
				}
			}
		}
		for event := range wrapped.All() {
			fx.ripple(event.From, 5, hunters.Seats[event.Seat].Color)
			fx.ripple(event.To, 8, hunters.Seats[event.Seat].Color)
		}
		for event := range possessed.All() { // a cheat has given a human this player's vehicle
			fx.ripple(hunters.Seats[event.Seat].At, 20, white)
		}
		for event := range over.All() {
			if event.Winner != nobody {
				h := &hunters.Seats[event.Winner]
				fx.ripple(h.Home, 30, gold)
				fx.sparks(h.Home, 90, 150, h.Color)
			}
		}
	}
}

// ageEffects moves and fades effects. They stand still in a pause, and a restart or a load clears them.
func ageEffects(s *engine.System) func() {
	state := engine.StateOf[GameState](s)
	restarts := engine.NewReader[GameRestarted](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	all := archetype.NewQuery4[Effect, engine.Position, engine.Scale, render.Material](s,
		archetype.Optional[engine.Scale](), archetype.Optional[render.Material]())
	return func() {
		dt := s.Delta()
		if state.Current() == Paused {
			dt = 0
		}
		restarted := drain(restarts)
		restored := drain(restores)
		if restarted || restored {
			dt = math.MaxFloat32 // ends every effect
		}

		for row := range all.Rows() {
			effect, position, scale, material := row.Get()
			effect.Age += dt
			if effect.Age >= effect.Span {
				s.Despawn(row.Entity())
				continue
			}
			*position = engine.Position(position.Vec().Add(effect.Velocity.Mul(dt)))
			effect.Velocity = effect.Velocity.Mul(1 / (1 + drag*dt))
			if material != nil { // a shape; a caption has neither material nor scale
				size := 1 + effect.Growth*effect.Age
				*scale = engine.Scale{X: size, Y: size}
				material.Fade = effect.faded()
			}
		}
	}
}

// faded returns how far the effect has faded. It starts slowly, and reaches 1 at the end.
func (e *Effect) faded() float32 { return e.Age * e.Age / (e.Span * e.Span) }

// drawCaptions writes the floating scores.
func drawCaptions(s *engine.System) func() {
	layout := engine.ReadResource[Layout](s)
	canvas := render.NewCanvas(s)
	pen := canvas.Screen(labelLayer)
	captions := archetype.NewQuery3[Effect, engine.Position, Caption](s)
	return func() {
		for row := range captions.Rows() {
			effect, position, caption := row.Get()
			pen.Text(caption.Text, canvas.ToScreen(position.Vec()), render.TextStyle{
				Size: caption.Size * layout.Unit, Color: caption.Color.Alpha(1 - effect.faded()),
				Bold: true, Align: render.Center, VAlign: render.Middle,
			})
		}
	}
}
