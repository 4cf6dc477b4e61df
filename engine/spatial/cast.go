package spatial

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Hit is where a ray or a swept circle first touches an entity.
type Hit struct {
	Entry
	// Fraction is how far along the way that is, from 0 to 1. It is 0 if they touch at the start.
	Fraction float32
	// Point is where the ray, or the circle's centre, then is.
	Point engine.Vec2
	// Normal has length 1, and points out of the entity. It is zero if they touch at the start.
	Normal engine.Vec2
}

// compareHits puts the earlier first. Ties go to the lower entity, so the cells do not affect the answer.
func compareHits(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Fraction, b.Fraction), a.Entity.Compare(b.Entity))
}

// RayCast returns the first entity on the way from one point to another. The entity except is passed over; pass the
// zero Entity for none. A ray that starts inside an entity hits it at once.
func (g *Grid) RayCast(from, to engine.Vec2, except archetype.Entity) (Hit, bool) {
	return g.crowd.castFirst(newSweep("RayCast", from, to, 0, except))
}

// CircleCast is [Grid.RayCast] for a circle that moves from one point to another, such as a bullet in one tick.
func (g *Grid) CircleCast(from, to engine.Vec2, radius float32, except archetype.Entity) (Hit, bool) {
	return g.crowd.castFirst(newSweep("CircleCast", from, to, radius, except))
}

// AppendRayCast appends every entity that a ray hits to hits, earliest first, and returns that.
func (g *Grid) AppendRayCast(hits []Hit, from, to engine.Vec2, except archetype.Entity) []Hit {
	return g.crowd.castAll(hits, newSweep("AppendRayCast", from, to, 0, except))
}

// AppendCircleCast is [Grid.AppendRayCast] for a circle.
func (g *Grid) AppendCircleCast(hits []Hit, from, to engine.Vec2, radius float32, except archetype.Entity) []Hit {
	return g.crowd.castAll(hits, newSweep("AppendCircleCast", from, to, radius, except))
}

func newSweep(operation string, from, to engine.Vec2, radius float32, except archetype.Entity) sweep {
	if !finite(from.X) || !finite(from.Y) || !finite(to.X) || !finite(to.Y) || !isLength(radius) {
		misuse(fmt.Sprintf("%s from %v to %v, of radius %v", operation, from, to, radius), "that is no path",
			"pass finite points, and a finite radius of 0 or more")
	}
	x, y := float64(from.X), float64(from.Y)
	return sweep{
		operation: operation, except: except,
		x: x, y: y, dx: float64(to.X) - x, dy: float64(to.Y) - y, radius: float64(radius), limit: 1,
	}
}

func (c *sortedCrowd) castFirst(s sweep) (first Hit, found bool) {
	c.cast(&s, func(hit Hit) {
		if !found || compareHits(hit, first) < 0 {
			first = hit
			found = true
			s.limit = min(1, float64(math.Nextafter32(hit.Fraction, 2))) // a later fraction may round to the same float32
		}
	})
	return first, found
}

func (c *sortedCrowd) castAll(hits []Hit, s sweep) []Hit {
	had := len(hits)
	c.cast(&s, func(hit Hit) { hits = append(hits, hit) })
	slices.SortFunc(hits[had:], compareHits)
	return hits
}

// cast reports each hit up to the sweep's limit, once, in no particular order. report may lower the limit.
func (c *sortedCrowd) cast(s *sweep, report func(Hit)) {
	c.freshness.check(s.operation)
	c.misfits.walk(
		func(bounds *region) bool {
			enter, leave := s.through(bounds, s.slack(bounds))
			return enter <= leave
		},
		func(items []item) { s.test(items, 0, math.Inf(1), report) })
	if c.fitting == 0 {
		return
	}

	// Cut the part of the way that is near the cells into legs, and search the box around each. An entity may be
	// near several legs, so it is reported only by the one in which it is first touched.
	slack := s.slack(&c.bounds) + float64(c.width*0x1p-16)
	reach := s.radius + c.bounds.radius + slack
	enter, leave := s.through(&c.bounds, slack)
	if enter > leave {
		return
	}
	const cellsInLeg = 4
	length := float64(max(math.Abs(s.dx), math.Abs(s.dy)) * (leave - enter))
	legs := math.Floor(length/max(cellsInLeg*c.width, 2*reach)) + 1
	side := (length/legs+2*reach)/c.width + 2     // of a leg's box, in cells
	if legs*side*side > float64(c.table.Size/2) { // testing every item is then quicker
		legs = 1
	}
	step := (leave - enter) / legs
	for leg := 0.0; leg < legs; leg++ {
		begin := enter + float64(leg*step)
		end := enter + float64((leg+1)*step)
		if begin > s.limit {
			return
		}
		x0, y0 := s.at(begin)
		x1, y1 := s.at(end)
		if leg+1 == legs {
			end = math.Inf(1) // the last leg includes its end
		}
		for block := c.cover(min(x0, x1)-reach, min(y0, y1)-reach, max(x0, x1)+reach, max(y0, y1)+reach); block.More(); {
			s.test(c.run(block.Next()), begin, end, report)
		}
	}
}
