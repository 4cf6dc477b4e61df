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
	bodies  *archetype.Query7[Body, engine.Position, engine.Rotation, engine.Velocity, engine.Spin, Collider, ExtraColliders]

	scans    uint64        // counts the scans, and so is the number of the latest
	found    int           // how many records' entities the last scan found
	requests []bodyRequest // from the last scan, in entity order
}

func newScanner(s *engine.System, sp *space) *scanner {
	bodies := archetype.NewQuery7[Body, engine.Position, engine.Rotation, engine.Velocity, engine.Spin, Collider, ExtraColliders](s,
		archetype.Read[Body](),
		// Position is optional only so that its absence can be reported.
		archetype.ReadOptional[engine.Position](),
		archetype.ReadOptional[engine.Rotation](),
		archetype.ReadOptional[engine.Velocity](),
		archetype.ReadOptional[engine.Spin](),
		archetype.ReadOptional[Collider](),
		archetype.ReadOptional[ExtraColliders]())
	return &scanner{space: sp, parents: archetype.RelationOf[engine.ChildOf](s), bodies: bodies}
}

// scan collects and checks a request for each body that is new or has been edited. It changes nothing that is
// simulated. If u differs from the space's units, every body counts as new.
func (sc *scanner) scan(u units) error {
	sc.scans++
	sc.found = 0
	clear(sc.requests)
	sc.requests = sc.requests[:0]
	for chunk := range sc.bodies.Chunks() {
		bodies, positions, rotations, velocities, spins, colliders, extras := chunk.Columns()
		var r bodyRequest
		for i, e := range chunk.Entities() {
			if positions == nil {
				return invalidValue(e, "Body", errors.New("the entity has no Position; add an engine.Position, or enable it"))
			}
			if parent, ok := sc.parents.Target(e); ok {
				return invalidValue(e, "Body", fmt.Errorf("the entity is a child of %v, and a body moves on its own; "+
					"remove its engine.ChildOf, disable its Body, or give the parent ExtraColliders", parent))
			}

			// r is reused for every entity, and copied only for a body that has changed.
			r.Entity = e
			r.Body = bodies[i]
			r.Turns = rotations != nil
			r.Pose = motion{Linear: positions[i].Vec()}
			r.Velocity = motion{}
			if r.Turns {
				r.Pose.Angular = rotations[i].Angle
			}
			if u == sc.space.units { // otherwise the record stays nil, and the body is made anew
				r.record = sc.space.findAndCache(e)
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
			sc.consider(&r)
		}
	}

	slices.SortFunc(sc.requests, func(a, b bodyRequest) int { return a.Entity.Compare(b.Entity) })
	for i := range sc.requests {
		if err := sc.requests[i].check(u); err != nil {
			return err
		}
	}
	return nil
}

// consider marks r's record as seen, and keeps a copy of r if it differs from the record.
func (sc *scanner) consider(r *bodyRequest) {
	rec := r.record
	r.reshape = rec == nil || !rec.hasColliders(r) // whether the colliders must be rebuilt
	if rec != nil {
		rec.seenInScan = sc.scans
		sc.found++
		// If the game has moved the body and then moved it back, only shown, the pose last reported to drawing, differs.
		if !r.reshape && r.values == rec.values && r.Pose == rec.shown {
			return
		}
	}
	sc.requests = append(sc.requests, *r)
}
