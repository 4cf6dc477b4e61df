// Package b2 makes a box2d world safe to share a process with, and rewindable.
//
// A [World] is a box2d world with the contact filter installed, whose Step may
// be called while other worlds step on other goroutines. [World.Save] flattens
// everything that a later step depends on into a [State], and [World.Load]
// rebuilds it, so that the world then steps to the same bits.
//
// Invariants:
//   - A State is canonical: it holds no pointers, scratch values or stale
//     entries, so worlds that will behave alike save alike.
//   - A contact names its fixtures by their broad-phase proxies, whose ids the
//     saved tree preserves.
//   - box2d prepends to every list, so a body's contact edges are the world's
//     contact list filtered by that body, and need not be saved.
//   - Load recycles the world's objects: every body, fixture and contact
//     pointer taken before it is void afterwards, and user data is not kept.
package b2

import (
	"sync"

	"github.com/ByteArena/box2d"
)

// stepping guards the statistics that box2d's distance and time-of-impact
// routines keep in package variables.
var stepping sync.Mutex

// box2d fills its table of contact types, unguarded, when it first makes a
// contact, and panics if a loaded contact is destroyed before then.
func init() {
	f := box2d.NewB2Fixture()
	f.M_shape = box2d.NewB2CircleShape()
	box2d.B2ContactFactory(f, 0, f, 0)
}

// World is a box2d world. Its bodies point back at it, so it is never copied.
type World struct {
	box2d.B2World

	// Scratch space.
	spare         spares
	stack, leaves []int
	pairs         []box2d.B2Pair
}

// NewWorld returns an empty world without gravity.
func NewWorld() *World {
	w := &World{B2World: box2d.MakeB2World(box2d.B2Vec2{})}
	// Without a filter, box2d ignores categories and masks.
	w.SetContactFilter(&box2d.B2ContactFilter{})
	return w
}

// Step advances the world by dt seconds. Steps of different worlds take turns.
func (w *World) Step(dt float64, velocityIterations, positionIterations int) {
	stepping.Lock()
	defer stepping.Unlock()
	w.B2World.Step(dt, velocityIterations, positionIterations)
}

// SetType changes a body's type. box2d's own call destroys the body's contacts
// and then asks a copy of the broad phase to find them again.
func (w *World) SetType(b *box2d.B2Body, kind uint8) {
	if b.M_type == kind {
		return
	}
	b.SetType(kind)
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		f.Refilter()
	}
}

// Teleport is box2d's SetTransform, without its two allocations a fixture.
func (w *World) Teleport(b *box2d.B2Body, position box2d.B2Vec2, angle float64) {
	b.M_xf.P = position
	b.M_xf.Q.Set(angle)
	centre := box2d.B2TransformVec2Mul(b.M_xf, b.M_sweep.LocalCenter)
	b.M_sweep.C0, b.M_sweep.C = centre, centre
	b.M_sweep.A0, b.M_sweep.A = angle, angle
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		w.UpdateBounds(f)
	}
}

// UpdateBounds tells the broad phase of a fixture's new place or shape.
func (w *World) UpdateBounds(f *box2d.B2Fixture) {
	for i := range f.M_proxyCount {
		p := &f.M_proxies[i]
		f.M_shape.ComputeAABB(&p.Aabb, f.M_body.M_xf, i)
		w.M_contactManager.M_broadPhase.MoveProxy(p.ProxyId, p.Aabb, box2d.B2Vec2{})
	}
}
