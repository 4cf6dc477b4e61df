package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file finds the bodies that the game has added or edited since the last step. A record (bodyRecord) holds a box2d
// body, with its entity's components as of that step. A request (bodyRequest) holds the components as they are now. The
// space holds all records, and u is the game's units of length in a metre.

// scanner finds the entities whose components differ from their records.
type scanner struct {
	space   *space
	parents archetype.Relation[engine.ChildOf]
	bodies  *archetype.Query8[Body, engine.Position, engine.Rotation, engine.Velocity, engine.Spin, Collider, ExtraColliders, engine.ChildOf]
	notes   chunkNotes // notes.pass numbers the scans

	// What the last scan found.
	requests []bodyRequest // in entity order
	gone     []*bodyRecord // those whose entities are dead or disabled, or have no Body, in entity order
	found    int           // how many records' entities it found
	numbers  []int         // backs the requests' lists of edited colliders

	everyRow []int32 // 0, 1, 2 and so on
}

// bodyChunk is a chunk of the scanner's query.
type bodyChunk = archetype.Chunk8[Body, engine.Position, engine.Rotation, engine.Velocity, engine.Spin, Collider, ExtraColliders, engine.ChildOf]

func newScanner(s *engine.System, sp *space) *scanner {
	bodies := archetype.NewQuery8[Body, engine.Position, engine.Rotation, engine.Velocity, engine.Spin, Collider, ExtraColliders, engine.ChildOf](s,
		archetype.Read[Body](),
		// Position is optional only so that its absence can be reported.
		archetype.ReadOptional[engine.Position](),
		archetype.ReadOptional[engine.Rotation](),
		archetype.ReadOptional[engine.Velocity](),
		archetype.ReadOptional[engine.Spin](),
		archetype.ReadOptional[Collider](),
		archetype.ReadOptional[ExtraColliders](),
		// ChildOf is here only so that a chunk's Version covers it.
		archetype.ReadOptional[engine.ChildOf]())
	return &scanner{space: sp, parents: archetype.RelationOf[engine.ChildOf](s), bodies: bodies}
}

// scan collects and checks a request for each body that is new or has been edited, and lists the bodies that are gone. It
// changes nothing that is simulated. If u differs from the space's units, every body counts as gone, and as new.
//
// It leaves the space unsettled, for the caller to settle once the bodies have been edited.
func (sc *scanner) scan(u units) error {
	sp := sc.space
	everything := sp.unsettled || u != sp.units
	sp.unsettled = true
	sc.notes.begin()
	sc.found = 0
	sc.numbers = sc.numbers[:0]
	clear(sc.requests)
	sc.requests = sc.requests[:0]
	for chunk := range sc.bodies.Chunks() {
		if err := sc.scanChunk(chunk, u, everything); err != nil {
			return err
		}
	}
	sc.findGone(everything)

	slices.SortFunc(sc.requests, func(a, b bodyRequest) int { return a.Entity.Compare(b.Entity) })
	for i := range sc.requests {
		if err := sc.requests[i].check(u); err != nil {
			return err
		}
	}
	return nil
}

// scanChunk scans the rows of a chunk that may differ from their records, or every row if everything is true.
func (sc *scanner) scanChunk(chunk bodyChunk, u units, everything bool) error {
	entities := chunk.Entities()
	version := archetype.VersionOf(chunk)
	first := sc.space.find(entities[0])
	if !everything && first != nil && sc.notes.keep(first.scanNote, version) {
		note := first.scanNote
		sc.found += len(entities) - len(note.deepRows)
		if len(note.deepRows) == 0 {
			return nil
		}
		return sc.scanRows(chunk, note.deepRows, note, u)
	}

	note := sc.notes.add(version)
	note.entities = append(note.entities, entities...)
	_, _, _, _, _, colliders, extras, _ := chunk.Columns()
	for i := range entities {
		if colliders != nil && len(colliders[i].Shape.Path) > 0 || extras != nil && len(extras[i]) > 0 {
			note.deepRows = append(note.deepRows, int32(i))
		}
	}
	for len(sc.everyRow) < len(entities) {
		sc.everyRow = append(sc.everyRow, int32(len(sc.everyRow)))
	}
	return sc.scanRows(chunk, sc.everyRow[:len(entities)], note, u)
}

// scanRows compares some rows of a chunk with their records.
func (sc *scanner) scanRows(chunk bodyChunk, rows []int32, note *chunkNote, u units) error {
	entities := chunk.Entities()
	bodies, positions, rotations, velocities, spins, colliders, extras, _ := chunk.Columns()
	if positions == nil {
		return invalidValue(entities[0], "Body", errors.New("the entity has no Position; add an engine.Position, or enable it"))
	}
	var r bodyRequest // reused for every entity, and copied only for a body that has changed
	for _, i := range rows {
		e := entities[i]
		if parent, ok := sc.parents.Target(e); ok {
			return invalidValue(e, "Body", fmt.Errorf("the entity is a child of %v, and a body moves on its own; "+
				"remove its engine.ChildOf, disable its Body, or give the parent ExtraColliders", parent))
		}

		r.Entity = e
		r.Body = bodies[i]
		r.Turns = rotations != nil
		r.Pose = motion{Linear: positions[i].Vec()}
		r.Velocity = motion{}
		if r.Turns {
			r.Pose.Angular = rotations[i].Angle
		}
		if u == sc.space.units { // otherwise the record stays nil, and the body is made anew
			r.record = sc.space.records.findLiving(e)
		}
		// If the entity lacks Velocity or Spin, a dynamic body keeps its motion, and any other stands still.
		if r.record != nil && r.Body.Type == Dynamic {
			r.Velocity = r.record.Velocity
		}
		if velocities != nil {
			r.Velocity.Linear = velocities[i].Vec()
		}
		if spins != nil {
			r.Velocity.Angular = spins[i].Rate
		}
		if colliders != nil {
			r.first = &colliders[i]
		}
		if extras != nil {
			r.extra = extras[i]
		}
		sc.consider(&r, note)
	}
	return nil
}

// consider marks r's record as seen, and keeps a copy of r if it differs from the record. note is that of r's chunk.
func (sc *scanner) consider(r *bodyRequest, note *chunkNote) {
	rec := r.record
	var slots []colliderSlot
	if rec != nil {
		slots = rec.colliders
	}
	firstEdit := len(sc.numbers)
	sc.numbers = r.appendEdited(sc.numbers, slots)
	r.reshape = len(slots) != r.count() || len(sc.numbers) > firstEdit
	if rec != nil {
		rec.seenInScan = sc.notes.pass
		rec.scanNote = note
		sc.found++
		// If the game has moved the body and then moved it back, only shown, the pose last reported to drawing, differs.
		if !r.reshape && r.values == rec.values && r.Pose == rec.shown {
			return
		}
	}
	note.void()
	r.edited = sc.numbers[firstEdit:]
	sc.requests = append(sc.requests, *r)
}

// findGone lists the records that the scan has not found. Unless everything is true, only those can be missing that were
// in a chunk that has changed, or that a restore has written.
func (sc *scanner) findGone(everything bool) {
	sp := sc.space
	restored := sp.restored
	sp.restored = sp.restored[:0]
	clear(sc.gone)
	sc.gone = sc.gone[:0]
	if sc.found == sp.records.count {
		return
	}

	suspect := func(rec *bodyRecord) {
		if rec != nil && rec.seenInScan != sc.notes.pass {
			sc.gone = append(sc.gone, rec)
		}
	}
	if everything {
		for rec := range sp.records.all {
			suspect(rec)
		}
		return
	}
	for _, e := range restored {
		suspect(sp.find(e))
	}
	for note := range sc.notes.outdated {
		for _, e := range note.entities {
			suspect(sp.find(e))
		}
	}
	slices.SortFunc(sc.gone, byEntity)
	sc.gone = slices.Compact(sc.gone)
}
