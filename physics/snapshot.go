package physics

import (
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// state is a space as plain data, for the engine to hash and to store.
type state struct {
	UnitsPerMetre float32
	World         b2.State
	Links         []savedLink     // in entity order
	Colliders     []savedCollider // one for each of World.Fixtures
	Paths         []engine.Vec2   // the colliders' paths, end to end
}

type savedLink struct {
	Values values
	Shown  motion
	Place  int32 // in World.Bodies
	Parts  int32
}

type savedCollider struct {
	Collider Collider // without its Path
	Number   int32
	Path     int32 // its share of Paths
}

// archivist moves a space to and from a state.
type archivist struct {
	*space
	bodies []*box2d.B2Body // scratch
}

func (a *archivist) save(s *state) {
	a.world.Save(&s.World)

	s.UnitsPerMetre = float32(a.units)
	s.Colliders = s.Colliders[:0]
	s.Paths = s.Paths[:0]
	place := int32(0)
	for b := a.world.M_bodyList; b != nil; b = b.M_next {
		l := linkOf(b)
		l.place = place
		place++
		for f := b.M_fixtureList; f != nil; f = f.M_next {
			number := f.M_userData.(int)
			c := l.parts[number].Collider
			path := c.Shape.Path
			c.Shape.Path = nil
			s.Colliders = append(s.Colliders, savedCollider{c, int32(number), int32(len(path))})
			s.Paths = append(s.Paths, path...)
		}
	}

	s.Links = s.Links[:0]
	for _, l := range a.links {
		s.Links = append(s.Links, savedLink{l.values, l.shown, l.place, int32(len(l.parts))})
	}
}

func (a *archivist) load(s *state) {
	a.world.Load(&s.World)
	a.listener.reset()
	a.units = units(s.UnitsPerMetre)
	for b := a.world.M_bodyList; b != nil; b = b.M_next {
		a.bodies = append(a.bodies, b)
	}

	a.resizeLinks(len(s.Links))
	for i, l := range a.links {
		from := &s.Links[i]
		parts := slices.Grow(l.parts[:0], int(from.Parts))[:from.Parts]
		for i := range parts {
			parts[i].fixture = nil
		}
		l.values = from.Values
		l.shown = from.Shown
		l.parts = parts
		l.body = a.bodies[from.Place]
		l.body.M_userData = l
		if i := uint64(l.Entity.Index()); i < uint64(len(a.byIndex)) {
			a.byIndex[i] = l
		}
	}

	colliders := s.Colliders
	paths := s.Paths
	for _, b := range a.bodies {
		for f := b.M_fixtureList; f != nil; f = f.M_next {
			from := &colliders[0]
			colliders = colliders[1:]
			f.M_userData = int(from.Number)
			p := &linkOf(b).parts[from.Number]
			p.assign(&from.Collider, paths[:from.Path])
			p.fixture = f
			paths = paths[from.Path:]
		}
	}
	clear(a.bodies)
	a.bodies = a.bodies[:0]
}

// resizeLinks leaves n links to be overwritten, and none of them indexed.
func (a *archivist) resizeLinks(n int) {
	for _, l := range a.links {
		if i := uint64(l.Entity.Index()); i < uint64(len(a.byIndex)) {
			a.byIndex[i] = nil
		}
	}
	for len(a.links) < n {
		a.links = append(a.links, newLink())
	}
	a.links = slices.Delete(a.links, n, len(a.links))
}
