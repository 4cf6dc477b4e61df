package main

import "math/rand/v2"

// A sortedWorld can put its rows in order. A row's key is the X of its position.
type sortedWorld interface {
	world
	setKey(i int, key float64) // of entity i; never timed
	sortRows()                 // ascending, with each entity's ID still valid afterwards
}

// startSort times the sorting of rows that are nearly in order. Before each pass, a random 1% of
// the entities get new keys from the whole range, so each of them has far to move.
func startSort(impl implementation, n int) trial {
	p := plan{n: n, components: firstTwo, loop: firstTwo}
	w := spawned(impl, p).(sortedWorld) // entity i has the key i, so the rows start in order

	random := rand.New(rand.NewPCG(7, 8))
	count := ceilDiv(n, 100)
	displace := func() {
		w.pick(count, random)
		for i := range count {
			w.setKey(i, random.Float64()*float64(n))
		}
	}

	// hashWorld ignores the order of the rows, so the keys are mixed in as well.
	hashInOrder := func() checksum {
		sum := hashWorld(w, p.components)
		w.visit(positionIndex, func(at position, _ vector) { sum = sum.mix(at.bits()) })
		return sum
	}
	return trial{prepare: displace, steps: []func(){w.sortRows}, repeats: 1, checksum: hashInOrder}
}
