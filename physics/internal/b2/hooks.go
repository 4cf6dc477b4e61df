package b2

import "github.com/ByteArena/box2d"

// This file follows a step through box2d's callbacks. It opens the bodies that the step wakes (see active.go), and logs
// the leaves that it moves (see treelog.go).

// hooks is box2d's contact listener and filter. It passes every call on.
type hooks struct {
	box2d.B2ContactListenerInterface
	box2d.B2ContactFilter
	world *World
}

// ShouldCollide is box2d's last question before it makes a contact. If that is solid, it wakes both bodies.
func (h *hooks) ShouldCollide(a, b *box2d.B2Fixture) bool {
	collide := h.B2ContactFilter.ShouldCollide(a, b)
	if collide {
		h.openSolid(a, b)
	}
	return collide
}

// BeginContact is called when box2d has just woken the bodies of a solid contact. It may be walking its list of contacts,
// but has not yet read which is next.
func (h *hooks) BeginContact(native box2d.B2ContactInterface) {
	c := Fields(native)
	h.openSolid(c.M_fixtureA, c.M_fixtureB)
	h.B2ContactListenerInterface.BeginContact(native)
}

// PostSolve is called at least once between any two rounds in which a step moves proxies.
func (h *hooks) PostSolve(native box2d.B2ContactInterface, impulse *box2d.B2ContactImpulse) {
	h.world.logInsertions(moveLeaf, 0)
	h.B2ContactListenerInterface.PostSolve(native, impulse)
}

func (h *hooks) openSolid(a, b *box2d.B2Fixture) {
	if !a.M_isSensor && !b.M_isSensor {
		h.world.open(entryOf(a.M_body))
		h.world.open(entryOf(b.M_body))
	}
}

// noListener is the contact listener of a world that has not been given one.
type noListener struct{}

func (noListener) BeginContact(box2d.B2ContactInterface)                       {}
func (noListener) EndContact(box2d.B2ContactInterface)                         {}
func (noListener) PreSolve(box2d.B2ContactInterface, box2d.B2Manifold)         {}
func (noListener) PostSolve(box2d.B2ContactInterface, *box2d.B2ContactImpulse) {}
