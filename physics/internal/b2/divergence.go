package b2

import (
	"math"

	"github.com/ByteArena/box2d"
)

// This file finds where the solver has diverged, so that an error can name the joint or the body. A joint's reaction is the
// force and torque that it applies. The suspect is the joint that most recently had the greatest reaction above
// suspectThreshold. A joint is identified by its Owner, the entity that has its component. A State is the world as
// flat, saved data. maxMeasure is the bound on lengths, angles and speeds, and maxAmount the bound on impulses.

// suspectThreshold is the reaction or the impulse above which a joint is taken for the source of a divergence,
// even if that first shows in a contact. A stable joint between the heaviest bodies stays under it.
const suspectThreshold = 1e45

// Divergence is the joint or the body at which the solver's numbers have grown without bound.
type Divergence struct {
	Joint *SavedJoint // nil if a body is to blame
	Body  int32       // that body's index in box2d's list
	// Overflowed is whether a number has become infinite or a NaN, and not merely huge.
	Overflowed bool
}

// Divergence looks for an impulse that is greater than any that valid settings can call for, and for a body whose
// pose or velocity is out of bounds. The state must be one that Save made, or that passed Validate.
//
// box2d starts each step from the impulses of the last. If its iterations are too few for a joint, the error can
// grow with every step, while the cap on speeds hides it from the game.
func (s *State) Divergence() (d Divergence, found bool) {
	diverged := func(size, limit float64) bool {
		if !exceeds(size, limit) {
			return false
		}
		found = true
		d.Overflowed = d.Overflowed || exceeds(size, math.MaxFloat64)
		return true
	}

	for i := range s.Bodies {
		if diverged(s.Bodies[i].extent(), maxMeasure) {
			d.Body = int32(i)
		}
	}

	var contact *Contact
	for i := range s.Contacts {
		if diverged(s.Contacts[i].impulseSum(), maxAmount) {
			contact = &s.Contacts[i]
		}
	}
	if contact != nil {
		d.Body = s.dynamicSide(contact)
	}

	var suspect *SavedJoint
	for i := range s.Joints {
		j := &s.Joints[i]
		if diverged(j.Memory.impulseSum(), maxAmount) {
			d.Joint = j
		}
		if j.Owner == s.Suspect && exceeds(j.Memory.impulseSum(), suspectThreshold) {
			suspect = j
		}
	}

	// Within one step, a NaN reaches everything that touches its source. So the numbers cannot show the source,
	// but the suspect from the earlier steps can.
	if found && suspect != nil {
		d.Joint = suspect
	}
	return d, found
}

// Divergence is [State.Divergence] for a live world. It copies most of the world, so use it only to build an error message.
// Unlike Save, it writes nothing to the world, so parallel systems may call it.
func (w *World) Divergence() (Divergence, bool) {
	s := State{Suspect: w.suspect}
	for b := w.M_bodyList; b != nil; b = b.M_next {
		s.saveBody(b)
	}
	for j := range w.Joints {
		s.Joints = append(s.Joints, SavedJoint{Owner: j.Owner, Def: j.Def, Memory: j.currentMemory()})
	}
	s.saveContacts(w)
	return s.Divergence()
}

// exceeds reports whether size is above limit, or is a NaN.
func exceeds(size, limit float64) bool { return !(size <= limit) }

// magnitude is at least the size of each of v's numbers.
func magnitude(v box2d.B2Vec2) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// extent is at least the size of each number in the body's pose and velocity.
func (b *Body) extent() float64 {
	return magnitude(b.Sweep.C) + math.Abs(b.Sweep.A) + magnitude(b.Velocity) + math.Abs(b.Spin)
}

// impulseSum is at least the size of each impulse that the contact carries to the next step.
func (c *Contact) impulseSum() (sum float64) {
	for _, point := range c.Manifold.Points {
		sum += math.Abs(point.NormalImpulse) + math.Abs(point.TangentImpulse)
	}
	return sum
}

// impulseSum is at least the size of each impulse that the joint carries to the next step.
func (m *JointMemory) impulseSum() float64 {
	return math.Abs(m.Impulse.X) + math.Abs(m.Impulse.Y) + math.Abs(m.Impulse.Z) + math.Abs(m.MotorImpulse)
}

// dynamicSide returns the index of a dynamic body in a solid contact, which always has one.
func (s *State) dynamicSide(c *Contact) int32 {
	// b.Fixtures and f.Proxies count the next entries of these lists that belong to b and to f. A proxy is a fixture's
	// leaf in the broad phase's tree, and a contact names its sides by those leaves' nodes.
	fixtures := s.Fixtures
	proxies := s.Proxies
	for place, b := range s.Bodies {
		for _, f := range fixtures[:b.Fixtures] {
			for _, p := range proxies[:f.Proxies] {
				if b.Type == box2d.B2BodyType.B2_dynamicBody && (p.Node == c.NodeA || p.Node == c.NodeB) {
					return int32(place)
				}
			}
			proxies = proxies[f.Proxies:]
		}
		fixtures = fixtures[b.Fixtures:]
	}
	return 0
}

// measureJoints records the reaction of each joint that the step has solved, and updates the suspect.
func (w *World) measureJoints() {
	greatest := suspectThreshold
	for j := range w.Joints {
		if !j.base.M_islandFlag { // the step did not solve it
			continue
		}
		j.measure(w.M_inv_dt0) // 1 over the step's length, which turns impulses into forces
		reaction := magnitude(j.memory.Force) + math.Abs(j.memory.Torque)
		if reaction > greatest && reaction <= math.MaxFloat64 { // an overflow may have spread from another joint
			greatest = reaction
			w.suspect = j.Owner
		}
	}
}
