package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// listener collects one tick's contact changes, and is empty between ticks.
//
// Begins and ends travel in separate queues, which loses their order. So an end
// followed by the same contact's beginning, as when a body changes type while
// touching another, is dropped along with it.
type listener struct {
	begun  []Contact
	ended  []Contact        // in order; may repeat, and hold dropped ones
	parted map[Contact]bool // whether the contact's last change was an end
}

func (l *listener) BeginContact(native box2d.B2ContactInterface) {
	c := describe(native)
	if l.parted[c] {
		l.parted[c] = false
		return
	}
	l.begun = append(l.begun, c)
}

func (l *listener) EndContact(native box2d.B2ContactInterface) {
	c := describe(native)
	l.parted[c] = true
	l.ended = append(l.ended, c)
}

func (*listener) PreSolve(box2d.B2ContactInterface, box2d.B2Manifold)         {}
func (*listener) PostSolve(box2d.B2ContactInterface, *box2d.B2ContactImpulse) {}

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
	l.begun, l.ended = l.begun[:0], l.ended[:0]
	clear(l.parted)
}

// describe reads only box2d's side, which outlasts a despawned entity.
func describe(c box2d.B2ContactInterface) Contact {
	a, b := side(c.GetFixtureA()), side(c.GetFixtureB())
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
