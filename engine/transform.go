package engine

import "math"

// The transform is three components, so that a loop loads only what it uses. All are
// relative to the entity's parent, if it has one; see [ChildOf].

// Position is where an entity is.
type Position Vec2

// Vec returns the position as a vector.
func (p Position) Vec() Vec2 { return Vec2(p) }

// Rotation is how an entity is turned. Without it, the angle is 0.
type Rotation struct {
	Angle float32 // radians, anticlockwise
}

// Scale stretches an entity's drawing, and its children, along its own axes. Without
// it, both are 1.
type Scale Vec2

// Vec returns the scale as a vector.
func (s Scale) Vec() Vec2 { return Vec2(s) }

// Transform is a position, a rotation and a scale as one value. It is not a component:
// [Transforms] works it out. It scales a point, then turns it, then moves it.
type Transform struct {
	Position Vec2
	Angle    float32
	Scale    Vec2
}

// ToWorld returns where a point in the entity's own coordinates is in the world.
func (t Transform) ToWorld(point Vec2) Vec2 {
	f := parentFrameOf(t)
	return f.place(Transform{Position: point}).Position
}

// ToLocal undoes ToWorld. Along an axis whose scale is 0, it gives 0.
func (t Transform) ToLocal(point Vec2) (local Vec2) {
	turned := point.Sub(t.Position).Rotated(-t.Angle)
	if t.Scale.X != 0 {
		local.X = turned.X / t.Scale.X
	}
	if t.Scale.Y != 0 {
		local.Y = turned.Y / t.Scale.Y
	}
	return local
}

// parentFrame is a parent's world transform, with the sine and cosine that its children share.
type parentFrame struct {
	Transform
	axis Vec2 // the cosine and the sine of Angle
}

func parentFrameOf(t Transform) parentFrame { return parentFrame{t, Direction(t.Angle)} }

// place returns the world transform of a child. Scales multiply axis by axis, whatever
// the angle between the two, so nothing is ever sheared.
//
// It is never inlined, because the compiler might then fuse multiplications and additions differently
// at each call, and two ways to one transform would give different bits.
//
//go:noinline
func (f *parentFrame) place(local Transform) Transform {
	x, y := local.Position.X*f.Scale.X, local.Position.Y*f.Scale.Y
	if (f.Scale.X < 0) != (f.Scale.Y < 0) {
		local.Angle = -local.Angle // in a mirror, things turn the other way
	}
	return Transform{
		Position: f.Position.Add(Vec2{x*f.axis.X - y*f.axis.Y, x*f.axis.Y + y*f.axis.X}),
		Angle:    lessWholeTurns(f.Angle + local.Angle),
		Scale:    Vec2{f.Scale.X * local.Scale.X, f.Scale.Y * local.Scale.Y},
	}
}

// lessWholeTurns subtracts whole turns from an angle beyond ±2π, so that a growing angle does not lose precision.
func lessWholeTurns(angle float32) float32 {
	if angle > 2*math.Pi || angle < -2*math.Pi {
		return float32(math.Mod(float64(angle), 2*math.Pi))
	}
	return angle
}
