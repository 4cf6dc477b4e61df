package main

import "runtime"

// bytesPerEntity returns the live heap of a new world with n entities of two components,
// which are 32 of those bytes. The world's fixed costs count; the game's handles do not.
func bytesPerEntity(impl implementation, n int) float64 {
	spawned(impl, newWorldPlan(1)) // what a library keeps for the whole process is no world's

	// Small worlds are weighed several at once, to drown the runtime's own allocations.
	worlds := make([]world, min(ceilDiv(1<<14, n), 32))
	bytes := -liveHeap()
	for i := range worlds {
		worlds[i] = spawned(impl, newWorldPlan(n))
	}
	bytes += liveHeap()
	for _, w := range worlds {
		bytes -= w.handleBytes()
	}
	return float64(bytes) / float64(len(worlds)*n)
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // a sync.Pool takes two to empty
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
