package archetype

import (
	"iter"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file makes, grows and shrinks tables. A table's rows lie in chunks of up to 1,024. Each column has one block (an
// array of its values) for each chunk. A storage.Place addresses a row, as a chunk number and a row in that chunk.
// A tag is a component of size zero. A side column holds a component's change stamps or its disabled flags.

// firstRows is the capacity that a table starts with. Its first chunk doubles
// up to full size, so that thousands of tiny tables stay cheap.
const firstRows = 4

// A table holds the entities that have one set of components. Row i is in
// chunks[i/ChunkRows], so all chunks before the last one in use are full. One
// empty chunk may follow. Without that spare, an entity that flips between two tables could allocate and free a chunk
// every time.
type table struct {
	len, capacity int
	chunks        []storage.Place // the first row of each chunk
	first         storage.Place   // a copy of chunks[0], which saves a memory read in loops over many small tables
	usesFeatures  bool            // a component uses an optional feature, such as change tracking
	large         bool            // grow makes full-size chunks, because the table has needed one
	dormant       bool            // the table is empty, and queries do not list it; see awake.go

	columns  []*storage.Column // every column that its chunks have blocks of
	data     []*storage.Column // the columns to copy when a row moves: all but the entities and the tags
	pointers []*storage.Column // the columns that hold pointers
	trackers []*tracker        // the change trackers of its components

	components  []*component                  // sorted by name
	signature   signature                     // the same components, as a bit set
	edges       map[*component]*table         // the table that differs from this one by that component
	bundleEdges map[bundleEdgeKey]*bundleEdge // the same, for bundles
	departure   int32                         // while a series of queued calls is applied: see mover.departures
	number      int                           // its index in World.tables

	dormantCapacity int // the rows that a dormant table's chunks have room for; its capacity is zero
}

// A run is a stretch of neighbouring rows in one chunk.
type run struct {
	place storage.Place
	len   int
}

// allocated returns the number of rows that t's chunks have room for, whether or not t is dormant.
func (t *table) allocated() int { return t.capacity + t.dormantCapacity }

func (t *table) setChunks(chunks []storage.Place) {
	t.chunks = chunks
	if len(chunks) > 0 {
		t.first = chunks[0]
	}
}

// place returns the chunk and the row in it that hold the table's given row.
func (t *table) place(row int) storage.Place {
	return t.chunks[uint(row)/storage.ChunkRows] + storage.Place(uint(row)%storage.ChunkRows)
}

// run returns the rows from row to the end of its chunk, or of the table.
func (t *table) run(row int) run {
	return run{t.place(row), min(t.len-row, storage.ChunkRows-row%storage.ChunkRows)}
}

// runs yields the rows from row on, one run for each chunk.
func (t *table) runs(row int) iter.Seq[run] {
	return func(yield func(run) bool) {
		for row < t.len {
			r := t.run(row)
			if !yield(r) {
				return
			}
			row += r.len
		}
	}
}

func (t *table) String() string {
	names := make([]string, len(t.components))
	for i, c := range t.components {
		names[i] = c.Reflect().String()
	}
	return "{" + strings.Join(names, ", ") + "}"
}

func compareComponents(a, b *component) int {
	if a == b {
		return 0
	}
	return strings.Compare(a.name, b.name)
}

func compareTables(a, b *table) int {
	return slices.CompareFunc(a.components, b.components, compareComponents)
}

// tableOf returns the table for a set of distinct components, and makes it if need be.
func (w *World) tableOf(components []*component) *table {
	key := w.scratch.signature[:0]
	for _, c := range components {
		key = key.with(c)
	}
	w.scratch.signature = key
	if t := w.bySignature[string(key)]; t != nil {
		return t
	}

	t := &table{components: slices.Clone(components), signature: slices.Clone(key), number: len(w.tables), dormant: true}
	slices.SortFunc(t.components, compareComponents)
	w.deriveColumns(t)
	w.bySignature[string(key)] = t
	w.tables = append(w.tables, t)
	return t
}

// deriveColumns works out t's lists of columns and trackers, from its components and the features that they use.
func (w *World) deriveColumns(t *table) {
	t.columns = slices.Grow(t.columns[:0], 1+len(t.components))
	t.data = slices.Grow(t.data[:0], 1+len(t.components))
	t.pointers = t.pointers[:0]
	t.trackers = t.trackers[:0]
	t.bundleEdges = nil
	t.addColumnsOf(w.entities)           // the pseudo-component that holds each row's Entity
	t.data = slices.Delete(t.data, 0, 1) // callers write a moved row's Entity themselves
	for _, c := range t.components {
		t.addColumnsOf(c)
	}
}

func (t *table) addColumnsOf(c *component) {
	t.usesFeatures = t.usesFeatures || c.usesFeatures
	t.columns = append(t.columns, c.Column)
	if c.Size() > 0 {
		t.data = append(t.data, c.Column)
	}
	if c.HasPointers() {
		t.pointers = append(t.pointers, c.Column)
	}
	for _, side := range c.sideColumns() {
		if side != nil {
			t.columns = append(t.columns, side)
			t.data = append(t.data, side)
		}
	}
	for _, tracker := range c.trackers {
		if tracker != nil {
			t.trackers = append(t.trackers, tracker)
		}
	}
}

// neighbour returns the table that differs from t only by c: with c added if t lacks it, and otherwise with c
// removed.
func (w *World) neighbour(t *table, c *component) *table {
	if other := t.edges[c]; other != nil {
		return other
	}

	components := w.scratch.components[:0]
	components = append(components, t.components...)
	if i := slices.Index(components, c); i >= 0 {
		components = slices.Delete(components, i, i+1)
	} else {
		components = append(components, c)
	}
	w.scratch.components = components

	other := w.tableOf(components)
	if t.edges == nil {
		t.edges = map[*component]*table{}
	}
	t.edges[c] = other
	return other
}

// grow makes room for more rows. It wakes a dormant table, doubles a small first chunk, or adds a chunk.
func (w *World) grow(t *table) {
	if t.dormant {
		w.wake(t)
		if t.capacity > 0 { // the table has kept a chunk
			return
		}
	}

	old := t.capacity % storage.ChunkRows // the rows of a small chunk, or 0 if there is none
	rows := storage.ChunkRows
	if !t.large {
		rows = max(firstRows, 2*old)
	}

	if old == 0 {
		chunk := w.store.NewChunk()
		if chunk.Chunk() == len(w.chunkTables) {
			w.chunkTables = append(w.chunkTables, nil)
			for _, tracker := range w.trackers { // each has an entry for every chunk number
				tracker.latest = append(tracker.latest, 0)
			}
		}
		w.chunkTables[chunk.Chunk()] = t
		t.setChunks(append(t.chunks, chunk))
	}
	last := len(t.chunks) - 1
	for _, column := range t.columns {
		if last > 0 {
			column.AttachAfter(t.chunks[last], t.chunks[last-1], last-1) // a table is likely to double, as a slice does
		} else {
			column.Resize(t.chunks[last], old, rows)
		}
	}
	t.capacity += rows - old
	t.large = rows == storage.ChunkRows
}

// extend adds n rows to t, which the caller must fill, and returns the first one's number.
func (w *World) extend(t *table, n int) int {
	t.len += n
	t.large = t.large || t.len > storage.ChunkRows/2
	for t.capacity < t.len {
		w.grow(t)
	}
	return t.len - n
}

// truncate drops the rows from length on. It does not free their entities' IDs.
func (w *World) truncate(t *table, length int) {
	w.touchRowsFrom(t, length)
	for _, column := range t.pointers {
		for r := range t.runs(length) {
			column.Forget(column.At(r.place), r.len) // clear the pointers, so that they keep nothing alive
		}
	}
	t.len = length
	for t.oversized() {
		w.shrink(t)
	}
}

// oversized reports whether t has more than one empty chunk.
func (t *table) oversized() bool { return t.capacity-t.len >= 2*storage.ChunkRows }

// shrink frees t's last chunk.
func (w *World) shrink(t *table) {
	chunk := t.chunks[len(t.chunks)-1]
	for _, column := range t.columns {
		column.Detach(chunk)
	}
	w.chunkTables[chunk.Chunk()] = nil
	w.store.FreeChunk(chunk)
	t.chunks = t.chunks[:len(t.chunks)-1]
	t.capacity -= storage.ChunkRows
}
