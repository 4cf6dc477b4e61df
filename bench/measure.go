package main

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"time"
)

const (
	roundLength = time.Millisecond // at least; short, so that some rounds meet no interruption
	// A pass this long is a round by itself, and gains nothing from a warm cache.
	longPass = 25 * time.Millisecond

	// Where a world's pages happen to land decides how it shares the cache, for as long
	// as it lives. So the time is split between several sets of new worlds, unless they
	// are large, and outgrow the cache anyway.
	builds     = 3
	largeWorld = 1 << 17

	// Whatever the time allowed, every implementation gets minRounds. One that is
	// behind the fastest peer by more than farBehind decides no ratio, and gets two.
	minRounds = 6
	farBehind = 2
)

// A runner is one implementation while it is being timed.
type runner struct {
	*result
	trial  trial
	passes int           // in a round
	rounds int           // so far, on all its worlds
	spent  time.Duration // on this world
}

// measure times the implementations in alternation. Their rounds take about budget, or
// as long as minRounds do. Making and checking the worlds comes on top.
func measure(w workload, impls []implementation, n int, budget time.Duration) (comparison, error) {
	// With a heap of next to nothing, the collector would run in every round of a library
	// that allocates, and how often would depend on which others were chosen.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)

	c := comparison{workload: w, n: n, results: make([]result, len(impls))}
	runners := make([]*runner, len(impls))
	for i, impl := range impls {
		c.results[i] = result{
			Workload: w.name, N: n, Impl: impl.name, NsPerEntity: math.Inf(1), Allocs: math.MaxUint64,
			peer: impl.peer, substitute: slices.Contains(impl.substitutes, w.name),
		}
		runners[i] = &runner{result: &c.results[i], passes: 1}
		if w.name == spawnNewName {
			c.results[i].bytes = bytesPerEntity(impl, n)
		}
	}
	want, clock := w.expected(n), clockCost()

	sets := builds
	if n > largeWorld {
		sets = 1
	}
	for range sets {
		for i, r := range runners {
			t, err := w.checked(impls[i], n, want)
			if err != nil {
				return comparison{}, err
			}
			r.trial, r.spent = t, 0
		}
		runtime.GC()
		alternate(runners, budget/time.Duration(sets*len(runners)), clock)
	}
	for again := true; again; {
		again = false
		for _, r := range runners {
			if r.rounds < r.needs(c) {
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

func (r *runner) needs(c comparison) int {
	if best, ok := c.fastestPeer(); ok && r.peer && r.NsPerEntity > farBehind*best.NsPerEntity {
		return 2
	}
	return minRounds
}

func (r *runner) round(clock time.Duration) {
	start := time.Now()
	took, allocs := r.trial.counted() // also refills the cache, which the others have emptied
	r.Allocs = min(r.Allocs, allocs)
	if took >= longPass {
		r.record(took, 1)
		r.spent += time.Since(start)
		if allocs > 0 {
			runtime.GC() // or the next runner would pay for it
		}
		return
	}
	// The length includes prepare, which may take thousands of times as long as the steps.
	timed := time.Now()
	if took = r.trial.time(r.passes, clock); time.Since(timed) < roundLength {
		r.passes *= 2
	} else {
		r.record(took, r.passes)
	}
	r.spent += time.Since(start)
}

func (r *runner) record(took time.Duration, passes int) {
	r.NsPerEntity = min(r.NsPerEntity, float64(took)/float64(passes*r.trial.repeats*r.N))
	r.rounds++
}
