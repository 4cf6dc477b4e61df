package spatial

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file finds where a moving circle first touches a region, which is a box grown by a radius. That is where the
// circle's centre enters the same box grown by both radii. Each product is wrapped in float64(...), which forbids a fused
// multiply-add, so every processor gives the same bits.

// sweep is a circle that moves in a straight line. A ray is one of no radius. A fraction is a place on its way, from 0 to 1.
type sweep struct {
	operation string // names the caller in panics
	except    archetype.Entity
	x, y      float64 // the start
	dx, dy    float64 // the whole move
	radius    float64
	limit     float64 // the last fraction that is of interest
}

// at returns the centre at a fraction.
func (s *sweep) at(fraction float64) (x, y float64) {
	return s.x + float64(s.dx*fraction), s.y + float64(s.dy*fraction)
}

// slack returns a length that exceeds the rounding in any test of the sweep against something inside bounds.
func (s *sweep) slack(bounds *region) float64 {
	return float64((math.Abs(s.x) + math.Abs(s.y) + math.Abs(s.dx) + math.Abs(s.dy) + s.radius + bounds.radius) * 0x1p-44)
}

// through returns the fractions between which the centre is in the box around r, grown by the circle's radius and
// by slack. If it never is, enter is above leave.
func (s *sweep) through(r *region, slack float64) (enter, leave float64) {
	reach := r.radius + s.radius + slack
	enterX, leaveX := slab(r.minX-reach-s.x, r.maxX+reach-s.x, s.dx)
	enterY, leaveY := slab(r.minY-reach-s.y, r.maxY+reach-s.y, s.dy)
	return max(0, enterX, enterY), min(s.limit, leaveX, leaveY)
}

// slab returns the fractions between which a move from 0 is between low and high.
func slab(low, high, move float64) (enter, leave float64) {
	switch {
	case move > 0:
		return low / move, high / move
	case move < 0:
		return high / move, low / move
	case low <= 0 && high >= 0:
		return 0, 1
	default:
		return 1, 0
	}
}

// test reports the items that are first touched from the fraction begin up to, but not at, end.
func (s *sweep) test(items []item, begin, end float64, report func(Hit)) {
	length := math.Sqrt(float64(s.dx*s.dx) + float64(s.dy*s.dy))
	for i := range items {
		it := &items[i]
		// Most items are well to one side of the line. Both sides of this test are multiplied by the length.
		offsetX := float64(it.keys[keyX]) - s.x
		offsetY := float64(it.keys[keyY]) - s.y
		left, right := float64(s.dx*offsetY), float64(s.dy*offsetX)
		rounding := float64((math.Abs(left) + math.Abs(right)) * 0x1p-44)
		if math.Abs(left-right) > float64(length*(float64(1.5*it.reach())+float64(1.01*s.radius)))+rounding {
			continue
		}

		var r region
		r.set(it)
		fraction, normal, ok := s.firstTouch(&r)
		if ok && fraction >= begin && fraction < end && it.entity != s.except {
			x, y := s.at(fraction)
			report(Hit{Entry: it.entry(), Fraction: float32(fraction), Point: engine.Vec2{X: float32(x), Y: float32(y)}, Normal: normal})
		}
	}
}

// firstTouch returns the fraction at which the circle first touches r, and the normal out of r there.
func (s *sweep) firstTouch(r *region) (fraction float64, normal engine.Vec2, ok bool) {
	var start region
	start.setPoint(s.x, s.y, s.radius)
	if start.touches(r) {
		return 0, engine.Vec2{}, true
	}
	fraction, leave := s.through(r, 0)
	if fraction > leave {
		return 0, engine.Vec2{}, false
	}

	// The centre has entered the grown box. That has round corners, so the entry is true only beside a side of r's own box.
	reach := r.radius + s.radius
	x, y := s.at(fraction)
	enterX, _ := slab(r.minX-reach-s.x, r.maxX+reach-s.x, s.dx)
	enterY, _ := slab(r.minY-reach-s.y, r.maxY+reach-s.y, s.dy)
	switch {
	case fraction == enterX && s.dx != 0 && (reach == 0 || r.minY <= y && y <= r.maxY):
		return fraction, engine.Vec2{X: float32(math.Copysign(1, -s.dx))}, true
	case fraction == enterY && s.dy != 0 && (reach == 0 || r.minX <= x && x <= r.maxX):
		return fraction, engine.Vec2{Y: float32(math.Copysign(1, -s.dy))}, true
	}
	return s.touchCorner(min(max(x, r.minX), r.maxX), min(max(y, r.minY), r.maxY), reach, fraction)
}

// touchCorner is firstTouch for the circle of radius reach around a corner. The touch is no earlier than earliest.
func (s *sweep) touchCorner(x, y, reach, earliest float64) (fraction float64, normal engine.Vec2, ok bool) {
	// Work from the closest approach, which loses less to rounding than the quadratic formula does.
	length := math.Sqrt(float64(s.dx*s.dx) + float64(s.dy*s.dy))
	alongX, alongY := s.dx/length, s.dy/length
	ahead := float64(alongX*(x-s.x)) + float64(alongY*(y-s.y))
	aside := float64(alongX*(y-s.y)) - float64(alongY*(x-s.x))
	if !(ahead > 0 && math.Abs(aside) <= reach && reach > 0) { // false too for NaN, from a move of no length
		return 0, engine.Vec2{}, false
	}
	back := math.Sqrt(float64((reach - aside) * (reach + aside)))
	fraction = max(earliest, (ahead-back)/length)
	normal.X = float32((float64(alongY*aside) - float64(alongX*back)) / reach)
	normal.Y = float32(-(float64(alongX*aside) + float64(alongY*back)) / reach)
	return fraction, normal, fraction <= s.limit
}
