package main

// A workload is one job, the same for every implementation (a way to store entities). start makes
// a world for n entities, and returns a trial: the steps to time on that world, and its checksum.
// A pass is one run of those steps.
type workload struct {
	name, about string
	start       func(impl implementation, n int) trial

	needs     func(implementation) bool // reports whether an implementation can do the job; nil if all can
	sizes     []int                     // the sizes at which a full run times it; nil for all of them
	entities  int                       // if not zero, its only size, whatever the run's sizes are
	slow      bool                      // a pass takes so long that its world is made and warmed up only once
	allocates bool                      // the job has to allocate, even in a warm world

	// baseline is a simpler job that Colonnade is compared with, or nil. The two are timed in
	// turns, because a ratio of times that were taken apart would include the machine's drift.
	baseline *workload
	// model is set if only Colonnade can do the job. It returns a trial that gives the right
	// checksums in the simplest way, as plain slices do for the other workloads.
	model func(n int) trial
}

// colonnadeOnly reports whether w is compared with its baseline alone, and with no other implementation.
func (w workload) colonnadeOnly() bool { return w.model != nil }

// runsOn reports whether impl can do the job.
func (w workload) runsOn(impl implementation) bool {
	if w.colonnadeOnly() {
		return impl.name == colonnadeName
	}
	return w.needs == nil || w.needs(impl)
}

// offers reports whether impl's worlds have the methods of W, an interface that not all worlds implement.
func offers[W world](impl implementation) bool {
	_, ok := impl.open(plan{n: 1, components: firstTwo}).(W)
	return ok
}

// spawnNewName is the workload on whose worlds memory is measured.
const spawnNewName = "spawn-new"

// workloads lists the name, the description and the start function of every workload.
//
// There are twelve component types, of which position and velocity are the first. A componentSet has
// a bit for each, and firstTwo, firstFour and firstEight are such sets. A table holds the entities
// that have one combination of components.
//
// To keep a full run short, a workload skips a million entities if the peers take long over it, and
// a similar workload covers that size.
func workloads() []workload {
	upToTarget := []int{16, 1 << 10, targetSize}
	fromThousand := []int{1 << 10, targetSize, million} // a small percentage of 16 entities is less than one

	// These are baselines. The first two are workloads in their own right too.
	iterate := workload{name: "iterate", about: "position += velocity, in the loop per entity", start: loop(firstTwo, world.iterate)}
	spawnEight := workload{
		name: "spawn-eight", about: "spawn eight components, typed",
		start: respawn(firstEight, world.despawn, world.spawnEight), sizes: upToTarget,
	}
	plainSteering := workload{name: "one look-up at a time", start: steering(steerOneByOne)}
	batchAlone := batchThen("the batch alone", "", noCallee, nil)

	return []workload{
		iterate,
		{name: "iterate-chunks", about: "the same over slices", start: loop(firstTwo, world.iterateChunks)},
		{name: "iterate-four", about: "the loop per entity, over four components", start: loop(firstFour, world.iterateFour)},
		{name: "iterate-wide", about: "the same over eight", start: loop(firstEight, world.iterateWide)},
		{name: "iterate-fragmented", about: "iterate, over 32 tables", start: startFragmented},
		{name: "iterate-crowded", about: "iterate, among 256 tables that do not match", start: startCrowded},
		{name: "iterate-churned", about: "iterate, after heavy churn", start: startChurned},
		{name: "integrate", about: "float32 position += velocity·dt, on one core", start: startIntegrate},
		{name: "random", about: "read by entity ID, in shuffled order", start: startRandom},
		{name: "random-write", about: "write by entity ID, in shuffled order", start: startRandomWrite},
		{name: "random-many", about: "read by entity ID, in shuffled order, and steer towards each", start: steering(world.steer), baseline: &plainSteering},
		{name: "spawn", about: "two components, one at a time, in a warm world", start: respawn(firstTwo, world.despawn, world.spawn)},
		spawnEight,
		{
			name: "spawn-boxed", about: "spawn eight values that were boxed beforehand",
			start: respawn(firstEight, world.despawn, spawnBoxed), needs: offers[boxedWorld], sizes: upToTarget, baseline: &spawnEight,
		},
		{name: "spawn-wide", about: "spawn ten components, typed", start: respawn(firstTen, world.despawn, world.spawnWide)},
		{name: spawnNewName, about: "make a world, and spawn into it one at a time", start: startSpawnNew, allocates: true},
		{name: "despawn", about: "one at a time, oldest first", start: prepared(firstTwo, 0, world.spawn, world.despawn)},
		{name: "add-remove", about: "add a component to each entity that has one, then remove it", start: addAndRemove(hasPosition, world.add, world.remove)},
		{name: "add-remove-large", about: "the same on eleven components", start: addAndRemove(allButVelocity, world.add, world.remove)},
		{
			name: "add-remove-queued", about: "add-remove, queued in a system and flushed twice; the others make direct calls",
			start: addAndRemoveQueued(hasPosition),
		},
		{
			name: "add-remove-large-queued", about: "the same on eleven components",
			start: addAndRemoveQueued(allButVelocity), sizes: upToTarget,
		},
		{name: "add-remove-tenth-queued", about: "the same on a random tenth of those entities, in random order", start: startTenth, sizes: fromThousand},
		{name: "status-1", about: "switch a status on for a random 1%, loop over those, and switch it off", start: status(1), sizes: fromThousand},
		{name: "status-10", about: "the same for 10%", start: status(10), sizes: fromThousand},
		{name: "status-50", about: "the same for 50%", start: status(50), sizes: fromThousand},
		{name: "spawn-batch", about: "spawn in one call, each with its own values", start: respawn(firstTwo, world.despawnBatch, world.spawnBatch)},
		{name: "spawn-wide-batch", about: "the same with ten components", start: respawn(firstTen, world.despawn, world.spawnWideBatch), sizes: upToTarget},
		{name: "despawn-batch", about: "despawn all that a query matches", start: prepared(firstTwo, firstTwo, world.spawnBatch, world.despawnBatch)},
		{
			name: "add-remove-batch", about: "add one value to all that a query matches, then remove it",
			start: addAndRemove(hasPosition, world.addBatch, world.removeBatch),
		},
		{name: "frame", about: "move everything, while 1% spawn, die or change tables", start: startFrame},
		{
			name: "sort", about: "sort rows of which a random 1% have new keys",
			start: startSort, needs: offers[sortedWorld], sizes: fromThousand, baseline: &iterate,
		},
		batchThen("batch-then-call", "in a system, tag all that a query matches, then set a component of one match", aMover, &batchAlone),
		batchThen("batch-then-other", "the same, but the one entity is no match", theBystander, &batchAlone),
		hashShared("hash-shared", "hash 500 entities that point at one unchanged value of 1 MB", false),
		hashShared("hash-shared-edited", "the same, after one byte of the value has changed", true),
	}
}

// filled returns a world in which entity i has the components with(i). The plan p tells the
// implementation what to expect: p.n entities that the loops act on, and then p.unmatched others.
func filled(impl implementation, p plan, with func(i int) componentSet) world {
	w := impl.open(p)
	for i := range p.n + p.unmatched {
		w.create(i, with(i))
	}
	return w
}

// spawned returns a world of n entities with a position and a velocity, made by its spawn method.
func spawned(impl implementation, p plan) world {
	w := impl.open(p)
	w.spawn()
	return w
}

// trial returns a trial that times the steps, on a world that was made from p.
func (p plan) trial(w world, steps ...func()) trial {
	return trial{steps: steps, repeats: 1, checksum: func() checksum { return hashWorld(w, p.components) }}
}

// loop returns the start of a workload that times iterate, on entities with the given components.
func loop(over componentSet, iterate func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		p := plan{n: n, components: over, loop: over}
		w := filled(impl, p, func(int) componentSet { return over })
		return p.trial(w, func() { iterate(w) })
	}
}

// startFragmented spreads the entities over 32 tables, in turn. The bits of a table's number
// choose its extra components, from the third type on. With under 32 entities, each has a table of its own.
func startFragmented(impl implementation, n int) trial {
	const tables = 32
	p := plan{n: n, components: firstTwo | (tables-1)<<thirdIndex, loop: firstTwo, manyTables: true}
	w := filled(impl, p, func(i int) componentSet { return firstTwo | componentSet(i%tables)<<thirdIndex })
	return p.trial(w, w.iterate)
}

// startCrowded adds 256 tables that the loop does not match. Each holds four entities, which
// have a position but no velocity.
func startCrowded(impl implementation, n int) trial {
	const tables = 256
	p := plan{n: n, unmatched: 4 * tables, components: firstTwo | (tables-1)<<thirdIndex, loop: firstTwo, manyTables: true}
	w := filled(impl, p, func(i int) componentSet {
		if i < n {
			return firstTwo
		}
		return hasPosition | componentSet((i-n)%tables)<<thirdIndex
	})
	return p.trial(w, w.iterate)
}

// startChurned twice replaces a random half of the entities, and takes the velocity
// from another half and gives it back: four structural changes for each entity.
func startChurned(impl implementation, n int) trial {
	p := plan{n: n, components: firstTwo, loop: firstTwo}
	w := spawned(impl, p)
	churns := []struct{ takeAway, putBack func() }{
		{w.despawn, w.spawn}, {w.remove, w.add},
		{w.despawn, w.spawn}, {w.remove, w.add},
	}
	for seed, churn := range churns {
		w.shuffle(uint64(seed))
		w.truncate(n / 2) // the next two calls act only on the first half of the shuffled IDs
		churn.takeAway()
		churn.putBack()
		w.truncate(n)
	}
	return p.trial(w, w.iterate)
}

func startIntegrate(impl implementation, n int) trial {
	// A power of two makes each product exact, so a fused multiply-add gives the same bits.
	const dt = 1.0 / 64
	w := impl.particles(n)
	step := func() { w.integrate(dt) }
	return trial{steps: []func(){step}, repeats: 1, checksum: w.checksum}
}

func startRandom(impl implementation, n int) trial {
	w := spawned(impl, plan{n: n, components: firstTwo})
	w.shuffle(1)
	var sum uint64
	step := func() { sum = w.read() }
	return trial{steps: []func(){step}, repeats: 1, checksum: func() checksum { return checksum(sum) }}
}

func startRandomWrite(impl implementation, n int) trial {
	p := plan{n: n, components: firstTwo}
	w := spawned(impl, p)
	w.shuffle(1)
	return p.trial(w, w.write)
}

// newWorldPlan is the plan of the spawn-new workload.
func newWorldPlan(n int) plan { return plan{n: n, components: firstTwo, spawnOnly: true} }

// startSpawnNew times the making of the world too. Otherwise a library that is told its
// capacity would do part of the work off the clock.
func startSpawnNew(impl implementation, n int) trial {
	p := newWorldPlan(n)
	w := impl.open(p)
	step := func() { w = spawned(impl, p) }
	return trial{steps: []func(){step}, repeats: 1, checksum: func() checksum { return hashWorld(w, p.components) }}
}
