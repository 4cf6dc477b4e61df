package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// scanner finds the entities whose components differ from their links.
type scanner struct {
	space   *space
	parents archetype.Relation[engine.ChildOf]
	bodies  *archetype.Query7[Body, engine.Position, engine.Rotation, engine.Velocity, engine.Spin, Collider, ExtraColliders]

	scans    uint64    // how many so far
	found    int       // links whose entities the last scan met
	requests []request // from the last scan, in entity order
}

func newScanner(s *engine.System, sp *space) *scanner {
	bodies := archetype.NewQuery7[Body, engine.Position, engine.Rotation, engine.Velocity, engine.Spin, Collider, ExtraColliders](s,
		archetype.Read[Body](),
		// Position is optional only so that its absence can be reported.
		archetype.Read[engine.Position](), archetype.Optional[engine.Position](),
		archetype.Read[engine.Rotation](), archetype.Optional[engine.Rotation](),
		archetype.Read[engine.Velocity](), archetype.Optional[engine.Velocity](),
		archetype.Read[engine.Spin](), archetype.Optional[engine.Spin](),
		archetype.Read[Collider](), archetype.Optional[Collider](),
		archetype.Read[ExtraColliders](), archetype.Optional[ExtraColliders]())
	return &scanner{space: sp, parents: archetype.RelationOf[engine.ChildOf](s), bodies: bodies}
}

// scan collects and checks the requests. It changes nothing that is simulated.
// In other units than the space's, every body is a new one.
func (sc *scanner) scan(u units) error {
	sc.scans++
	sc.found = 0
	clear(sc.requests)
	sc.requests = sc.requests[:0]
	for chunk := range sc.bodies.Chunks() {
		bodies, positions, rotations, velocities, spins, colliders, extras := chunk.Columns()
		var r request
		for i, e := range chunk.Entities() {
			if positions == nil {
				return refusalOf(e, "Body", errors.New("the entity has no Position; add an engine.Position, or enable it"))
			}
			if parent, ok := sc.parents.Target(e); ok {
				return refusalOf(e, "Body", fmt.Errorf("the entity is a child of %v, and a body moves on its own; "+
					"remove its engine.ChildOf, disable its Body, or give the parent ExtraColliders", parent))
			}
			// One request is refilled, and copied only for a body that has changed.
			r.Entity = e
			r.Body = bodies[i]
			r.Turns = rotations != nil
			r.Pose = motion{Linear: positions[i].Vec()}
			r.Velocity = motion{}
			if r.Turns {
				r.Pose.Angular = rotations[i].Angle
			}
			if u == sc.space.units {
				r.link = sc.space.claim(e)
			}
			// Without the components, only a dynamic body has a motion to keep.
			if r.link != nil && r.Body.Type == Dynamic {
				r.Velocity = r.link.Velocity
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
	slices.SortFunc(sc.requests, func(a, b request) int { return a.Entity.Compare(b.Entity) })
	for i := range sc.requests {
		if err := sc.requests[i].check(u); err != nil {
			return err
		}
	}
	return nil
}

func (sc *scanner) consider(r *request) {
	l := r.link
	r.reshape = l == nil || !l.hasColliders(r)
	if l != nil {
		l.seen = sc.scans
		sc.found++
		// shown alone differs if the game moved the body, and then moved it back.
		if !r.reshape && r.values == l.values && r.Pose == l.shown {
			return
		}
	}
	sc.requests = append(sc.requests, *r)
}
