package b2

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// This file restores an Image. It writes only the bodies, contacts and nodes in which the world differs from the image,
// and all the joints.

// changes lists where two images differ, by slot or by node.
type changes struct {
	bodies, contacts, nodes []int
	added                   []*contactEntry // the contacts that are to be made anew
}

// Restore makes the world what it was when the image was taken. It only reads the image. As after [World.Load], a pointer
// to a body, a fixture, a joint or a contact may then stand for another.
func (m *Imager[R]) Restore(from *Image[R]) {
	m.update()
	w := m.world
	now := &m.latest
	changed := &m.changes
	changed.bodies = now.bodies.AppendDifferences(changed.bodies[:0], &from.bodies)
	changed.contacts = now.contacts.AppendDifferences(changed.contacts[:0], &from.contacts)
	changed.nodes = now.nodes.AppendDifferences(changed.nodes[:0], &from.nodes)

	// Take apart what differs. The listed contacts count as changed, so that they are listed again.
	for _, c := range w.listed {
		changed.contacts = append(changed.contacts, int(c.slot))
	}
	w.unlistAll()
	w.recycleJoints()
	m.removeContacts(from)
	m.removeBodies(from)

	// Put it together again.
	w.loadRest(&from.rest)
	w.M_contactManager.M_broadPhase.M_proxyCount = from.proxyCount
	m.tree.restore(w, &from.treeImage, from.tree, changed.nodes)
	m.restoreBodies(from)
	m.restoreBounds(from)
	m.restoreContacts(from)
	w.loadJoints(from.rest.Joints, func(slot int32) *box2d.B2Body { return w.bodies.slots[slot].body })
	w.recycler.release()
	m.reactivate()

	now.nodes.CopyFrom(&from.nodes)
	now.bounds.CopyFrom(&from.bounds)
	now.bodies.CopyFrom(&from.bodies)
	now.contacts.CopyFrom(&from.contacts)
}

// unlistAll empties box2d's list of contacts, and closes every body. The active bodies stay active.
func (w *World) unlistAll() {
	for _, c := range w.listed {
		c.listed = false
	}
	w.listed = w.listed[:0]
	w.clearContactList()
	for _, e := range w.active {
		e.open = false
	}
}

// removeContacts removes the contacts that cannot be restored in place: those whose slot is to hold another pair, and
// those of a body whose fixtures are to be made anew.
func (m *Imager[R]) removeContacts(from *Image[R]) {
	w := m.world
	changed := &m.changes
	for _, slot := range changed.contacts {
		c := w.contacts.at(slot)
		now := m.latest.contacts.At(slot)
		then := from.contacts.At(slot)
		samePair := now.serial == then.serial && now.contact.NodeA == then.contact.NodeA && now.contact.NodeB == then.contact.NodeB
		if c.serial != 0 && !samePair {
			w.recycleContact(c)
		}
	}
	for _, slot := range changed.bodies {
		e := w.bodies.at(slot)
		for e.serial != 0 && m.reshapes(from, slot) && e.body.M_contactList != nil {
			c := w.contactEntries[Fields(e.body.M_contactList.Contact)]
			changed.contacts = append(changed.contacts, int(c.slot))
			w.recycleContact(c)
		}
	}
	slices.Sort(changed.contacts)
	changed.contacts = slices.Compact(changed.contacts)
}

// reshapes reports whether restoring an image gives a slot other fixtures, or fills or empties it.
func (m *Imager[R]) reshapes(from *Image[R], slot int) bool {
	return m.latest.bodies.At(slot).fixtures != from.bodies.At(slot).fixtures
}

// recycleContact takes a contact that is not listed out of its bodies' lists, and empties its slot.
func (w *World) recycleContact(c *contactEntry) {
	unlinkEdge(c.fields.M_nodeA, c.a.body)
	unlinkEdge(c.fields.M_nodeB, c.b.body)
	delete(w.impacts, c.fields)
	w.recycler.putContact(c.native)
	w.unbindContact(c)
	w.contacts.vacate(c)
}

func unlinkEdge(edge *box2d.B2ContactEdge, owner *box2d.B2Body) {
	if edge.Prev == nil {
		owner.M_contactList = edge.Next
	} else {
		edge.Prev.Next = edge.Next
	}
	if edge.Next != nil {
		edge.Next.Prev = edge.Prev
	}
}

// removeBodies recycles the fixtures that are to be replaced, and empties the slots of the bodies that are to go.
func (m *Imager[R]) removeBodies(from *Image[R]) {
	w := m.world
	for _, slot := range m.changes.bodies {
		e := w.bodies.at(slot)
		if e.serial == 0 {
			continue
		}
		m.recorder.Forget(e.body)
		if m.reshapes(from, slot) {
			w.recycleFixtures(e)
		}
		if from.bodies.At(slot).serial == 0 {
			e.body.M_world = nil
			w.bodies.vacate(e)
			w.classify(e)
		}
	}
}

func (m *Imager[R]) restoreBodies(from *Image[R]) {
	w := m.world
	for _, slot := range m.changes.bodies {
		saved := from.bodies.At(slot)
		if saved.serial == 0 {
			continue
		}
		e := w.bodies.slots[slot]
		e.serial = saved.serial
		w.loadBody(e, &saved.body)
		reshaped := m.reshapes(from, slot)
		if reshaped {
			m.fixtures.Proxies = from.appendProxies(m.fixtures.Proxies[:0], saved.fixtures)
			rest := State{Fixtures: saved.fixtures.fixtures, Points: saved.fixtures.points, Proxies: m.fixtures.Proxies}
			w.loadFixtures(e, &rest)
		}
		w.classify(e)
		m.recorder.Load(e.body, &saved.record, reshaped)
	}

	// Every link that differs starts at a body that differs.
	for _, slot := range m.changes.bodies {
		if saved := from.bodies.At(slot); saved.serial != 0 {
			w.linkBodies(w.bodies.slots[slot], w.bodies.inSlot(saved.older))
		}
	}
	w.linkBodies(nil, w.bodies.inSlot(from.newestBody))
	w.bodies.serial = from.bodySerial
	w.M_bodyCount = from.bodyCount
}

// restoreBounds restores the proxies' own bounds, which are tighter than those of their leaves.
func (m *Imager[R]) restoreBounds(from *Image[R]) {
	nodes := m.world.M_contactManager.M_broadPhase.M_tree.M_nodes
	m.changes.nodes = m.latest.bounds.AppendDifferences(m.changes.nodes[:0], &from.bounds)
	for _, id := range m.changes.nodes {
		if id < len(nodes) && nodes[id].Height == 0 {
			m.world.proxy(id).Aabb = *from.bounds.At(id)
		}
	}
}

func (m *Imager[R]) restoreContacts(from *Image[R]) {
	w := m.world
	added := m.changes.added[:0]
	for _, slot := range m.changes.contacts {
		saved := from.contacts.At(slot)
		if saved.serial == 0 {
			continue
		}
		c := w.contacts.slots[slot]
		if c.serial == 0 {
			c.serial = saved.serial
			w.bindContact(c, w.newContact(&saved.contact))
			c.a.lastEdge = nil
			c.b.lastEdge = nil
			added = append(added, c)
		}
		w.loadContact(c.fields, &saved.contact)
		w.contacts.link(c, w.contacts.inSlot(saved.older))
	}
	w.contacts.link(nil, w.contacts.inSlot(from.newestContact))
	w.contacts.serial = from.contactSerial

	slices.SortFunc(added, bySerial)
	for _, c := range slices.Backward(added) {
		w.insertEdge(c.fields.M_nodeA, c, c.a, c.b)
		w.insertEdge(c.fields.M_nodeB, c, c.b, c.a)
	}
	m.changes.added = added
}

// insertEdge puts a contact in its place in owner's list of contacts. The search starts at the last one that was put
// there, so contacts must come newest first.
func (w *World) insertEdge(edge *box2d.B2ContactEdge, c *contactEntry, owner, other *bodyEntry) {
	newer := owner.lastEdge
	link := &owner.body.M_contactList
	if newer != nil {
		link = &newer.Next
	}
	for *link != nil && w.contactEntries[Fields((*link).Contact)].serial > c.serial {
		newer = *link
		link = &newer.Next
	}
	*edge = box2d.B2ContactEdge{Other: other.body, Contact: c.native, Prev: newer, Next: *link}
	if edge.Next != nil {
		edge.Next.Prev = edge
	}
	*link = edge
	owner.lastEdge = edge
}

// reactivate shows the next step all that was active, and all that has changed. That step sorts out what is at rest.
func (m *Imager[R]) reactivate() {
	w := m.world
	for _, slot := range m.changes.bodies {
		w.activate(w.bodies.slots[slot])
	}
	for _, slot := range m.changes.contacts {
		c := w.contacts.slots[slot]
		if c.serial == 0 {
			continue
		}
		w.list(c)
		if c.fields.M_flags&box2d.B2Contact_Flag.E_filterFlag != 0 { // box2d may destroy it, and so wake its bodies
			w.activate(c.a)
			w.activate(c.b)
		}
	}
	w.openActive()
}

// openActive opens the active bodies after a load or a restore. It opens sleeping ones too, because a file can give one a
// force, or a contact that waits to be filtered.
func (w *World) openActive() {
	for _, e := range w.active { // the bodies that this adds are open already
		if e.serial != 0 {
			w.touch(e)
			w.open(e)
		}
	}
}
