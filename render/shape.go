package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Shape is the component that gives an entity its form, around its position.
// The zero Shape is a circle one unit across. A shape without area draws nothing.
type Shape struct {
	kind     shapeKind
	round    float32    // the radius of the corners
	geometry [6]float32 // its meaning depends on kind; see shapeKind
}

// shapeKind says what a Shape's geometry means.
type shapeKind uint8

const (
	dot      shapeKind = iota // the zero Shape
	box                       // half width, half height
	triangle                  // x and y of each of the three corners
	arc                       // x and y radius, the hole's radius as a fraction of them, first angle, sweep
)

const fullTurn = 2 * math.Pi

// Circle returns a disc. An uneven [engine.Scale] makes it an ellipse.
func Circle(radius float32) Shape { return Sector(radius, 0, fullTurn) }

// Box returns a centred rectangle.
func Box(width, height float32) Shape {
	return Shape{kind: box, geometry: [6]float32{max(width, 0) / 2, max(height, 0) / 2}}
}

// Triangle returns the triangle with the given corners, in either order.
func Triangle(a, b, c engine.Vec2) Shape {
	return Shape{kind: triangle, geometry: [6]float32{a.X, a.Y, b.X, b.Y, c.X, c.Y}}
}

// Sector returns the slice of a disc from the angle from to from+sweep.
// The sweep may be negative.
func Sector(radius, from, sweep float32) Shape {
	radius = max(radius, 0)
	return Shape{kind: arc, geometry: [6]float32{radius, radius, 0, from, sweep}}
}

// Arc returns the band along a [Sector]'s rim, reaching thickness inwards from it.
func Arc(radius, thickness, from, sweep float32) Shape {
	s := Sector(radius, from, sweep)
	s.geometry[2] = 1 - saturate(thickness/radius)
	return s
}

// Ring returns an [Arc] of a full turn.
func Ring(radius, thickness float32) Shape { return Arc(radius, thickness, 0, fullTurn) }

// Rounded returns s with the corners of a box, a triangle or an arc cut to the
// given radius, or to the largest that fits. The sides stay where they are.
func (s Shape) Rounded(radius float32) Shape {
	s.round = radius
	return s
}

// write fills in the geometry of a record, the shape's description in the draw list. The record must be zero
// beforehand. write scales the geometry and not the quad, which keeps outlines and glows even all round.
func (s *Shape) write(record *batch.Shape, scale engine.Vec2) {
	g := &s.geometry
	out := &record.Geometry
	out[0], out[1] = g[0]*scale.X, g[1]*scale.Y
	switch s.kind {
	case dot:
		record.Kind = batch.Arc
		out[0], out[1] = scale.X/2, scale.Y/2
		out[4] = fullTurn // the sweep
	case box:
		record.Kind = batch.Box
	case triangle:
		record.Kind = batch.Triangle
		out[2], out[3] = g[2]*scale.X, g[3]*scale.Y
		out[4], out[5] = g[4]*scale.X, g[5]*scale.Y
	case arc:
		record.Kind = batch.Arc
		out[2] = g[2] // the hole
		out[3] = g[3] // the first angle
		out[4] = g[4] // the sweep
	}
	if s.round != 0 {
		record.Round = s.round * min(max(scale.X, -scale.X), max(scale.Y, -scale.Y))
	}
}

// reach returns a distance from the position that no part of the shape exceeds.
func (s *Shape) reach(scale engine.Vec2) float32 {
	g := &s.geometry
	x, y := abs(g[0]), abs(g[1])
	switch s.kind {
	case dot:
		x, y = 0.5, 0.5
	case triangle:
		x, y = max(x, abs(g[2]), abs(g[4])), max(y, abs(g[3]), abs(g[5]))
	case box, arc:
	}
	return x*abs(scale.X) + y*abs(scale.Y)
}
