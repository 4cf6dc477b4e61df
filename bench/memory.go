package main

import "runtime"

// bytesPerEntity returns the live heap of a new world with n entities, divided by n. Each entity's
// two components are 32 of those bytes. The world's fixed costs count; the game's list of IDs does not.
func bytesPerEntity(impl implementation, n int) float64 {
	// A first world makes the library allocate what it keeps for the whole process, which must not count.
	spawned(impl, newWorldPlan(1))

	// Small worlds are measured several at once, so that the runtime's own allocations hardly matter.
	// Together they have about 16,384 entities, unless that would take over 32 worlds.
	worlds := make([]world, min(ceilDiv(1<<14, n), 32))
	before := liveHeap()
	for i := range worlds {
		worlds[i] = spawned(impl, newWorldPlan(n))
	}
	bytes := liveHeap() - before

	for _, w := range worlds {
		bytes -= w.listBytes()
	}
	return float64(bytes) / float64(len(worlds)*n)
}

// liveHeap returns the bytes that are in use after a full collection.
func liveHeap() int {
	runtime.GC()
	runtime.GC() // a sync.Pool takes two collections to empty
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
