package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// The changes to one entity, with all that features make of them. They run when
// no loop is open: at once, or from a queue. Observers only queue their own
// changes, so nothing moves while one is called.

// arrive readies the side columns of rows that have just got c.
func (c *component) arrive(r run) {
	for _, track := range c.tracks {
		if track != nil {
			track.overwrite(r, track.now())
		}
	}
	if c.off != nil {
		clear(storage.Slice[byte](c.off, r.place, r.len))
	}
}

// announce follows arrive, once the values are written.
func (w *World) announce(c *component, entities ...Entity) {
	w.index(c, entities...)
	w.notify(eventAdd, c, entities...)
}

// index takes in the values just written, if c is a link.
func (w *World) index(c *component, entities ...Entity) {
	if c.relation != nil {
		for _, e := range entities {
			w.relink(e, c)
		}
	}
}

// depart notes that entities are losing c. Observers have heard of it already.
func (w *World) depart(c *component, entities ...Entity) {
	for _, log := range c.removals {
		*log = append(*log, entities...)
	}
	if c.relation != nil {
		for _, e := range entities {
			c.relation.unlink(e.Index())
		}
	}
}

// spawned finishes the rows of a hooked table from first on, whose values are written.
func (w *World) spawned(t *table, first int) {
	for r := range t.runs(first) {
		w.entities.arrive(r)
		for _, c := range t.components {
			c.arrive(r)
			w.index(c, w.entitiesIn(r)...)
		}
	}
	for _, c := range t.components {
		if c.indirect {
			for r := range t.runs(first) {
				w.notify(eventAdd, c, w.entitiesIn(r)...)
			}
		}
	}
}

// room returns where the value of c belongs, for an entity at p. c must not be indirect.
func (w *World) room(e Entity, p storage.Place, c *component) unsafe.Pointer {
	if c.Has(p) {
		c.touch(run{p, 1})
		return c.At(p)
	}
	p = w.toggle(e, p, c)
	if c.hooked {
		c.arrive(run{p, 1})
	}
	return c.At(p)
}

// set gives e, which is at p, a copy of value.
func (w *World) set(e Entity, p storage.Place, c *component, value unsafe.Pointer) {
	if c.Has(p) {
		w.replace(e, p, c, value, w.reactions)
		return
	}
	c.Fill(w.room(e, p, c), value, 1)
	w.announce(c, e)
}

// replace overwrites a component. Its observers' changes go to the given queue.
func (w *World) replace(e Entity, p storage.Place, c *component, value unsafe.Pointer, reactions *queue) {
	observed := len(c.observers[eventSet]) > 0
	if observed {
		c.Fill(c.outgoing(), c.At(p), 1)
	}
	c.Fill(w.room(e, p, c), value, 1)
	w.index(c, e)
	if observed {
		w.deliver(eventSet, c, reactions, e)
		c.Forget(c.outgoing(), 1)
	}
}

// remove takes c from e, and reports whether it was there.
func (w *World) remove(e Entity, c *component) bool {
	p, alive := w.store.Find(e)
	if !alive || !c.Has(p) {
		return false
	}
	if c.hooked {
		w.notify(eventRemove, c, e)
		w.depart(c, e)
	}
	w.toggle(e, p, c)
	return true
}

// despawn ends e, which is at p.
func (w *World) despawn(e Entity, p storage.Place) {
	t := w.owners[p.Chunk()]
	if !t.hooked && (!w.linked || !w.targeted(e)) {
		w.destroy(e, t, p)
		return
	}
	w.doomed.entities = append(w.doomed.entities, e)
	w.condemn()
	w.execute()
}
