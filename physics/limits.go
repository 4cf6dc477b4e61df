package physics

import (
	"fmt"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// MaxPolygonPoints is the most corners that a [Polygon] can have.
const MaxPolygonPoints = box2d.B2_maxPolygonVertices

const (
	// minSize is the overlap that box2d tolerates; it cannot resolve less.
	minSize = box2d.B2_linearSlop
	// maxSize bounds sizes and offsets. A tiny shape much further from its
	// body's origin loses its inertia to rounding, which box2d asserts against.
	maxSize = 10_000
	// maxRestitution leaves room for bumpers, but not for speeds past maxValue.
	maxRestitution = 10
	// maxValue bounds every other number, so that no product overflows.
	maxValue = 1e9

	maxIterations = 1000
)

// within refuses NaN too, which fails every comparison.
func within(name string, v, lo, hi float32) error {
	if lo <= v && v <= hi {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", name, v, lo, hi)
}

func vectorWithin(name string, v engine.Vec2, limit float32) error {
	if -limit <= v.X && v.X <= limit && -limit <= v.Y && v.Y <= limit {
		return nil
	}
	return fmt.Errorf("%s is (%v, %v); both must be from %v to %v", name, v.X, v.Y, -limit, limit)
}

func widen(v engine.Vec2) box2d.B2Vec2 { return box2d.B2Vec2{X: float64(v.X), Y: float64(v.Y)} }

func narrow(v box2d.B2Vec2) engine.Vec2 { return engine.Vec2{X: float32(v.X), Y: float32(v.Y)} }
