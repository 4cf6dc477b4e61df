package archetype

import (
	"math/bits"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// Compact gives unused memory back to the garbage collector: empty tables, spare chunks and
// blocks, and buffers. It copies the whole world, so it suits the end of a level. No result
// changes, so dead entities' slots stay, at 8 bytes each. It must not be called in a loop.
func (w *World) Compact() {
	if w.locks > 0 {
		misuse("Compact", "the world", "a loop or a system is running", "call it between ticks")
	}
	w.dropEmptyTables()
	var kept []storage.Kept
	owners := []*table{nil}
	for _, t := range w.sorted {
		rows := min(max(firstRows, 1<<bits.Len(uint(t.len-1))), storage.ChunkRows)
		var chunks []storage.Place
		for r := range t.runs(0) {
			chunks = append(chunks, storage.Place(len(owners)*storage.ChunkRows))
			kept = append(kept, storage.Kept{Chunk: r.place, Rows: rows, Used: r.len})
			owners = append(owners, t)
		}
		t.setChunks(chunks)
		t.capacity = rows * len(chunks)
		t.large = rows == storage.ChunkRows
	}
	w.store.Repack(kept)
	w.owners = owners
	for _, t := range w.sorted {
		for r := range t.runs(0) {
			w.settleRun(r, w.entitiesIn(r))
		}
	}
	for _, t := range w.tracks {
		latest := make([]uint64, len(owners))
		for i, k := range kept {
			latest[i+1] = t.latest[k.Chunk.Chunk()]
		}
		t.latest = latest
	}
	w.dropBuffers()
}

func (w *World) dropEmptyTables() {
	for _, t := range w.sorted {
		if t.len == 0 {
			t.capacity, t.chunks = 0, nil // so that a spawner which has kept it asks again
		}
	}
	w.sorted = slices.Clone(slices.DeleteFunc(w.sorted, func(t *table) bool { return t.len == 0 }))
	w.tables = slices.Clone(w.sorted)
	w.bySignature = map[string]*table{}
	for i, t := range w.tables {
		t.number = i
		t.edges = nil
		t.leaps = nil
		w.bySignature[string(t.signature)] = t
	}
	for _, c := range w.components {
		c.lacking = nil
		c.having = nil
	}
	w.recipes.forgetTables()
	w.rematch()
}

func (r *recipe) forgetTables() {
	r.table = nil
	for _, next := range r.next {
		next.forgetTables()
	}
}

func (w *World) dropBuffers() {
	for _, s := range w.scopes {
		s.own = queue{world: w}
	}
	*w.reactions, *w.reacting = queue{world: w}, queue{world: w}
	w.scratch = scratch{}
	w.doomed = doomed{}
	for _, c := range w.relations {
		for i, page := range c.relation.pages {
			if page != nil && *page == [pageNodes]node{} {
				c.relation.pages[i] = nil
			}
		}
	}
}
