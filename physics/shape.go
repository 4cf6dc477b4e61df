package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// Shape is a collider's outline, made by [Circle], [Box] or [Polygon].
// [engine.Scale] does not affect it.
type Shape struct {
	Kind   ShapeKind
	Radius float32     // of a circle
	Size   engine.Vec2 // of a box
	Count  int32       // of a polygon's Points
	Points [MaxPolygonPoints]engine.Vec2
}

// ShapeKind says which of a [Shape]'s fields apply.
type ShapeKind uint8

// The kinds of shape. The zero Shape has none, and is refused.
const (
	CircleShape ShapeKind = iota + 1
	BoxShape
	PolygonShape
)

// Circle returns a centred disc.
func Circle(radius float32) Shape { return Shape{Kind: CircleShape, Radius: radius} }

// Box returns a centred rectangle.
func Box(width, height float32) Shape {
	return Shape{Kind: BoxShape, Size: engine.Vec2{X: width, Y: height}}
}

// Polygon returns the convex polygon with these corners, three to
// [MaxPolygonPoints] of them, listed in either direction.
func Polygon(corners ...engine.Vec2) Shape {
	s := Shape{Kind: PolygonShape, Count: int32(len(corners))}
	copy(s.Points[:], corners)
	return s
}

func (s Shape) String() string {
	switch s.Kind {
	case CircleShape:
		return fmt.Sprintf("circle of radius %v", s.Radius)
	case BoxShape:
		return fmt.Sprintf("box %v by %v", s.Size.X, s.Size.Y)
	case PolygonShape:
		return fmt.Sprintf("polygon %v", s.Points[:min(max(s.Count, 0), MaxPolygonPoints)])
	}
	return "no shape"
}

func (s *Shape) check() error {
	// Fields of other kinds count too: a NaN there would look like an edit on every tick.
	for _, p := range s.Points {
		if err := vectorWithin("a corner", p, maxSize); err != nil {
			return err
		}
	}
	var minRadius, minSide float32
	switch s.Kind {
	case CircleShape:
		minRadius = minSize
	case BoxShape:
		minSide = minSize
	case PolygonShape:
		if _, err := s.outline(); err != nil {
			return err
		}
	default:
		return errors.New("it has no Shape; make one with Circle, Box or Polygon")
	}
	return cmp.Or(
		within("the radius", s.Radius, minRadius, maxSize),
		within("the width", s.Size.X, minSide, maxSize),
		within("the height", s.Size.Y, minSide, maxSize),
	)
}

// outline is a polygon's corners in box2d's precision.
type outline struct {
	points [MaxPolygonPoints]box2d.B2Vec2
	n      int
}

// straight is how far a point may be from a line, and still lie on it.
const straight = minSize / 10

// outline returns a polygon's true corners, or why box2d would panic on it or
// silently use its hull instead.
func (s *Shape) outline() (outline, error) {
	o := outline{n: int(s.Count)}
	if o.n < 3 || o.n > MaxPolygonPoints {
		return o, fmt.Errorf("the polygon has %d corners; it must have from 3 to %d", o.n, MaxPolygonPoints)
	}
	for i := range o.n {
		o.points[i] = widen(s.Points[i])
		for j := range i {
			if box2d.B2Vec2Distance(o.points[i], o.points[j]) < minSize {
				return o, fmt.Errorf("the polygon's corners %d and %d are under %v apart; leave one out", j, i, minSize)
			}
		}
	}
	o.dropStraightCorners()
	width := math.Inf(1)
	for i := range o.n {
		var left, right float64
		for _, p := range o.points[:o.n] {
			d := offLine(o.points[i], o.points[(i+1)%o.n], p)
			left, right = max(left, d), max(right, -d)
		}
		if min(left, right) > straight {
			return o, errors.New("the polygon is not convex; list its corners in order, or split it into several colliders")
		}
		width = min(width, left+right)
	}
	if width < minSize {
		return o, fmt.Errorf("the polygon is under %v thick; its corners must not lie in a line", minSize)
	}
	return o, nil
}

// dropStraightCorners removes points that lie between their neighbours, where
// rounding alone would decide whether the polygon is convex.
func (o *outline) dropStraightCorners() {
	for i := 0; i < o.n && o.n > 3; i++ {
		before, p, after := o.points[(i+o.n-1)%o.n], o.points[i], o.points[(i+1)%o.n]
		between := box2d.B2Vec2Dot(box2d.B2Vec2Sub(p, before), box2d.B2Vec2Sub(after, p)) > 0
		if between && math.Abs(offLine(before, after, p)) <= straight {
			o.n = len(slices.Delete(o.points[:o.n], i, i+1))
			i = -1
		}
	}
}

// offLine returns how far p lies to the left of the line from a to b.
func offLine(a, b, p box2d.B2Vec2) float64 {
	along := box2d.B2Vec2Sub(b, a)
	return box2d.B2Vec2Cross(along, box2d.B2Vec2Sub(p, a)) / along.Length()
}

// blank returns an empty box2d shape for place to fill.
func (s *Shape) blank() box2d.B2ShapeInterface {
	if s.Kind == CircleShape {
		return box2d.NewB2CircleShape()
	}
	return box2d.NewB2PolygonShape()
}

// place writes a checked shape, turned by angle and then moved by offset.
func (s *Shape) place(into box2d.B2ShapeInterface, offset engine.Vec2, angle float32) {
	if circle, ok := into.(*box2d.B2CircleShape); ok {
		circle.M_radius, circle.M_p = float64(s.Radius), widen(offset)
		return
	}
	polygon := into.(*box2d.B2PolygonShape)
	if s.Kind == BoxShape {
		polygon.SetAsBox(float64(s.Size.X)/2, float64(s.Size.Y)/2)
	} else {
		o, _ := s.outline()
		polygon.Set(o.points[:], o.n)
	}
	at := box2d.B2Transform{P: widen(offset)}
	at.Q.Set(float64(angle))
	polygon.M_centroid = box2d.B2TransformVec2Mul(at, polygon.M_centroid)
	for i := range polygon.M_count {
		polygon.M_vertices[i] = box2d.B2TransformVec2Mul(at, polygon.M_vertices[i])
		polygon.M_normals[i] = box2d.B2RotVec2Mul(at.Q, polygon.M_normals[i])
	}
}
