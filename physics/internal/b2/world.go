// Package b2 wraps a box2d world so that it can be saved and restored, and so that several can run in one process.
//
// A [World] is a box2d world with the contact filter installed, whose Step may
// be called while other worlds step on other goroutines. [World.Save] flattens
// everything that a later step depends on into a [State], and [World.Load]
// rebuilds it, so that the world then steps to the same bits.
//
// Invariants:
//   - A State is canonical: it holds no pointers, scratch values or stale
//     entries, so worlds that will behave alike save alike.
//   - A saved contact names its fixtures by their proxies. A proxy is a leaf of the
//     broad phase's tree of bounding boxes, and the saved tree keeps the leaves' ids.
//   - box2d prepends to every list, so a body's contacts are in the same order as in the
//     world's list, and that order need not be saved. The same holds for its joints.
//   - Load recycles the world's objects. Every pointer to a body, a fixture, a joint or a
//     contact that was taken before it is invalid afterwards, and user data is not kept.
package b2

import (
	"slices"
	"sync"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage"
)

// stepMu guards the statistics that box2d's distance and time-of-impact
// routines keep in package variables.
var stepMu sync.Mutex

// box2d fills its table of contact types when it first makes a contact, without a lock. It also panics if a loaded
// contact is destroyed before the table is filled. So make one contact at start-up.
func init() {
	f := box2d.NewB2Fixture()
	f.M_shape = box2d.NewB2CircleShape()
	box2d.B2ContactFactory(f, 0, f, 0)
}

// World is a box2d world. Its bodies point back at it, so it is never copied.
type World struct {
	box2d.B2World
	_ [0]sync.Mutex // so that vet reports a copy

	joints  map[storage.Entity]*Joint    // by the entity that has the joint's component
	impacts map[*box2d.B2Contact]float64 // each contact's total impulse in the last step; see NoteImpact

	// suspect is the entity of the joint that is most likely to be making the solver diverge. That joint had the greatest
	// reaction force in the last step in which any reaction was above suspectThreshold.
	suspect storage.Entity

	// Scratch space.
	recycler     recycler
	loadedBodies []*box2d.B2Body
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

// Step runs box2d's step of dt seconds, which is above zero. Steps of different worlds run one at a time.
func (w *World) Step(dt float64, velocityIterations, positionIterations int) {
	// This flag makes box2d look for new contacts before the step. Without it, the contacts of a body that has
	// been moved or edited would be found one step late.
	w.M_flags |= box2d.B2World_Flags.E_newFixture
	clear(w.impacts)

	// Keep slow motors from being put to sleep.
	for j := range w.Joints {
		if j.Def.hasSlowMotor() {
			j.Ends.A.SetAwake(true)
			j.Ends.B.SetAwake(true)
		}
	}
	stepMu.Lock()
	defer stepMu.Unlock()
	defer w.unlockEdits()
	w.B2World.Step(dt, velocityIterations, positionIterations)
	w.measureJoints()
}

// unlockEdits clears box2d's lock, so that the world can still be edited and saved after an assertion has cut a
// step short.
func (w *World) unlockEdits() { w.M_flags &^= box2d.B2World_Flags.E_locked }

// Idle stands in for Step in a pause. It removes the repeats from box2d's list of moved proxies, whose order does
// not matter. Only a step empties that list, so it would otherwise grow with every teleport.
func (w *World) Idle() {
	bp := &w.M_contactManager.M_broadPhase
	moved := bp.M_moveBuffer[:bp.M_moveCount]
	slices.Sort(moved)
	bp.M_moveCount = len(slices.Compact(moved))
}

// DestroyBody removes a body with its joints. A second call does nothing, whereas a second call of box2d's own
// method would corrupt the world.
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

// SetType changes a body's type. box2d's own method destroys the body's contacts, and tries to make the broad
// phase find them again, but it marks a copy of the broad phase. SetType marks the real one.
func (w *World) SetType(b *box2d.B2Body, kind uint8) {
	if b.M_type == kind {
		return
	}
	b.SetType(kind)
	w.touchProxies(b)
}

// Teleport moves a body. It hides the fixtures from box2d's SetTransform, which would allocate twice for each, and
// updates their bounds itself.
func (w *World) Teleport(b *box2d.B2Body, position box2d.B2Vec2, angle float64) {
	fixtures := b.M_fixtureList
	b.M_fixtureList = nil
	b.SetTransform(position, angle)
	b.M_fixtureList = fixtures
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		w.UpdateBounds(f)
	}
}

// UpdateBounds tells the broad phase that a fixture has moved or changed shape.
func (w *World) UpdateBounds(f *box2d.B2Fixture) {
	for i := range f.M_proxyCount {
		p := &f.M_proxies[i]
		f.M_shape.ComputeAABB(&p.Aabb, f.M_body.M_xf, i)
		w.M_contactManager.M_broadPhase.MoveProxy(p.ProxyId, p.Aabb, box2d.B2Vec2{})
	}
}
