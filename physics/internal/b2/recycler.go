package b2

import "github.com/ByteArena/box2d"

// recycler holds the objects of a world that is being replaced, for Load to fill again. A rollback rarely needs
// more objects than the world already had.
type recycler struct {
	bodies   pool[box2d.B2Body]
	fixtures pool[box2d.B2Fixture]
	circles  pool[box2d.B2CircleShape]
	polygons pool[box2d.B2PolygonShape]
	chains   pool[box2d.B2ChainShape]
	joints   pool[Joint]

	circleContacts       pool[box2d.B2CircleContact]
	mixedContacts        pool[box2d.B2PolygonAndCircleContact]
	polygonContacts      pool[box2d.B2PolygonContact]
	chainCircleContacts  pool[box2d.B2ChainAndCircleContact]
	chainPolygonContacts pool[box2d.B2ChainAndPolygonContact]
}

// collect moves every object of the world into the pools. The world is unusable until Load has filled it again.
func (s *recycler) collect(w *World) {
	for j := range w.Joints {
		s.joints.put(j)
	}
	for b := w.M_bodyList; b != nil; b = b.M_next {
		s.bodies.put(b)
		for f := b.M_fixtureList; f != nil; f = f.M_next {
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
	}
	for c := w.M_contactManager.M_contactList; c != nil; c = c.GetNext() {
		switch c := c.(type) {
		case *box2d.B2CircleContact:
			s.circleContacts.put(c)
		case *box2d.B2PolygonAndCircleContact:
			s.mixedContacts.put(c)
		case *box2d.B2PolygonContact:
			s.polygonContacts.put(c)
		case *box2d.B2ChainAndCircleContact:
			s.chainCircleContacts.put(c)
		case *box2d.B2ChainAndPolygonContact:
			s.chainPolygonContacts.put(c)
		}
	}
}

// release drops the objects that Load did not need. Otherwise they would pile up when a spawn is rolled back again
// and again.
func (s *recycler) release() {
	s.bodies.release()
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
