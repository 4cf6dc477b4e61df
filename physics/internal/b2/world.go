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

	spare spares
	stack []int // for walking the tree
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

// FindContacts pairs up the fixtures that were created or moved since the last
// step. Step does so for new fixtures only, and finds the others a step late.
func (w *World) FindContacts() {
	if w.M_contactManager.M_broadPhase.M_moveCount > 0 {
		w.M_contactManager.FindNewContacts()
	}
}

// FindSensorContacts pairs a static or kinematic body with the bodies around it
// where a sensor is involved and either is kinematic. box2d makes no contact
// without a dynamic body, but maintains and ends one that it is given.
func (w *World) FindSensorContacts(b *box2d.B2Body) {
	tree := &w.M_contactManager.M_broadPhase.M_tree
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := range f.M_proxyCount {
			proxy := &f.M_proxies[i]
			bounds := tree.M_nodes[proxy.ProxyId].Aabb
			w.stack = append(w.stack[:0], tree.M_root)
			for len(w.stack) > 0 {
				last := len(w.stack) - 1
				node := &tree.M_nodes[w.stack[last]]
				w.stack = w.stack[:last]
				if !box2d.B2TestOverlapBoundingBoxes(node.Aabb, bounds) {
					continue
				}
				if other, leaf := node.UserData.(*box2d.B2FixtureProxy); leaf {
					w.pairSensor(proxy, other)
				} else {
					w.stack = append(w.stack, node.Child1, node.Child2)
				}
			}
		}
	}
}

func (w *World) pairSensor(p, q *box2d.B2FixtureProxy) {
	types := &box2d.B2BodyType
	a, b := p.Fixture.M_body, q.Fixture.M_body
	sensor := p.Fixture.M_isSensor || q.Fixture.M_isSensor
	bothStatic := a.M_type == types.B2_staticBody && b.M_type == types.B2_staticBody
	if !sensor || bothStatic || b.M_type == types.B2_dynamicBody {
		return
	}
	// AddPair reads the type only to refuse the pair.
	kind := a.M_type
	a.M_type = types.B2_dynamicBody
	w.M_contactManager.AddPair(p, q)
	a.M_type = kind
}
