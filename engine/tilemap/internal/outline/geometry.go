package outline

import "math"

// Every product in this package is converted before it is added, so that no processor fuses the two.

// Point is a position or a direction, with y up.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }
func (p Point) dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }
func (p Point) cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

func (p Point) unit() Point {
	length := math.Sqrt(p.dot(p))
	return Point{p.X / length, p.Y / length}
}

// snapped returns the nearest point of a fine lattice, so that a corner is the same however it was worked out.
func (p Point) snapped() Point {
	const steps = 1024
	// Adding zero turns -0 into 0.
	return Point{float64(math.Floor(float64(p.X*steps)+0.5)/steps) + 0, float64(math.Floor(float64(p.Y*steps)+0.5)/steps) + 0}
}

// Box is an upright rectangle.
type Box struct{ Min, Max Point }

// Around returns the smallest box that holds some points, of which there must be at least one.
func Around(points ...Point) Box {
	b := Box{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.Union(Box{p, p})
	}
	return b
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}, Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}}
}

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{b.Min.minus(Point{margin, margin}), b.Max.plus(Point{margin, margin})}
}

// Touches reports whether two boxes share a point.
func (b Box) Touches(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// clip returns the part of a segment that is in the box, and false if that has no length. A segment that runs along a
// side belongs to the box only if that is its left or bottom side.
func (b Box) clip(from, to Point) (_, _ Point, ok bool) {
	along := to.minus(from)
	enterX, leaveX := span(from.X, along.X, b.Min.X, b.Max.X)
	enterY, leaveY := span(from.Y, along.Y, b.Min.Y, b.Max.Y)
	enter := max(0, enterX, enterY)
	leave := min(1, leaveX, leaveY)
	if enter >= leave {
		return from, to, false
	}
	to = from.plus(along.times(leave)).snapped()
	from = from.plus(along.times(enter)).snapped()
	return from, to, from != to
}

// span returns the fractions of a move between which a coordinate is from low to high.
func span(start, move, low, high float64) (enter, leave float64) {
	switch {
	case move > 0:
		return (low - start) / move, (high - start) / move
	case move < 0:
		return (high - start) / move, (low - start) / move
	case low <= start && start < high:
		return 0, 1
	}
	return 1, 0
}

// Crosses reports whether a side of a polygon crosses the ray that runs right from p. A point is inside a polygon if an
// odd number of its sides do.
func Crosses(from, to, p Point) bool {
	if (from.Y > p.Y) == (to.Y > p.Y) {
		return false
	}
	return (to.minus(from).cross(p.minus(from)) > 0) == (to.Y > from.Y)
}

// Contains reports whether p is inside a polygon.
func Contains(polygon []Point, p Point) (inside bool) {
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		inside = inside != Crosses(from, to, p)
		from = to
	}
	return inside
}

// doubleArea is above zero for a polygon that runs anticlockwise.
func doubleArea(polygon []Point) (sum float64) {
	for i := 2; i < len(polygon); i++ {
		sum += polygon[i-1].minus(polygon[0]).cross(polygon[i].minus(polygon[0]))
	}
	return sum
}
