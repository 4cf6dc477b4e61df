package main

import (
	"math"
	"runtime"
	"time"
)

const (
	roundLength = time.Millisecond // at least; short, so that some rounds meet no interruption
	minRounds   = 3
	// Where a world's pages happen to land decides how it shares the cache, for as long
	// as it lives. So the time is split between this many sets of new worlds.
	builds = 5
)

// A result is one implementation's figures for one workload.
type result struct {
	Workload    string  `json:"workload"`
	N           int     `json:"n"`
	Impl        string  `json:"impl"`
	NsPerEntity float64 `json:"ns_per_entity"` // in the best round
	Allocs      uint64  `json:"allocs"`        // in one pass over all N entities
	peer        bool
}

// A comparison is the results of one workload at one size.
type comparison struct {
	workload workload
	results  []result
}

// measure times the implementations in alternation, for about budget. It takes
// longer if one set of worlds and minRounds do.
func measure(w workload, impls []implementation, n int, budget time.Duration) (comparison, error) {
	results := make([]result, len(impls))
	for i, impl := range impls {
		results[i] = result{Workload: w.name, N: n, Impl: impl.name, NsPerEntity: math.Inf(1), peer: impl.peer}
	}
	want, clock := w.expected(n), clockCost()
	passes := make([]int, len(impls))

	for first, end := true, time.Now().Add(budget); first || time.Now().Before(end); first = false {
		turnEnd := time.Now().Add(budget / builds)
		trials := make([]trial, len(impls))
		for i, impl := range impls {
			var err error
			if trials[i], err = w.checked(impl, n, want); err != nil {
				return comparison{}, err
			}
			if first {
				results[i].Allocs, passes[i] = trials[i].allocs(), trials[i].passesPerRound()
			}
		}
		runtime.GC()
		for round := 0; round < minRounds || time.Now().Before(turnEnd); round++ {
			for i, t := range trials {
				t.time(1, clock) // the others have emptied the cache
				ns := float64(t.time(passes[i], clock)) / float64(passes[i]*n)
				results[i].NsPerEntity = min(results[i].NsPerEntity, ns)
			}
		}
	}
	return comparison{w, results}, nil
}

func (t trial) runSteps() {
	for _, step := range t.steps {
		step()
	}
}

// time returns how long the steps of some passes took. It leaves out the cost of
// reading the clock, which matters when a small world must be timed pass by pass.
func (t trial) time(passes int, clock time.Duration) time.Duration {
	if t.prepare == nil {
		start := time.Now()
		for range passes {
			t.runSteps()
		}
		return max(time.Since(start)-clock, 1)
	}
	var total time.Duration
	for range passes {
		t.prepare()
		start := time.Now()
		t.runSteps()
		total += time.Since(start) - clock
	}
	return max(total, 1)
}

// clockCost returns the least time that the clock reports for doing nothing.
func clockCost() time.Duration {
	least := time.Duration(math.MaxInt64)
	for range 1000 {
		start := time.Now()
		least = min(least, time.Since(start))
	}
	return least
}

// passesPerRound tries each count twice, so that one interruption cannot shorten every round.
func (t trial) passesPerRound() int {
	passes := 1
	for min(t.time(passes, 0), t.time(passes, 0)) < roundLength {
		passes *= 2
	}
	return passes
}

// allocs counts the heap allocations in the steps of one pass. The count covers
// the whole process, so it takes the least of a few.
func (t trial) allocs() uint64 {
	least := uint64(math.MaxUint64)
	var before, after runtime.MemStats
	for range 3 {
		if t.prepare != nil {
			t.prepare()
		}
		runtime.ReadMemStats(&before)
		t.runSteps()
		runtime.ReadMemStats(&after)
		least = min(least, after.Mallocs-before.Mallocs)
	}
	return least
}

// of returns the result of an implementation that is in every comparison.
func (c comparison) of(impl string) result {
	for _, r := range c.results {
		if r.Impl == impl {
			return r
		}
	}
	panic("bench: no result for " + impl)
}

func (c comparison) fastestPeer() result {
	best := result{NsPerEntity: math.Inf(1)}
	for _, r := range c.results {
		if r.peer && r.NsPerEntity < best.NsPerEntity {
			best = r
		}
	}
	return best
}
