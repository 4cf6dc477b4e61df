package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file runs the swarm on the simulation's archetype tables, as sets.go does on sparse sets. A mote is one particle
// of the swarm, and a cohort is the motes born in one tick. There are two tables: one of young motes, which have a
// Thrust, and one of the rest. Motes are numbered in order of birth. In each tick, rules.births() of them are
// born, as many come of age, and as many die. The rules themselves are in rules.go.

// register is the simulation resource that holds the motes' entity IDs, in order of birth.
type register = Register[archetype.Entity]

// propelYoung applies the young motes' thrust.
func propelYoung(s *engine.System) func() {
	young := archetype.NewQuery2[Velocity, Thrust](s, archetype.Read[Thrust]())
	return func() {
		for chunk := range young.Chunks() {
			propel(chunk.Columns())
		}
	}
}

// driftAll moves and steers every mote, on all workers.
func driftAll(s *engine.System) func() {
	motes := archetype.NewQuery3[Place, Velocity, Brood](s, archetype.Read[Brood]())
	rules := engine.ReadResource[Rules](s)
	var flow flowField // the current that steers the motes
	drift := func(chunk archetype.Chunk3[Place, Velocity, Brood]) { flow.drift(chunk.Columns()) }
	return func() {
		flow.set(rules.Seed, timeOf(s.Ticks()))
		motes.Parallel(drift)
	}
}

// giveBirth spawns this tick's cohort.
func giveBirth(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	spawner := newCohortSpawner(s)
	var newborn cohort
	return func() {
		newborn.generate(*rules, timeOf(s.Ticks()))
		spawner.add(&newborn, true)
	}
}

// comeOfAge takes the Thrust from the motes whose youth has ended, which moves them to the other table.
func comeOfAge(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	motes := engine.ReadResource[register](s)
	thrust := archetype.Of[Thrust](s)
	return func() {
		// Go forwards, so that the motes join the other table in order of birth. The system die removes them in the
		// reverse order, which keeps motes that were born together in neighbouring rows.
		for e := range motes.forwards(rules.firstGrown(timeOf(s.Ticks())), rules.births()) {
			thrust.Remove(e)
		}
	}
}

// die despawns the motes whose life has ended.
func die(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	motes := engine.ReadResource[register](s)
	return func() {
		for e := range motes.backwards(rules.firstDead(timeOf(s.Ticks())), rules.births()) {
			s.Despawn(e)
		}
	}
}

// fillTables spawns the whole swarm, at the start or on a switch to the archetype tables.
func fillTables(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	spawner := newCohortSpawner(s)
	var scratch cohort
	return func() {
		spawner.motes.reset(*rules)
		scratch.swarmAt(*rules, timeOf(s.Ticks()), spawner.add) // computes every living cohort, and adds each
	}
}

// emptyTables despawns the whole swarm, on a switch to the sparse sets.
func emptyTables(s *engine.System) func() {
	all := archetype.NewQuery1[Brood](s, archetype.Read[Brood]())
	motes := engine.Resource[register](s)
	return func() {
		s.DespawnAll(all)
		motes.Handles = nil
	}
}

// cohortSpawner spawns cohorts into the tables.
type cohortSpawner struct {
	young *archetype.Spawner4[Place, Velocity, Brood, Thrust]
	grown *archetype.Spawner3[Place, Velocity, Brood]
	motes *register
}

func newCohortSpawner(s *engine.System) cohortSpawner {
	return cohortSpawner{
		young: archetype.NewSpawner4[Place, Velocity, Brood, Thrust](s),
		grown: archetype.NewSpawner3[Place, Velocity, Brood](s),
		motes: engine.Resource[register](s),
	}
}

// add spawns a cohort, with a Thrust if it is young, and records its entities in the register.
func (cs cohortSpawner) add(c *cohort, young bool) {
	// fill gets a batch of new rows, which starts at index first of the cohort. c.first is the birth number of the
	// cohort's first mote.
	fill := func(first int, motes []archetype.Entity, places []Place, velocities []Velocity, broods []Brood) {
		cs.motes.store(c.first+first, motes)
		c.copyTo(first, places, velocities, broods)
	}
	if !young {
		cs.grown.SpawnMany(len(c.places), fill)
		return
	}
	cs.young.SpawnMany(len(c.places), func(first int, motes []archetype.Entity, p []Place, v []Velocity, b []Brood, thrusts []Thrust) {
		fill(first, motes, p, v, b)
		copy(thrusts, c.thrusts[first:])
	})
}
