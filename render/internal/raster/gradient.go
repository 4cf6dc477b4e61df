package raster

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// This file has the fills of colour glyphs, as the OpenType specification of COLR defines them.

// shader gives the colour at each point.
type shader func(point) rgba

func solid(c rgba) shader { return func(point) rgba { return c } }

// stop is a colour at a position along a ramp.
type stop struct {
	offset float32
	color  rgba
}

// ramp is the colours of a gradient, along one dimension.
type ramp struct {
	stops  []stop // by offset
	extend tables.Extend
}

func newRamp(stops []stop, extend tables.Extend) ramp {
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.offset, b.offset) })
	return ramp{stops, extend}
}

// at returns the colour at a position.
func (r ramp) at(t float32) rgba {
	if len(r.stops) == 0 {
		return rgba{}
	}
	first := r.stops[0]
	last := r.stops[len(r.stops)-1]
	if len(r.stops) > 1 && (r.extend == tables.ExtendRepeat || r.extend == tables.ExtendReflect) {
		length := last.offset - first.offset
		laps := (t - first.offset) / length
		part := laps - floor(laps)
		if math.IsNaN(float64(part)) { // the pattern has no length
			return rgba{}
		}
		if r.extend == tables.ExtendReflect && floor(laps/2)*2 != floor(laps) {
			part = 1 - part
		}
		t = first.offset + part*length
	}

	switch next := sort.Search(len(r.stops), func(i int) bool { return r.stops[i].offset > t }); next {
	case 0:
		return first.color
	case len(r.stops):
		return last.color
	default:
		from, to := r.stops[next-1], r.stops[next]
		share := (t - from.offset) / (to.offset - from.offset)
		return from.color.times(1 - share).plus(to.color.times(share))
	}
}

// linear returns a gradient from start to end, whose lines of one colour are parallel to that from start to turn.
func (r ramp) linear(start, end, turn point) shader {
	level := minus(turn, start)
	normal := point{X: level.Y, Y: -level.X}
	length := dot(minus(end, start), normal)
	if length == 0 {
		return solid(rgba{})
	}
	return func(p point) rgba { return r.at(dot(minus(p, start), normal) / length) }
}

// radial returns a gradient of the circles between and beyond two. A point has the colour of the last circle that passes
// through it with a positive radius. For that circle's t, |p − start − t·travel| = radius + t·growth, which is quadratic in t.
func (r ramp) radial(start point, radius float32, end point, endRadius float32) shader {
	travel := minus(end, start)
	growth := endRadius - radius
	a := dot(travel, travel) - growth*growth
	return func(p point) rgba {
		p = minus(p, start)
		b := dot(p, travel) + radius*growth
		c := dot(p, p) - radius*radius
		// This form of the roots loses no precision when a is near 0. A root that does not exist is NaN or infinite.
		q := b + float32(math.Copysign(float64(sqrt(b*b-a*c)), float64(b)))
		best := float32(math.Inf(-1))
		for _, t := range [...]float32{q / a, c / q} {
			if t > best && t <= math.MaxFloat32 && radius+t*growth >= 0 {
				best = t
			}
		}
		if math.IsInf(float64(best), -1) {
			return rgba{}
		}
		return r.at(best)
	}
}

// sweep returns a gradient that goes anticlockwise round a point. A font stores its two angles less half a turn.
func (r ramp) sweep(middle point, from, to float64) shader {
	return func(p point) rgba {
		p = minus(middle, p) // the opposite direction, whose angle is less by half a turn too
		return r.at(float32((math.Atan2(float64(p.Y), float64(p.X)) - from) / (to - from)))
	}
}
