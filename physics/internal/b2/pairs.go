package b2

import "github.com/ByteArena/box2d"

// This file finds the neighbours and contacts that box2d itself would miss. The tree is the broad phase's tree of bounding
// boxes. Each of its leaves, which box2d calls a proxy, is a fixture or one segment of a chain.

// WakeNeighbours wakes the bodies that the static body b touches, is joined to, or may be about to meet. box2d
// would not wake them when b appears, moves or changes. WakeNeighbours also finds b's sensor contacts with
// kinematic bodies.
func (w *World) WakeNeighbours(b *box2d.B2Body) {
	w.neighbours(b, func(p, q *Leaf) {
		w.pairSensor(p, q)
		other := q.Fixture.M_body
		dynamic := other.M_type == box2d.B2BodyType.B2_dynamicBody
		if dynamic && w.M_contactManager.M_contactFilter.ShouldCollide(p.Fixture, q.Fixture) {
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

// FindSensorContacts makes the contacts that box2d leaves out, for a static or kinematic body. Those are the
// contacts in which one side is a sensor, one is kinematic, and neither is dynamic. box2d makes no contact without
// a dynamic body, but it does update and end one that it is given.
func (w *World) FindSensorContacts(b *box2d.B2Body) { w.neighbours(b, w.pairSensor) }

// neighbours calls visit for each pair of a leaf of b and a leaf of another body whose bounds overlap.
func (w *World) neighbours(b *box2d.B2Body, visit func(own, other *Leaf)) {
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := range f.M_proxyCount {
			own := &f.M_proxies[i]
			bounds := &w.M_contactManager.M_broadPhase.M_tree.M_nodes[own.ProxyId].Aabb
			w.walk(func(node *box2d.B2AABB) bool { return boundsOverlap(node, bounds, 0) }, func(other *Leaf) bool {
				if other.Fixture.M_body != b {
					visit(own, other)
				}
				return true
			})
		}
	}
}

// pairSensor makes a contact between two leaves, if it is one that FindSensorContacts is for. p's body must not be
// dynamic.
func (w *World) pairSensor(p, q *Leaf) {
	types := &box2d.B2BodyType
	a, b := p.Fixture.M_body, q.Fixture.M_body
	sensor := p.Fixture.M_isSensor || q.Fixture.M_isSensor
	bothStatic := a.M_type == types.B2_staticBody && b.M_type == types.B2_staticBody
	if !sensor || bothStatic || b.M_type == types.B2_dynamicBody {
		return
	}

	// Pretend that a is dynamic. AddPair reads the type only to refuse a pair without a dynamic body.
	kind := a.M_type
	a.M_type = types.B2_dynamicBody
	w.M_contactManager.AddPair(p, q)
	a.M_type = kind
}

// proxy returns the proxy at a leaf of the tree.
func (w *World) proxy(id int) *box2d.B2FixtureProxy {
	return w.M_contactManager.M_broadPhase.M_tree.M_nodes[id].UserData.(*box2d.B2FixtureProxy)
}

// touchProxies makes the next step look for a body's new contacts, even though the body has not moved.
func (w *World) touchProxies(b *box2d.B2Body) {
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		for i := range f.M_proxyCount {
			w.M_contactManager.M_broadPhase.TouchProxy(f.M_proxies[i].ProxyId)
		}
	}
}
