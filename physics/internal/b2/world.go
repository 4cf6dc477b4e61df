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
	"slices"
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
	// suspect owns the joint whose reaction was last the greatest of those over suspectLoad.
	suspect storage.Entity

	// Scratch space.
	spare  spares
	placed []*box2d.B2Body
}

// NewWorld returns an empty world without gravity.
func NewWorld() *World {
	w := &World{B2World: box2d.MakeB2World(box2d.B2Vec2{})}
	w.joints = map[storage.Entity]*Joint{}
	w.impacts = map[*box2d.B2Contact]float64{}
	// Without a filter, box2d ignores categories and masks.
	w.SetContactFilter(&box2d.B2ContactFilter{})
	return w
}

// Step runs box2d's step of dt seconds, which is above zero. Steps of different worlds take turns.
func (w *World) Step(dt float64, velocityIterations, positionIterations int) {
	// Without the flag, box2d pairs what was moved or touched a step late.
	w.M_flags |= box2d.B2World_Flags.E_newFixture
	clear(w.impacts)
	for j := range w.Joints {
		if j.Def.crawls() {
			j.Ends.A.SetAwake(true)
			j.Ends.B.SetAwake(true)
		}
	}
	stepping.Lock()
	defer stepping.Unlock()
	defer w.unlockEdits()
	w.B2World.Step(dt, velocityIterations, positionIterations)
	w.measureJoints()
}

// unlockEdits lets a world be edited and saved after an assertion has cut its step short.
func (w *World) unlockEdits() { w.M_flags &^= box2d.B2World_Flags.E_locked }

// Idle stands in for Step in a pause. Only a step empties box2d's list of moved
// proxies, so it would grow with every teleport. Its order does not matter.
func (w *World) Idle() {
	bp := &w.M_contactManager.M_broadPhase
	moved := bp.M_moveBuffer[:bp.M_moveCount]
	slices.Sort(moved)
	bp.M_moveCount = len(slices.Compact(moved))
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

// Teleport calls SetTransform with the fixtures hidden, for each of which it would allocate twice.
func (w *World) Teleport(b *box2d.B2Body, position box2d.B2Vec2, angle float64) {
	fixtures := b.M_fixtureList
	b.M_fixtureList = nil
	b.SetTransform(position, angle)
	b.M_fixtureList = fixtures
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
