package allocs

import "runtime"

// Live returns how many bytes of the heap are in use, after collecting the garbage.
func Live() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only moves pools aside
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
