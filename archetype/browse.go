package archetype

import (
	"iter"
	"reflect"
)

// This file gives tools, such as an inspector, a read-only view of a world's tables. A table stores its rows in chunks
// of up to 1,024.

// Table is a tool's view of the entities that have one set of components. It is comparable, and
// can be kept: it always shows the rows as they are now, and none once [World.Compact] has dropped it.
type Table struct {
	world *World
	table *table
}

// Tables lists the tables in the order of queries, empty ones included.
func (d Dynamic) Tables() []Table {
	w := d.scope.world
	all := w.allTables()
	tables := make([]Table, len(all))
	for i, t := range all {
		tables[i] = Table{w, t}
	}
	return tables
}

// TableOf returns the table that holds e, and whether there is one.
func (d Dynamic) TableOf(e Entity) (Table, bool) {
	w := d.scope.world
	if p, placed := w.store.Find(e); placed && p.Chunk() != 0 { // chunk 0 means that e's spawn is still queued
		return Table{w, w.chunkTables[p.Chunk()]}, true
	}
	return Table{}, false
}

// Len returns the number of rows, disabled ones included.
func (t Table) Len() int { return t.table.len }

// Capacity returns the number of rows that the table has room for.
func (t Table) Capacity() int { return t.table.allocated() }

// Chunks returns the number of its chunks, a spare one included.
func (t Table) Chunks() int { return len(t.table.chunks) }

// Bytes returns the size of its chunks: components, entity IDs, change stamps and disabled flags.
func (t Table) Bytes() (bytes int) {
	for _, column := range t.table.columns {
		bytes += t.table.allocated() * int(column.Size())
	}
	return bytes
}

// Components lists the table's components by name.
func (t Table) Components() []ComponentInfo { return infos(t.table.components) }

// Has reports whether the table has a component.
func (t Table) Has(id ComponentID) bool {
	components := t.world.components
	return id >= 0 && int(id) < len(components) && t.table.signature.has(components[id])
}

// Entities returns the entities from a row to the end of its chunk, or nil if there is no such row. The slice must
// not be changed, and is valid until the next structural change.
func (t Table) Entities(row int) []Entity {
	if row < 0 || row >= t.table.len {
		return nil
	}
	return t.world.entitiesIn(t.table.run(row))
}

// Values returns a slice of a component's values, for the rows that Entities gives. The slice must not be changed,
// and is valid until the next structural change. The result is the zero Value if there is no such row or
// component, or the component is a tag.
func (t Table) Values(id ComponentID, row int) reflect.Value {
	if !t.Has(id) || row < 0 || row >= t.table.len || t.world.components[id].Size() == 0 {
		return reflect.Value{}
	}
	c := t.world.components[id]
	r := t.table.run(row)
	return reflect.SliceAt(c.Reflect(), c.At(r.place), r.len) // the values of one chunk are contiguous
}

// Variables yields each [Variable] by name, as a settable value. In a read-only scope it must not be set.
func (d Dynamic) Variables() iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for _, v := range d.scope.world.variables {
			if !yield(v.name, v.reflect()) {
				return
			}
		}
	}
}
