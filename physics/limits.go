package physics

import (
	"fmt"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// MaxPolygonPoints is the most corners that a [Polygon] can have.
const MaxPolygonPoints = 8

// MaxPolygonPoints sizes an array that is stored in save files, so it must not change. This line fails to compile if box2d
// allows fewer corners.
const _ uint = box2d.B2_maxPolygonVertices - MaxPolygonPoints

// MaxChainPoints is the most points that a [Chain] or a [Loop] can have.
const MaxChainPoints = 1 << 16

// Lengths are in metres here.
const (
	// minSize is the overlap that box2d tolerates. It cannot tell smaller distances apart.
	minSize = box2d.B2_linearSlop
	// minSegment is the shortest segment of an edge, a chain or a loop. box2d asserts that a segment is longer than minSize.
	minSegment = 2 * minSize
	// maxSize bounds sizes and offsets. A tiny shape much further from its
	// body's origin loses its inertia to rounding.
	maxSize = 10_000
	// maxRestitution allows for bumpers, but keeps their bounces from reaching speeds past maxValue.
	maxRestitution = 10
	// maxValue bounds every other number, so that no product overflows.
	maxValue = 1e9

	maxIterations      = 1000          // of the solver, in one step
	minUnits, maxUnits = 0.001, 10_000 // the range of Settings.UnitsPerMetre
)

// within returns an error unless v is from lo to hi. It refuses NaN too, which fails every comparison.
func within(name string, v, lo, hi float32) error {
	if lo <= v && v <= hi {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", name, v, lo, hi)
}

// vectorWithin returns an error unless both of v's numbers are from -limit to limit.
func vectorWithin(name string, v engine.Vec2, limit float32) error {
	if -limit <= v.X && v.X <= limit && -limit <= v.Y && v.Y <= limit {
		return nil
	}
	return fmt.Errorf("%s is (%v, %v); both must be from %v to %v", name, v.X, v.Y, -limit, limit)
}
