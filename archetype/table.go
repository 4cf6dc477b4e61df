package archetype

import (
	"iter"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/storage"
)

// firstRows is the capacity that a table starts with. Its first chunk doubles
// up to full size, so that thousands of tiny tables stay cheap.
const firstRows = 4

// A table holds the entities that have one set of components. Row i is in
// chunks[i/ChunkRows], so all chunks before the last one in use are full. One
// empty chunk may follow, or an entity that flips between two tables would
// attach and detach blocks every time.
type table struct {
	len, capacity int
	chunks        []storage.Place
	first         storage.Place // chunks[0], one load nearer, for loops over many small tables
	hooked        bool          // a change to its rows may concern some feature
	large         bool          // it has had a full-size chunk, and will not start small again

	columns  []*storage.Column // all that its chunks have blocks of
	data     []*storage.Column // those that move with a row: not the entities, and no tags
	pointers []*storage.Column // those that hold pointers
	tracks   []*track

	components []*component // sorted by name
	signature  signature
	edges      map[*component]*table // the table that differs by that component
	leaps      map[leapKey]*leap     // the same, for bundles
	number     int                   // its index in World.tables
}

// run is neighbouring rows of one chunk.
type run struct {
	place storage.Place
	len   int
}

func (t *table) setChunks(chunks []storage.Place) {
	t.chunks = chunks
	if len(chunks) > 0 {
		t.first = chunks[0]
	}
}

func (t *table) place(row int) storage.Place {
	return t.chunks[uint(row)/storage.ChunkRows] + storage.Place(uint(row)%storage.ChunkRows)
}

// run returns the rows from row to the end of its chunk, or of the table.
func (t *table) run(row int) run {
	return run{t.place(row), min(t.len-row, storage.ChunkRows-row%storage.ChunkRows)}
}

// runs yields the rows from row on.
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

func insertTable(sorted []*table, t *table) []*table {
	at, _ := slices.BinarySearchFunc(sorted, t, compareTables)
	return slices.Insert(sorted, at, t)
}

// tableOf returns the table for distinct components, making it if need be.
func (w *World) tableOf(components []*component) *table {
	key := w.scratch.signature[:0]
	for _, c := range components {
		key = key.with(c)
	}
	w.scratch.signature = key
	if t := w.bySignature[string(key)]; t != nil {
		return t
	}

	t := &table{components: slices.Clone(components), signature: slices.Clone(key), number: len(w.tables)}
	slices.SortFunc(t.components, compareComponents)
	w.wire(t)
	w.bySignature[string(key)] = t
	w.tables = append(w.tables, t)
	w.sorted = insertTable(w.sorted, t)
	w.epoch++
	return t
}

// wire works out what follows from t's components and the features that they use.
func (w *World) wire(t *table) {
	t.columns = t.columns[:0]
	t.data = t.data[:0]
	t.pointers = t.pointers[:0]
	t.tracks = t.tracks[:0]
	t.leaps = nil
	t.wireComponent(w.entities)
	t.data = slices.Delete(t.data, 0, 1)
	for _, c := range t.components {
		t.wireComponent(c)
	}
}

func (t *table) wireComponent(c *component) {
	t.hooked = t.hooked || c.hooked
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
	for _, track := range c.tracks {
		if track != nil {
			t.tracks = append(t.tracks, track)
		}
	}
}

// neighbour returns the table that has c if t lacks it, and lacks it if t has it.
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

// grow makes room for more rows.
func (w *World) grow(t *table) {
	old := t.capacity % storage.ChunkRows
	rows := storage.ChunkRows
	if !t.large {
		rows = max(firstRows, 2*old)
	}
	if old == 0 {
		chunk := w.store.NewChunk()
		if chunk.Chunk() == len(w.owners) {
			w.owners = append(w.owners, nil)
			for _, track := range w.tracks {
				track.latest = append(track.latest, 0)
			}
		}
		w.owners[chunk.Chunk()] = t
		t.setChunks(append(t.chunks, chunk))
	}
	for _, column := range t.columns {
		column.Resize(t.chunks[len(t.chunks)-1], old, rows)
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

// truncate drops the rows from length on, without touching their slots.
func (w *World) truncate(t *table, length int) {
	for _, column := range t.pointers {
		for r := range t.runs(length) {
			column.Forget(column.At(r.place), r.len)
		}
	}
	t.len = length
	for t.oversized() {
		w.shrink(t)
	}
}

// oversized reports whether t has more than one empty chunk.
func (t *table) oversized() bool { return t.capacity-t.len >= 2*storage.ChunkRows }

// shrink gives back the last chunk.
func (w *World) shrink(t *table) {
	chunk := t.chunks[len(t.chunks)-1]
	for _, column := range t.columns {
		column.Detach(chunk)
	}
	w.owners[chunk.Chunk()] = nil
	w.store.FreeChunk(chunk)
	t.chunks = t.chunks[:len(t.chunks)-1]
	t.capacity -= storage.ChunkRows
}
