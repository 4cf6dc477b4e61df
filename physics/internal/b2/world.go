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
//     contact list filtered by that body, and need not be saved. So are its joints.
//   - Load recycles the world's objects: every body, fixture, joint and contact
//     pointer taken before it is void afterwards, and user data is not kept.
package b2

import (
	"sync"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage"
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
	_ [0]sync.Mutex // so that vet reports a copy

	joints  map[storage.Entity]*Joint
	impacts map[*box2d.B2Contact]float64

	// Scratch space.
	spare  spares
	placed []*box2d.B2Body
	leaves []int
	pairs  []box2d.B2Pair
}

// NewWorld returns an empty world without gravity.
func NewWorld() *World {
	w := &World{B2World: box2d.MakeB2World(box2d.B2Vec2{})}
	w.joints, w.impacts = map[storage.Entity]*Joint{}, map[*box2d.B2Contact]float64{}
	// Without a filter, box2d ignores categories and masks.
	w.SetContactFilter(&box2d.B2ContactFilter{})
	return w
}

// Step advances the world by dt seconds, which is above zero. Steps of different
// worlds take turns.
//
// It is box2d's Step, except that the listener is away for the main solve, where
// it would cost an allocation a contact. So PostSolve hears of continuous collision only.
func (w *World) Step(dt float64, velocityIterations, positionIterations int) {
	flags, manager := &box2d.B2World_Flags, &w.M_contactManager
	if w.M_flags&flags.E_newFixture != 0 {
		w.FindContacts()
	}
	listener := manager.M_contactListener
	stepping.Lock()
	w.M_flags |= flags.E_locked
	defer func() {
		manager.M_contactListener = listener
		w.M_flags &^= flags.E_locked | flags.E_newFixture
		stepping.Unlock()
	}()

	step := box2d.B2TimeStep{
		Dt: dt, Inv_dt: 1 / dt, DtRatio: w.M_inv_dt0 * dt, WarmStarting: w.M_warmStarting,
		VelocityIterations: velocityIterations, PositionIterations: positionIterations,
	}
	clear(w.impacts)
	manager.Collide()
	manager.M_contactListener = nil
	w.Solve(step)
	manager.M_contactListener = listener
	if w.M_continuousPhysics {
		w.SolveTOI(step)
	}
	w.M_inv_dt0 = step.Inv_dt
	w.ClearForces()
	for j := range w.Joints {
		if j.base.M_islandFlag {
			j.measure(step.Inv_dt)
		}
	}
}

// DestroyBody removes a body with its joints. A second call does nothing, where
// box2d's own would corrupt the world.
func (w *World) DestroyBody(b *box2d.B2Body) {
	if b.M_world == nil {
		return
	}
	for b.M_jointList != nil {
		w.DestroyJoint(jointOf(b.M_jointList.Joint))
	}
	w.B2World.DestroyBody(b)
	b.M_world = nil
}

// SetType changes a body's type. box2d's own call destroys the body's contacts
// and then asks a copy of the broad phase to find them again.
func (w *World) SetType(b *box2d.B2Body, kind uint8) {
	if b.M_type == kind {
		return
	}
	b.SetType(kind)
	w.touch(b)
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
