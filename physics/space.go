package physics

import (
	"cmp"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file keeps the list of bodies, and steps them. A record (bodyRecord) ties an entity to its box2d body. Once a tick, a
// numbered scan of the entities stamps each record that it finds, and makes a request (bodyRequest) for each body that is
// new or edited.

// space is one app's box2d world, with a record of which entity each body belongs to.
//
// The type must not be renamed, because its name is part of the stored names of its two systems, simulate and reportTeleports.
type space struct {
	world    *b2.World
	units    units    // the game's units of length in a metre
	listener listener // receives box2d's contact callbacks
	records  recordTable
	terrain  terrain

	sim         *engine.World
	mapsOutside tilemap.Maps // for a Space that is used outside systems

	// A scan finds the records whose entities are gone among those of the chunks that have changed, and among these.
	restored []archetype.Entity // the entities whose records a restore has written since the last scan
	// unsettled makes the next scan look at every entity and every record. It is set by a load, and by a tick that has
	// failed between its scan and its edits.
	unsettled bool

	kinematic []*bodyRecord // scratch space for step
}

func newSpace() *space {
	sp := &space{world: b2.NewWorld(), units: 1}
	sp.listener = listener{world: sp.world, endedLast: map[Contact]bool{}}
	sp.listener.bounces.slow = map[*box2d.B2Contact]b2.Approach{}
	sp.world.SetContactListener(&sp.listener)
	return sp
}

// find returns e's record, or nil.
func (sp *space) find(e archetype.Entity) *bodyRecord { return sp.records.find(e) }

// noteRestored notes that a restore has written e's record.
func (sp *space) noteRestored(e archetype.Entity) {
	sp.unsettled = sp.unsettled || len(sp.restored) > 2*len(sp.records.byIndex) // restores without ticks must not pile up
	if !sp.unsettled {
		sp.restored = append(sp.restored, e)
	}
}

// drop destroys the bodies of some records, in their order.
func (sp *space) drop(records []*bodyRecord) {
	for _, rec := range records {
		sp.world.DestroyBody(rec.body)
		sp.records.remove(rec)
		rec.voidNotes()
	}
}

// apply creates and edits bodies as the requests ask, in their order. The requests must have been checked.
func (sp *space) apply(requests []bodyRequest) {
	for i := range requests {
		r := &requests[i]
		if r.record == nil {
			r.record = newRecord()
			r.record.Entity = r.Entity
			sp.records.addLiving(r.record)
		}
		r.record.apply(sp.world, r, sp.units)
	}
}

// wakeNeighbours wakes the bodies around each static body that has been made or edited.
func (sp *space) wakeNeighbours(requests []bodyRequest) {
	for i := range requests {
		if rec := requests[i].record; rec.Body.Type == Static {
			sp.world.WakeNeighbours(rec.body)
		}
	}
}

// step advances box2d by dt seconds. It returns an error if the solver overflows and trips an assertion.
func (sp *space) step(settings *Settings, bounce *Bounce, dt float64) (err error) {
	defer sp.catchOverflow(&err)
	sp.kinematic = sp.kinematic[:0]
	for b := range sp.world.Active {
		if b.M_type == box2d.B2BodyType.B2_kinematicBody && b.IsAwake() {
			sp.kinematic = append(sp.kinematic, recordOf(b))
		}
	}
	slices.SortFunc(sp.kinematic, byEntity)
	for _, rec := range sp.kinematic {
		b := rec.body
		sp.world.FindSensorContacts(b) // box2d itself makes no contact unless one body is dynamic
		if b.M_linearVelocity != (box2d.B2Vec2{}) || b.M_angularVelocity != 0 {
			sp.world.Wake(b) // box2d would put a slow one to sleep, which stops it
		}
	}

	sp.listener.dt = dt
	sp.listener.bounces.minSpeed = sp.units.metres(bounce.MinSpeed)
	defer sp.listener.bounces.afterStep() // undoes what applying MinSpeed did to the contacts
	sp.world.Step(dt, cmp.Or(settings.VelocityIterations, 8), cmp.Or(settings.PositionIterations, 3))
	return nil
}
