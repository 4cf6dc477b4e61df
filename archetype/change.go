package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file adds, replaces and removes the components of one entity, and keeps the optional features (change trackers,
// disabled flags, links and observers) up to date. A link is a component that refers to another entity, and its
// relation is the index of those references. A component is indirect if it is a link, or has OnAdd or OnSet observers.
// The changes run when no loop is open, either at once or from a queue. Observers only queue their own changes, so no
// row moves while an observer runs. A run is a stretch of neighbouring rows in one chunk of a table.
//
// A tracker's stamps and the disabled flags are side columns: extra columns beside the component's own. World.entities
// is a pseudo-component, whose side column holds the disabled flags of whole entities.

// initSideColumns marks c as just added, just changed and enabled, in rows that have just got c.
func (c *component) initSideColumns(r run) {
	for _, tracker := range c.trackers {
		if tracker != nil {
			tracker.overwrite(r, tracker.now())
		}
	}
	if c.disabled != nil {
		clear(storage.Slice[byte](c.disabled, r.place, r.len))
	}
}

// finishAdd indexes the links and calls the OnAdd observers of entities that have just got c. Call it after
// initSideColumns, once the values are written.
func (w *World) finishAdd(c *component, entities ...Entity) {
	w.indexLinks(c, entities...)
	w.notify(eventAdd, c, entities...)
}

// indexLinks updates the relation's index with the values just written, if c is a link.
func (w *World) indexLinks(c *component, entities ...Entity) {
	if c.relation != nil {
		for _, e := range entities {
			w.updateLink(e, c)
		}
	}
}

// recordRemoval appends entities that are losing c to the log of each Removals reader, and takes them out of c's
// relation. The caller has called the observers already.
func (w *World) recordRemoval(c *component, entities ...Entity) {
	for _, log := range c.removals {
		*log = append(*log, entities...)
	}
	if c.relation != nil {
		for _, e := range entities {
			c.relation.unlink(e.Index())
		}
	}
}

// finishRows updates the features for newly spawned rows, from the row first to the end of t. Their values must be
// written. All links are indexed before any observer is called.
func (w *World) finishRows(t *table, first int) {
	for r := range t.runs(first) {
		w.entities.initSideColumns(r)
		for _, c := range t.components {
			c.initSideColumns(r)
			w.indexLinks(c, w.entitiesIn(r)...)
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

// prepareSet adds c to e if e lacks it, marks c as changed, and returns where the caller must write the value. e
// is at p. If c is indirect, the caller must also index the link and call the observers.
func (w *World) prepareSet(e Entity, p storage.Place, c *component) unsafe.Pointer {
	if c.Has(p) {
		c.markChanged(run{p, 1})
		return c.At(p)
	}
	p = w.addOrRemove(e, p, c)
	if c.usesFeatures {
		c.initSideColumns(run{p, 1})
	}
	return c.At(p)
}

// set gives e, which is at p, a copy of value as its component c.
func (w *World) set(e Entity, p storage.Place, c *component, value unsafe.Pointer) {
	if c.Has(p) {
		w.replace(e, p, c, value, w.observerCalls)
		return
	}
	c.Fill(w.prepareSet(e, p, c), value, 1)
	w.finishAdd(c, e)
}

// replace overwrites the component c of e, which is at p. The calls that OnSet observers make go to the given
// queue.
func (w *World) replace(e Entity, p storage.Place, c *component, value unsafe.Pointer, observerCalls *queue) {
	observed := len(c.observers[eventSet]) > 0
	if observed {
		c.Fill(c.outgoing(), c.At(p), 1) // keep the old value for the observers
	}
	c.Fill(w.prepareSet(e, p, c), value, 1)
	w.indexLinks(c, e)
	if observed {
		w.deliver(eventSet, c, observerCalls, e)
		c.Forget(c.outgoing(), 1) // clear any pointers in the old value
	}
}

// remove removes c from e, and reports whether it was there.
func (w *World) remove(e Entity, c *component) bool {
	p, alive := w.store.Find(e)
	if !alive || !c.Has(p) {
		return false
	}
	if c.usesFeatures {
		w.notify(eventRemove, c, e)
		w.recordRemoval(c, e)
	}
	w.addOrRemove(e, p, c)
	return true
}

// despawn despawns e, which is at p, and the entities that die with it, such as its children.
func (w *World) despawn(e Entity, p storage.Place) {
	t := w.chunkTables[p.Chunk()]
	if !t.usesFeatures && (!w.hasLinks || !w.isLinkTarget(e)) { // no feature or link is affected
		w.destroy(e, t, p)
		return
	}
	w.despawning.entities = append(w.despawning.entities, e)
	w.announceDespawns() // add the entities that die with e, and call the observers
	w.finishDespawns()   // destroy them all, and remove the links to them
}
