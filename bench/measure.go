package main

import (
	"cmp"
	"runtime"
	"slices"
	"time"
)

// A pass does a workload's job once to every entity, and a round is some passes that are timed
// together. An implementation's result is its best round. A peer is another ECS library.

const (
	// A round lasts at least this long. It is short, so that some rounds meet no interruption.
	roundLength = time.Millisecond
	// A pass this long is a round by itself, and gains nothing from a warm cache.
	longPass = 25 * time.Millisecond

	// The addresses that a world happens to get decide its cache conflicts, for as long as
	// it lives. So each implementation's time is split between worldSets new worlds. A world
	// of over largeWorld entities outgrows the cache anyway, and is made only once.
	worldSets  = 3
	largeWorld = 1 << 17

	// Every implementation gets minRounds, whatever the time allowed. The exception is a peer
	// that takes over farBehind times as long as the fastest peer. Colonnade is compared only with
	// the fastest, so two rounds are enough for such a peer.
	minRounds = 6
	farBehind = 2
)

// A runner is one implementation while it is being timed.
type runner struct {
	*result
	workload workload
	impl     implementation
	want     checksum // of a world that did the job correctly

	trial  trial         // the workload, set up on the current world
	passes int           // in a round
	rounds int           // so far, on all its worlds
	spent  time.Duration // on the current world, untimed work included
}

// measure times one workload at n entities, with the implementations taking turns. All of them must be able to
// run it. Their rounds take about budget in all, or longer if minRounds need it. Making and checking the
// worlds comes on top.
func measure(w workload, impls []implementation, n int, budget time.Duration) (comparison, error) {
	// The ballast keeps the heap large. With a tiny heap, the collector would run in every round of
	// a library that allocates, and how often would depend on which other libraries were chosen.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)

	c := comparison{workload: w, n: n, results: make([]result, len(impls))}
	want := w.expected(n)
	var runners []*runner
	for i, impl := range impls {
		c.results[i] = newResult(w.name, n, impl.name)
		c.results[i].peer = impl.peer
		c.results[i].substitute = slices.Contains(impl.substitutes, w.name)
		if w.name == spawnNewName { // the one workload that also reports memory
			c.results[i].bytes = bytesPerEntity(impl, n)
		}
		runners = append(runners, &runner{result: &c.results[i], workload: w, impl: impl, want: want, passes: 1})

		if w.baseline != nil && impl.name == colonnadeName {
			c.baseline = new(newResult(w.name, n, baselineName))
			runners = append(runners, &runner{result: c.baseline, workload: *w.baseline, impl: impl, want: w.baseline.expected(n), passes: 1})
		}
	}
	clock := clockCost()

	sets := worldSets
	if n > largeWorld || w.slow {
		sets = 1
	}
	for range sets {
		for _, r := range runners {
			t, err := r.workload.checked(r.impl, n, r.want) // makes a new world, and warms it up
			if err != nil {
				return comparison{}, err
			}
			r.trial = t
			r.spent = 0
		}
		runtime.GC()
		alternate(runners, budget/time.Duration(sets*len(runners)), clock)
	}

	// Make up the rounds that the budget was too short for, still in turns.
	for again := true; again; {
		again = false
		for _, r := range runners {
			if r.rounds < r.roundsNeeded(c) {
				r.round(clock)
				again = true
			}
		}
	}
	return c, nil
}

// alternate gives the next round to whichever runner has had the least time, until each
// has had its share. So a slow library cannot take the others' rounds.
func alternate(runners []*runner, share, clock time.Duration) {
	for {
		r := slices.MinFunc(runners, func(a, b *runner) int { return cmp.Compare(a.spent, b.spent) })
		if r.spent > share {
			return
		}
		r.round(clock)
	}
}

// roundsNeeded returns the least number of rounds that r must have, given the results so far.
func (r *runner) roundsNeeded(c comparison) int {
	best, ok := c.fastestPeer()
	if ok && r.peer && r.NsPerEntity > farBehind*best.NsPerEntity {
		return 2
	}
	return minRounds
}

// round times one round. If it turns out shorter than roundLength, it does not count, and the
// next round has twice as many passes. clock is the cost of reading the clock.
func (r *runner) round(clock time.Duration) {
	start := time.Now()
	// One pass by itself counts the allocations. It also refills the cache, which the others have emptied.
	took, allocs := r.trial.counted()
	r.Allocs = min(r.Allocs, allocs)
	if took >= longPass {
		r.record(took, 1)
		r.spent += time.Since(start)
		if allocs > 0 {
			runtime.GC() // or the next runner would pay for it
		}
		return
	}

	// A round's length, unlike took, includes the untimed preparation of each pass. That may take
	// thousands of times as long as the timed steps.
	timed := time.Now()
	took = r.trial.time(r.passes, clock)
	if time.Since(timed) < roundLength {
		r.passes *= 2
	} else {
		r.record(took, r.passes)
	}
	r.spent += time.Since(start)
}

// record counts a round, and keeps its time per entity if that is the best so far. In a small
// world, one pass may do the job to the N entities several times: trial.repeats.
func (r *runner) record(took time.Duration, passes int) {
	r.NsPerEntity = min(r.NsPerEntity, float64(took)/float64(passes*r.trial.repeats*r.N))
	r.rounds++
}
