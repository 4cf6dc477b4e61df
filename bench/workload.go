package main

// A workload is one job, the same for every implementation.
type workload struct {
	name, about string
	start       func(impl implementation, n int) trial
}

// spawnNewName is the one workload that must allocate. Its worlds are the ones weighed.
const spawnNewName = "spawn-new"

func workloads() []workload {
	return []workload{
		{"iterate", "position += velocity, in the loop per entity", loop(firstTwo, world.iterate)},
		{"iterate-chunks", "the same over slices", loop(firstTwo, world.iterateChunks)},
		{"iterate-four", "the loop per entity, over four components", loop(firstFour, world.iterateFour)},
		{"iterate-wide", "the same over eight", loop(firstEight, world.iterateWide)},
		{"iterate-fragmented", "iterate, over 32 tables", startFragmented},
		{"iterate-crowded", "iterate, among 256 tables that do not match", startCrowded},
		{"iterate-churned", "iterate, after heavy churn", startChurned},
		{"integrate", "float32 position += velocity·dt, on one core", startIntegrate},
		{"random", "read by entity ID, in shuffled order", startRandom},
		{"random-write", "write by entity ID, in shuffled order", startRandomWrite},
		{"spawn", "two components, one at a time, in a warm world", refill(world.despawn, world.spawn)},
		{spawnNewName, "make a world, and spawn into it one at a time", startSpawnNew},
		{"despawn", "one at a time, oldest first", drain(0, world.spawn, world.despawn)},
		{"add-remove", "add a component to each entity that has one, then remove it", flip(hasPosition, world.add, world.remove)},
		{"add-remove-large", "the same on eleven components", flip(allParts&^hasVelocity, world.add, world.remove)},
		{"spawn-batch", "spawn in one call, each with its own values", refill(world.despawnBatch, world.spawnBatch)},
		{"despawn-batch", "despawn all that a query matches", drain(firstTwo, world.spawnBatch, world.despawnBatch)},
		{"add-remove-batch", "add one value to all that a query matches, then remove it", flip(hasPosition, world.addBatch, world.removeBatch)},
		{"frame", "move everything, while 1% spawn, die or change tables", startFrame},
	}
}

// filled returns a world in which entity i has the components with(i).
func filled(impl implementation, p plan, with func(i int) parts) world {
	w := impl.open(p)
	for i := range p.n + p.bystanders {
		w.create(i, with(i))
	}
	return w
}

func spawned(impl implementation, p plan) world {
	w := impl.open(p)
	w.spawn()
	return w
}

func (p plan) trial(w world, steps ...func()) trial {
	return trial{steps: steps, repeats: 1, checksum: func() checksum { return hashWorld(w, p.parts) }}
}

func loop(over parts, iterate func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		p := plan{n: n, parts: over, loop: over}
		w := filled(impl, p, func(int) parts { return over })
		return p.trial(w, func() { iterate(w) })
	}
}

// startFragmented deals the entities out in turn, so fewer than 32 make a table each.
func startFragmented(impl implementation, n int) trial {
	const tables = 32
	p := plan{n: n, parts: firstTwo | (tables-1)<<thirdPart, loop: firstTwo, manyTables: true}
	w := filled(impl, p, func(i int) parts { return firstTwo | parts(i%tables)<<thirdPart })
	return p.trial(w, w.iterate)
}

// startCrowded puts four entities in each of the other tables. All have a position.
func startCrowded(impl implementation, n int) trial {
	const tables = 256
	p := plan{n: n, bystanders: 4 * tables, parts: firstTwo | (tables-1)<<thirdPart, loop: firstTwo, manyTables: true}
	w := filled(impl, p, func(i int) parts {
		if i < n {
			return firstTwo
		}
		return hasPosition | parts((i-n)%tables)<<thirdPart
	})
	return p.trial(w, w.iterate)
}

// startChurned twice replaces a random half of the entities, and takes the velocity
// from another half and gives it back: four structural changes for each entity.
func startChurned(impl implementation, n int) trial {
	p := plan{n: n, parts: firstTwo, loop: firstTwo}
	w := spawned(impl, p)
	for seed, steps := range [][2]func(){{w.despawn, w.spawn}, {w.remove, w.add}, {w.despawn, w.spawn}, {w.remove, w.add}} {
		w.shuffle(uint64(seed))
		w.narrow(n / 2)
		steps[0]()
		steps[1]()
		w.narrow(n)
	}
	return p.trial(w, w.iterate)
}

func startIntegrate(impl implementation, n int) trial {
	// A power of two makes each product exact, so a fused multiply-add gives the same bits.
	const dt = 1.0 / 64
	w := impl.particles(n)
	return trial{steps: []func(){func() { w.integrate(dt) }}, repeats: 1, checksum: w.checksum}
}

func startRandom(impl implementation, n int) trial {
	w := spawned(impl, plan{n: n, parts: firstTwo})
	w.shuffle(1)
	var sum uint64
	return trial{steps: []func(){func() { sum = w.read() }}, repeats: 1, checksum: func() checksum { return checksum(sum) }}
}

func startRandomWrite(impl implementation, n int) trial {
	p := plan{n: n, parts: firstTwo}
	w := spawned(impl, p)
	w.shuffle(1)
	return p.trial(w, w.write)
}

func newWorldPlan(n int) plan { return plan{n: n, parts: firstTwo, spawnOnly: true} }

// startSpawnNew times the making of the world too, or a library that is told its
// capacity would do part of the work off the clock.
func startSpawnNew(impl implementation, n int) trial {
	p := newWorldPlan(n)
	w := impl.open(p)
	return trial{steps: []func(){func() { w = spawned(impl, p) }}, repeats: 1, checksum: func() checksum { return hashWorld(w, p.parts) }}
}

func flip(base parts, add, remove func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		p := plan{n: n, parts: base | hasVelocity}
		w := filled(impl, p, func(int) parts { return base })
		return p.trial(w, func() { add(w) }, func() { remove(w) })
	}
}

func refill(despawn, spawn func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		t := drain(0, despawn, spawn)(impl, n)
		t.runSteps()
		return t
	}
}

// drain times a step that must be undone between passes, so the clock is read for each
// pass. Small worlds go several to a pass, to make that cheap.
func drain(loop parts, prepare, step func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		p := plan{n: n, parts: firstTwo, loop: loop}
		worlds := make([]world, min(ceilDiv(512, n), 32))
		for i := range worlds {
			worlds[i] = impl.open(p)
		}
		each := func(do func(world)) func() {
			return func() {
				for _, w := range worlds {
					do(w)
				}
			}
		}
		return trial{prepare: each(prepare), steps: []func(){each(step)}, repeats: len(worlds), checksum: func() (sum checksum) {
			for _, w := range worlds {
				sum += hashWorld(w, p.parts)
			}
			return sum
		}}
	}
}
