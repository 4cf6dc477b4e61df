package main

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file reads the swarm for drawing and for the summary. The swarm's particles, called motes, are stored either in
// the simulation's archetype tables or in sparse sets outside it. Each mote has a Place (its position) and a Brood, a
// number shared by the motes that were born in the same tick at the same emitter.

// swarmReader reads the swarm, in whichever storage it is.
type swarmReader struct {
	storage engine.State[Storage]
	tables  *archetype.Query2[Place, Brood]
	sets    *sets // lags behind until its catchUp brings it to the simulation's tick
}

// newSwarmReader takes scopes of the simulation, which has the tables, and of the presentation, whose resource
// Outside has the sparse sets.
func newSwarmReader(sim, view engine.Scope) swarmReader {
	return swarmReader{
		storage: engine.StateOf[Storage](sim),
		tables:  archetype.NewQuery2[Place, Brood](sim, archetype.Read[Place](), archetype.Read[Brood]()),
		sets:    engine.ReadResource[Outside](view).sets,
	}
}

func (r swarmReader) count() int {
	if r.storage.Current() == Archetype {
		return r.tables.Count()
	}
	r.sets.catchUp()
	return r.sets.all.Count()
}

// eachRun visits all the motes, one run at a time. A run is a slice of neighbouring rows that have the same brood.
func (r swarmReader) eachRun(visit func(Brood, []Place)) {
	split := func(places []Place, broods []Brood) {
		for len(broods) > 0 {
			n := leadingRun(broods)
			visit(broods[0], places[:n])
			places = places[n:]
			broods = broods[n:]
		}
	}
	if r.storage.Current() == Archetype {
		for chunk := range r.tables.Chunks() {
			split(chunk.Columns())
		}
		return
	}
	r.sets.catchUp()
	places, _, broods := r.sets.all.Columns()
	split(places, broods)
}

// Result is what the launcher's summary says of a run.
type Result struct {
	Storage  Storage `json:"storage"`
	Entities int     `json:"entities"`
	Changes  int     `json:"changes_per_tick"` // spawns, removals of a component, and despawns
	// Checksum covers every mote's place and brood, in any order, so it is the same in both storages.
	Checksum string `json:"checksum"`
}

func resultOf(app *engine.App) Result {
	r := newSwarmReader(app.Sim(), app.View())
	var sum uint64
	r.eachRun(func(brood Brood, places []Place) {
		const odd = 0x9e3779b97f4a7c15 // a multiplier that mixes bits well
		for _, p := range places {
			h := (uint64(math.Float32bits(p.X))<<32|uint64(math.Float32bits(p.Y)))*odd + uint64(brood)
			sum += (h ^ h>>32) * odd
		}
	})
	return Result{
		Storage:  r.storage.Current(),
		Entities: r.count(),
		Changes:  3 * engine.ReadResource[Rules](app.Sim()).births(), // as many motes come of age, and as many die, as are born
		Checksum: fmt.Sprintf("%016x", sum),
	}
}

func (r Result) String() string {
	return fmt.Sprintf("%d entities in %v storage, %d changes a tick, checksum %s", r.Entities, r.Storage, r.Changes, r.Checksum)
}
