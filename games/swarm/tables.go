package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// The archetype side. It has two tables: the young, who have a Thrust, and the rest.

type register = Register[archetype.Entity]

func propelYoung(s *engine.System) func() {
	young := archetype.NewQuery2[Velocity, Thrust](s, archetype.Read[Thrust]())
	return func() {
		for chunk := range young.Chunks() {
			propel(chunk.Columns())
		}
	}
}

func driftAll(s *engine.System) func() {
	motes := archetype.NewQuery3[Place, Velocity, Brood](s, archetype.Read[Brood]())
	rules := engine.ReadResource[Rules](s)
	var flow current
	drift := func(chunk archetype.Chunk3[Place, Velocity, Brood]) { flow.drift(chunk.Columns()) }
	return func() {
		flow.set(rules.Seed, timeOf(s.Ticks()))
		motes.Parallel(drift)
	}
}

func giveBirth(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	nursery := newNursery(s)
	var newborn litter
	return func() {
		newborn.bear(*rules, timeOf(s.Ticks()))
		nursery.add(&newborn, true)
	}
}

func comeOfAge(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	motes := engine.ReadResource[register](s)
	thrust := archetype.Of[Thrust](s)
	return func() {
		// Forwards, so that they join the other table in the order in which die wants to find them.
		for e := range motes.forwards(rules.firstGrown(timeOf(s.Ticks())), rules.births()) {
			thrust.Remove(e)
		}
	}
}

func die(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	motes := engine.ReadResource[register](s)
	return func() {
		for e := range motes.backwards(rules.firstDead(timeOf(s.Ticks())), rules.births()) {
			s.Despawn(e)
		}
	}
}

func fillTables(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	nursery := newNursery(s)
	var scratch litter
	return func() {
		nursery.motes.reset(*rules)
		scratch.swarmAt(*rules, timeOf(s.Ticks()), nursery.add)
	}
}

func emptyTables(s *engine.System) func() {
	all := archetype.NewQuery1[Brood](s, archetype.Read[Brood]())
	motes := engine.Resource[register](s)
	return func() {
		s.DespawnAll(all)
		motes.Handles = nil
	}
}

// nursery spawns litters into the tables.
type nursery struct {
	young *archetype.Spawner4[Place, Velocity, Brood, Thrust]
	grown *archetype.Spawner3[Place, Velocity, Brood]
	motes *register
}

func newNursery(s *engine.System) nursery {
	return nursery{
		archetype.NewSpawner4[Place, Velocity, Brood, Thrust](s), archetype.NewSpawner3[Place, Velocity, Brood](s),
		engine.Resource[register](s),
	}
}

func (n nursery) add(l *litter, young bool) {
	fill := func(first int, motes []archetype.Entity, places []Place, velocities []Velocity, broods []Brood) {
		n.motes.enter(l.first+first, motes)
		l.copyTo(first, places, velocities, broods)
	}
	if !young {
		n.grown.SpawnMany(len(l.places), fill)
		return
	}
	n.young.SpawnMany(len(l.places), func(first int, motes []archetype.Entity, p []Place, v []Velocity, b []Brood, thrusts []Thrust) {
		fill(first, motes, p, v, b)
		copy(thrusts, l.thrusts[first:])
	})
}
