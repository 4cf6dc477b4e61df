package physics

import (
	"cmp"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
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
	units    units         // the game's units of length in a metre
	listener listener      // receives box2d's contact callbacks
	records  []*bodyRecord // in entity order

	// byIndex is a cache of records, by entity index. Only living entities make it grow,
	// because a state that is loaded from a file could name a huge index.
	byIndex []*bodyRecord
}

func newSpace() *space {
	sp := &space{world: b2.NewWorld(), units: 1}
	sp.listener = listener{world: sp.world, endedLast: map[Contact]bool{}}
	sp.listener.bounces.slow = map[*box2d.B2Contact]b2.Approach{}
	sp.world.SetContactListener(&sp.listener)
	return sp
}

// find returns e's record, or nil. It never returns the record of a dead entity that had the same index.
func (sp *space) find(e archetype.Entity) *bodyRecord {
	if rec := sp.cached(e); rec != nil {
		return rec
	}
	i, found := slices.BinarySearchFunc(sp.records, e, func(rec *bodyRecord, e archetype.Entity) int {
		return rec.Entity.Compare(e)
	})
	if !found {
		return nil
	}
	return sp.records[i]
}

// findAndCache is find for an entity that is alive. It adds the record to the cache.
func (sp *space) findAndCache(e archetype.Entity) *bodyRecord {
	if rec := sp.cached(e); rec != nil {
		return rec
	}
	rec := sp.find(e)
	if rec != nil {
		sp.cache(rec)
	}
	return rec
}

// cached returns e's record if it is in the cache, and otherwise nil.
func (sp *space) cached(e archetype.Entity) *bodyRecord {
	if i := uint64(e.Index()); i < uint64(len(sp.byIndex)) {
		if rec := sp.byIndex[i]; rec != nil && rec.Entity == e {
			return rec
		}
	}
	return nil
}

// cache adds the record of a living entity to the cache.
func (sp *space) cache(rec *bodyRecord) {
	i := int(rec.Entity.Index())
	if i >= len(sp.byIndex) {
		sp.byIndex = append(sp.byIndex, make([]*bodyRecord, i+1-len(sp.byIndex))...)
	}
	sp.byIndex[i] = rec
}

// dropUnseen destroys the bodies whose entities the given scan did not find.
func (sp *space) dropUnseen(scan uint64) {
	sp.records = slices.DeleteFunc(sp.records, func(rec *bodyRecord) bool {
		if rec.seenInScan == scan {
			return false
		}
		sp.world.DestroyBody(rec.body)
		if i := uint64(rec.Entity.Index()); i < uint64(len(sp.byIndex)) && sp.byIndex[i] == rec {
			sp.byIndex[i] = nil
		}
		return true
	})
}

// apply creates and edits bodies as the requests ask, in their order. The requests must have been checked.
func (sp *space) apply(requests []bodyRequest) {
	known := len(sp.records)
	for i := range requests {
		r := &requests[i]
		if r.record == nil {
			r.record = newRecord()
			r.record.Entity = r.Entity
			sp.records = append(sp.records, r.record)
			sp.cache(r.record)
		}
		r.record.apply(sp.world, r, sp.units)
	}
	if len(sp.records) > known {
		slices.SortFunc(sp.records, func(a, b *bodyRecord) int { return a.Entity.Compare(b.Entity) })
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
	for _, rec := range sp.records {
		if b := rec.body; rec.Body.Type == Kinematic && b.IsAwake() {
			sp.world.FindSensorContacts(b) // box2d itself makes no contact unless one body is dynamic
			if b.M_linearVelocity != (box2d.B2Vec2{}) || b.M_angularVelocity != 0 {
				b.SetAwake(true) // box2d would put a slow one to sleep, which stops it
			}
		}
	}

	sp.listener.dt = dt
	sp.listener.bounces.minSpeed = sp.units.metres(bounce.MinSpeed)
	defer sp.listener.bounces.afterStep() // undoes what applying MinSpeed did to the contacts
	sp.world.Step(dt, cmp.Or(settings.VelocityIterations, 8), cmp.Or(settings.PositionIterations, 3))
	return nil
}
