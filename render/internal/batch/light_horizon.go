package batch

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file keeps a light's horizon: for each direction, the nearest edge that stops it. The horizon is exact, and not
// sampled. Two edges that share a corner get the very same bearing for it, so no light slips between them.
//
// Places are relative to the light, and in float64, which keeps an edge that is seen almost end-on in its place.

type offset struct{ x, y float64 }

func offsetOf(p, origin engine.Vec2) offset {
	return offset{float64(p.X) - float64(origin.X), float64(p.Y) - float64(origin.Y)}
}

func (a offset) sub(b offset) offset    { return offset{a.x - b.x, a.y - b.y} }
func (a offset) mul(k float64) offset   { return offset{a.x * k, a.y * k} }
func (a offset) dot(b offset) float64   { return a.x*b.x + a.y*b.y }
func (a offset) cross(b offset) float64 { return a.x*b.y - a.y*b.x }

// fullBearing is the bearing of a whole turn.
const fullBearing = 4

// ray is a direction from the light.
type ray struct {
	along   offset  // of any length
	bearing float64 // from 0 to fullBearing; it grows with the angle from +x, and is cheaper to find
}

func rayThrough(p offset) ray {
	rise := p.y / (math.Abs(p.x) + math.Abs(p.y))
	switch {
	case p.x < 0:
		return ray{p, 2 - rise}
	case p.y < 0:
		return ray{p, fullBearing + rise}
	default:
		return ray{p, rise}
	}
}

// line is the line of the points p for which line.dot(p) is 1. Of two lines, a ray meets first the one that has the
// greater dot product with it.
type line = offset

// lineThrough returns the line through two points. area is their cross product, and must not be 0.
func lineThrough(a, b offset, area float64) line { return line{(b.y - a.y) / area, (a.x - b.x) / area} }

// meet returns the point where a ray meets a line.
func (r ray) meet(l line) offset { return r.along.mul(1 / l.dot(r.along)) }

// span is a part of the horizon. It runs anticlockwise from its ray to that of the next span, for under half a turn.
type span struct {
	ray
	line line
}

// horizon is the spans in order of bearing. One more at the end holds the ray of a whole turn.
type horizon struct {
	spans   []span
	scratch []span
	blocked bool // some edge has become a part of it
}

// rimSides is the number of sides of the polygon that encloses a light's circle.
const rimSides = 8

// rim is the horizon of a light of radius 1 that nothing stops.
var rim = func() (spans [rimSides + 1]span) {
	for i := range spans {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / rimSides)
		spans[i].ray = rayThrough(offset{cos, sin})
		sin, cos = math.Sincos(2 * math.Pi * (float64(i) + 0.5) / rimSides)
		spans[i].line = line{cos, sin}
	}
	spans[rimSides].ray = ray{offset{1, 0}, fullBearing}
	return spans
}()

func (h *horizon) reset(radius float64) {
	h.spans = append(h.spans[:0], rim[:]...)
	for i := range h.spans {
		h.spans[i].line = h.spans[i].line.mul(1 / radius)
	}
	h.blocked = false
}

// within reports whether the whole horizon is nearer than a distance.
func (h *horizon) within(distance float64) bool {
	nearer := func(r *ray, l line) bool {
		reach := distance * l.dot(r.along)
		return r.along.dot(r.along) < reach*reach
	}
	for i := range h.spans[1:] {
		if s := &h.spans[i]; !nearer(&s.ray, s.line) || !nearer(&h.spans[i+1].ray, s.line) {
			return false
		}
	}
	return true
}

// block adds an edge that runs anticlockwise about the light. area is the cross product of its ends, and is positive.
func (h *horizon) block(a, b offset, area float64) {
	from := rayThrough(a)
	to := rayThrough(b)
	l := lineThrough(a, b, area)
	switch {
	case from.bearing < to.bearing:
		h.insert(from, to, l)
	case from.bearing-to.bearing > 1: // it crosses +x; a small difference is the rounding of an edge that is end-on
		h.insert(from, rim[rimSides].ray, l)
		h.insert(rim[0].ray, to, l)
	}
}

// find returns the index of the span that holds a bearing.
func (h *horizon) find(bearing float64) int {
	spans := h.spans
	low := 0
	for size := len(spans); size > 1; size -= size / 2 {
		if middle := low + size/2; spans[middle].bearing <= bearing {
			low = middle
		}
	}
	return low
}

// insert puts a line into the horizon between two rays, wherever it is nearer than what is there.
func (h *horizon) insert(from, to ray, l line) {
	if from.bearing >= to.bearing {
		return
	}
	spans := h.spans
	first := -1 // the first span that changes
	out := h.scratch[:0]
	i := h.find(from.bearing)
	for ; spans[i].bearing < to.bearing; i++ {
		old := spans[i].line
		end := spans[i+1].ray
		if end.bearing > to.bearing {
			end = to
		}
		lead := l.sub(old)
		atFrom := lead.dot(from.along) // positive where the new line is nearer
		atEnd := lead.dot(end.along)
		if first < 0 && (atFrom > 0 || atEnd > 0) {
			first = i
			if spans[i].bearing < from.bearing {
				out = append(out, spans[i])
			}
		}
		switch {
		case first < 0:
		case atFrom <= 0 && atEnd <= 0:
			out = appendSpan(out, from, old)
		case atFrom >= 0 && atEnd >= 0:
			out = appendSpan(out, from, l)
		case atFrom > 0:
			out = appendCrossing(out, from, end, l, old, atFrom/(atFrom-atEnd))
		default:
			out = appendCrossing(out, from, end, old, l, atFrom/(atFrom-atEnd))
		}
		from = end
	}
	if first < 0 {
		return
	}
	if spans[i].bearing > to.bearing {
		out = appendSpan(out, to, spans[i-1].line)
	}
	h.spans = slices.Replace(spans, first, i, out...)
	h.scratch = out
	h.blocked = true
}

// appendSpan appends a span, unless it only continues the last one.
func appendSpan(spans []span, from ray, l line) []span {
	if n := len(spans); n > 0 && spans[n-1].line == l {
		return spans
	}
	return append(spans, span{from, l})
}

// appendCrossing appends the spans of two lines that cross at a fraction of the way from one ray to another.
func appendCrossing(spans []span, from, to ray, before, after line, fraction float64) []span {
	crossing := rayThrough(from.along.sub(from.along.sub(to.along).mul(fraction)))
	switch {
	case from.bearing < crossing.bearing && crossing.bearing < to.bearing:
		return appendSpan(appendSpan(spans, from, before), crossing, after)
	case fraction < 0.5: // rounding has put the crossing at an end
		return appendSpan(spans, from, after)
	default:
		return appendSpan(spans, from, before)
	}
}
