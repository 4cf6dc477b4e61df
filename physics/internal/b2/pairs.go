package b2

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// This file finds the neighbours and contacts that box2d itself would miss. The tree is the broad phase's tree of bounding
// boxes. Each of its leaves, which box2d calls a proxy, is a fixture or one segment of a chain.

// WakeNeighbours wakes the bodies that the static body b touches, is joined to, or may be about to meet. box2d
// would not wake them when b appears, moves or changes. WakeNeighbours also finds b's sensor contacts with
// kinematic bodies.
func (w *World) WakeNeighbours(b *box2d.B2Body) {
	if w.hasFewSuspects(entryOf(b)) {
		w.meetSuspects(b)
	} else {
		w.neighbours(b, func(p, q *Leaf) {
			w.pairSensor(p, q)
			w.wakeIfMeeting(p, q)
		})
	}
	for edge := b.M_contactList; edge != nil; edge = edge.Next {
		w.Wake(edge.Other)
	}
	for edge := b.M_jointList; edge != nil; edge = edge.Next {
		w.Wake(edge.Other)
	}
}

// wakeIfMeeting wakes q's body, if that is dynamic and the two leaves can collide.
func (w *World) wakeIfMeeting(p, q *Leaf) {
	other := q.Fixture.M_body
	if other.M_type == box2d.B2BodyType.B2_dynamicBody && w.hooks.B2ContactFilter.ShouldCollide(p.Fixture, q.Fixture) {
		w.Wake(other)
	}
}

// classify keeps a body in w.unpaired while it can overlap a static one for good, and get no contact from box2d. That
// holds for a kinematic body, and for a dynamic one with a chain, since two chains have no type of contact.
func (w *World) classify(e *bodyEntry) {
	unpaired := e.serial != 0 && !isStatic(e.body) && (e.chains > 0 || e.body.M_type == box2d.B2BodyType.B2_kinematicBody)
	switch {
	case unpaired && e.unpairedAt == 0:
		w.unpaired = append(w.unpaired, e)
		e.unpairedAt = int32(len(w.unpaired))
	case !unpaired && e.unpairedAt != 0:
		last := w.unpaired[len(w.unpaired)-1]
		w.unpaired[e.unpairedAt-1] = last
		last.unpairedAt = e.unpairedAt
		e.unpairedAt = 0
		w.unpaired = w.unpaired[:len(w.unpaired)-1]
	}
}

// hasFewSuspects reports whether meetSuspects would search the tree fewer times than a search for each of e's leaves.
func (w *World) hasFewSuspects(e *bodyEntry) bool {
	left := e.proxies - w.M_contactManager.M_broadPhase.M_moveCount
	for i := 0; i < len(w.unpaired) && left > 0; i++ {
		left -= 1 + w.unpaired[i].proxies
	}
	return left > 0
}

// meetSuspects does what WakeNeighbours would do for each of b's leaves, but only for the pairs that may lack both a
// contact and a joint. One leaf of such a pair has moved since the last step, or belongs to a body in w.unpaired.
func (w *World) meetSuspects(b *box2d.B2Body) {
	sensing := map[*box2d.B2Fixture][]int{} // the children of b's fixtures that may need a sensor's contact
	meet := func(own, other *Leaf) {
		w.wakeIfMeeting(own, other)
		if needsSensorContact(own, other) {
			sensing[own.Fixture] = append(sensing[own.Fixture], own.ChildIndex)
		}
	}
	search := func(from *Leaf) {
		if from.Fixture.M_body == b {
			w.leafNeighbours(from, meet)
		} else if !isStatic(from.Fixture.M_body) {
			w.leafNeighbours(from, func(other, found *Leaf) {
				if found.Fixture.M_body == b {
					meet(found, other)
				}
			})
		}
	}
	bp := &w.M_contactManager.M_broadPhase
	for _, id := range bp.M_moveBuffer[:bp.M_moveCount] {
		if id != box2d.E_nullProxy {
			search(w.proxy(id))
		}
	}
	for _, e := range w.unpaired {
		for f := e.body.M_fixtureList; f != nil; f = f.M_next {
			for i := range f.M_proxyCount {
				search(&f.M_proxies[i])
			}
		}
	}

	// Results depend on the order of contacts, so make them in the order of b's leaves.
	for f := b.M_fixtureList; len(sensing) > 0; f = f.M_next {
		children := sensing[f]
		delete(sensing, f)
		slices.Sort(children)
		for _, i := range slices.Compact(children) {
			w.leafNeighbours(&f.M_proxies[i], w.pairSensor)
		}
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
			w.leafNeighbours(&f.M_proxies[i], visit)
		}
	}
}

// leafNeighbours calls visit for each leaf of another body whose bounds overlap own's.
func (w *World) leafNeighbours(own *Leaf, visit func(own, other *Leaf)) {
	bounds := &w.M_contactManager.M_broadPhase.M_tree.M_nodes[own.ProxyId].Aabb
	w.walk(func(node *box2d.B2AABB) bool { return boundsOverlap(node, bounds, 0) }, func(other *Leaf) bool {
		if other.Fixture.M_body != own.Fixture.M_body {
			visit(own, other)
		}
		return true
	})
}

// dropStaticMoves takes the static leaves that overlap only static ones off box2d's list of moved proxies. box2d would
// make no contact for them, but its search allocates at every node, and sorts every pair that it finds.
func (w *World) dropStaticMoves() {
	bp := &w.M_contactManager.M_broadPhase
	for i, id := range bp.M_moveBuffer[:bp.M_moveCount] {
		if id == box2d.E_nullProxy || !isStatic(w.proxy(id).Fixture.M_body) {
			continue
		}
		bounds := bp.M_tree.M_nodes[id].Aabb
		onlyStatic := true
		w.walk(func(node *box2d.B2AABB) bool { return box2d.B2TestOverlapBoundingBoxes(*node, bounds) }, func(other *Leaf) bool {
			onlyStatic = isStatic(other.Fixture.M_body)
			return onlyStatic
		})
		if onlyStatic {
			bp.M_moveBuffer[i] = box2d.E_nullProxy
		}
	}
}

// needsSensorContact reports whether two leaves are a pair that FindSensorContacts is for. p's body must not be dynamic.
func needsSensorContact(p, q *Leaf) bool {
	a, b := p.Fixture.M_body, q.Fixture.M_body
	sensor := p.Fixture.M_isSensor || q.Fixture.M_isSensor
	bothStatic := isStatic(a) && isStatic(b)
	return sensor && !bothStatic && b.M_type != box2d.B2BodyType.B2_dynamicBody
}

// pairSensor makes a contact between two leaves, if they need one and have none.
func (w *World) pairSensor(p, q *Leaf) {
	if !needsSensorContact(p, q) {
		return
	}

	// Pretend that a is dynamic. AddPair reads the type only to refuse a pair without a dynamic body.
	a := p.Fixture.M_body
	kind := a.M_type
	a.M_type = box2d.B2BodyType.B2_dynamicBody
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
