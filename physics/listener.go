package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file turns box2d's contact callbacks into CollisionBegin and CollisionEnd events. A box2d contact is reported, and
// has the flag b2.Reported, while the game should see its colliders as touching. A solid contact is one that pushes the
// bodies apart. b2.Fields gives the struct behind box2d's interface for a contact.

// listener receives box2d's callbacks during a step. It decides which contacts are solid, and collects the
// contacts that begin and end. It is empty between ticks.
//
// Begins and ends are two types of event, so a game cannot tell their order, and assumes that the begin came
// first. If a contact ends and then begins again in one tick, the listener therefore drops both. That happens when
// a body changes type while it touches another.
type listener struct {
	world   *b2.World
	dt      float64         // the length of the running step, in seconds
	bounces bounceThreshold // applies Bounce.MinSpeed; idle while its minSpeed is zero

	begun     []Contact
	ended     []Contact        // in order; it may have repeats, and ends that have been dropped
	endedLast map[Contact]bool // whether a contact's last change in this tick was an end
}

// BeginContact is called by box2d when two fixtures begin to touch.
func (l *listener) BeginContact(native box2d.B2ContactInterface) {
	c := b2.Fields(native)
	a, b := c.M_fixtureA, c.M_fixtureB

	// Only a sensor's contact is reported here. For any other, PreSolve follows at once, and decides.
	if a.M_isSensor || b.M_isSensor {
		l.setReported(c, true)
	} else if colliderOf(a).OneWay || colliderOf(b).OneWay {
		c.M_flags |= b2.OneWay // tells PreSolve to test for a landing
	}
}

// EndContact is called by box2d when two fixtures cease to touch.
func (l *listener) EndContact(native box2d.B2ContactInterface) {
	c := b2.Fields(native)
	c.M_flags &^= b2.OneWay
	l.setReported(c, false)
}

// PreSolve is called by box2d for each touching contact without a sensor, before it is solved. It turns the
// contact off for this step if a body is passing through a one-way platform, or has met a seam between tiles.
func (l *listener) PreSolve(native box2d.B2ContactInterface, _ box2d.B2Manifold) {
	c := b2.Fields(native)
	if c.M_manifold.Type == box2d.B2Manifold_Type.E_circles && isWall(c.M_fixtureA) {
		b2.FlattenEnd(c)
	}
	solid := (c.M_flags&b2.OneWay == 0 || oneWayIsSolid(l.world, c, l.dt)) && !atSeam(c)
	l.setReported(c, solid)
	if !solid {
		c.SetEnabled(false)
		// Zero the stored impulses, from which the solver would start when the contact is next solid.
		for i := range c.M_manifold.Points {
			c.M_manifold.Points[i].NormalImpulse = 0
			c.M_manifold.Points[i].TangentImpulse = 0
		}
	} else if l.bounces.minSpeed != 0 {
		l.bounces.beforeSolve(c)
	}
}

// PostSolve is called by box2d for each contact that it has solved.
func (l *listener) PostSolve(native box2d.B2ContactInterface, impulse *box2d.B2ContactImpulse) {
	c := b2.Fields(native)
	l.world.NoteImpact(c, impulse) // adds up the contact's impulses over the step
	if len(l.bounces.slow) > 0 {   // impacts that should bounce, but are too slow for box2d to bounce them
		l.bounces.afterSolve(l.world, c, impulse)
	}
}

// isReported reports whether the game has been told that the contact has begun.
func isReported(c *box2d.B2Contact) bool { return c.M_flags&b2.Reported != 0 }

// setReported sets or clears a box2d contact's Reported flag. If the flag changes, it queues a begin or an end.
func (l *listener) setReported(native *box2d.B2Contact, reported bool) {
	if isReported(native) == reported {
		return
	}
	native.M_flags ^= b2.Reported
	if reportedOnOtherSegment(native) { // to the game, a whole chain is one contact
		return
	}

	c := contactOf(native)
	switch {
	case !reported:
		l.endedLast[c] = true
		l.ended = append(l.ended, c)
	case l.endedLast[c]: // it has ended and begun again, so drop both
		l.endedLast[c] = false
	default:
		l.begun = append(l.begun, c)
	}
}

// reportedOnOtherSegment reports whether the same two colliders have a reported contact on another segment of a
// chain, or on another edge of a map. box2d makes a contact for each segment, with the chain as fixture A.
func reportedOnOtherSegment(c *box2d.B2Contact) bool {
	wall := isWall(c.M_fixtureA)
	if c.M_fixtureA.M_proxyCount < 2 && !wall { // only a chain has several proxies, one for each segment
		return false
	}
	for edge := c.M_fixtureB.M_body.M_contactList; edge != nil; edge = edge.Next {
		other := b2.Fields(edge.Contact)
		if other == c || other.M_fixtureB != c.M_fixtureB || !isReported(other) {
			continue
		}
		if other.M_fixtureA == c.M_fixtureA || wall && isWall(other.M_fixtureA) && sideOf(other.M_fixtureA) == sideOf(c.M_fixtureA) {
			return true
		}
	}
	return false
}

// flush sends the tick's events, and empties the listener.
func (l *listener) flush(begins engine.Writer[CollisionBegin], ends engine.Writer[CollisionEnd]) {
	for _, c := range l.begun {
		begins.Send(CollisionBegin{c})
	}
	for _, c := range l.ended {
		if l.endedLast[c] {
			l.endedLast[c] = false
			ends.Send(CollisionEnd{c})
		}
	}
	l.reset()
}

func (l *listener) reset() {
	l.begun = l.begun[:0]
	for _, c := range l.ended { // clearing the map would cost as much as the most that it has ever held
		delete(l.endedLast, c)
	}
	l.ended = l.ended[:0]
}

// contactOf describes one of box2d's contacts for the game. It reads no component, because the entities may have
// been despawned.
func contactOf(c *box2d.B2Contact) Contact {
	a, b := sideOf(c.M_fixtureA), sideOf(c.M_fixtureB)
	if a.Entity.Compare(b.Entity) > 0 {
		a, b = b, a
	}
	return Contact{a, b}
}

// sideOf describes a fixture, whose user data is its collider's number.
func sideOf(f *box2d.B2Fixture) Side {
	rec := recordOf(f.M_body)
	number := f.M_userData.(int)
	if rec.isPatch() { // to the game, a map's edges are one collider
		number = 0
	}
	return Side{
		Entity:   rec.Entity,
		Collider: number,
		Category: Category(f.M_filter.CategoryBits),
		Mask:     Category(f.M_filter.MaskBits),
		Sensor:   f.M_isSensor,
	}
}

// colliderOf returns the collider that a fixture was made from.
func colliderOf(f *box2d.B2Fixture) *Collider {
	return &recordOf(f.M_body).colliders[f.M_userData.(int)].Collider
}
