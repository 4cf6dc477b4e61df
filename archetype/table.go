package archetype

import (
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
	data          []*storage.Column // the components that are not tags
	pointers      []*storage.Column // the ones of those that hold pointers

	components []*component // sorted by name
	signature  signature
	edges      map[*component]*table // the table that differs by that component
	number     int                   // its index in World.tables
}

func (t *table) place(row int) storage.Place {
	return t.chunks[uint(row)/storage.ChunkRows] + storage.Place(uint(row)%storage.ChunkRows)
}

// run returns the first place and the length of the rows from row to its chunk's end.
func (t *table) run(row int) (storage.Place, int) {
	return t.place(row), min(t.len-row, storage.ChunkRows-row%storage.ChunkRows)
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
	for _, c := range t.components {
		if c.Size() > 0 {
			t.data = append(t.data, c.Column)
		}
		if c.HasPointers() {
			t.pointers = append(t.pointers, c.Column)
		}
	}
	w.bySignature[string(key)] = t
	w.tables = append(w.tables, t)
	w.sorted = insertTable(w.sorted, t)
	w.epoch++
	return t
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
	old, rows := 0, storage.ChunkRows
	switch {
	case t.capacity == 0:
		rows = firstRows
	case t.capacity < storage.ChunkRows:
		old, rows = t.capacity, 2*t.capacity
	}
	if old == 0 {
		chunk := w.store.NewChunk()
		if chunk.Chunk() == len(w.owners) {
			w.owners = append(w.owners, nil)
		}
		w.owners[chunk.Chunk()] = t
		t.chunks = append(t.chunks, chunk)
	}
	chunk := t.chunks[len(t.chunks)-1]
	w.entities.Resize(chunk, old, rows)
	for _, c := range t.components {
		c.Resize(chunk, old, rows)
	}
	t.capacity += rows - old
}

// oversized reports whether t has more than one empty chunk.
func (t *table) oversized() bool { return t.capacity-t.len >= 2*storage.ChunkRows }

// shrink gives back the last chunk.
func (w *World) shrink(t *table) {
	chunk := t.chunks[len(t.chunks)-1]
	w.entities.Detach(chunk)
	for _, c := range t.components {
		c.Detach(chunk)
	}
	w.owners[chunk.Chunk()] = nil
	w.store.FreeChunk(chunk)
	t.chunks = t.chunks[:len(t.chunks)-1]
	t.capacity -= storage.ChunkRows
}
