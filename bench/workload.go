package main

// A workload is one job, the same for every implementation.
type workload struct {
	name, about string
	start       func(impl implementation, n int) trial
}

// A trial is a workload on one implementation's world. A pass is prepare, then the
// steps, and can be repeated without end.
type trial struct {
	prepare  func()   // untimed; nil if there is nothing to undo
	steps    []func() // timed together
	checksum func() checksum
}

func workloads() []workload {
	return []workload{
		{"iterate", "position += velocity, in the per-entity loop", startIterate},
		{"iterate-chunks", "the same over slices, in the libraries that offer them", startIterateChunks},
		{"iterate-wide", "the per-entity loop over eight components", startIterateWide},
		{"integrate", "float32 position += velocity*dt, on one core", startIntegrate},
		{"random", "read one component by handle, in shuffled order", startRandom},
		{"spawn", "spawn with two components, one at a time, in a warm world", startSpawn},
		{"despawn", "despawn one at a time, oldest first", startDespawn},
		{"add-remove", "add a second component to each entity, then remove it from each", startAddRemove},
	}
}

func fullPairs(impl implementation, n int) pairWorld {
	w := impl.pairs(n)
	w.spawn()
	return w
}

func startIterate(impl implementation, n int) trial {
	w := fullPairs(impl, n)
	return trial{steps: []func(){w.iterate}, checksum: w.checksum}
}

func startIterateChunks(impl implementation, n int) trial {
	w := fullPairs(impl, n)
	return trial{steps: []func(){w.iterateChunks}, checksum: w.checksum}
}

func startIterateWide(impl implementation, n int) trial {
	w := impl.wide(n)
	return trial{steps: []func(){w.iterate}, checksum: w.checksum}
}

func startIntegrate(impl implementation, n int) trial {
	// A power of two makes each product exact, so a fused multiply-add gives the same bits.
	const dt = 1.0 / 64
	w := impl.particles(n)
	return trial{steps: []func(){func() { w.integrate(dt) }}, checksum: w.checksum}
}

func startRandom(impl implementation, n int) trial {
	w := fullPairs(impl, n)
	w.shuffle()
	var sum uint64
	return trial{
		steps:    []func(){func() { sum = w.lookUp() }},
		checksum: func() checksum { return checksum(sum) },
	}
}

func startSpawn(impl implementation, n int) trial {
	w := fullPairs(impl, n)
	return trial{prepare: w.despawn, steps: []func(){w.spawn}, checksum: w.checksum}
}

func startDespawn(impl implementation, n int) trial {
	w := impl.pairs(n)
	return trial{prepare: w.spawn, steps: []func(){w.despawn}, checksum: w.checksum}
}

func startAddRemove(impl implementation, n int) trial {
	w := fullPairs(impl, n)
	w.remove()
	return trial{steps: []func(){w.add, w.remove}, checksum: w.checksum}
}
