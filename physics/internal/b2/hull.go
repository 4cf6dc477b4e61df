package b2

import (
	"math"

	"github.com/ByteArena/box2d"
)

// Hull is a convex shape in the world: one point with a radius, a segment, or a polygon. A polygon's corners may
// run either way, and it does not have the thin margin, or skin, that box2d adds to polygons.
type Hull struct {
	Points [box2d.B2_maxPolygonVertices]box2d.B2Vec2
	N      int // how many of the Points are in use
	Radius float64
}

// HullOf returns a fixture's shape in the world. For a chain, it returns the segment with the number child.
func HullOf(f *box2d.B2Fixture, child int) (h Hull) {
	switch shape := f.M_shape.(type) {
	case *box2d.B2CircleShape:
		h.Points[0] = shape.M_p
		h.N = 1
		h.Radius = shape.M_radius
	case *box2d.B2PolygonShape:
		h.N = copy(h.Points[:], shape.M_vertices[:shape.M_count])
	case *box2d.B2ChainShape:
		h.N = copy(h.Points[:], shape.M_vertices[child:child+2])
	}
	h.Move(f.M_body.M_xf)
	return h
}

// Move turns the hull, and then shifts it.
func (h *Hull) Move(by box2d.B2Transform) {
	for i := range h.N {
		h.Points[i] = box2d.B2TransformVec2Mul(by, h.Points[i])
	}
}

// Side returns the ends of the side that starts at corner i.
func (h *Hull) Side(i int) (from, to box2d.B2Vec2) { return h.Points[i], h.Points[(i+1)%h.N] }

func (h *Hull) bounds() box2d.B2AABB {
	left, right := h.extent(box2d.B2Vec2{X: 1})
	bottom, top := h.extent(box2d.B2Vec2{Y: 1})
	return box2d.B2AABB{
		LowerBound: box2d.B2Vec2{X: left - h.Radius, Y: bottom - h.Radius},
		UpperBound: box2d.B2Vec2{X: right + h.Radius, Y: top + h.Radius},
	}
}

// extent returns the range of the hull's points along a direction, without its radius.
func (h *Hull) extent(along box2d.B2Vec2) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, p := range h.Points[:h.N] {
		d := box2d.B2Vec2Dot(p, along)
		lo, hi = min(lo, d), max(hi, d)
	}
	return lo, hi
}

// overlaps reports whether two hulls touch.
func (h *Hull) overlaps(other *Hull) bool {
	// Besides saving time, this test detects a gap between two collinear segments, which the separates method cannot.
	if a, b := h.bounds(), other.bounds(); !boundsOverlap(&a, &b, 0) {
		return false
	}
	switch {
	case h.N == 1:
		return other.within(h.Radius+other.Radius, h.Points[0])
	case other.N == 1:
		return h.within(other.Radius, other.Points[0])
	}
	return !h.separates(other) && !other.separates(h)
}

// separates reports whether there is a gap between the hulls along the normal of one of h's sides.
func (h *Hull) separates(other *Hull) bool {
	for i := range h.N {
		from, to := h.Side(i)
		across := box2d.B2Vec2Sub(to, from).Skew()
		lo, hi := h.extent(across)
		if otherLo, otherHi := other.extent(across); hi < otherLo || otherHi < lo {
			return true
		}
	}
	return false
}

// within reports whether p is inside the hull, or at most reach away from it. It ignores the hull's radius.
func (h *Hull) within(reach float64, p box2d.B2Vec2) bool {
	var left, right bool
	for i := range h.N {
		from, to := h.Side(i)
		side := box2d.B2Vec2Sub(to, from)
		offset := box2d.B2Vec2Sub(p, from)
		turn := box2d.B2Vec2Cross(side, offset)
		left = left || turn > 0
		right = right || turn < 0

		// Measure from the nearest point of this side.
		if length := side.LengthSquared(); length > 0 {
			nearest := min(max(box2d.B2Vec2Dot(offset, side)/length, 0), 1)
			offset = box2d.B2Vec2Sub(offset, box2d.B2Vec2MulScalar(nearest, side))
		}
		if offset.LengthSquared() <= reach*reach {
			return true
		}
	}
	return h.N > 2 && left != right // a point inside is to the left of every side, or to the right of every side
}
