package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// Shape is a collider's outline, made by [Circle], [Box], [Polygon], [Edge], [Chain]
// or [Loop]. [engine.Scale] does not affect it.
//
// The last three are lines: solid from both sides, with no inside and no mass. A
// line does not meet another line.
type Shape struct {
	Kind   ShapeKind
	Radius float32                       // of a circle
	Size   engine.Vec2                   // of a box
	Count  int32                         // how many of Points are used
	Points [MaxPolygonPoints]engine.Vec2 // of a polygon or an edge
	Path   []engine.Vec2                 // of a chain or a loop
}

// ShapeKind says which of a [Shape]'s fields apply.
type ShapeKind uint8

// The kinds of shape. The zero Shape has no kind, and is refused.
const (
	CircleShape ShapeKind = iota + 1
	BoxShape
	PolygonShape
	EdgeShape
	ChainShape
	LoopShape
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

// Edge returns a straight line.
func Edge(from, to engine.Vec2) Shape {
	return Shape{Kind: EdgeShape, Count: 2, Points: [MaxPolygonPoints]engine.Vec2{from, to}}
}

// Chain returns the line through two to [MaxChainPoints] points, which it copies.
// Bodies slide over its joins without catching, so it is the shape for terrain.
func Chain(points ...engine.Vec2) Shape { return Shape{Kind: ChainShape, Path: slices.Clone(points)} }

// Loop is a [Chain] of three or more points that runs on from the last to the first.
func Loop(points ...engine.Vec2) Shape { return Shape{Kind: LoopShape, Path: slices.Clone(points)} }

func (s Shape) String() string {
	switch s.Kind {
	case CircleShape:
		return fmt.Sprintf("circle of radius %v", s.Radius)
	case BoxShape:
		return fmt.Sprintf("box %v by %v", s.Size.X, s.Size.Y)
	case PolygonShape:
		return fmt.Sprintf("polygon %v", s.corners())
	case EdgeShape:
		return fmt.Sprintf("edge from %v to %v", s.Points[0], s.Points[1])
	case ChainShape:
		return fmt.Sprintf("chain of %d points", len(s.Path))
	case LoopShape:
		return fmt.Sprintf("loop of %d points", len(s.Path))
	}
	return "no shape"
}

// corners returns the points that a polygon uses. It is safe with any Count.
func (s *Shape) corners() []engine.Vec2 { return s.Points[:min(max(s.Count, 0), MaxPolygonPoints)] }

// isLine reports whether the shape is an edge, a chain or a loop.
func (s *Shape) isLine() bool { return s.Kind >= EdgeShape }

// path returns a line's points.
func (s *Shape) path() []engine.Vec2 {
	if s.Kind == EdgeShape {
		return s.Points[:2]
	}
	return s.Path
}

// equal reports whether two shapes are the same. It skips the points that their kind does not use.
func (s *Shape) equal(other *Shape) bool {
	switch {
	case s.Kind != other.Kind || s.Radius != other.Radius:
		return false
	case s.Kind == CircleShape:
		return true
	case s.Kind == BoxShape:
		return s.Size == other.Size
	case s.Kind == PolygonShape:
		return s.Count == other.Count && slices.Equal(s.corners(), other.corners())
	}
	return slices.Equal(s.path(), other.path())
}

// check returns an error if box2d must not be given the shape. Here and below, u converts between the game's units and
// metres, which the limits are in.
func (s *Shape) check(u units) error {
	least := u.length(minSize)
	most := u.length(maxSize)
	for _, p := range s.Points {
		if err := vectorWithin("a corner", p, most); err != nil {
			return err
		}
	}

	var minRadius, minSide float32 // zero for the kinds that do not use those fields
	var err error
	switch s.Kind {
	case CircleShape:
		minRadius = least
	case BoxShape:
		minSide = least
	case PolygonShape:
		_, err = s.outline(u) // fails unless the corners make a convex polygon
	case EdgeShape, ChainShape, LoopShape:
		err = s.checkLine(u)
	default:
		err = errors.New("it has no Shape; make one with Circle, Box, Polygon, Edge, Chain or Loop")
	}

	if err == nil && len(s.Path) > 0 && s.Kind < ChainShape {
		err = errors.New("its Shape has a Path, and is no chain or loop")
	}
	if err == nil && s.Radius != 0 && s.Kind != CircleShape {
		err = errors.New("only a circle has a Radius; box2d cannot round another shape")
	}
	return cmp.Or(err, s.checkSize(minRadius, minSide, most))
}

func (s *Shape) checkSize(minRadius, minSide, most float32) error {
	return cmp.Or(
		within("the radius", s.Radius, minRadius, most),
		within("the width", s.Size.X, minSide, most),
		within("the height", s.Size.Y, minSide, most),
	)
}

// checkLine checks the points of an edge, a chain or a loop.
func (s *Shape) checkLine(u units) error {
	path := s.path()
	fewest := 2
	if s.Kind == LoopShape {
		fewest = 3
	}
	if len(path) < fewest || len(path) > MaxChainPoints {
		return fmt.Errorf("the line's number of points is %d; it must be from %d to %d", len(path), fewest, MaxChainPoints)
	}
	for i, p := range path {
		if err := vectorWithin("a point", p, u.length(maxSize)); err != nil {
			return err
		}
		next := (i + 1) % len(path)
		hasSegment := next > 0 || s.Kind == LoopShape // only a loop goes on from its last point
		if hasSegment && box2d.B2Vec2Distance(u.toBox2D(p), u.toBox2D(path[next])) < minSegment {
			return fmt.Errorf("the line's points %d and %d are under %v apart; leave one out", i, next, u.length(minSegment))
		}
	}
	return nil
}

// native converts a checked shape to box2d's type, placed at the given offset and angle in its body's frame.
func (s *Shape) native(at box2d.B2Transform, u units) box2d.B2ShapeInterface {
	if !s.isLine() {
		var shape box2d.B2ShapeInterface = box2d.NewB2CircleShape()
		if s.Kind != CircleShape {
			shape = box2d.NewB2PolygonShape()
		}
		s.place(shape, at, u)
		return shape
	}

	// An edge is made as a chain of two points.
	vertices := make([]box2d.B2Vec2, len(s.path()))
	for i, p := range s.path() {
		vertices[i] = box2d.B2TransformVec2Mul(at, u.toBox2D(p))
	}
	chain := box2d.MakeB2ChainShape()
	if s.Kind == LoopShape {
		chain.CreateLoop(vertices, len(vertices))
	} else {
		chain.CreateChain(vertices, len(vertices))
	}
	return &chain
}

// place overwrites one of box2d's circles or polygons with a checked shape of the same kind. at is the offset (P) and
// the rotation (Q) in the body's frame.
func (s *Shape) place(into box2d.B2ShapeInterface, at box2d.B2Transform, u units) {
	if circle, ok := into.(*box2d.B2CircleShape); ok {
		circle.M_radius = u.metres(s.Radius)
		circle.M_p = at.P
		return
	}

	polygon := into.(*box2d.B2PolygonShape)
	if s.Kind == BoxShape {
		polygon.SetAsBox(u.metres(s.Size.X)/2, u.metres(s.Size.Y)/2)
	} else {
		o, _ := s.outline(u)
		polygon.Set(o.points[:], o.n)
	}
	polygon.M_centroid = box2d.B2TransformVec2Mul(at, polygon.M_centroid)
	for i := range polygon.M_count {
		polygon.M_vertices[i] = box2d.B2TransformVec2Mul(at, polygon.M_vertices[i])
		polygon.M_normals[i] = box2d.B2RotVec2Mul(at.Q, polygon.M_normals[i])
	}
}
