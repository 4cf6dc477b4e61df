package physics

import (
	"iter"

	"github.com/colonnade-engine/colonnade/archetype"
)

// CollisionBegin is the simulation event for two colliders starting to touch,
// or to overlap if one is a sensor. A chain counts as one collider, and a one-way
// platform only while it is solid.
//
// In one tick a [Contact] begins at most once and ends at most once, and if it
// does both, it began first. To track contacts, read begins before ends.
type CollisionBegin struct{ Contact }

// CollisionEnd is the simulation event for a contact that is over, whether the
// colliders parted or one was removed. Either entity may be dead by now.
type CollisionEnd struct{ Contact }

// Contact is a pair of colliders. It is the same in a contact's two events, so
// it can be a map key. A's entity sorts before B's.
type Contact struct{ A, B Side }

// Side is one collider of a [Contact].
type Side struct {
	Entity archetype.Entity
	// Collider is 0 for the entity's Collider, and 1+i for its ExtraColliders[i]. It is 0 for the walls of a tile map.
	Collider int
	// Category and Mask have the defaults filled in, so they are never zero.
	Category, Mask Category
	Sensor         bool
}

// Of returns e's side of the contact and the other, if e is in it.
func (c Contact) Of(e archetype.Entity) (mine, other Side, ok bool) {
	switch e {
	case c.A.Entity:
		return c.A, c.B, true
	case c.B.Entity:
		return c.B, c.A, true
	}
	return Side{}, Side{}, false
}

// Between yields the two sides as (mine, other), if mine's Category shares a bit with the first argument, and
// other's with the second. It tries the sides both ways round, so it may yield twice, as when two players collide.
func (c Contact) Between(mine, other Category) iter.Seq2[Side, Side] {
	return func(yield func(Side, Side) bool) {
		a, b := c.A, c.B
		for range 2 {
			if a.Category&mine != 0 && b.Category&other != 0 && !yield(a, b) {
				return
			}
			a, b = b, a
		}
	}
}
