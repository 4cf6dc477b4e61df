package render

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file defines the description of particles, and checks it.

// ParticleKind describes particles, for a [Burst] or an [Emitter]. A kind is known by its address, and all its particles
// share a draw call. It may be changed between frames: what is picked at birth stays, and the rest changes at once.
//
// A kind with neither a Sprite nor a Shape makes dots. They are 6 screen points across, and unless Speed is set they fly
// at 30 to 90 points a second. So the zero kind is a puff of white dots, which fade in a second.
type ParticleKind struct {
	// Sprite is what a particle looks like, if it has an Image.
	Sprite Sprite
	// Frames is how many frames of the sprite's sheet a particle passes through in its life, from Sprite.Frame on.
	Frames int
	// RandomFrame makes each particle keep one of those frames instead. There may then be up to 256.
	RandomFrame bool

	// Shape and Material are what a particle looks like without a sprite. A glow follows the particle's size, and an
	// outline keeps its width.
	Shape    Shape
	Material Material

	Layer Layer
	Blend Blend

	// Life is in seconds. Zero means one second.
	Life Range
	// Area is where around its source a particle is born. The zero Shape is the source itself.
	Area Shape
	// Speed is in units a second, at birth. A negative speed is backwards.
	Speed Range
	// Direction is the way to fly, and may have any length. Without it, or Outward, particles fly all ways.
	Direction engine.Vec2
	// Outward sends each particle straight away from its source, through its place in the Area, whatever the direction.
	Outward bool
	// Spread is the whole width of the fan around the direction, in radians.
	Spread float32

	// Gravity is an acceleration, in units a second in each second.
	Gravity engine.Vec2
	// Drag slows a particle: without gravity, its speed falls by a factor of e in 1/Drag seconds.
	Drag float32

	// Angle is how a particle is turned at birth, in radians, and Spin is how fast it turns, in radians a second.
	Angle, Spin Range
	// AlongVelocity turns a particle's x axis the way that it is moving, in place of Angle and Spin.
	AlongVelocity bool
	// Stretch makes streaks. It implies AlongVelocity, and lengthens a particle of size 1 by the distance that it covers
	// in this many seconds.
	Stretch float32

	// Size multiplies the size of the sprite or the shape. Zero means 1.
	Size Range
	// Sizes multiplies that size over the life. Its stops are evenly spaced, from birth to death.
	Sizes []float32
	// Colors multiplies the colours over the life, and its stops are evenly spaced too. With none, a particle fades out.
	Colors []Color
	// SizeEasing and ColorEasing set the pace at which a life passes through the stops.
	SizeEasing, ColorEasing tween.Easing
	// ColorSpread varies the particles. Each one's own colour, which is that of its burst or emitter, is moved a random
	// part of the way towards this one. The alpha is the greatest part.
	ColorSpread Color

	// Limit is the most particles of the kind that live at once. At zero, only [MaxParticles] applies.
	Limit int
}

// Range is the numbers from Min to Max, of which each particle picks one at random. For one number, set both to it.
type Range struct{ Min, Max float32 }

// orOne returns r, or exactly 1 if r is zero.
func (r Range) orOne() Range {
	if r == (Range{}) {
		return Range{1, 1}
	}
	return r
}

func (r Range) times(factor float32) Range { return Range{r.Min * factor, r.Max * factor} }

// The size and the speeds of dots, in screen points.
const (
	particleDotRadius                    = 3
	particleDotSlowest, particleDotSpeed = 30, 90
)

func (k *ParticleKind) makesDots() bool { return k.Sprite.Image.IsZero() && k.Shape == Shape{} }

func (k *ParticleKind) turning() batch.Turning {
	switch {
	case k.AlongVelocity || k.Stretch > 0:
		return batch.AlongVelocity
	case k.Angle != Range{} || k.Spin != Range{}:
		return batch.Spinning
	default:
		return batch.Unturned
	}
}

// check returns the kind's first mistake, or nil.
func (k *ParticleKind) check() error {
	var c numberCheck
	c.ordered("Life", k.Life)
	c.ordered("Speed", k.Speed)
	c.ordered("Angle", k.Angle)
	c.ordered("Spin", k.Spin)
	c.ordered("Size", k.Size)
	c.notNegative("Life.Min", k.Life.Min)
	c.notNegative("Size.Min", k.Size.Min)
	c.notNegative("Spread", k.Spread)
	c.notNegative("Drag", k.Drag)
	c.notNegative("Stretch", k.Stretch)
	c.notNegative("Frames", float32(k.Frames))
	c.notNegative("Limit", float32(k.Limit))
	c.notNegative("a stop of Sizes", k.Sizes...)
	c.finite("Direction", k.Direction.X, k.Direction.Y)
	c.finite("Gravity", k.Gravity.X, k.Gravity.Y)
	c.finite("a number of Area", k.Area.geometry[:]...)
	c.finite("a number of Shape", k.Shape.geometry[:]...)
	c.finite("Material.GlowRadius", k.Material.GlowRadius)
	c.finite("Sprite.Size", k.Sprite.Size.X, k.Sprite.Size.Y)
	c.finite("Sprite.Anchor", k.Sprite.Anchor.X, k.Sprite.Anchor.Y)
	if c.err == nil {
		c.err = k.checkCombinations()
	}
	if c.err != nil {
		return fmt.Errorf("a ParticleKind on layer %d: %w", k.Layer, c.err)
	}
	return nil
}

// checkCombinations finds the fields that would have no effect, and the choices that do not exist.
func (k *ParticleKind) checkCombinations() error {
	hasSprite := !k.Sprite.Image.IsZero()
	switch {
	case hasSprite && (k.Shape != Shape{} || k.Material != Material{}):
		return errors.New("it has a Sprite, and also a Shape or a Material; use a kind for each")
	case !hasSprite && k.Frames > 0:
		return errors.New("it has Frames, but no Sprite.Image; give it a sheet")
	case k.RandomFrame && (k.Frames == 0 || k.Frames > 256):
		return fmt.Errorf("it has RandomFrame, and Frames is %d; give it 1 to 256", k.Frames)
	case k.Sprite.Frame < 0 || k.Frames > math.MaxUint16-k.Sprite.Frame:
		return fmt.Errorf("it has %d Frames from frame %d on, and a sheet has frames 0 to 65,534", k.Frames, k.Sprite.Frame)
	case k.turning() == batch.AlongVelocity && (k.Angle != Range{} || k.Spin != Range{}):
		return errors.New("it turns along its velocity, and so can have no Angle or Spin")
	case k.Outward && k.Area == Shape{}:
		return errors.New("it has Outward, but no Area to lead outward through")
	case k.Blend > BlendScreen:
		return fmt.Errorf("its Blend is %d; use a constant, such as BlendAdd", k.Blend)
	case max(k.SizeEasing, k.ColorEasing) > tween.InOutBounce:
		return fmt.Errorf("it has %v; use a constant, such as tween.OutQuad", max(k.SizeEasing, k.ColorEasing))
	}
	return nil
}

// lifeCurve is a kind's sizes and colours, sampled for the vertex shader.
type lifeCurve struct {
	steps   batch.Curve
	largest float32 // of the sizes in steps

	// What steps was sampled from.
	sampled                 bool
	sizes                   []float32
	colors                  []Color
	sizeEasing, colorEasing tween.Easing
}

// update samples a kind's stops, if they have changed.
func (c *lifeCurve) update(k *ParticleKind) {
	samePace := c.sizeEasing == k.SizeEasing && c.colorEasing == k.ColorEasing
	if c.sampled && samePace && slices.Equal(c.sizes, k.Sizes) && slices.Equal(c.colors, k.Colors) {
		return
	}
	c.sampled = true
	c.sizes = append(c.sizes[:0], k.Sizes...)
	c.colors = append(c.colors[:0], k.Colors...)
	c.sizeEasing = k.SizeEasing
	c.colorEasing = k.ColorEasing

	c.largest = 0
	for i := range c.steps {
		age := float32(i) / batch.CurveSteps
		size := k.sizeAt(age)
		color := k.colorAt(age)
		c.steps[i] = batch.Word{math.Float32bits(size), uint32(color.R) | uint32(color.G)<<8 | uint32(color.B)<<16 | uint32(color.A)<<24}
		c.largest = max(c.largest, size)
	}
}

// sizeAt returns the factor of Sizes at a fraction of the life. An easing may carry it past the first or the last stop.
func (k *ParticleKind) sizeAt(age float32) float32 {
	if len(k.Sizes) == 0 {
		return 1
	}
	from, to, fraction := stopsAround(k.Sizes, k.SizeEasing.At(age))
	return max(from+(to-from)*fraction, 0)
}

// colorAt returns the factor of Colors at a fraction of the life.
func (k *ParticleKind) colorAt(age float32) Color {
	progress := k.ColorEasing.At(age)
	if len(k.Colors) == 0 {
		return Hex(0xffffff).Alpha(1 - progress)
	}
	from, to, fraction := stopsAround(k.Colors, progress)
	return from.orWhite().Lerp(to.orWhite(), fraction)
}

// stopsAround returns the two evenly spaced stops that are nearest to progress, and how far it is from the first to
// the second.
func stopsAround[T any](stops []T, progress float32) (from, to T, fraction float32) {
	last := len(stops) - 1
	along := progress * float32(last)
	first := max(min(int(along), last-1), 0)
	return stops[first], stops[min(first+1, last)], along - float32(first)
}
