package archetype

import (
	"github.com/colonnade-engine/colonnade/storage"
)

// Moving single rows. Nothing here knows of loops, queues, observers or links.
//
// Addresses are worked out before anything is stored. Many virtual machines forbid a load to pass a
// store whose address is unknown, and there, chains of loads between stores add up.

func (w *World) entityAt(p storage.Place) *Entity { return storage.Cell[Entity](w.handles, p) }

func (w *World) entitiesIn(r run) []Entity {
	return storage.Slice[Entity](w.handles, r.place, r.len)
}

// push adds a row to t, which the caller must fill.
func (w *World) push(t *table) storage.Place {
	if t.len == t.capacity {
		w.grow(t)
	}
	t.len++
	return t.place(t.len - 1)
}

// settle puts e, which is alive, in the row at p.
func (w *World) settle(e Entity, p storage.Place) {
	*w.entityAt(p) = e
	w.store.Move(e, p)
}

// vacate removes the row at p, by moving t's last row into it.
func (w *World) vacate(t *table, p storage.Place) {
	t.len--
	if last := t.place(t.len); last != p {
		moved := *w.entityAt(last)
		hole := w.entityAt(p)
		storage.MoveRow(t.data, p, last)
		*hole = moved
		w.store.Move(moved, p)
		t.carry(p, last)
	} else {
		for _, c := range t.pointers {
			c.Forget(c.At(p), 1)
		}
	}
	if t.oversized() {
		w.shrink(t)
	}
}

// create makes an entity in t. The caller must write its components.
func (w *World) create(t *table) (Entity, storage.Place) {
	if t.len == t.capacity { // push, spelt out because it is not inlined
		w.grow(t)
	}
	p := t.place(t.len)
	w.store.Stock()
	own := w.entityAt(p)
	e := w.store.TakeStocked(p)
	t.len++
	w.len++
	*own = e
	return e, p
}

func (w *World) destroy(e Entity, t *table, p storage.Place) {
	w.store.Release(e)
	w.vacate(t, p)
	w.len--
}

// transfer moves e from p to a new row of another table, with the shared columns.
func (w *World) transfer(e Entity, p storage.Place, from, to *table, shared []*storage.Column) storage.Place {
	dst := w.push(to)
	storage.MoveRow(shared, dst, p)
	to.carry(dst, p)
	w.vacate(from, p)
	w.settle(e, dst)
	return dst
}

// toggle moves e, which is at p, to the table that has c if its own lacks it, or the other
// way round. The caller must write the value of a c that is added.
func (w *World) toggle(e Entity, p storage.Place, c *component) storage.Place {
	from := w.owners[p.Chunk()]
	if c.lacking != from && c.having != from {
		c.lacking, c.having = from, w.neighbour(from, c)
		if c.Has(p) {
			c.lacking = c.having
			c.having = from
		}
	}
	to := c.lacking
	if to == from {
		to = c.having
	}
	// This is transfer and push, spelt out because they are not inlined.
	if to.len == to.capacity {
		w.grow(to)
	}
	dst := to.place(to.len)
	own := w.entityAt(dst)
	storage.MoveRow(c.lacking.data, dst, p)
	to.len++
	*own = e
	w.store.Move(e, dst)
	to.carry(dst, p)
	w.vacate(from, p)
	return dst
}
