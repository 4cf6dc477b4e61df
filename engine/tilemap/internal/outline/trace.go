// Package outline finds the outline of a heap of polygons, one box at a time.
//
// Each side of a polygon is cut wherever another polygon meets it, and the pieces that are buried are dropped. The rest
// are linked by their ends, and those in a straight line are merged. The polygons may be concave, and may overlap.
package outline

import (
	"math"
	"slices"
)

const (
	// Margin is how far around a box [Tracer.Trace] must know the polygons.
	Margin = 1.0
	// probe is how far from a side the tracer looks for another polygon. Narrower gaps count as closed.
	probe = 1.0 / 32
	// topCosine defines a one-way platform's top: the sides that face within 60° of up.
	topCosine = 0.5
)

// Surface is what a polygon is made of.
type Surface struct {
	Friction, Restitution float32
	Category, Mask        uint16
	OneWay                bool
}

// buries reports whether nothing that s lets through could be stopped by another surface.
func (s Surface) buries(other Surface) bool {
	return s.Category == other.Category && other.Mask&^s.Mask == 0 && (other.OneWay || !s.OneWay)
}

// Edge is a straight part of an outline, with the solid on its left.
type Edge struct {
	From, To Point
	// Before and After are one unit along the edges that this one continues. Where there is none, they equal From and To.
	Before, After Point
	TwoSided      bool
	Surface       Surface
}

// shape is a polygon that runs anticlockwise, or an open line.
type shape struct {
	points  []Point
	open    bool
	bounds  Box
	surface Surface
}

// Tracer collects shapes, and traces them. The zero value is ready to use.
type Tracer struct {
	shapes []shape
	points []Point // backs the shapes

	near   []int // the polygons that may bury a part of the current shape
	cuts   []float64
	pieces []piece
	ends   map[Point]int // the last piece that starts at a point
}

// Add adds a polygon that runs either way, or an open line. Where sides coincide, the later shape's is kept.
func (t *Tracer) Add(points []Point, open bool, surface Surface) {
	first := len(t.points)
	for _, p := range points {
		t.points = append(t.points, p.snapped())
	}
	own := slices.Compact(t.points[first:])
	area := doubleArea(own)
	if len(own) < 2 {
		return
	}
	open = open || area == 0
	if area < 0 && !open {
		slices.Reverse(own)
	}
	t.shapes = append(t.shapes, shape{own, open, Around(own...), surface})
}

// Trace calls emit for each edge of the outline inside a box, and forgets the shapes. Edges are cut at the box's sides.
func (t *Tracer) Trace(box Box, emit func(Edge)) {
	t.pieces = t.pieces[:0]
	for i := range t.shapes {
		t.traceShape(i, box.Grown(Margin/2))
	}
	t.link()
	t.merge(box, emit)
	t.shapes = t.shapes[:0]
	t.points = t.points[:0]
}

func (t *Tracer) traceShape(index int, box Box) {
	s := &t.shapes[index]
	reach := s.bounds.Grown(probe)
	t.near = t.near[:0]
	for i := range t.shapes {
		other := &t.shapes[i]
		if other.bounds.Touches(reach) && i != index && !other.open && other.surface.buries(s.surface) {
			t.near = append(t.near, i)
		}
	}

	sides := len(s.points)
	if s.open {
		sides--
	}
	for i := range sides {
		from := s.points[i]
		to := s.points[(i+1)%len(s.points)]
		if s.open && s.surface.OneWay && from.X < to.X { // a top runs from right to left
			from, to = to, from
		}
		if from == to || s.surface.OneWay && from.minus(to).unit().X < topCosine {
			continue
		}
		if !t.isShared(from, to) {
			t.traceSide(index, from, to, box)
		}
	}
}

// isShared reports whether a neighbour has the same side the other way round. That buries most sides of most maps.
func (t *Tracer) isShared(from, to Point) bool {
	for _, i := range t.near {
		points := t.shapes[i].points
		if at := slices.Index(points, to); at >= 0 && points[(at+1)%len(points)] == from {
			return true
		}
	}
	return false
}

// traceSide adds the pieces of a side that are in the open, and touch the box.
func (t *Tracer) traceSide(index int, from, to Point, box Box) {
	if !Around(from, to).Touches(box) {
		return
	}
	along := to.minus(from)
	t.cuts = append(t.cuts[:0], 0, 1)
	for _, i := range t.near {
		t.cuts = appendCuts(t.cuts, from, along, t.shapes[i].points)
	}
	slices.Sort(t.cuts)

	s := &t.shapes[index]
	direction := along.unit()
	for i := 1; i < len(t.cuts); i++ {
		start := from.plus(along.times(t.cuts[i-1])).snapped()
		end := from.plus(along.times(t.cuts[i])).snapped()
		// Outside the box some shapes are unknown, so the piece is judged by its part inside.
		start, end, ok := box.clip(start, end)
		if ok && !t.isBuried(index, start.plus(end).times(0.5), direction) {
			t.pieces = append(t.pieces, piece{from: start, to: end, direction: direction, surface: s.surface, twoSided: s.open && !s.surface.OneWay})
		}
	}
}

// appendCuts appends the fractions of a side at which a polygon's sides cross it, or its corners lie on it.
func appendCuts(cuts []float64, from, along Point, polygon []Point) []float64 {
	lengthSquared := along.dot(along)
	onLine := probe * math.Sqrt(lengthSquared)
	previous := polygon[len(polygon)-1].minus(from)
	for _, corner := range polygon {
		corner = corner.minus(from)
		before := along.cross(previous)
		after := along.cross(corner)
		fraction := 0.0
		switch {
		case math.Abs(after) <= onLine:
			fraction = corner.dot(along) / lengthSquared
		case math.Abs(before) > onLine && (before > 0) != (after > 0):
			crossing := previous.plus(corner.minus(previous).times(before / (before - after)))
			fraction = crossing.dot(along) / lengthSquared
		}
		if 0 < fraction && fraction < 1 {
			cuts = append(cuts, fraction)
		}
		previous = corner
	}
	return cuts
}

// isBuried reports whether another polygon covers a side of a shape at some point, or has a side there that takes its place.
func (t *Tracer) isBuried(index int, at, direction Point) bool {
	s := &t.shapes[index]
	outwards := Point{direction.Y, -direction.X}.times(probe)
	for _, i := range t.near {
		other := &t.shapes[i]
		if Contains(other.points, at.plus(outwards)) {
			return true
		}
		prevails := i > index || s.open || !s.surface.buries(other.surface)
		if prevails && hasSideAt(other.points, at, direction) {
			return true
		}
	}
	return false
}

// hasSideAt reports whether a polygon has a side that runs through a point in a direction.
func hasSideAt(polygon []Point, at, direction Point) bool {
	from := polygon[len(polygon)-1].minus(at)
	for _, to := range polygon {
		to = to.minus(at)
		onLine := math.Abs(direction.cross(from)) <= probe && math.Abs(direction.cross(to)) <= probe
		if onLine && direction.dot(from) <= 0 && direction.dot(to) > 0 {
			return true
		}
		from = to
	}
	return false
}
