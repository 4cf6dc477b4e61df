package crowd

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file has the geometry of walls, in float64.

// MaxCorners is the most corners that a wall has.
const MaxCorners = 8

// Point is a position or a move.
type Point struct{ X, Y float64 }

func pointOf(v engine.Vec2) Point { return Point{float64(v.X), float64(v.Y)} }

func (p Point) vec() engine.Vec2      { return engine.Vec2{X: float32(p.X), Y: float32(p.Y)} }
func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }
func (p Point) dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }
func (p Point) cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }

// Box is an axis-aligned box.
type Box struct{ Min, Max Point }

func boxAround(a, b Point, margin float64) Box {
	if a.X > b.X {
		a.X, b.X = b.X, a.X
	}
	if a.Y > b.Y {
		a.Y, b.Y = b.Y, a.Y
	}
	return Box{Point{a.X - margin, a.Y - margin}, Point{b.X + margin, b.Y + margin}}
}

func (b *Box) overlaps(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

func (b *Box) holds(c *Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X && b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y
}

// cover grows b to hold c.
func (b *Box) cover(c *Box) {
	b.Min = Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}
	b.Max = Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}
}

// Collider stands for what a wall was made from. Several walls may share one, as the segments of a chain do.
type Collider = *box2d.B2Fixture

// Wall is a convex shape that bodies cannot enter: a circle, a segment, or a polygon whose corners run anticlockwise.
type Wall struct {
	Corners [MaxCorners]Point
	N       int // how many of the corners are in use
	Radius  float64

	Filter   Filter // a sensor's mask is zero
	Up       Point  // of length 1 for a one-way platform, and otherwise zero
	Collider Collider

	// The motion of a wall that is not static, in the last tick: it has moved by Shift, and turned by Turn radians about Pivot.
	Movable      bool
	Shift, Pivot Point
	Turn         float64

	bounds Box // holds the wall, where it is and where it was a tick ago
}

// Finish works out what follows from the wall's exported fields. Call it after setting them.
func (w *Wall) Finish() {
	w.bounds = boxAround(w.Corners[0], w.Corners[0], w.Radius)
	for _, corner := range w.Corners[:w.N] {
		before := corner
		if w.Movable {
			before = corner.minus(w.moveAt(corner))
		}
		box := boxAround(corner, before, w.Radius)
		w.bounds.cover(&box)
	}
}

// Walls finds the walls around the bodies. Calls may run at the same time.
type Walls interface {
	// AppendNear appends the walls whose bounds touch a box, in an order that depends only on simulated state.
	AppendNear(walls []Wall, box Box) []Wall
}

// moveAt returns about how far the wall's material at p has moved in the last tick.
func (w *Wall) moveAt(p Point) Point {
	arm := p.minus(w.Pivot)
	return w.Shift.plus(Point{-arm.Y, arm.X}.times(w.Turn))
}

// gap returns the distance from the wall to p, which is negative inside it, and the shortest way out, of length 1.
func (w *Wall) gap(p Point) (distance float64, normal Point) {
	offset := p.minus(w.Corners[0]) // from the nearest point of the outline so far
	nearestSide := Point{X: 1}
	inside := w.N > 2
	sides := w.N
	if w.N <= 2 {
		sides--
	}
	least := math.Inf(1)
	for i := range sides {
		from := w.Corners[i]
		side := w.Corners[(i+1)%w.N].minus(from)
		relative := p.minus(from)
		inside = inside && side.cross(relative) >= 0
		if along := side.dot(relative); along > 0 {
			relative = relative.minus(side.times(min(1, along/side.dot(side))))
		}
		if squared := relative.dot(relative); squared < least {
			least = squared
			offset = relative
			nearestSide = side
		}
	}

	distance = offset.length()
	if inside || distance == 0 { // the way out is through the nearest side
		outwards := Point{nearestSide.Y, -nearestSide.X}
		return -distance - w.Radius, outwards.times(1 / outwards.length())
	}
	return distance - w.Radius, offset.times(1 / distance)
}
