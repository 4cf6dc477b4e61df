package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// listener collects one tick's contact changes, and is empty between ticks.
//
// Begins and ends travel in separate queues, which loses their order. So an end
// followed by the same contact's beginning, as when a body changes type while
// touching another, is dropped along with it.
type listener struct {
	world   *b2.World
	dt      float64 // of the running step
	bouncer bouncer

	begun  []Contact
	ended  []Contact        // in order; may repeat, and hold dropped ones
	parted map[Contact]bool // whether the contact's last change was an end
}

func (l *listener) BeginContact(native box2d.B2ContactInterface) {
	c := b2.Fields(native)
	a, b := c.M_fixtureA, c.M_fixtureB
	// PreSolve follows at once, and decides, for all but sensors.
	if a.M_isSensor || b.M_isSensor {
		l.feel(c, true)
	} else if colliderOf(a).OneWay || colliderOf(b).OneWay {
		c.M_flags |= b2.OneWay
	}
}

func (l *listener) EndContact(native box2d.B2ContactInterface) {
	c := b2.Fields(native)
	c.M_flags &^= b2.OneWay
	l.feel(c, false)
}

func (l *listener) PreSolve(native box2d.B2ContactInterface, _ box2d.B2Manifold) {
	c := b2.Fields(native)
	solid := (c.M_flags&b2.OneWay == 0 || holds(l.world, c, l.dt)) && !atSeam(c)
	l.feel(c, solid)
	if !solid {
		c.SetEnabled(false)
		for i := range c.M_manifold.Points {
			c.M_manifold.Points[i].NormalImpulse, c.M_manifold.Points[i].TangentImpulse = 0, 0
		}
	} else if l.bouncer.minSpeed != 0 {
		l.bouncer.beforeSolve(c)
	}
}

func (l *listener) PostSolve(native box2d.B2ContactInterface, impulse *box2d.B2ContactImpulse) {
	c := b2.Fields(native)
	l.world.NoteImpact(c, impulse)
	if len(l.bouncer.slow) > 0 {
		l.bouncer.afterSolve(l.world, c, impulse)
	}
}

func felt(c *box2d.B2Contact) bool { return c.M_flags&b2.Felt != 0 }

// feel records whether the game is to know of a contact of box2d's.
func (l *listener) feel(native *box2d.B2Contact, now bool) {
	if felt(native) == now {
		return
	}
	native.M_flags ^= b2.Felt
	if feltElsewhere(native) {
		return
	}
	switch c := describe(native); {
	case !now:
		l.parted[c] = true
		l.ended = append(l.ended, c)
	case l.parted[c]:
		l.parted[c] = false
	default:
		l.begun = append(l.begun, c)
	}
}

// feltElsewhere reports whether the same colliders touch on another segment of a
// chain. box2d has a contact for each, with the chain as A.
func feltElsewhere(c *box2d.B2Contact) bool {
	if c.M_fixtureA.M_proxyCount < 2 {
		return false
	}
	for edge := c.M_fixtureB.M_body.M_contactList; edge != nil; edge = edge.Next {
		if other := b2.Fields(edge.Contact); other != c && felt(other) && other.M_fixtureA == c.M_fixtureA && other.M_fixtureB == c.M_fixtureB {
			return true
		}
	}
	return false
}

func (l *listener) flush(begins engine.Writer[CollisionBegin], ends engine.Writer[CollisionEnd]) {
	for _, c := range l.begun {
		begins.Send(CollisionBegin{c})
	}
	for _, c := range l.ended {
		if l.parted[c] {
			l.parted[c] = false
			ends.Send(CollisionEnd{c})
		}
	}
	l.reset()
}

func (l *listener) reset() {
	l.begun = l.begun[:0]
	l.ended = l.ended[:0]
	clear(l.parted)
}

// describe reads only box2d's side, which outlasts a despawned entity.
func describe(c *box2d.B2Contact) Contact {
	a, b := side(c.M_fixtureA), side(c.M_fixtureB)
	if a.Entity.Compare(b.Entity) > 0 {
		a, b = b, a
	}
	return Contact{a, b}
}

func side(f *box2d.B2Fixture) Side {
	return Side{
		Entity:   linkOf(f.M_body).Entity,
		Collider: f.M_userData.(int),
		Category: Category(f.M_filter.CategoryBits),
		Mask:     Category(f.M_filter.MaskBits),
		Sensor:   f.M_isSensor,
	}
}

func colliderOf(f *box2d.B2Fixture) *Collider {
	return &linkOf(f.M_body).parts[f.M_userData.(int)].Collider
}
