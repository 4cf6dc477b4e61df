package main

import "github.com/colonnade-engine/colonnade/archetype"

// The batch-then workloads time one call that a system makes after it has queued a batch. The call
// must act as if the batch had been applied, so the world has to work out what the batch will do to
// that entity. That should not cost a step for each entity of the batch.
//
// The world has n movers, with a position and a velocity, and one bystander, with only a position.
// The batch gives every mover a tag, and the call sets one entity's position.

// A callee is the entity that the call after the batch acts on.
type callee int

const (
	noCallee callee = iota // the batch is alone
	aMover
	theBystander
)

// index returns the callee's number among the entities, of which the n movers come first.
func (c callee) index(n int) int {
	if c == aMover {
		return n / 2
	}
	return n
}

// marked is the tag that the batch sets.
type marked struct{}

// batchThen returns a workload that times the batch, a call on the callee, and their flush.
func batchThen(name, about string, to callee, baseline *workload) workload {
	return workload{
		name: name, about: about, sizes: []int{targetSize, million}, baseline: baseline,
		start: func(_ implementation, n int) trial { return startBatch(n, to) },
		model: func(n int) trial { return modelBatch(n, to) },
	}
}

// hashMarked hashes one entity of the batch-then workloads.
func hashMarked(p position, isMarked bool) checksum {
	if isMarked {
		return hashOf(p.X, p.Y, 1)
	}
	return hashOf(p.X, p.Y, 0)
}

// A batchSystem is a system that queues the batch, and then makes the call.
type batchSystem struct {
	movers    *archetype.Query1[velocity]
	marks     archetype.Handle[marked]
	positions archetype.Handle[position]
	callee    archetype.Entity // zero if there is no call
	runs      int
}

func (s *batchSystem) run() {
	s.runs++
	s.marks.SetAll(s.movers, marked{})
	if !s.callee.IsZero() {
		s.positions.Set(s.callee, positionOf(-s.runs))
	}
}

func startBatch(n int, to callee) trial {
	store := archetype.NewWorld()
	entities := make([]archetype.Entity, n+1)
	spawner := archetype.NewSpawner2[position, velocity](store)
	for i := range n {
		entities[i] = spawner.Spawn(positionOf(i), velocityOf(i))
	}
	entities[n] = store.Spawn(positionOf(n))

	stage := archetype.NewStage(store, "system", "the system")
	s := &batchSystem{
		movers:    archetype.NewQuery1[velocity](stage, archetype.Read[velocity]()),
		marks:     archetype.Of[marked](stage),
		positions: archetype.Of[position](stage),
	}
	if to != noCallee {
		s.callee = entities[to.index(n)]
	}

	unmark := func() { s.marks.RemoveAll(s.movers) }
	step := func() { store.Defer(s.run) }
	hashAll := func() (sum checksum) {
		for _, e := range entities {
			p, _ := s.positions.Value(e)
			sum += hashMarked(p, s.marks.Has(e))
		}
		return sum
	}
	return trial{prepare: unmark, steps: []func(){step}, repeats: 1, checksum: hashAll}
}

// modelBatch gives the checksums that startBatch must give.
func modelBatch(n int, to callee) trial {
	positions := make([]position, n+1)
	for i := range positions {
		positions[i] = positionOf(i)
	}
	moversMarked := false
	runs := 0

	unmark := func() { moversMarked = false }
	step := func() {
		runs++
		moversMarked = true
		if to != noCallee {
			positions[to.index(n)] = positionOf(-runs)
		}
	}
	hashAll := func() (sum checksum) {
		for i, p := range positions {
			sum += hashMarked(p, moversMarked && i < n)
		}
		return sum
	}
	return trial{prepare: unmark, steps: []func(){step}, repeats: 1, checksum: hashAll}
}
