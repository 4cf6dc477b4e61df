package main

// This file holds the workloads that spawn or despawn in a warm world. Each pass must first
// undo the last one, off the clock.

// respawn returns the start of a workload that times spawn, which gives each entity the components
// in of. It despawns between passes. It spawns once beforehand, so that the first pass has something to despawn.
func respawn(of componentSet, despawn, spawn func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		t := prepared(of, 0, despawn, spawn)(impl, n)
		t.runSteps()
		return t
	}
}

// prepared returns the start of a workload whose step needs an untimed prepare before each
// pass. The clock must then be read for each pass. To make that cheap beside the work, a
// pass covers several worlds if they are small: about 512 entities in all, in up to 32 worlds.
// used is the entities' components. loop is those of the query that step needs, or 0 if it needs none.
func prepared(used, loop componentSet, prepare, step func(world)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		p := plan{n: n, components: used, loop: loop}
		worlds := make([]world, min(ceilDiv(512, n), 32))
		for i := range worlds {
			worlds[i] = impl.open(p)
		}

		inEachWorld := func(do func(world)) func() {
			return func() {
				for _, w := range worlds {
					do(w)
				}
			}
		}
		hashAll := func() (sum checksum) {
			for _, w := range worlds {
				sum += hashWorld(w, p.components)
			}
			return sum
		}
		return trial{prepare: inEachWorld(prepare), steps: []func(){inEachWorld(step)}, repeats: len(worlds), checksum: hashAll}
	}
}

// A boxedWorld can spawn from values whose types are known only at run time.
type boxedWorld interface {
	world
	// spawnBoxed gives entity i the first eight components of entity i % boxedRows. The first call
	// boxes those values, and is never timed.
	spawnBoxed()
}

func spawnBoxed(w world) { w.(boxedWorld).spawnBoxed() }

// boxedRows is how many different entities the spawn-boxed workload has boxed values for. Their boxes
// fit the cache, as the values of a game's few prefabs would.
const boxedRows = 64

// boxedValues holds the first eight components of boxedRows entities. B is a library's type of box.
type boxedValues[B any] [boxedRows][8]B

func newBoxedValues[B any](box func(componentIndex, vector) B) *boxedValues[B] {
	values := new(boxedValues[B])
	for i := range values {
		for c := range firstEight.all() {
			values[i][c] = box(c, valueOf(c, i))
		}
	}
	return values
}

// of returns the boxes for entity i.
func (b *boxedValues[B]) of(i int) []B { return b[i%boxedRows][:] }
