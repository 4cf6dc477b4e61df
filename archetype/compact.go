package archetype

import (
	"math/bits"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file implements Compact. A table's rows lie in numbered chunks, and each column has one block of memory for each
// chunk. Compact renumbers the chunks and copies their blocks into fresh memory.

// Compact gives unused memory back to the garbage collector: empty tables, spare chunks and blocks, and buffers.
// It copies the whole world, so it suits the end of a level. It does not affect the simulation. To leave future entity
// IDs unchanged, it keeps the ID slots of dead entities, at 8 bytes each. It must not be called in a loop.
func (w *World) Compact() {
	if w.locks > 0 {
		misuse("Compact", "the world", "a loop or a system is running", "call it between ticks")
	}
	w.dropEmptyTables()

	// Number the chunks afresh, in the order of queries. A small table gets the next power of two of rows.
	var kept []storage.Kept      // for each new chunk: its old place, its new capacity, and its rows in use
	chunkTables := []*table{nil} // no table has chunk 0
	for _, t := range w.tables {
		rows := min(max(firstRows, 1<<bits.Len(uint(t.len-1))), storage.ChunkRows)
		var chunks []storage.Place
		for r := range t.runs(0) {
			chunks = append(chunks, storage.Place(len(chunkTables)*storage.ChunkRows))
			kept = append(kept, storage.Kept{Chunk: r.place, Rows: rows, Used: r.len})
			chunkTables = append(chunkTables, t)
		}
		t.setChunks(chunks)
		t.capacity = rows * len(chunks)
		t.large = rows == storage.ChunkRows
	}

	// Move the blocks, and then everything that refers to chunks by number.
	w.store.Repack(kept)
	w.chunkTables = chunkTables
	for _, t := range w.tables {
		for r := range t.runs(0) {
			w.placeRun(r, w.entitiesIn(r)) // point the entities' ID slots at their new rows
		}
	}
	for _, tracker := range w.trackers { // a change tracker records the latest change in each chunk
		latest := make([]uint64, len(chunkTables))
		for i, k := range kept {
			latest[i+1] = tracker.latest[k.Chunk.Chunk()] // the new numbers start at 1
		}
		tracker.latest = latest
	}
	w.forgetMarks()
	w.dropBuffers()
}

// dropEmptyTables forgets the tables that have no rows, and leaves the others in the order of queries. It clears every
// cache that may point at a table: the edges, which remember where adding or removing components leads, the layouts,
// and the queries' lists of tables.
func (w *World) dropEmptyTables() {
	occupied := slices.Collect(w.occupiedTables())
	for _, t := range w.tables {
		if t.len == 0 {
			// A spawner may have cached this table. With no capacity the table looks full, so the spawner looks its
			// table up again.
			t.capacity = 0
			t.dormantCapacity = 0
			t.chunks = nil
		}
	}

	w.tables = occupied
	w.bySignature = map[string]*table{}
	for i, t := range w.tables {
		t.number = i
		t.edges = nil
		t.bundleEdges = nil
		w.bySignature[string(t.signature)] = t
	}
	for _, c := range w.components {
		c.edgeWithout = nil
		c.edgeWith = nil
	}
	w.layouts.forgetTables()
	w.relistTables()
}

// forgetTables drops the cached table of l, and of every layout below it. A layout is a list of component types that
// was passed to a spawn, and the layouts form a tree in which a child is its parent with one more type.
func (l *layout) forgetTables() {
	l.table = nil
	for _, next := range l.next {
		next.forgetTables()
	}
}

// dropBuffers frees the memory of the queues, the scratch space, and the link indexes' caches and empty pages.
func (w *World) dropBuffers() {
	for _, s := range w.scopes {
		s.ownQueue = queue{world: w}
	}
	*w.observerCalls = queue{world: w}
	*w.observerRound = queue{world: w}
	w.scratch = scratch{}
	w.despawning = despawnSet{}
	for _, c := range w.relations {
		c.relation.ancestry = ancestry{}
		c.relation.forgetMoves()
		for i, page := range c.relation.pages {
			if page != nil && *page == [pageNodes]node{} {
				c.relation.pages[i] = nil
			}
		}
	}
}
