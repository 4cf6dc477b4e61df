package main

import "math/rand/v2"

// This file holds the workloads that give entities a component and take it away again.

// allButVelocity is the eleven components that an entity of the large workloads starts with.
const allButVelocity = allComponents &^ hasVelocity

// addAndRemove returns the start of a workload that adds a velocity to entities with the
// base components, and removes it again.
func addAndRemove(base componentSet, add, remove func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		p := plan{n: n, components: base | hasVelocity}
		w := filled(impl, p, func(int) componentSet { return base })
		return p.trial(w, func() { add(w) }, func() { remove(w) })
	}
}

// A queuedWorld is used by systems, whose structural changes are queued. Each method makes the calls
// of add or remove as one system would, and then flushes them.
type queuedWorld interface {
	world
	addQueued()
	removeQueued()
}

// addAndRemoveQueued is addAndRemove in a system. A world that is no queuedWorld makes direct calls.
func addAndRemoveQueued(base componentSet) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		t, _ := startInSystem(impl, n, base)
		return t
	}
}

// startInSystem returns a trial that adds and removes in a system, and its world.
func startInSystem(impl implementation, n int, base componentSet) (trial, world) {
	p := plan{n: n, components: base | hasVelocity, system: true}
	w := filled(impl, p, func(int) componentSet { return base })
	if queued, ok := w.(queuedWorld); ok {
		return p.trial(w, queued.addQueued, queued.removeQueued), w
	}
	return p.trial(w, w.add, w.remove), w
}

// startTenth adds a velocity to a random tenth of some large entities, in random order, and removes it
// again. Unlike when all entities change in order, the rows that move are scattered over their table.
func startTenth(impl implementation, n int) trial {
	t, w := startInSystem(impl, n, allButVelocity)
	t.prepare = picker(w, n, 10)
	return t
}

// status returns the start of a workload that switches a status on for a random percent of the entities,
// loops over those that have it, and switches it off. An entity's only other component is its position.
// That is the best case for a library that moves the entity to another table.
func status(percent int) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		p := plan{n: n, components: firstTwo, loop: firstTwo, status: true}
		w := filled(impl, p, func(int) componentSet { return hasPosition })
		t := p.trial(w, w.statusOn, w.statusLoop, w.statusOff)
		t.prepare = picker(w, n, percent)
		return t
	}
}

// picker returns a function that leaves a new random percent of w's n entities in its list, rounded up.
func picker(w world, n, percent int) func() {
	random := rand.New(rand.NewPCG(5, 6))
	count := ceilDiv(n*percent, 100)
	return func() { w.pick(count, random) }
}
