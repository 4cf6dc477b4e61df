package b2

import "github.com/ByteArena/box2d"

// recycler holds the objects that a load or a restore takes out of the world, for it to fill again. A rollback
// rarely needs more objects than the world already had. Bodies stay in their entries.
type recycler struct {
	fixtures pool[box2d.B2Fixture]
	circles  pool[box2d.B2CircleShape]
	polygons pool[box2d.B2PolygonShape]
	chains   pool[box2d.B2ChainShape]
	joints   pool[Joint]

	circleContacts       pool[box2d.B2CircleContact]
	mixedContacts        pool[box2d.B2PolygonAndCircleContact]
	polygonContacts      pool[box2d.B2PolygonContact]
	chainCircleContacts  pool[box2d.B2ChainAndCircleContact]
	chainPolygonContacts pool[chainPolygonContact]
}

// recycleAll moves every object of the world into the pools. The world is unusable until Load has filled it again.
func (w *World) recycleAll() {
	w.reconcileContacts()
	w.unlistAll()
	w.recycleJoints()
	for c := w.contacts.newest; c != nil; c = c.older {
		w.recycler.putContact(c.native)
		w.unbindContact(c)
	}
	w.contacts.removeAll()
	clear(w.impacts)

	for e := w.bodies.newest; e != nil; e = e.older {
		w.recycleFixtures(e)
		e.body.M_contactList = nil
		e.body.M_world = nil
		e.serial = 0
		w.classify(e)
	}
	w.bodies.removeAll()
}

// recycleJoints takes every joint out of the world, and wakes nothing.
func (w *World) recycleJoints() {
	for j := range w.Joints {
		j.Ends.A.M_jointList = nil
		j.Ends.B.M_jointList = nil
		w.recycler.joints.put(j)
	}
	clear(w.joints)
	w.M_jointList = nil
	w.M_jointCount = 0
}

// recycleFixtures takes a body's fixtures from it, and leaves their leaves in the tree.
func (w *World) recycleFixtures(e *bodyEntry) {
	s := &w.recycler
	for f := e.body.M_fixtureList; f != nil; f = f.M_next {
		s.fixtures.put(f)
		switch shape := f.M_shape.(type) {
		case *box2d.B2CircleShape:
			s.circles.put(shape)
		case *box2d.B2PolygonShape:
			s.polygons.put(shape)
		case *box2d.B2ChainShape:
			s.chains.put(shape)
		}
	}
	e.body.M_fixtureList = nil
}

func (s *recycler) putContact(c box2d.B2ContactInterface) {
	switch c := c.(type) {
	case *box2d.B2CircleContact:
		s.circleContacts.put(c)
	case *box2d.B2PolygonAndCircleContact:
		s.mixedContacts.put(c)
	case *box2d.B2PolygonContact:
		s.polygonContacts.put(c)
	case *box2d.B2ChainAndCircleContact:
		s.chainCircleContacts.put(c)
	case *chainPolygonContact:
		s.chainPolygonContacts.put(c)
	}
}

// release drops the objects that were not needed. Otherwise they would pile up when a spawn is rolled back again
// and again.
func (s *recycler) release() {
	s.fixtures.release()
	s.circles.release()
	s.polygons.release()
	s.chains.release()
	s.joints.release()
	s.circleContacts.release()
	s.mixedContacts.release()
	s.polygonContacts.release()
	s.chainCircleContacts.release()
	s.chainPolygonContacts.release()
}

// contact returns a contact of the type that box2d would make for two fixtures. They must be in box2d's order, in
// which a chain comes first and a circle last.
func (s *recycler) contact(a, b *box2d.B2Fixture) box2d.B2ContactInterface {
	_, chain := a.M_shape.(*box2d.B2ChainShape)
	_, polygon := a.M_shape.(*box2d.B2PolygonShape)
	_, circle := b.M_shape.(*box2d.B2CircleShape)
	switch {
	case chain && circle:
		return s.chainCircleContacts.get()
	case chain:
		return s.chainPolygonContacts.get()
	case polygon && circle:
		return s.mixedContacts.get()
	case polygon:
		return s.polygonContacts.get()
	}
	return s.circleContacts.get()
}

// pool hands out objects, last in first out. They still have their old contents.
type pool[T any] []*T

func (p *pool[T]) put(v *T) { *p = append(*p, v) }

func (p *pool[T]) get() *T {
	last := len(*p) - 1
	if last < 0 {
		return new(T)
	}
	v := (*p)[last]
	(*p)[last] = nil
	*p = (*p)[:last]
	return v
}

func (p *pool[T]) release() {
	clear(*p)
	*p = (*p)[:0]
}
