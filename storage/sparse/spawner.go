package sparse

import (
	"slices"
	"unsafe"
)

// spawner is what the generated spawners share.
type spawner struct {
	world *World
	sets  []*set
	bits  uint32

	groups  []*group // that its entities join
	checked int      // how many of the world's groups have been considered
}

func newSpawner(operation string, w *World, sets ...*set) spawner {
	distinct(operation, sets)
	return spawner{world: w, sets: sets, bits: bitsOf(sets)}
}

// catchUp considers the groups that were made since it last ran.
func (s *spawner) catchUp() {
	given := func(set *set) bool { return slices.Contains(s.sets, set) }
	for _, g := range s.world.groups[s.checked:] {
		if !slices.ContainsFunc(g.with, func(set *set) bool { return !given(set) }) && !slices.ContainsFunc(g.without, given) {
			s.groups = append(s.groups, g)
		}
	}
	s.checked = len(s.world.groups)
}

// target returns the set that takes new values of component i.
func (s *spawner) target(i int) *set {
	if s.world.loops > 0 {
		return s.world.queue.additions(s.sets[i])
	}
	return s.sets[i]
}

// group puts a new entity, whose values are written, in its groups.
func (s *spawner) group(e Entity) {
	if s.checked != len(s.world.groups) {
		s.catchUp()
	}
	for _, g := range s.groups {
		g.join(e)
	}
}

// many spawns n entities with zero values, which lie side by side in each set. It has
// fill write them, given the first of each.
func (s *spawner) many(n int, fill func(entities []Entity, starts [maxArity]unsafe.Pointer)) {
	w := s.world
	if n < 0 || n > maxSlots-w.len-w.queue.spawned {
		misuse("SpawnMany", n, "the count is negative, or more than a world can hold", "pass a count from 0 to 2^31-1")
	}
	if n == 0 {
		return
	}
	if w.loops > 0 {
		w.queue.open("SpawnMany")
	}
	w.batch = slices.Grow(w.batch[:0], n)[:n]
	entities := w.batch
	w.slots.takeRun(s.bits, entities)
	w.count(n)
	for i := range s.sets {
		target := s.target(i)
		target.pushRun(entities)
		target.typ.Zero(target.find(entities[0], target.size), n)
	}
	if w.loops == 0 {
		s.catchUp()
		for _, g := range s.groups {
			g.updateRun(entities) // they stay in order
		}
	}
	var starts [maxArity]unsafe.Pointer
	for i, set := range s.sets {
		starts[i] = s.target(i).find(entities[0], set.size)
	}

	w.loops++
	w.queue.filling = true
	defer func() {
		w.queue.filling = false
		w.endLoop()
	}()
	fill(entities, starts)
}
