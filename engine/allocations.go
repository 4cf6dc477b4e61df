package engine

import "runtime"

// allocatingRuns is how many runs in a row must allocate before checked mode warns of a system.
const allocatingRuns = 120

// allocations watches for a system that allocates in every run. Reading the count stops all
// goroutines, so after a run that does not allocate, the next allocatingRuns are not watched.
type allocations struct {
	accepted bool   // the system has the option Allocates, or has been warned of
	skip     int    // runs that are left before watching resumes
	runs     int    // in a row that have allocated
	count    uint64 // of the allocations in those runs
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

// after counts a run. It reports, only once, that the system always allocates, and how often in an average run.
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
