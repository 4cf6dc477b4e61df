package b2

import "github.com/ByteArena/box2d"

// Announce wakes the bodies that a static one touches, is joined to or may be about to
// meet. box2d would not tell a sleeper that it has appeared, moved or changed.
func (w *World) Announce(b *box2d.B2Body) {
	w.neighbours(b, func(p, q *Leaf) {
		w.pairSensor(p, q)
		if other := q.Fixture.M_body; other.M_type == box2d.B2BodyType.B2_dynamicBody && w.M_contactManager.M_contactFilter.ShouldCollide(p.Fixture, q.Fixture) {
			other.SetAwake(true)
		}
	})
	for edge := b.M_contactList; edge != nil; edge = edge.Next {
		edge.Other.SetAwake(true)
	}
	for edge := b.M_jointList; edge != nil; edge = edge.Next {
		edge.Other.SetAwake(true)
	}
}

// FindSensorContacts pairs a static or kinematic body with the bodies around it
// where a sensor is involved and either is kinematic. box2d makes no contact
// without a dynamic body, but maintains and ends one that it is given.
func (w *World) FindSensorContacts(b *box2d.B2Body) { w.neighbours(b, w.pairSensor) }

// neighbours visits each leaf of the body with each other leaf whose bounds meet its own.
func (w *World) neighbours(b *box2d.B2Body, visit func(own, other *Leaf)) {
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := range f.M_proxyCount {
			own := &f.M_proxies[i]
			bounds := &w.M_contactManager.M_broadPhase.M_tree.M_nodes[own.ProxyId].Aabb
			w.walk(func(node *box2d.B2AABB) bool { return meet(node, bounds, 0) }, func(other *Leaf) bool {
				if other.Fixture.M_body != b {
					visit(own, other)
				}
				return true
			})
		}
	}
}

func (w *World) pairSensor(p, q *Leaf) {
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

// touch has the next search look for a body's contacts, though it has not moved.
func (w *World) touch(b *box2d.B2Body) {
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := range f.M_proxyCount {
			w.M_contactManager.M_broadPhase.TouchProxy(f.M_proxies[i].ProxyId)
		}
	}
}
