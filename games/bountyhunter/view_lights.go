package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file lights the arena's floor, and makes bright things glow. The setting Effects turns both off. Each collector,
// which a player drives, has a headlight, and casts shadows from the others' headlights, as the prizes (bounties) do.
// Lengths are in world units.

var (
	dusk = render.Hex(0x485078) // the light that is everywhere
	glow = render.Effects{render.Bloom{Threshold: 0.45, Intensity: 1, Radius: 40}}
)

func effectsAreOn(s *engine.System) func() bool {
	controls := &engine.ReadResource[Settings](s).Controls
	return func() bool { return controls.Effects }
}

// applyEffectsSetting switches the camera's lighting and glow on or off.
func applyEffectsSetting(s *engine.System) func() {
	controls := &engine.ReadResource[Settings](s).Controls
	cameras := archetype.NewQuery2[render.Lighting, render.Effects](s)
	return func() {
		for lighting, effects := range cameras.All() {
			*lighting = render.Lighting{Ambient: dusk, Layers: render.LayersUpTo(floorLayer), Off: !controls.Effects}
			*effects = nil
			if controls.Effects {
				*effects = glow
			}
		}
	}
}

// lightPlayers adds the lights of each player's stash and collector, and the collector's shadow.
func lightPlayers(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	hunters := engine.ReadResource[Hunters](s)
	canvas := render.NewCanvas(s)
	return func() {
		for i := range hunters.Seats {
			h := &hunters.Seats[i]
			color := h.Color.Alpha(hunters.prominence(h))
			full := h.Stash / rules.Match.Stash // the fraction of the winning score
			canvas.Light(render.Light{Color: color, Radius: 22 + 14*full, Intensity: 0.9 + full, Falloff: 3}, h.Home, 0)
			if !h.Life.Alive() {
				continue
			}

			nose, left, right := hull()
			placed := func(corner engine.Vec2) engine.Vec2 { return h.At.Add(corner.Rotated(h.Angle)) }
			castShadow(canvas, placed(nose), placed(left), placed(right))
			canvas.Light(render.Light{Color: color, Radius: 16, Intensity: 0.7}, h.At, 0)
			headlight := render.Light{
				Color: color.Lerp(white, 0.1), Radius: 52, Intensity: 2.1, Falloff: 1,
				Cone: 62 * degree, Shadows: true, Softness: 0.3,
			}
			canvas.Light(headlight, placed(nose.Mul(1.1)), h.Angle+math.Pi/2) // just outside the hull, which would stop it
		}
	}
}

// lightBounties adds each bounty's light and shadow.
func lightBounties(s *engine.System) func() {
	canvas := render.NewCanvas(s)
	bounties := newShownBounties(s)
	return func() {
		for b := range bounties.all {
			canvas.Light(render.Light{Color: b.Color.Alpha(b.Opacity), Radius: 9 + 4*b.Size, Intensity: 1.4, Falloff: 3}, b.At, 0)
			half := b.Size * b.Opacity / 2 // the shadow narrows as the bounty fades
			corner := func(x, y float32) engine.Vec2 { return b.At.Add(engine.Vec2{X: x * half, Y: y * half}) }
			castShadow(canvas, corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1))
		}
	}
}

// castShadow makes a polygon stop light. Its corners run anticlockwise.
func castShadow(canvas *render.Canvas, corners ...engine.Vec2) {
	for i, from := range corners {
		canvas.OneSidedWall(from, corners[(i+1)%len(corners)])
	}
}
