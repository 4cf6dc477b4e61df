package crowd

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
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

// set makes b the box around a move's two ends, grown by a margin.
func (b *Box) set(from, to Point, margin float64) {
	middle := from.plus(to).times(0.5)
	halfWidth := float64(math.Abs(to.X-from.X)/2) + margin
	halfHeight := float64(math.Abs(to.Y-from.Y)/2) + margin
	b.Min = Point{middle.X - halfWidth, middle.Y - halfHeight}
	b.Max = Point{middle.X + halfWidth, middle.Y + halfHeight}
}

// overlaps has no branches, because which side a miss is on cannot be predicted.
func (b *Box) overlaps(c *Box) bool {
	return bit(b.Min.X <= c.Max.X)&bit(c.Min.X <= b.Max.X)&bit(b.Min.Y <= c.Max.Y)&bit(c.Min.Y <= b.Max.Y) != 0
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

func (b *Box) holds(c *Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X && b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y
}

// cover grows b to hold c. Comparisons are quicker than min and max, which also test for NaN.
func (b *Box) cover(c *Box) {
	if c.Min.X < b.Min.X {
		b.Min.X = c.Min.X
	}
	if c.Min.Y < b.Min.Y {
		b.Min.Y = c.Min.Y
	}
	if c.Max.X > b.Max.X {
		b.Max.X = c.Max.X
	}
	if c.Max.Y > b.Max.Y {
		b.Max.Y = c.Max.Y
	}
}

// gap returns a distance that is no more than that from the box to p. It is negative inside.
func (b *Box) gap(p Point) float64 {
	return max(b.Min.X-p.X, p.X-b.Max.X, b.Min.Y-p.Y, p.Y-b.Max.Y)
}

// Collider stands for what a wall was made from. Several walls may share one, as the segments of a chain do.
type Collider struct {
	Fixture *box2d.B2Fixture // nil for a tile map

	Map    archetype.Entity
	Filter Filter // a map's walls are one collider for each filter
}

// Wall is a convex shape that bodies cannot enter: a circle, a segment, or a polygon whose corners run anticlockwise.
type Wall struct {
	Corners [MaxCorners]Point
	N       int // how many of the corners are in use
	Radius  float64

	Filter   Filter // a sensor's mask is zero
	Up       Point  // of length 1 for a one-way platform, and otherwise zero
	Collider Collider
	Owner    archetype.Entity // walls with one owner move as one

	// The motion of a wall that is not static, in the last tick: it has moved by Shift, and turned by Turn radians about Pivot.
	Movable      bool
	Shift, Pivot Point
	Turn         float64

	bounds Box // its leaf's
}

// Leaf stands for a wall that has been found, and not yet described.
type Leaf struct {
	Bounds Box // holds the wall, where it is and where it was a tick ago
	Proxy  *box2d.B2FixtureProxy

	// Without a Proxy, the wall is an edge of the tile map that has this number.
	Edge *tilemap.Edge
	Map  int
}

// Walls finds the walls around the bodies. Calls may run at the same time.
type Walls interface {
	// Count returns about how many walls there are. It is zero only if there are none.
	Count() int
	// AppendNear appends the leaves whose bounds touch a box, in an order that depends only on simulated state.
	AppendNear(leaves []Leaf, box Box) []Leaf
	// Describe overwrites w with a leaf's wall.
	Describe(w *Wall, leaf *Leaf)
}

// moveAt returns about how far the wall's material at p has moved in the last tick.
func (w *Wall) moveAt(p Point) Point {
	arm := p.minus(w.Pivot)
	return w.Shift.plus(Point{-arm.Y, arm.X}.times(w.Turn))
}

// extent returns how far the wall extends in a direction of length 1.
func (w *Wall) extent(direction Point) float64 {
	furthest := math.Inf(-1)
	for _, corner := range w.Corners[:w.N] {
		furthest = max(furthest, corner.dot(direction))
	}
	return furthest + w.Radius
}

// gap returns the distance from the wall to p, which is negative inside it, and the shortest way out, of length 1.
func (w *Wall) gap(p Point) (distance float64, normal Point) {
	switch w.N {
	case 1:
		return w.gapAlong(p.minus(w.Corners[0]), Point{X: 1})
	case 2:
		side := w.Corners[1].minus(w.Corners[0])
		return w.gapAlong(offsetFrom(side, p.minus(w.Corners[0])), side)
	}

	// From outside, the nearest point is on a side that p is in front of.
	var nearest Point
	least := math.Inf(1)
	from := w.Corners[w.N-1]
	for _, to := range w.Corners[:w.N] {
		if side, relative := to.minus(from), p.minus(from); side.cross(relative) < 0 {
			if offset := offsetFrom(side, relative); offset.dot(offset) < least {
				nearest = offset
				least = offset.dot(offset)
			}
		}
		from = to
	}
	if least > 0 && !math.IsInf(least, 1) {
		return w.gapAlong(nearest, Point{})
	}

	// From inside, or on the outline, the way out is through the nearest side.
	distance = math.Inf(-1)
	for _, to := range w.Corners[:w.N] {
		out := outwards(to.minus(from))
		if ahead := out.dot(p.minus(from)); ahead > distance {
			distance = ahead
			normal = out
		}
		from = to
	}
	return distance - w.Radius, normal
}

// gapAlong is gap, given the offset from the wall's nearest point. If that is zero, the way out is across the side.
func (w *Wall) gapAlong(offset, side Point) (distance float64, normal Point) {
	distance = offset.length()
	if distance == 0 {
		return -w.Radius, outwards(side)
	}
	return distance - w.Radius, offset.times(1 / distance)
}

// offsetFrom returns the offset of a point from the nearest point of a side. Both are relative to the side's start.
func offsetFrom(side, p Point) Point {
	along := side.dot(p)
	switch whole := side.dot(side); {
	case along <= 0:
		return p
	case along >= whole:
		return p.minus(side)
	default:
		return p.minus(side.times(along / whole))
	}
}

// outwards returns the normal on the right of a side.
func outwards(side Point) Point { return Point{side.Y, -side.X}.times(1 / side.length()) }
