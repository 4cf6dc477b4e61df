package archetype

import (
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file lets a cursor's run, which is a stretch of neighbouring rows, span several chunks of a large table. Each
// column has one block of memory for each chunk, and a table's blocks mostly lie end to end.

// maxJoined bounds what joinChunks can waste on a loop that breaks early.
const maxJoined = 128

// joinChunks lengthens the current run, a full chunk of t, by the following chunks for as long as all their blocks follow
// on in memory. The end of each run upsets the processor's prefetching, which in a large world costs up to a third of
// the loop. Where blocks lie is no part of the world's state, so a loop over chunks, which could tell, never joins them.
func (c *cursor) joinChunks(t *table, arity int) {
	q := c.query
	followsOn := func(column *storage.Column, chunk storage.Place, start unsafe.Pointer) bool {
		block, stride := column.Block(chunk)
		return uintptr(block) == uintptr(start)+uintptr(c.len)*stride
	}
	for joined := 1; c.row < t.len && joined < maxJoined; joined++ {
		r := t.run(c.row)
		if !followsOn(q.world.entityColumn, r.place, c.entities) {
			return
		}
		for i, column := range q.columns[:arity] {
			if !followsOn(column, r.place, c.starts[i]) {
				return
			}
		}
		q.expose(r.place)
		c.row += r.len
		c.len += r.len
	}
}

// markVisited marks the written columns of the current run as changed, a chunk at a time. The run spans chunks if
// tracking began while the loop was in it.
func (c *cursor) markVisited() {
	if c.len <= storage.ChunkRows {
		c.query.markVisited(c.match)
		return
	}
	t := c.query.world.chunkTables[c.place.Chunk()]
	left := c.len
	for _, chunk := range t.chunks[slices.Index(t.chunks, c.place):] {
		c.query.markVisited(match{run: run{chunk, min(left, storage.ChunkRows)}})
		left = max(0, left-storage.ChunkRows)
	}
}
