package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// The structural changes themselves. Nothing here checks for loops or queues.

func (w *World) entityAt(p storage.Place) *Entity { return (*Entity)(w.entities.At(p)) }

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
		storage.MoveRow(t.data, p, last)
		w.settle(*w.entityAt(last), p)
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
	p := w.push(t)
	e := w.store.Take(p)
	*w.entityAt(p) = e
	w.len++
	return e, p
}

func (w *World) destroy(e Entity, p storage.Place) {
	w.vacate(w.owners[p.Chunk()], p)
	w.store.Release(e)
	w.len--
}

// add moves e, which is at p and lacks c, and returns where c's value belongs.
func (w *World) add(e Entity, p storage.Place, c *component) unsafe.Pointer {
	from := w.owners[p.Chunk()]
	if c.lacking != from {
		c.lacking, c.having = from, w.neighbour(from, c)
	}
	dst := w.push(c.having)
	storage.MoveRow(from.data, dst, p)
	w.vacate(from, p)
	w.settle(e, dst)
	return c.At(dst)
}

// remove moves e, which is at p and has c.
func (w *World) remove(e Entity, p storage.Place, c *component) {
	from := w.owners[p.Chunk()]
	if c.having != from {
		c.lacking, c.having = w.neighbour(from, c), from
	}
	dst := w.push(c.lacking)
	storage.MoveRow(c.lacking.data, dst, p)
	w.vacate(from, p)
	w.settle(e, dst)
}
