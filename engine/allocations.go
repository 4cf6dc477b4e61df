package engine

import "runtime"

// This file is the part of checked mode (see [App.SetChecked]) that finds systems which allocate in every run.

// allocatingRuns is how many runs in a row must allocate before checked mode warns of a system.
const allocatingRuns = 120

// allocations tracks one system's heap allocations. Reading the runtime's allocation count stops all goroutines, so
// after a run that does not allocate, the next allocatingRuns runs are not measured.
type allocations struct {
	accepted bool   // stop measuring: the system has the option Allocates, or has been reported
	skip     int    // how many runs are left before measuring resumes
	runs     int    // how many runs in a row have allocated
	count    uint64 // the total number of allocations in those runs
	stats    *runtime.MemStats
}

// before returns the process's count of allocations, to pass to after.
func (a *allocations) before() uint64 {
	if a.accepted || a.skip > 0 {
		return 0
	}
	if a.stats == nil {
		a.stats = new(runtime.MemStats)
	}
	runtime.ReadMemStats(a.stats)
	return a.stats.Mallocs
}

// after records a run that has just ended. The result always is true just once: when allocatingRuns runs in a row have
// allocated. The result each is then the average number of allocations in those runs.
func (a *allocations) after(before uint64) (each uint64, always bool) {
	if a.accepted || a.skip > 0 {
		a.skip--
		return 0, false
	}
	runtime.ReadMemStats(a.stats)
	if a.stats.Mallocs == before {
		a.runs = 0
		a.count = 0
		a.skip = allocatingRuns
		return 0, false
	}
	a.runs++
	a.count += a.stats.Mallocs - before
	a.accepted = a.runs == allocatingRuns
	return a.count / uint64(a.runs), a.accepted
}
