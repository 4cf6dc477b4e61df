package spatial

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Extent is the component that puts an entity in grids and indexes, and the room that it
// takes, centred on its position. Rotation and Scale do not affect it.
//
//	Extent{}                      // a point
//	Extent{Radius: 4}             // a circle
//	Extent{Width: 32, Height: 32} // an axis-aligned box
//
// With both a box and a Radius, it is everything within Radius of the box. No field may be negative, infinite
// or NaN.
type Extent struct {
	Width, Height float32
	Radius        float32
}

// key selects one of the numbers that describe an item. A node of an index's tree can be split by any of them.
type key uint8

const (
	keyX key = iota
	keyY
	keyHalfWidth
	keyHalfHeight
	keyRadius
	keyCount
)

// item is an index's copy of one entity.
type item struct {
	keys [keyCount]float32
	// Padding to 32 bytes, which are copied as two 16-byte halves. 28 bytes would be copied as two overlapping halves,
	// which stalls the processor.
	_      uint32
	entity archetype.Entity
}

func (it *item) position() engine.Vec2 { return engine.Vec2{X: it.keys[keyX], Y: it.keys[keyY]} }

// reach returns how far the item extends from its position, along the axis on which that is further.
func (it *item) reach() float64 {
	half := it.keys[keyHalfWidth]
	if it.keys[keyHalfHeight] > half { // max would also test for NaN
		half = it.keys[keyHalfHeight]
	}
	return float64(half) + float64(it.keys[keyRadius])
}

// region is all that lies within radius of a box. Items, queries and the bounds of
// nodes are all regions, so one test serves every pairing. Squares of float32
// distances can neither overflow nor vanish in a float64.
type region struct {
	minX, minY, maxX, maxY float64
	radius                 float64
}

// setPoint makes r all that lies within radius of a point. Like the other setters, it writes in place, because copying a
// region that has just been written stalls the processor.
func (r *region) setPoint(x, y, radius float64) {
	r.minX = x
	r.minY = y
	r.maxX = x
	r.maxY = y
	r.radius = radius
}

// setBox checks the arguments of an InBox, and makes r its region.
func (r *region) setBox(a, b engine.Vec2) {
	r.minX = float64(min(a.X, b.X))
	r.minY = float64(min(a.Y, b.Y))
	r.maxX = float64(max(a.X, b.X))
	r.maxY = float64(max(a.Y, b.Y))
	r.radius = 0
	if math.IsNaN(r.minX) || math.IsNaN(r.minY) {
		misuse(fmt.Sprintf("InBox %v %v", a, b), "a corner is not a number", "check how it was worked out")
	}
}

// setCircle checks the circle that an operation was given, and makes r its region.
func (r *region) setCircle(operation string, centre engine.Vec2, radius float32) {
	if !finite(centre.X) || !finite(centre.Y) || !(radius >= 0) {
		misuse(fmt.Sprintf("%s %v %v", operation, centre, radius), "that is no circle", "pass a finite centre and a radius of 0 or more")
	}
	r.setPoint(float64(centre.X), float64(centre.Y), float64(radius))
}

func finite(v float32) bool   { return v >= -math.MaxFloat32 && v <= math.MaxFloat32 }
func isLength(v float32) bool { return v >= 0 && v <= math.MaxFloat32 }

// touches reports whether two regions touch or overlap. It never turns false as either region grows, rounding
// included. So a node's bounds cannot hide an item that the same test would accept.
func (r *region) touches(b *region) bool { return r.apart(b) == 0 && r.withinRadius(b) }

// apart returns 1 if the gap between the regions' boxes, along either axis, exceeds their radii, and otherwise
// 0. It does not branch, because which side a miss is on cannot be predicted.
func (r *region) apart(b *region) uint32 {
	reach := r.radius + b.radius
	return bit(r.minX-b.maxX > reach) | bit(b.minX-r.maxX > reach) | bit(r.minY-b.maxY > reach) | bit(b.minY-r.maxY > reach)
}

// withinRadius finishes the test for regions that are not apart: near a corner, the true distance may still
// exceed the radii.
func (r *region) withinRadius(b *region) bool {
	reach := r.radius + b.radius
	if reach == 0 {
		return true
	}
	dx := max(0, r.minX-b.maxX, b.minX-r.maxX)
	dy := max(0, r.minY-b.maxY, b.minY-r.maxY)
	// The conversions forbid a fused multiply-add, which only some processors have.
	return float64(dx*dx)+float64(dy*dy) <= reach*reach
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// cover grows r to hold b.
func (r *region) cover(b *region) {
	r.minX = min(r.minX, b.minX)
	r.minY = min(r.minY, b.minY)
	r.maxX = max(r.maxX, b.maxX)
	r.maxY = max(r.maxY, b.maxY)
	r.radius = max(r.radius, b.radius)
}

// halfPerimeter returns the width plus the height. The radius adds twice to each.
func (r *region) halfPerimeter() float64 {
	return (r.maxX - r.minX) + (r.maxY - r.minY) + float64(4*r.radius)
}
