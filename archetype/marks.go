package archetype

import (
	"bytes"
	"sync"
	"sync/atomic"
	"unsafe"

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

const (
	// minMarkedRows is the fewest rows for which a chunk's blocks have versions. Reading a smaller chunk is about as
	// cheap as keeping its marks.
	minMarkedRows = 64

	// maxBackoff is the most times in a row that a block which keeps changing goes without a shadow copy.
	maxBackoff = 63
)

// lastVersion is shared by all worlds, because a snapshot carries versions from one world to another.
var lastVersion atomic.Uint64

// marks holds one column's marks, by chunk number. It is empty until a version is first asked for.
type marks []mark

// A mark is what is known about one block.
type mark struct {
	untouched atomic.Bool // the bodies of a parallel loop may Set values in the same block
	version   uint64
	basis     uint64 // the version holds for this version of the entity column, whose own basis is the number of rows

	exposed   bool      // a pointer for writing may still be valid
	exposedIn structure // the world's structure when such a pointer was last known to be new
	shadow    *shadow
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
func (m marks) touch(p storage.Place) {
	if chunk := p.Chunk(); chunk < len(m) && m[chunk].untouched.Load() {
		m[chunk].untouched.Store(false)
	}
}

// at returns the mark of p's chunk. The pointer is valid until the next call.
func (m *marks) at(p storage.Place) *mark {
	if missing := p.Chunk() + 1 - len(*m); missing > 0 {
		*m = append(*m, make(marks, missing)...)
	}
	return &(*m)[p.Chunk()]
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
	w.entities.forgetMarks()
	for _, c := range w.components {
		c.forgetMarks()
	}
}

func (c *component) forgetMarks() {
	c.marks = nil
	c.sideMarks = [3]marks{}
}

// rowsVersion returns the version of a whole chunk's entity column. The caller must hold marker.mu.
func (w *World) rowsVersion(chunk run) uint64 {
	w.marker.used = true
	return w.blockVersion(w.entityColumn, w.entities.marks.at(chunk.place), chunk, uint64(chunk.len))
}

// blockVersion returns the version of a column's block in a whole chunk, given the block's mark and the result of
// rowsVersion. The caller must hold marker.mu.
func (w *World) blockVersion(column *storage.Column, m *mark, chunk run, basis uint64) uint64 {
	now := structure{rows: w.len, moves: w.marker.moves}
	if column.Conceal(chunk.place) {
		m.exposed = true
		m.exposedIn = now
	}

	unchanged := m.untouched.Load() && m.basis == basis
	if unchanged && m.exposed {
		unchanged = m.shadow.matches(column, chunk, m.version)
	}
	if !unchanged {
		askedBefore := m.version != 0 // a world that is saved once needs no shadow copies
		m.assign(lastVersion.Add(1), basis)
		if m.exposed && askedBefore {
			m.copyToShadow(column, chunk)
		}
	}

	// A structural change has ended the life of the pointers, and their last writes have been seen above.
	if m.exposedIn != now {
		m.exposed = false
	}
	return m.version
}

// assign records that the block holds the values that a version names.
func (m *mark) assign(version, basis uint64) {
	m.version = version
	m.basis = basis
	if !m.untouched.Load() {
		m.untouched.Store(true)
	}
}

// A shadow is a copy of an exposed block. Copying a block that changes all the time would be wasted, so each copy
// doubles the number of changes that pass before the next, and each match lowers it.
type shadow struct {
	values        storage.Buffer // typed, so that no string in it is freed, and its address used for another
	version       uint64         // of the values
	wait, backoff int            // the changes that are left before the next copy, and between copies
}

// matches reports whether s is a copy of the given version, and the block is still equal to it. s may be nil.
func (s *shadow) matches(column *storage.Column, chunk run, version uint64) bool {
	if s == nil || s.version != version || !equalBytes(s.values.At(0), column.At(chunk.place), chunk.len*int(column.Size())) {
		return false
	}
	s.backoff = max(0, s.backoff-1)
	s.wait = min(s.wait, s.backoff)
	return true
}

// copyToShadow copies the block, unless it has changed too often of late.
func (m *mark) copyToShadow(column *storage.Column, chunk run) {
	if m.shadow == nil {
		m.shadow = &shadow{values: storage.MakeBuffer(&column.Type)}
	}
	s := m.shadow
	if s.wait > 0 {
		s.wait--
		return
	}
	s.backoff = min(2*s.backoff+1, maxBackoff)
	s.wait = s.backoff
	s.version = m.version
	column.CopyRun(resizeBlock(&s.values, chunk.len), column.At(chunk.place), chunk.len)
}

// resizeBlock empties b, gives it n values, and returns the first. Its room grows by powers of two, and so never
// passes that of a full chunk.
func resizeBlock(b *storage.Buffer, n int) unsafe.Pointer {
	if b.Len() != n {
		b.Reset()
		room := minMarkedRows
		for room < n {
			room *= 2
		}
		b.Extend(room)
		b.Reset()
		b.Extend(n)
	}
	return b.At(0)
}

// equalBytes compares memory. Both addresses must have n bytes after them.
func equalBytes(a, b unsafe.Pointer, n int) bool {
	return bytes.Equal(unsafe.Slice((*byte)(a), n), unsafe.Slice((*byte)(b), n))
}
