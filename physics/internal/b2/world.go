// Package b2 wraps a box2d world so that it can be saved and restored, and so that several can run in one process.
//
// A [World] is a box2d world with the contact filter installed, whose Step may
// be called while other worlds step on other goroutines. [World.Save] flattens
// everything that a later step depends on into a [State], and [World.Load]
// rebuilds it, so that the world then steps to the same bits. An [Imager] does the same
// for snapshots, at a cost in proportion to what has changed.
//
// A step costs what its awake bodies cost, because the rest are hidden from it. So every change to a body
// must go through the World's own methods, or follow [World.Edit].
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
//   - Between steps, box2d's list of bodies is whole, but its list of contacts is not. Use [World.Contacts].
//   - A body's user data belongs to this package. Use [Owner].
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
// contact is destroyed before the table is filled. So make one contact at start-up. Then one of the types can be replaced.
func init() {
	f := box2d.NewB2Fixture()
	f.M_shape = box2d.NewB2CircleShape()
	box2d.B2ContactFactory(f, 0, f, 0)
	box2d.AddType(newChainPolygonContact, box2d.B2ChainAndPolygonContact_Destroy, box2d.B2Shape_Type.E_chain, box2d.B2Shape_Type.E_polygon)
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

	hooks hooks

	// The entries of all bodies and contacts; see entry.go.
	bodies         entryList[bodyEntry, *bodyEntry]
	contacts       entryList[contactEntry, *contactEntry]
	contactEntries map[*box2d.B2Contact]*contactEntry

	// What a step sees; see active.go. During a step, active and listed are in the order of their serials.
	active     []*bodyEntry
	listed     []*contactEntry
	shuffled   bool            // listed, and box2d's list of contacts, may be out of order
	stepping   bool            // box2d's list of bodies has only the active ones
	bodyCount  int             // during a step, how many bodies there really are
	advanced   []*bodyEntry    // the bodies whose Sweep.Alpha0 continuous collision has left above zero
	justParked []*contactEntry // by the last step, so that they may still be in impacts

	moved       []*bodyEntry // for DrainMoved
	unpaired    []*bodyEntry // see classify
	mostImpacts int          // the greatest length that impacts has had

	log           treeLog
	operationCost int // nodesPerOperation, except in tests

	// Scratch space.
	recycler           recycler
	stack, bodyScratch []*bodyEntry
	contactScratch     []*contactEntry
}

// NewWorld returns an empty world without gravity.
func NewWorld() *World {
	w := &World{B2World: box2d.MakeB2World(box2d.B2Vec2{})}
	w.joints = map[storage.Entity]*Joint{}
	w.impacts = map[*box2d.B2Contact]float64{}
	w.contactEntries = map[*box2d.B2Contact]*contactEntry{}
	w.operationCost = nodesPerOperation

	w.hooks = hooks{B2ContactListenerInterface: noListener{}, world: w}
	w.B2World.SetContactListener(&w.hooks)
	w.SetContactFilter(&w.hooks) // without a filter, box2d ignores categories and masks
	return w
}

// SetContactListener installs the listener to which box2d's callbacks are passed on.
func (w *World) SetContactListener(listener box2d.B2ContactListenerInterface) {
	w.hooks.B2ContactListenerInterface = listener
}

// Step runs box2d's step of dt seconds, which is above zero. Steps of different worlds run one at a time.
func (w *World) Step(dt float64, velocityIterations, positionIterations int) {
	w.forgetImpacts()
	if w.M_bodyCount == 0 && w.M_contactManager.M_broadPhase.M_moveCount == 0 {
		// This is all that box2d would do to an empty world, apart from allocating. A game may have only crowd bodies.
		w.M_flags &^= box2d.B2World_Flags.E_newFixture
		w.M_inv_dt0 = 1 / dt
		return
	}

	// Keep slow motors from being put to sleep.
	for j := range w.Joints {
		if j.Def.hasSlowMotor() {
			w.Wake(j.Ends.A)
			w.Wake(j.Ends.B)
		}
	}

	// box2d looks for new contacts before a step only if there is a new fixture. So the contacts of a body that has been
	// moved or edited would be found one step late.
	w.dropStaticMoves()
	w.M_contactManager.FindNewContacts()
	w.M_flags &^= box2d.B2World_Flags.E_newFixture

	stepMu.Lock()
	defer stepMu.Unlock()
	w.hideIdle()
	defer w.endStep()
	w.B2World.Step(dt, velocityIterations, positionIterations)
	w.measureJoints()
}

// endStep leaves the world fit to be edited and saved, even if an assertion has cut the step short.
func (w *World) endStep() {
	if w.IsLocked() {
		w.M_flags &^= box2d.B2World_Flags.E_locked
		w.log.complete = false
	}
	w.logInsertions(moveLeaf, 0)
	w.showIdle()
}

// Idle stands in for Step in a pause. It removes the repeats from box2d's list of moved proxies, whose order does
// not matter. Only a step empties that list, so it would otherwise grow with every teleport.
func (w *World) Idle() {
	w.reconcileContacts()
	bp := &w.M_contactManager.M_broadPhase
	moved := bp.M_moveBuffer[:bp.M_moveCount]
	slices.Sort(moved)
	bp.M_moveCount = len(slices.Compact(moved))
}

// CreateBody adds a body. The definition's user data becomes its [Owner].
func (w *World) CreateBody(def *box2d.B2BodyDef) *box2d.B2Body {
	b := w.B2World.CreateBody(def)
	e := w.bodies.add()
	e.body = b
	e.owner = def.UserData
	e.open = false
	e.reshaped = true
	e.proxies = 0
	e.chains = 0
	b.M_userData = e
	w.classify(e)
	w.Push(b)
	return b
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
	w.Edit(b)
	w.adoptContacts()
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		w.logDestruction(f)
	}
	w.B2World.DestroyBody(b)
	b.M_world = nil

	e := entryOf(b)
	e.open = false
	e.body = nil
	e.owner = nil
	w.bodies.remove(e)
	w.classify(e)
}

// SetType changes a body's type. box2d's own method destroys the body's contacts, and tries to make the broad
// phase find them again, but it marks a copy of the broad phase. SetType marks the real one.
func (w *World) SetType(b *box2d.B2Body, kind uint8) {
	if b.M_type == kind {
		return
	}
	w.Edit(b)
	w.adoptContacts()
	firstMove := w.M_contactManager.M_broadPhase.M_moveCount
	b.SetType(kind)
	w.logInsertions(moveLeaf, firstMove)
	e := entryOf(b)
	e.shifted = true
	w.open(e)
	w.classify(e)
	w.touchProxies(b)
}

// Teleport moves a body. It hides the fixtures from box2d's SetTransform, which would allocate twice for each, and
// updates their bounds itself.
func (w *World) Teleport(b *box2d.B2Body, position box2d.B2Vec2, angle float64) {
	w.Edit(b)
	entryOf(b).shifted = true
	fixtures := b.M_fixtureList
	b.M_fixtureList = nil
	b.SetTransform(position, angle)
	b.M_fixtureList = fixtures
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		w.updateBounds(f)
	}
}
