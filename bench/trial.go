package main

import (
	"math"
	"runtime"
	"time"
)

// A trial is a benchmark's job, such as spawning n entities, set up on one implementation's
// world. A pass is prepare, then the steps, and can be repeated without end.
type trial struct {
	prepare  func()          // undoes the last pass, untimed; nil if there is nothing to undo
	steps    []func()        // timed together
	repeats  int             // how many times a pass does the job to n entities
	checksum func() checksum // of the world as it is now
}

func (t trial) runSteps() {
	for _, step := range t.steps {
		step()
	}
}

// time runs some passes, and returns how long their steps took, less clock for each reading.
// clock is from clockCost. The result is at least 1 ns, so that it can be divided by.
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

// counted runs one pass. It returns how long the steps took, and how many heap
// allocations the whole process made meanwhile, for each repeat.
func (t trial) counted() (took time.Duration, allocs uint64) {
	if t.prepare != nil {
		t.prepare()
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	t.runSteps()
	took = time.Since(start)
	runtime.ReadMemStats(&after)
	return took, ceilDiv(after.Mallocs-before.Mallocs, uint64(t.repeats))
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
