package physics

import (
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file copies the physics world to and from plain data, for stored hashes and save files. A space is the live box2d
// world, with a bodyRecord for each body. The record holds the entity's components as of the last step, and a slot for each
// collider number: 0 for the Collider component, and 1 onwards for the ExtraColliders.

// state is a space as plain data, for the engine to hash and to store. Save files contain it, so the names of its types
// and fields must not change.
type state struct {
	UnitsPerMetre float32
	World         b2.State
	Links         []savedLink     // one for each bodyRecord, in the order of compareOwners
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
		s.Colliders, s.Paths = rec.appendColliders(s.Colliders, s.Paths)
	}

	s.Links = s.Links[:0]
	for rec := range ser.allRecords {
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

	for rec := range ser.records.all {
		rec.voidNotes()
	}
	ser.records.removeAll()
	ser.terrain.patches = slices.Delete(ser.terrain.patches, 0, len(ser.terrain.patches))
	ser.unsettled = true
	for i := range s.Links {
		from := &s.Links[i]
		rec := reuseRecord(ser.bodies[from.Place], from.Values, from.Shown)
		rec.resetColliders(from.Parts)
		// Make room for an index only if it is in proportion to the state's size.
		if index := uint64(rec.Entity.Index()); index < 1<<16+64*uint64(len(s.Links)) {
			ser.records.grow(int(index) + 1)
		}
		ser.listLoaded(rec)
	}

	colliders := s.Colliders
	paths := s.Paths
	for _, b := range ser.bodies {
		colliders, paths = recordOf(b).takeColliders(colliders, paths, ser.units)
	}
	clear(ser.bodies)
	ser.bodies = ser.bodies[:0]
}

// appendColliders appends the body's colliders and their paths, in the order of its fixtures.
func (rec *bodyRecord) appendColliders(colliders []savedCollider, paths []engine.Vec2) ([]savedCollider, []engine.Vec2) {
	for f := rec.body.M_fixtureList; f != nil; f = f.M_next {
		number := f.M_userData.(int)
		c := rec.colliders[number].Collider
		path := c.Shape.Path
		c.Shape.Path = nil
		colliders = append(colliders, savedCollider{Collider: c, Number: int32(number), Path: int32(len(path))})
		paths = append(paths, path...)
	}
	return colliders, paths
}

// reuseRecord overwrites the record of a body that has been loaded or restored, except for its colliders. It makes one if
// the body has none.
func reuseRecord(b *box2d.B2Body, v values, shown motion) *bodyRecord {
	rec, ok := b2.Owner(b).(*bodyRecord)
	if !ok {
		rec = newRecord()
		b2.SetOwner(b, rec)
	}
	rec.values = v
	rec.shown = shown
	rec.body = b
	rec.scanNote = nil
	rec.shownNote = nil
	return rec
}

// resetColliders leaves the record with that many empty collider slots.
func (rec *bodyRecord) resetColliders(parts int32) {
	rec.colliders = slices.Grow(rec.colliders[:0], int(parts))[:parts]
	for i := range rec.colliders {
		rec.colliders[i].fixture = nil
	}
}

// takeColliders ties a collider to each of the body's fixtures. It takes what appendColliders appended from the front of
// the two lists, and returns the rest.
func (rec *bodyRecord) takeColliders(colliders []savedCollider, paths []engine.Vec2, u units) ([]savedCollider, []engine.Vec2) {
	for f := rec.body.M_fixtureList; f != nil; f = f.M_next {
		from := &colliders[0]
		colliders = colliders[1:]
		f.M_userData = int(from.Number)
		slot := &rec.colliders[from.Number]
		slot.assign(&from.Collider, paths[:from.Path])
		slot.fixture = f
		if rec.isPatch() {
			slot.setGhosts(u)
		}
		paths = paths[from.Path:]
	}
	return colliders, paths
}
