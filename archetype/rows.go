package archetype

import (
	"github.com/colonnade-engine/colonnade/storage"
)

// This file adds, moves and removes single rows. The callers deal with loops, queues, observers and links. A
// storage.Place addresses a row. An entity's slot, in World.store, records the place of its row. A table's data columns
// are those whose values must be copied when a row moves. After a move, carryStamps updates what change tracking
// records about the destination chunk.
//
// These functions work out all addresses before they store anything. On many virtual machines, the processor may
// not start a load before it knows the address of every earlier store. On those machines, loads that are interleaved
// with stores run one after another, which is slow.

// entityAt returns the cell that holds the Entity of the row at p.
func (w *World) entityAt(p storage.Place) *Entity { return storage.Cell[Entity](w.entityColumn, p) }

func (w *World) entitiesIn(r run) []Entity {
	return storage.Slice[Entity](w.entityColumn, r.place, r.len)
}

// addRow adds a row to t, which the caller must fill.
func (w *World) addRow(t *table) storage.Place {
	if t.len == t.capacity {
		w.grow(t)
	}
	t.len++
	return t.place(t.len - 1)
}

// placeEntity puts e, which is alive, in the row at p, and points e's slot there.
func (w *World) placeEntity(e Entity, p storage.Place) {
	*w.entityAt(p) = e
	w.store.Move(e, p)
}

// removeRow removes the row at p, by moving t's last row into it.
func (w *World) removeRow(t *table, p storage.Place) {
	t.len--
	last := t.place(t.len)
	if w.marker.used {
		w.touchRows(p)
		w.touchRows(last)
	}
	if last != p {
		moved := *w.entityAt(last)
		hole := w.entityAt(p)
		storage.MoveRow(t.data, p, last)
		*hole = moved
		w.store.Move(moved, p)
		t.carryStamps(p, last)
	} else {
		for _, c := range t.pointers {
			c.Forget(c.At(p), 1) // the row was the last: clear its pointers, as MoveRow does for a moved row
		}
	}
	if t.oversized() { // it has more than one empty chunk
		w.shrink(t)
	}
}

// create makes an entity in t. The caller must write its components.
func (w *World) create(t *table) (Entity, storage.Place) {
	if t.len == t.capacity { // a copy of addRow, which the compiler does not inline
		w.grow(t)
	}
	p := t.place(t.len)
	w.store.Stock() // make sure that a free slot is ready, for TakeStocked to turn into an entity
	cell := w.entityAt(p)
	e := w.store.TakeStocked(p)
	t.len++
	w.len++
	*cell = e
	return e, p
}

// destroy frees e's slot and removes its row, which is at p in t.
func (w *World) destroy(e Entity, t *table, p storage.Place) {
	w.store.Release(e)
	w.removeRow(t, p)
	w.len--
}

// transfer moves e from p to a new row of another table, and returns that row. It copies the shared columns, which
// are those that both tables have.
func (w *World) transfer(e Entity, p storage.Place, from, to *table, shared []*storage.Column) storage.Place {
	dst := w.addRow(to)
	storage.MoveRow(shared, dst, p)
	to.carryStamps(dst, p)
	w.removeRow(from, p)
	w.placeEntity(e, dst)
	return dst
}

// addOrRemove adds c to e if e lacks it, and otherwise removes it. e is at p, and the result is its new row. The
// caller must write the value of an added component.
func (w *World) addOrRemove(e Entity, p storage.Place, c *component) storage.Place {
	from := w.chunkTables[p.Chunk()]
	// Find the destination table. c caches the last pair of tables that differ only by c.
	if c.edgeWithout != from && c.edgeWith != from {
		c.edgeWith = w.neighbour(from, c)
		c.edgeWithout = from
		if c.Has(p) {
			c.edgeWithout = c.edgeWith
			c.edgeWith = from
		}
	}
	to := c.edgeWithout
	if to == from {
		to = c.edgeWith
	}

	// The rest is a copy of transfer and addRow, which the compiler does not inline.
	if to.len == to.capacity {
		w.grow(to)
	}
	dst := to.place(to.len)
	cell := w.entityAt(dst)
	storage.MoveRow(c.edgeWithout.data, dst, p)
	to.len++
	*cell = e
	w.store.Move(e, dst)
	to.carryStamps(dst, p)
	w.removeRow(from, p)
	return dst
}
