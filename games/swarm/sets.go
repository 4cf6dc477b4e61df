package main

import (
	"time"

	"github.com/colonnade-engine/colonnade/archetype/crew"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/sparse"
)

// This file runs the swarm on sparse sets, as tables.go does on archetype tables. A mote is one particle of the swarm.
// A young mote has a Thrust, which it loses after a while. A cohort is the motes born in one tick, and to drift is to
// move and steer them. The rules themselves are in rules.go.

// rowsPerTask is how many rows a worker takes at a time: as many as a chunk of an archetype table has.
const rowsPerTask = 1024

// sets holds the swarm in a sparse world of its own. That world is outside the simulation, which never reads it, and
// catchUp keeps it at the simulation's tick.
//
// A sparse group owns the components that every mote has, so their columns are plain slices. A component's set can
// belong to only one group, so the young motes' Thrust and Velocity are joined by a query instead.
type sets struct {
	app   *engine.App
	rules *Rules // the swarm's size and seed

	// The rules and the time of the swarm that is in the world. Unless it is at most one tick behind, catchUp
	// computes it afresh.
	heldRules Rules
	heldTime  int

	world  *sparse.World
	all    *sparse.Group3[Place, Velocity, Brood]
	young  *sparse.Query2[Velocity, Thrust]
	thrust sparse.Handle[Thrust]
	motes  Register[sparse.Entity] // the entities, in order of birth

	spawnYoung *sparse.Spawner4[Place, Velocity, Brood, Thrust]
	spawnGrown *sparse.Spawner3[Place, Velocity, Brood]

	flow      flowField // the current that steers the motes
	scratch   cohort
	job       crew.Job // shares the calls of Do among the workers
	workers   int
	driftTime time.Duration // how long the last tick's drift would have taken on one worker
}

func newSets(app *engine.App) *sets {
	w := sparse.NewWorld()
	return &sets{
		app:        app,
		rules:      engine.ReadResource[Rules](app.Sim()),
		world:      w,
		workers:    app.Workers(),
		all:        sparse.NewGroup3[Place, Velocity, Brood](w),
		young:      sparse.NewQuery2[Velocity, Thrust](w),
		thrust:     sparse.Of[Thrust](w),
		spawnYoung: sparse.NewSpawner4[Place, Velocity, Brood, Thrust](w),
		spawnGrown: sparse.NewSpawner3[Place, Velocity, Brood](w),
	}
}

// catchUp brings the sets to the simulation's tick, even after a switch of storage, a load or a seek in a replay.
func (s *sets) catchUp() {
	rules := *s.rules
	now := timeOf(s.app.Ticks())
	switch {
	case !rules.valid(), rules == s.heldRules && now == s.heldTime: // nothing to do
	case rules == s.heldRules && now == s.heldTime+1:
		s.tick(rules, now)
	default:
		s.world.DespawnAll(s.all)
		s.motes.reset(rules)
		s.scratch.swarmAt(rules, now, s.add) // computes every living cohort, and passes each to add
	}
	s.heldRules = rules
	s.heldTime = now
}

// tick does what the systems in tables.go do, in the same order.
func (s *sets) tick(rules Rules, now int) {
	for v, t := range s.young.All() {
		v.X += float32(t.X * dt) // the conversion forbids a fused multiply-add, to match the vector kernel
		v.Y += float32(t.Y * dt)
	}

	s.flow.set(rules.Seed, now)
	workers := 1
	if s.driftTime >= crew.WorthSharing {
		workers = s.workers
	}
	s.driftTime = s.job.Run(s, (s.all.Count()+rowsPerTask-1)/rowsPerTask, workers)

	// Spawn this tick's cohort. As many older motes then lose their Thrust, and as many of the oldest die.
	s.scratch.generate(rules, now)
	s.add(&s.scratch, true)
	for e := range s.motes.backwards(rules.firstGrown(now), rules.births()) {
		s.thrust.Remove(e)
	}
	for e := range s.motes.backwards(rules.firstDead(now), rules.births()) {
		s.world.Despawn(e)
	}
}

// Do implements [crew.Task]. It drifts the ith block of rows.
func (s *sets) Do(i int) {
	places, velocities, broods := s.all.Columns()
	from, to := i*rowsPerTask, min((i+1)*rowsPerTask, len(places))
	s.flow.drift(places[from:to], velocities[from:to], broods[from:to])
}

// add spawns a cohort into the sets.
func (s *sets) add(c *cohort, young bool) {
	// fill gets a batch of new rows, which starts at index first of the cohort. c.first is the birth number of the
	// cohort's first mote.
	fill := func(first int, motes []sparse.Entity, places []Place, velocities []Velocity, broods []Brood) {
		s.motes.store(c.first+first, motes)
		c.copyTo(first, places, velocities, broods)
	}
	if !young {
		s.spawnGrown.SpawnMany(len(c.places), fill)
		return
	}
	s.spawnYoung.SpawnMany(len(c.places), func(first int, motes []sparse.Entity, p []Place, v []Velocity, b []Brood, thrusts []Thrust) {
		fill(first, motes, p, v, b)
		copy(thrusts, c.thrusts[first:])
	})
}
