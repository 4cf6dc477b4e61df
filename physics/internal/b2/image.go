package b2

import (
	"slices"
	"sync/atomic"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/paged"
)

// This file copies a world to an Image, at a cost in proportion to what has changed since the last one.

// Image holds all that a [State] does, and an R for each body. A State is in box2d's order, so one new body moves all the
// others. An Image has each body and contact in its slot, and shares the pages that have not changed with other images.
// It is never stored, and may be restored into any world.
type Image[R any] struct {
	// rest has the settings, the moved proxies and the joints, which name their bodies by slot. Its other lists are empty.
	rest State
	totals
	treeImage
	bodies   paged.Table[bodyImage[R]]
	contacts paged.Table[contactImage]
}

// totals is the part of an Image that says where its lists start, and how long they are.
type totals struct {
	tree                      treeShape
	bodyCount, proxyCount     int
	newestBody, newestContact int32 // slots
	bodySerial, contactSerial uint64
}

// bodyImage is a body in an Image. It is zero for an empty slot.
type bodyImage[R any] struct {
	body          Body
	record        R
	fixtures      *fixtureSet
	serial        uint64
	key, olderKey uint64 // what Recorder.Key gave for the body, and for the next in box2d's list
	older         int32  // the slot of that next body
}

// fixtureSet is a body's fixtures, as a State would list them. It never changes, so images share it.
type fixtureSet struct {
	fixtures []Fixture
	points   []box2d.B2Vec2
	leaves   []int32
	digest   atomic.Uint64 // zero until it is first needed
}

// contactImage is a contact in an Image. It is zero for an empty slot.
type contactImage struct {
	contact    Contact
	serial     uint64
	olderNodes [2]int32 // the leaves of the next contact in box2d's list
	older      int32    // that contact's slot
}

// Recorder copies the owners of bodies to and from records of type R. A record is compared and copied by its bytes, so
// whatever it points to must never change.
type Recorder[R any] interface {
	// Key identifies a body's owner, alike in all worlds. It is not zero.
	Key(b *box2d.B2Body) uint64
	// Save updates a record from b's owner. Unless reshaped is true, the record is the last one saved or loaded for that
	// owner, and b has the same fixtures as then.
	Save(b *box2d.B2Body, record *R, reshaped bool)
	// Forget is called for each body that a restore is going to change or remove, before any call of Load.
	Forget(b *box2d.B2Body)
	// Load gives b an owner that matches a record. If reshaped is true, b's fixtures are new, and have no user data.
	Load(b *box2d.B2Body, record *R, reshaped bool)
	// Digest returns a hash of a record's contents.
	Digest(record *R) uint64
}

// Imager takes and restores images of one world. A world can have only one Imager.
type Imager[R any] struct {
	world    *World
	recorder Recorder[R]
	latest   Image[R] // the world as of the last call
	tree     treeTracker
	sums     sums[R]

	// Scratch space.
	body     bodyImage[R]
	fixtures State
	changes  changes
}

// NewImager returns the imager of a world. It costs nothing until it is used.
func NewImager[R any](w *World, recorder Recorder[R]) *Imager[R] {
	m := &Imager[R]{world: w, recorder: recorder}
	m.tree.treeImage = &m.latest.treeImage
	return m
}

// Take overwrites an image with the world, and reuses its memory. Call it between steps.
func (m *Imager[R]) Take(to *Image[R]) {
	m.update()
	from := &m.latest
	to.rest.copyRest(&from.rest)
	to.totals = from.totals
	from.nodes.CopyTo(&to.nodes)
	from.bounds.CopyTo(&to.bounds)
	from.bodies.CopyTo(&to.bodies)
	from.contacts.CopyTo(&to.contacts)
}

// copyRest copies what Image.rest holds, and leaves s's other lists as they are.
func (s *State) copyRest(from *State) {
	s.Gravity = from.Gravity
	s.InvDt0 = from.InvDt0
	s.Flags = from.Flags
	s.AllowSleep = from.AllowSleep
	s.WarmStarting = from.WarmStarting
	s.Continuous = from.Continuous
	s.Root = from.Root
	s.FreeList = from.FreeList
	s.Moved = append(s.Moved[:0], from.Moved...)
	s.Joints = append(s.Joints[:0], from.Joints...)
	s.Suspect = from.Suspect
}

// update brings m.latest in line with the world.
func (m *Imager[R]) update() {
	w := m.world
	w.reconcileContacts()
	m.tree.update(w)

	for _, e := range w.bodies.dirty {
		m.saveBody(e)
		e.dirty = false
	}
	w.bodies.dirty = w.bodies.dirty[:0]

	// Steps and edits change listed contacts without marking them.
	for _, c := range w.listed {
		if !c.dirty {
			m.saveContact(c)
		}
	}
	for _, c := range w.contacts.dirty {
		m.saveContact(c)
		c.dirty = false
	}
	w.contacts.dirty = w.contacts.dirty[:0]

	m.latest.rest.saveRest(w, func(b *box2d.B2Body) int32 { return entryOf(b).slot })
	m.latest.totals = totals{
		tree:          shapeOf(&w.M_contactManager.M_broadPhase.M_tree),
		bodyCount:     w.M_bodyCount,
		proxyCount:    w.M_contactManager.M_broadPhase.M_proxyCount,
		newestBody:    slotOf(w.bodies.newest),
		newestContact: slotOf(w.contacts.newest),
		bodySerial:    w.bodies.serial,
		contactSerial: w.contacts.serial,
	}
}

func (m *Imager[R]) saveBody(e *bodyEntry) {
	to := &m.body
	if e.serial == 0 {
		*to = bodyImage[R]{}
		m.latest.bodies.Set(int(e.slot), to)
		return
	}
	b := e.body
	*to = *m.latest.bodies.At(int(e.slot))
	to.body = savedBody(b)
	to.serial = e.serial
	to.key = m.recorder.Key(b)
	to.older = slotOf(e.older)
	to.olderKey = 0
	if e.older != nil {
		to.olderKey = m.recorder.Key(e.older.body)
	}
	if e.reshaped {
		to.fixtures = m.saveFixtures(b)
	}
	m.recorder.Save(b, &to.record, e.reshaped)
	m.latest.bodies.Set(int(e.slot), to)

	if e.reshaped || e.shifted || !isStatic(b) {
		for f := b.M_fixtureList; f != nil; f = f.M_next {
			for i := range f.M_proxyCount {
				m.latest.bounds.Set(f.M_proxies[i].ProxyId, &f.M_proxies[i].Aabb)
			}
		}
	}
	e.reshaped = false
	e.shifted = false
}

func (m *Imager[R]) saveFixtures(b *box2d.B2Body) *fixtureSet {
	s := &m.fixtures
	s.Fixtures = s.Fixtures[:0]
	s.Points = s.Points[:0]
	s.Proxies = s.Proxies[:0]
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		s.saveFixture(f)
	}
	set := &fixtureSet{fixtures: slices.Clone(s.Fixtures), points: slices.Clone(s.Points), leaves: make([]int32, len(s.Proxies))}
	for i := range s.Proxies {
		set.leaves[i] = s.Proxies[i].Node
	}
	return set
}

func (m *Imager[R]) saveContact(c *contactEntry) {
	var to contactImage
	if c.serial != 0 {
		to.contact = savedContact(c.fields, m.world.impacts[c.fields])
		to.serial = c.serial
		to.older = slotOf(c.older)
		if c.older != nil {
			to.olderNodes[0], to.olderNodes[1] = leavesOf(c.older.fields)
		}
	}
	m.latest.contacts.Set(int(c.slot), &to)
}

// Expand overwrites s with what Save would have given when the image was taken. It calls visit with each body's record,
// in the order of s.Bodies. It only reads the image.
func (im *Image[R]) Expand(s *State, visit func(record *R)) {
	s.copyRest(&im.rest)
	s.Nodes = resized(s.Nodes, im.tree.capacity)
	for id := range s.Nodes {
		s.Nodes[id] = *im.nodes.At(id)
	}

	s.clearBodies()
	s.Bodies = slices.Grow(s.Bodies, im.bodyCount)
	s.Proxies = slices.Grow(s.Proxies, im.proxyCount)
	places := map[int32]int32{} // from the slot of a joint's body to its index in s.Bodies
	for i := range s.Joints {
		places[s.Joints[i].A] = 0
		places[s.Joints[i].B] = 0
	}
	for slot := im.newestBody; slot != noSlot; {
		from := im.bodies.At(int(slot))
		if _, joined := places[slot]; joined {
			places[slot] = int32(len(s.Bodies))
		}
		s.Bodies = append(s.Bodies, from.body)
		s.Fixtures = append(s.Fixtures, from.fixtures.fixtures...)
		s.Points = append(s.Points, from.fixtures.points...)
		s.Proxies = im.appendProxies(s.Proxies, from.fixtures)
		visit(&from.record)
		slot = from.older
	}
	for i := range s.Joints {
		j := &s.Joints[i]
		j.A = places[j.A]
		j.B = places[j.B]
	}

	s.Contacts = s.Contacts[:0]
	for slot := im.newestContact; slot != noSlot; {
		from := im.contacts.At(int(slot))
		s.Contacts = append(s.Contacts, from.contact)
		slot = from.older
	}
}

func (im *Image[R]) appendProxies(proxies []Proxy, set *fixtureSet) []Proxy {
	for _, leaf := range set.leaves {
		proxies = append(proxies, Proxy{Bounds: *im.bounds.At(int(leaf)), Node: leaf})
	}
	return proxies
}
