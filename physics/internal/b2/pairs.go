package b2

import (
	"cmp"
	"slices"

	"github.com/ByteArena/box2d"
)

// FindContacts pairs up the fixtures that were created or moved since the last
// step, in box2d's order. Step does so for new fixtures only, and finds the
// others a step late.
func (w *World) FindContacts() {
	bp := &w.M_contactManager.M_broadPhase
	w.pairs = w.pairs[:0]
	for _, id := range bp.M_moveBuffer[:bp.M_moveCount] {
		if id == box2d.E_nullProxy {
			continue
		}
		for _, other := range w.overlapping(id) {
			w.pairs = append(w.pairs, box2d.B2Pair{ProxyIdA: min(id, other), ProxyIdB: max(id, other)})
		}
	}
	bp.M_moveCount = 0
	slices.SortFunc(w.pairs, func(p, q box2d.B2Pair) int {
		return cmp.Or(p.ProxyIdA-q.ProxyIdA, p.ProxyIdB-q.ProxyIdB)
	})
	for _, p := range slices.Compact(w.pairs) {
		w.M_contactManager.AddPair(w.proxy(p.ProxyIdA), w.proxy(p.ProxyIdB))
	}
}

// FindSensorContacts pairs a static or kinematic body with the bodies around it
// where a sensor is involved and either is kinematic. box2d makes no contact
// without a dynamic body, but maintains and ends one that it is given.
func (w *World) FindSensorContacts(b *box2d.B2Body) {
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := range f.M_proxyCount {
			p := &f.M_proxies[i]
			for _, other := range w.overlapping(p.ProxyId) {
				w.pairSensor(p, w.proxy(other))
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

func (w *World) proxy(id int) *box2d.B2FixtureProxy {
	return w.M_contactManager.M_broadPhase.M_tree.M_nodes[id].UserData.(*box2d.B2FixtureProxy)
}

// overlapping returns the other proxies whose bounds meet this one's, valid until the next call.
func (w *World) overlapping(id int) []int {
	bounds := &w.M_contactManager.M_broadPhase.M_tree.M_nodes[id].Aabb
	w.leaves = w.leaves[:0]
	w.walk(func(node *box2d.B2AABB) bool { return meet(node, bounds, 0) }, func(leaf *Leaf) bool {
		if leaf.ProxyId != id {
			w.leaves = append(w.leaves, leaf.ProxyId)
		}
		return true
	})
	return w.leaves
}

// touch has the next search look for a body's contacts, though it has not moved.
func (w *World) touch(b *box2d.B2Body) {
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := range f.M_proxyCount {
			w.M_contactManager.M_broadPhase.TouchProxy(f.M_proxies[i].ProxyId)
		}
	}
}
