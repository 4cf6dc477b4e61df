package physics

import (
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file copies the physics world to and from plain data, for snapshots, hashes and save files. A space is the live box2d
// world, with a bodyRecord for each body. The record holds the entity's components as of the last step, and a slot for each
// collider number: 0 for the Collider component, and 1 onwards for the ExtraColliders.

// state is a space as plain data, for the engine to hash and to store. Save files contain it, so the names of its types
// and fields must not change.
type state struct {
	UnitsPerMetre float32
	World         b2.State
	Links         []savedLink     // one for each bodyRecord, in entity order
	Colliders     []savedCollider // one for each of World.Fixtures
	Paths         []engine.Vec2   // the colliders' paths, end to end
}

// savedLink is a saved bodyRecord.
type savedLink struct {
	Values values // the entity, with its Body, pose and velocity
	Shown  motion // the pose last reported to drawing
	Place  int32  // the body's index in World.Bodies
	Parts  int32  // how many collider slots the record has
}

// savedCollider is the collider that one fixture was made from.
type savedCollider struct {
	Collider Collider // without its Path
	Number   int32    // among its body's colliders
	Path     int32    // how many points of state.Paths belong to this collider
}

// serializer copies a space to and from a state.
type serializer struct {
	*space
	bodies []*box2d.B2Body // scratch space: the loaded bodies, by index
}

// save overwrites s, and reuses its slices.
func (ser *serializer) save(s *state) {
	ser.world.Save(&s.World)

	s.UnitsPerMetre = float32(ser.units)
	s.Colliders = s.Colliders[:0]
	s.Paths = s.Paths[:0]
	place := int32(0)
	for b := ser.world.M_bodyList; b != nil; b = b.M_next {
		rec := recordOf(b)
		rec.savedIndex = place
		place++
		for f := b.M_fixtureList; f != nil; f = f.M_next {
			number := f.M_userData.(int)
			c := rec.colliders[number].Collider
			path := c.Shape.Path
			c.Shape.Path = nil
			s.Colliders = append(s.Colliders, savedCollider{Collider: c, Number: int32(number), Path: int32(len(path))})
			s.Paths = append(s.Paths, path...)
		}
	}

	s.Links = s.Links[:0]
	for _, rec := range ser.records {
		s.Links = append(s.Links, savedLink{Values: rec.values, Shown: rec.shown, Place: rec.savedIndex, Parts: int32(len(rec.colliders))})
	}
}

// load replaces the space's contents with s. It loads box2d's world first, then ties a record to each body, and
// then a collider to each fixture.
func (ser *serializer) load(s *state) {
	ser.world.Load(&s.World)
	ser.listener.reset() // drop any collision events that were not yet sent
	ser.units = units(s.UnitsPerMetre)
	for b := ser.world.M_bodyList; b != nil; b = b.M_next {
		ser.bodies = append(ser.bodies, b)
	}

	ser.resizeRecords(len(s.Links))
	for i, rec := range ser.records {
		from := &s.Links[i]
		slots := slices.Grow(rec.colliders[:0], int(from.Parts))[:from.Parts]
		for i := range slots {
			slots[i].fixture = nil
		}
		rec.values = from.Values
		rec.shown = from.Shown
		rec.colliders = slots
		rec.body = ser.bodies[from.Place]
		rec.body.M_userData = rec
		// Refill the cache of records, but do not grow it: a file could name a huge index.
		if i := uint64(rec.Entity.Index()); i < uint64(len(ser.byIndex)) {
			ser.byIndex[i] = rec
		}
	}

	// The colliders and their paths are in the order in which save walked the fixtures, so take each from the front.
	colliders := s.Colliders
	paths := s.Paths
	for _, b := range ser.bodies {
		for f := b.M_fixtureList; f != nil; f = f.M_next {
			from := &colliders[0]
			colliders = colliders[1:]
			f.M_userData = int(from.Number)
			slot := &recordOf(b).colliders[from.Number]
			slot.assign(&from.Collider, paths[:from.Path])
			slot.fixture = f
			paths = paths[from.Path:]
		}
	}
	clear(ser.bodies)
	ser.bodies = ser.bodies[:0]
}

// resizeRecords leaves n records for the caller to overwrite, and empties byIndex, the cache of records by entity index.
func (ser *serializer) resizeRecords(n int) {
	for _, rec := range ser.records {
		if i := uint64(rec.Entity.Index()); i < uint64(len(ser.byIndex)) {
			ser.byIndex[i] = nil
		}
	}
	for len(ser.records) < n {
		ser.records = append(ser.records, newRecord())
	}
	ser.records = slices.Delete(ser.records, n, len(ser.records))
}
