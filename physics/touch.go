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
	// groundGap is the gap, in metres, at which a body has left the ground.
	groundGap = 2 * box2d.B2_linearSlop
	// takeOffSpeed is the speed, in metres a second, at which a body has left the ground, however short the step
	// and however small the gap. It lifts a resting body to groundGap in a sixtieth of a second.
	takeOffSpeed = 0.9
)

// Touch is one of a body's current contacts, from that body's side. If either
// side is a sensor, it has no Point, Normal, Velocity or Impulse.
type Touch struct {
	Mine, Other Side
	Point       engine.Vec2 // in the world; the middle, if they touch along a side
	Normal      engine.Vec2 // length 1, pointing from Other towards Mine: up, on a floor
	Velocity    engine.Vec2 // the other body's velocity at Point; add it to that of a body that rides on it
	Impulse     float32     // along the normal, in the latest step that they were awake for
}

// Contacts yields what e touches: the contacts that have begun and not ended. A chain
// is yielded for each of its segments that is touched.
func (s Space) Contacts(e archetype.Entity) iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		s.touches(s.sp.find(e), func(t Touch, _ *box2d.B2Contact, _ float64) bool { return yield(t) })
	}
}

// touches implements Contacts for a body's record, which may be nil. With each Touch it yields box2d's contact, and the
// gap between the two sides in metres. A gap may have opened since box2d found the contact.
func (s Space) touches(rec *bodyRecord, yield func(Touch, *box2d.B2Contact, float64) bool) {
	if rec == nil {
		return
	}
	for edge := rec.body.M_contactList; edge != nil; edge = edge.Next {
		c := b2.Fields(edge.Contact)
		if !isReported(c) { // no CollisionBegin is outstanding for it
			continue
		}
		mine := c.M_fixtureB
		other := c.M_fixtureA
		if other.M_body == rec.body {
			mine, other = other, mine
		}

		t := Touch{Mine: sideOf(mine), Other: sideOf(other)}
		gap := 0.0
		if c.M_manifold.PointCount > 0 { // a sensor's contact has no points
			var point, normal box2d.B2Vec2
			point, normal, gap = b2.Locate(c)
			t.Point = s.sp.units.toGame(point)
			t.Normal = narrow(normal)
			t.Impulse = s.sp.units.length(s.sp.world.Impulse(c))
			t.Velocity = s.sp.units.toGame(other.M_body.GetLinearVelocityFromWorldPoint(point))
			if mine == c.M_fixtureA {
				t.Normal = engine.Vec2{}.Sub(t.Normal) // box2d's normal points from A to B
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

// Ground returns the flattest thing that e stands on: a solid contact that faces within 50° of up. Up is against
// the body's gravity, or +y if there is none. A contact outlasts a jump by a step or more, but the ground is lost
// in the very step in which the body jumps, at any tick rate.
func (s Space) Ground(e archetype.Entity) (ground Touch, ok bool) {
	rec := s.sp.find(e)
	if rec == nil {
		return Touch{}, false
	}
	up := box2d.B2Vec2MulScalar(-rec.body.M_gravityScale, s.sp.world.M_gravity)
	if up.Normalize() == 0 { // Normalize returns the old length
		up = box2d.B2Vec2{Y: 1}
	}

	flattest := groundCosine // the cosine of the flattest slope so far
	s.touches(rec, func(t Touch, c *box2d.B2Contact, gap float64) bool {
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
		// A bounce counts as ground, because its step is the only one in which the body is seen to land.
		return false
	}
	approach := b2.ApproachAsSolved(c)
	return approach.Speed() < -takeOffSpeed // Speed is how fast the sides close
}
