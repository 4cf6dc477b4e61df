package archetype

import "slices"

// This file despawns entities that may have observers or links. A link is a component on one entity, the source, that
// refers to another, the target. When the target dies, the source either dies too or loses the link, depending on the
// link's type. Each link type has a relation, which lists the sources of each target.

// despawnSet is the entities of one despawn, with those that die with them. A despawn has two steps,
// announceDespawns and finishDespawns, so that all observers are called while all the entities can still be read.
type despawnSet struct {
	entities    []Entity
	marks       entitySet // the same entities as a set, while followLinks runs
	brokenLinks []brokenLink
}

// brokenLink is a link whose target is being despawned, on an entity that lives on.
type brokenLink struct {
	entity Entity
	link   *component
}

// announceDespawns adds the entities that die with those in w.despawning, calls the observers, and records the
// removals. No row moves.
func (w *World) announceDespawns() {
	d := &w.despawning
	if w.hasLinks {
		w.followLinks(d)
	}
	for _, event := range [...]event{eventDespawn, eventRemove} {
		for _, e := range d.entities {
			for _, c := range w.tableWith(e).components {
				w.notify(event, c, e)
			}
		}
	}
	for _, o := range d.brokenLinks {
		w.notify(eventRemove, o.link, o.entity)
	}
	for _, e := range d.entities {
		for _, c := range w.tableWith(e).components {
			if c.usesFeatures { // such as being a link, or having a log of removals
				w.recordRemoval(c, e)
			}
		}
	}
}

// followLinks adds to d the entities that die with those in it, and the links that break. It works breadth first,
// so a deep hierarchy needs no deep stack.
func (w *World) followLinks(d *despawnSet) {
	for _, e := range d.entities {
		d.marks.add(e)
	}
	for i := 0; i < len(d.entities); i++ {
		for _, c := range w.relations { // the link components
			// The relation has a node for each entity index. A target's sources form a linked list, which ends at 0.
			for source := c.relation.node(d.entities[i].Index()).first; source != 0; source = c.relation.node(source).next {
				e := w.store.At(source)
				if !c.relation.despawns {
					d.brokenLinks = append(d.brokenLinks, brokenLink{entity: e, link: c})
				} else if !d.marks.has(e) {
					d.marks.add(e)
					d.entities = append(d.entities, e)
				}
			}
		}
	}

	// A link on an entity that dies too needs no removing.
	d.brokenLinks = slices.DeleteFunc(d.brokenLinks, func(o brokenLink) bool { return d.marks.has(o.entity) })
	for _, e := range d.entities {
		d.marks.clearAround(e) // empty the set
	}
}

// finishDespawns destroys the entities of w.despawning that are still alive, and removes the broken links.
func (w *World) finishDespawns() {
	d := &w.despawning
	for _, e := range d.entities {
		if p, alive := w.store.Find(e); alive {
			w.destroy(e, w.chunkTables[p.Chunk()], p)
		}
	}
	for _, o := range d.brokenLinks {
		p, _ := w.store.Find(o.entity)
		w.recordRemoval(o.link, o.entity)
		w.addOrRemove(o.entity, p, o.link) // the entity has the link, so this removes it
	}
	d.entities = d.entities[:0]
	d.brokenLinks = d.brokenLinks[:0]
}

// tableWith returns the table of an entity that has a row.
func (w *World) tableWith(e Entity) *table {
	p, _ := w.store.Find(e)
	return w.chunkTables[p.Chunk()]
}
