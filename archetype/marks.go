package archetype

import (
	"hash/maphash"
	"sync"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file tells which blocks are unchanged, so that snapshots and scans can skip them. A block is one column's values
// in one chunk, and its version is a number that names those values. Versions are no part of the world's state, and
// have nothing to do with the stamps of Changed.
//
// Versions are given out when they are asked for. A block keeps its version unless one of these has happened since:
//
//   - The world has stored a value in it, as Set does. The world then touches the block's mark.
//   - The chunk's rows have changed. The world touches the mark of the entity column when rows leave or move. New rows
//     need no touch, because the chunk's length gives them away.
//   - The program has written through a pointer. No write of that kind can be seen, and a pointer stays valid until the
//     next structural change. So a block that Get or a loop has exposed is compared with a shadow copy until then.
//
// A version covers the values' own bytes, and not what they refer to.
//
// A program can also write where it has declared that it only reads. That is a mistake, which checked mode reports. As
// a safety net, the first bytes of each table's columns are checked, and a column that fails is always compared.

const (
	// minMarkedRows is the fewest rows for which a chunk's blocks have versions. Reading a smaller chunk is about as
	// cheap as keeping its marks.
	minMarkedRows = 64

	// The safety net checks a block's first value, but at least and at most these many bytes.
	minProbeBytes, maxProbeBytes = 64, 256
)

// lastVersion is shared by all worlds, because a snapshot carries versions from one world to another.
var lastVersion atomic.Uint64

var probeSeed = maphash.MakeSeed()

// marks is what is known about one column's blocks.
type marks struct {
	byChunk    []mark // empty until a version is first asked for
	unreliable bool   // a block has changed without being touched or exposed
}

// A mark is what is known about one block.
type mark struct {
	untouched atomic.Bool // the bodies of a parallel loop may Set values in the same block
	version   uint64
	basis     uint64 // the version holds for this version of the entity column, whose own basis is the number of rows

	exposed   bool      // a pointer for writing may still be valid
	exposedIn structure // the world's structure when such a pointer was last known to be new
	shadow    *shadow
	probe     uint64 // a hash of the block's first bytes

	deepRows   []int32 // see liveBlock.deepRows
	deepRowsOf uint64  // the version that deepRows is for
	sum        blockSum
}

// liveBlock is a block of a world, with what is known about it. The pointer to its mark is valid until another block of
// the same column is looked up.
type liveBlock struct {
	column  *storage.Column
	chunk   run    // all the rows of its chunk
	mark    *mark  // nil if it has none
	version uint64 // 0 if it is not known
}

// structure has a new value after any structural change that moves, adds or removes rows.
type structure struct {
	rows  int
	moves uint64
}

// marker is a world's share of the marks.
type marker struct {
	used  bool       // some version has been asked for
	moves uint64     // counts the calls of touchRows since then
	mu    sync.Mutex // held while versions are asked for, which several readers of a column may do at once
}

// touch records that the world is storing a value in the block of p's chunk.
func (m *marks) touch(p storage.Place) {
	if chunk := p.Chunk(); chunk < len(m.byChunk) && m.byChunk[chunk].untouched.Load() {
		m.byChunk[chunk].untouched.Store(false)
	}
}

// at returns the mark of p's chunk.
func (m *marks) at(p storage.Place) *mark {
	if p.Chunk() >= len(m.byChunk) {
		m.byChunk = resized(m.byChunk, p.Chunk()+1)
	}
	return &m.byChunk[p.Chunk()]
}

// touchRows records that rows of p's chunk have left, or have been replaced.
func (w *World) touchRows(p storage.Place) {
	if w.marker.used {
		w.marker.moves++
		w.entities.marks.touch(p)
	}
}

// touchRowsFrom is touchRows for each chunk of t from the given row on.
func (w *World) touchRowsFrom(t *table, row int) {
	if w.marker.used {
		for r := range t.runs(row) {
			w.touchRows(r.place)
		}
	}
}

// expose records that a loop is handing out pointers into the query's written columns, in p's chunk.
func (q *query) expose(p storage.Place) {
	for _, column := range q.written {
		column.Expose(p)
	}
}

// forgetMarks drops all marks, once every block has been copied to new memory.
func (w *World) forgetMarks() {
	w.entities.marks.byChunk = nil
	for _, c := range w.components {
		c.marks.byChunk = nil
	}
	for _, t := range w.trackers {
		t.marks.byChunk = nil
	}
}

// liveRows returns the entity column's block in a whole chunk. A chunk with few rows has no mark and no version. The
// caller must hold marker.mu.
func (w *World) liveRows(chunk run) liveBlock {
	rows := liveBlock{column: w.entityColumn, chunk: chunk}
	if chunk.len >= minMarkedRows {
		w.marker.used = true
		w.findVersion(&rows, &w.entities.marks, uint64(chunk.len))
	}
	return rows
}

// liveBlock returns another column's block in the chunk of rows, which is from liveRows. A tag has no mark.
func (w *World) liveBlock(column *storage.Column, marks *marks, rows liveBlock) liveBlock {
	live := liveBlock{column: column, chunk: rows.chunk}
	if rows.version != 0 && column.Size() > 0 {
		w.findVersion(&live, marks, rows.version)
	}
	return live
}

// findVersion fills in a block's mark and version. It gives out a new version unless the block is surely unchanged.
func (w *World) findVersion(live *liveBlock, marks *marks, basis uint64) {
	column := live.column
	chunk := live.chunk
	m := marks.at(chunk.place)
	unchanged := m.untouched.Load() && m.basis == basis

	now := structure{rows: w.len, moves: w.marker.moves}
	if column.Conceal(chunk.place) {
		m.exposed = true
		m.exposedIn = now
	}
	if unchanged && !m.exposed && w.chunkTables[chunk.place.Chunk()].first == chunk.place && m.probe != probe(column, chunk) {
		marks.unreliable = true
	}

	compared := m.exposed || marks.unreliable
	if !unchanged || compared && !m.shadow.matches(column, chunk, m.version) {
		askedBefore := m.version != 0 // a world that is saved once needs no shadows
		m.assign(column, chunk, lastVersion.Add(1), basis)
		if compared && askedBefore {
			if m.shadow == nil {
				m.shadow = &shadow{blockCopy: blockCopy{values: storage.MakeBuffer(&column.Type)}}
			}
			m.shadow.update(column, chunk, m.version)
		}
	}

	// A structural change has ended the life of the pointers, and their last writes have been seen above.
	if m.exposedIn != now {
		m.exposed = false
	}
	live.mark = m
	live.version = m.version
}

// assign records that m's block holds the values that a version names.
func (m *mark) assign(column *storage.Column, chunk run, version, basis uint64) {
	m.version = version
	m.basis = basis
	m.probe = probe(column, chunk)
	if !m.untouched.Load() {
		m.untouched.Store(true)
	}
}

// probe hashes the first bytes of a block.
func probe(column *storage.Column, chunk run) uint64 {
	size := min(max(int(column.Size()), minProbeBytes), maxProbeBytes)
	return maphash.Bytes(probeSeed, bytesOf(column, chunk)[:size]) // a block with a mark has at least 64 bytes
}
