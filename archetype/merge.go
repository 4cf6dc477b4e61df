package archetype

import (
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file moves all rows of a table to another table, for SetAll and RemoveAll. A table's rows lie in numbered
// chunks, and each column has one block of memory for each chunk. A run is a stretch of rows in one chunk. An entity's
// slot records its chunk number and its row in that chunk.
//
// table.columns lists all of a table's columns. table.data lists those whose values are copied when a row moves: it
// leaves out the column of entity IDs, which placeRun writes, and the tags, which are components of size zero.

// merge moves every row of one table to a table that differs from it by one component, and calls arrived for each run
// of moved rows. Full chunks are handed over whole, so only the rows of a last, partly filled chunk are copied.
func (w *World) merge(from, to *table, arrived func(run)) {
	if full := from.len / storage.ChunkRows; full > 0 {
		w.transferChunks(from, to, full, arrived)
	}

	// Copy the remaining rows. The tables differ by one component, so the shorter list of data columns holds those that
	// both have. extend adds the rows, and returns the number of the first.
	shared := from.data
	if len(to.data) < len(shared) {
		shared = to.data
	}
	row := 0
	for r := range to.runs(w.extend(to, from.len)) {
		src := from.place(row)
		for _, column := range shared {
			column.MoveRun(column.At(r.place), column.At(src), r.len)
		}
		to.carryStamps(r.place, src) // for change tracking: each chunk records the time of its rows' latest change
		w.placeRun(r, w.entitiesIn(run{src, r.len}))
		arrived(r)
		row += r.len
	}
	w.truncate(from, 0)
}

// transferChunks hands the first n chunks of one table, which must be full, to another. The chunks keep their
// numbers, so no entity's slot changes.
func (w *World) transferChunks(from, to *table, n int, arrived func(run)) {
	w.wake(to)

	// A chunk below full size must be its table's only chunk, so enlarge it if there is one. Marking the table as large
	// makes grow go straight to full size, now and for later chunks, instead of doubling a small chunk.
	to.large = true
	if to.capacity%storage.ChunkRows != 0 {
		w.grow(to)
	}

	// Take away the blocks of the columns that the new table lacks, and add those that it gains.
	for _, column := range from.columns {
		if !slices.Contains(to.columns, column) {
			for _, chunk := range from.chunks[:n] {
				column.Forget(column.At(chunk), storage.ChunkRows) // clear any pointers, before the block is reused
				column.Detach(chunk)
			}
		}
	}
	for _, column := range to.columns {
		if !slices.Contains(from.columns, column) {
			for _, chunk := range from.chunks[:n] {
				column.Resize(chunk, 0, storage.ChunkRows) // growing from 0 rows makes a new block
			}
		}
	}

	// The chunks go after the new table's own full chunks.
	for _, chunk := range from.chunks[:n] {
		w.chunkTables[chunk.Chunk()] = to
		w.touchRows(chunk)
		arrived(run{chunk, storage.ChunkRows})
	}
	to.setChunks(slices.Insert(to.chunks, to.len/storage.ChunkRows, from.chunks[:n]...))
	from.setChunks(slices.Delete(from.chunks, 0, n))
	rows := n * storage.ChunkRows
	to.len += rows
	to.capacity += rows
	from.len -= rows
	from.capacity -= rows
}

// placeRun puts the first r.len of entities, which are alive, in the rows of r, and points their slots there.
func (w *World) placeRun(r run, entities []Entity) {
	copy(w.entitiesIn(r), entities)
	w.store.MoveRun(entities[:r.len], r.place)
}
