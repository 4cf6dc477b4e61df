package render

import (
	"cmp"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file defines lights, and the lighting of a camera. light_scene.go adds them to the draw list.

// Lighting is the component that makes its entity's [Camera] lit. What the camera has drawn is multiplied by the sum of
// the ambient light and every [Light], up to twice its own colour. What is drawn on the screen from layer 0 up, such as
// the GUI, is never lit.
//
// If no camera has a Lighting, lights brighten the cameras of the screen, as if their ambient light were white.
type Lighting struct {
	// Ambient is the light that is everywhere, even in shadows. Its alpha scales it. It is black if it is not chosen.
	Ambient Color
	// Layers is the layers that are lit, from [LayersUpTo]. Higher ones keep their colours. The zero value is all layers.
	Layers LayerRange
	// Downscale is how many screen points share one sample of the light, each way. A greater number is faster, and
	// blurs the shadows. Zero means 2, or 1 if the [Screen] has a Resolution.
	Downscale int
	// Off makes the camera ignore Ambient and all lights.
	Off bool
}

// LayersUpTo returns the range of all layers up to top, which is included.
func LayersUpTo(top Layer) LayerRange { return Layers(math.MinInt16, top) }

// Light is the component that makes an entity shine from its position. It may be in either world.
//
// At a fraction q of its radius, a light adds Color × Intensity × (1 − q²)² / (1 + Falloff × q²).
type Light struct {
	// Color is white if it is not chosen. Its alpha scales the light, so fade a light out with [Color.Alpha].
	Color Color
	// Radius is where the light ends. An [engine.Scale] multiplies it by the greater of its two factors.
	Radius float32
	// Intensity multiplies the colour. Zero means 1.
	Intensity float32
	// Falloff gathers the light at its centre. Zero gives a broad pool, and 20 a bright spot with a long, faint tail.
	Falloff float32
	// Flicker is the fraction, up to 1, by which the intensity wavers either way, as a flame's does. It follows the frames'
	// time, and each light is out of step with the others.
	Flicker float32

	// Cone is the whole angle of a beam along the entity's +x axis, in radians. Zero means all round.
	Cone float32
	// ConeEdge is the angle inside each side of the beam over which it fades. Zero means a quarter of Cone.
	ConeEdge float32

	// Shadows lets each [Occluder] stop the light.
	Shadows bool
	// Softness is the radius of the light's source. A shadow's edge is that wide where it is as far behind the
	// occluder as the light is in front. Zero gives hard shadows.
	Softness float32
}

// Light adds a light for this frame. angle is the direction of its cone. Such a light has no identity, so its position
// sets the phase of its Flicker, and it flickers faster while it moves.
func (c *Canvas) Light(light Light, at engine.Vec2, angle float32) {
	light.addTo(c.lights(), engine.Transform{Position: at, Angle: angle, Scale: unscaled()}, light.flicker(c.list.Time, at))
}

// lights returns the frame's lights, to add to.
func (c *Canvas) lights() *batch.Lights {
	if c.list.Lights.Built {
		panic("render: Canvas: this frame's lights are already worked out, so no light or wall can be added; " +
			"give the system a priority above engine.Last")
	}
	return &c.list.Lights
}

// maxLightValue bounds a light's numbers, so that a shader can square them.
const maxLightValue = 1e9

// bounded clamps v between 0 and maxLightValue. NaN becomes 0.
func bounded(v float32) float32 {
	if v > 0 {
		return min(v, maxLightValue)
	}
	return 0
}

// addTo adds the light to a frame's lights, unless it gives no light. strength multiplies its intensity.
func (l *Light) addTo(lights *batch.Lights, at engine.Transform, strength float32) {
	scale := max(abs(at.Scale.X), abs(at.Scale.Y))
	placed := batch.Light{
		At:       at.Position,
		Radius:   bounded(l.Radius * scale),
		Falloff:  bounded(l.Falloff),
		Color:    l.Color.orWhite().light(bounded(cmp.Or(l.Intensity, 1) * strength)),
		Axis:     engine.Vec2{X: 1},
		Outer:    batch.AllRound,
		Inner:    batch.AllRound,
		Shadows:  l.Shadows,
		Softness: bounded(l.Softness * scale),
	}
	if l.Cone != 0 && !(l.Cone >= fullTurn) {
		half := float64(bounded(l.Cone)) / 2
		edge := cmp.Or(float64(bounded(l.ConeEdge)), half/2)
		placed.Outer = float32(math.Cos(half))
		placed.Inner = float32(math.Cos(max(half-edge, 0)))
		placed.Axis = engine.Direction(at.Angle)
		if at.Scale.X < 0 {
			placed.Axis = placed.Axis.Mul(-1)
		}
	}
	finite := (placed.At.X+placed.At.Y+placed.Axis.X)*0 == 0
	if finite && placed.Radius > 0 && placed.Outer < 1 && placed.Color != [3]float32{} {
		lights.All = append(lights.All, placed)
	}
}

// light returns c's channels from 0 to 1, multiplied by its alpha and by an intensity.
func (c Color) light(intensity float32) [3]float32 {
	intensity *= float32(c.A) / 255
	return [3]float32{float32(c.R) / 255 * intensity, float32(c.G) / 255 * intensity, float32(c.B) / 255 * intensity}
}
