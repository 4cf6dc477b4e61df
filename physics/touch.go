package physics

import (
	"iter"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

const (
	// groundCosine counts slopes of up to 50° as ground, so 45° is safely within it.
	groundCosine = 0.6427
	// groundGap is how far above the ground, in metres, a body has left it.
	groundGap = 2 * box2d.B2_linearSlop
	// takeOffSpeed, in metres a second, is how fast a body must part from the ground to have left it,
	// however short the step. It lifts a resting body to groundGap in a sixtieth of a second.
	takeOffSpeed = 0.9
)

// Touch is one of a body's current contacts, from that body's side. If either
// side is a sensor, it has no Point, Normal, Velocity or Impulse.
type Touch struct {
	Mine, Other Side
	Point       engine.Vec2 // in the world; the middle, if they touch along a side
	Normal      engine.Vec2 // of length 1, from the other towards mine: up, on a floor
	Velocity    engine.Vec2 // of the other, at the point: add it to a rider's own
	Impulse     float32     // along the normal, in the latest step that they were awake for
}

// Contacts yields what e touches: the contacts that have begun and not ended. A chain
// is yielded for each of its segments that is touched.
func (s Space) Contacts(e archetype.Entity) iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		s.touches(s.sp.find(e), func(t Touch, _ *box2d.B2Contact, _ float64) bool { return yield(t) })
	}
}

// touches also yields box2d's contact, and the gap in metres, which may have opened since that was found.
func (s Space) touches(l *link, yield func(Touch, *box2d.B2Contact, float64) bool) {
	if l == nil {
		return
	}
	for edge := l.body.M_contactList; edge != nil; edge = edge.Next {
		c := b2.Fields(edge.Contact)
		if !felt(c) {
			continue
		}
		mine := c.M_fixtureB
		other := c.M_fixtureA
		if other.M_body == l.body {
			mine, other = other, mine
		}
		t := Touch{Mine: side(mine), Other: side(other)}
		gap := 0.0
		if c.M_manifold.PointCount > 0 {
			var point, normal box2d.B2Vec2
			point, normal, gap = b2.Locate(c)
			t.Point, t.Normal, t.Impulse = s.sp.units.out(point), narrow(normal), s.sp.units.length(s.sp.world.Impulse(c))
			t.Velocity = s.sp.units.out(other.M_body.GetLinearVelocityFromWorldPoint(point))
			if mine == c.M_fixtureA {
				t.Normal = engine.Vec2{}.Sub(t.Normal)
			}
		}
		if !yield(t, c, gap) {
			return
		}
	}
}

// OnGround reports whether e stands on something; see [Space.Ground].
func (s Space) OnGround(e archetype.Entity) bool {
	_, ok := s.Ground(e)
	return ok
}

// Ground returns the flattest thing that e stands on: a solid contact that faces
// within 50° of up. Up is against the body's gravity, or +y without any. Unlike a
// contact, ground is lost in the very step in which the body jumps, at any tick rate.
func (s Space) Ground(e archetype.Entity) (ground Touch, ok bool) {
	l := s.sp.find(e)
	if l == nil {
		return Touch{}, false
	}
	up := box2d.B2Vec2MulScalar(-l.body.M_gravityScale, s.sp.world.M_gravity)
	if up.Normalize() == 0 {
		up = box2d.B2Vec2{Y: 1}
	}
	flattest := groundCosine
	s.touches(l, func(t Touch, c *box2d.B2Contact, gap float64) bool {
		facing := box2d.B2Vec2Dot(widen(t.Normal), up)
		if facing > flattest && gap < groundGap && !s.takingOff(c) {
			ground = t
			ok = true
			flattest = facing
		}
		return true
	})
	return ground, ok
}

// takingOff reports whether the sides of a solid contact are parting at a jump's speed. The gap
// alone does not show a jump in a short step, or one out of a deep landing.
func (s Space) takingOff(c *box2d.B2Contact) bool {
	if c.M_restitution > 0 && s.sp.world.Impulse(c) > 0 {
		return false // a bounce, whose step is the only one in which the body is seen to land
	}
	approach := b2.ApproachAsSolved(c)
	return approach.Speed() < -takeOffSpeed
}
