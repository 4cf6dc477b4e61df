package sparse

import (
	"slices"
	"unsafe"
)

// This file has the part of the typed spawners that is not generic. Each component type is stored in a sparse set. A
// group is a query that keeps its matches in the first rows of the sets that it owns, so a new entity must join every
// group that it matches.

// spawner is what the generated spawners share.
type spawner struct {
	world *World
	sets  []*set // one for each component
	bits  uint32 // the bit mask of those sets, which a new entity's slot records

	groups  []*group // the groups that a new entity joins
	checked int      // how many of the world's groups catchUp has looked at
}

func newSpawner(operation string, w *World, sets ...*set) spawner {
	requireDistinct(operation, sets)
	return spawner{world: w, sets: sets, bits: bitsOf(sets)}
}

// catchUp looks at the groups made since its last call, and adds to s.groups those that a spawned entity matches.
func (s *spawner) catchUp() {
	given := func(set *set) bool { return slices.Contains(s.sets, set) }
	missing := func(set *set) bool { return !given(set) }
	// A group matches if the spawner gives every set that it requires (with), and none that it excludes (without).
	for _, g := range s.world.groups[s.checked:] {
		if !slices.ContainsFunc(g.with, missing) && !slices.ContainsFunc(g.without, given) {
			s.groups = append(s.groups, g)
		}
	}
	s.checked = len(s.world.groups)
}

// target returns the set that takes new values of component i. Inside a loop, that is the set of queued additions.
func (s *spawner) target(i int) *set {
	if s.world.loops > 0 {
		return s.world.queue.additions(s.sets[i])
	}
	return s.sets[i]
}

// joinGroups puts a new entity, whose values are written, in its groups.
func (s *spawner) joinGroups(e Entity) {
	if s.checked != len(s.world.groups) {
		s.catchUp()
	}
	for _, g := range s.groups {
		g.join(e)
	}
}

// many spawns n entities with zero values, which lie side by side in each set. It then calls fill
// with the entities, and the address of the first value in each set.
func (s *spawner) many(n int, fill func(entities []Entity, starts [maxArity]unsafe.Pointer)) {
	w := s.world
	if n < 0 || n > maxSlots-w.len-w.queue.spawned {
		misuse("SpawnMany", n, "the count is negative, or more than a world can hold", "pass a count from 0 to 2^31-1")
	}
	if n == 0 {
		return
	}
	if w.loops > 0 { // a query's loop is running, so the spawns are queued
		w.queue.prepare("SpawnMany")
	}

	w.batch = slices.Grow(w.batch[:0], n)[:n]
	entities := w.batch
	w.slots.takeRun(s.bits, entities) // fills entities with new IDs
	w.countSpawns(n)
	for i := range s.sets {
		target := s.target(i)
		target.pushRun(entities) // appends a row for each
		target.typ.Zero(target.find(entities[0], target.size), n)
	}
	if w.loops == 0 {
		s.catchUp()
		for _, g := range s.groups {
			g.updateRun(entities) // they join the group, and stay side by side, in order
		}
	}
	var starts [maxArity]unsafe.Pointer
	for i, set := range s.sets {
		starts[i] = s.target(i).find(entities[0], set.size)
	}

	// Fill counts as a loop, so that nothing moves while it holds pointers.
	w.loops++
	w.queue.filling = true // makes a structural change in fill panic
	defer func() {
		w.queue.filling = false
		w.endLoop()
	}()
	fill(entities, starts)
}
