package archetype

import "slices"

// doomed is the entities of one despawn, with those that die with them. Observers
// hear of them all while all are still there.
type doomed struct {
	entities []Entity
	marks    entitySet // of entities, while followLinks runs
	orphans  []orphan
}

// orphan is a link whose target is dying, and whose owner lives on.
type orphan struct {
	entity Entity
	link   *component
}

// condemn adds those that die with the doomed, and tells observers. No row moves.
func (w *World) condemn() {
	d := &w.doomed
	if w.linked {
		w.followLinks(d)
	}
	for _, event := range [...]event{eventDespawn, eventRemove} {
		for _, e := range d.entities {
			for _, c := range w.tableWith(e).components {
				w.notify(event, c, e)
			}
		}
	}
	for _, o := range d.orphans {
		w.notify(eventRemove, o.link, o.entity)
	}
	for _, e := range d.entities {
		for _, c := range w.tableWith(e).components {
			if c.hooked {
				w.depart(c, e)
			}
		}
	}
}

// followLinks works breadth first, so that depth needs no stack.
func (w *World) followLinks(d *doomed) {
	for _, e := range d.entities {
		d.marks.add(e)
	}
	for i := 0; i < len(d.entities); i++ {
		for _, c := range w.relations {
			for source := c.relation.node(d.entities[i].Index()).first; source != 0; source = c.relation.node(source).next {
				if e := w.store.At(source); !c.relation.despawns {
					d.orphans = append(d.orphans, orphan{e, c})
				} else if !d.marks.has(e) {
					d.marks.add(e)
					d.entities = append(d.entities, e)
				}
			}
		}
	}
	d.orphans = slices.DeleteFunc(d.orphans, func(o orphan) bool { return d.marks.has(o.entity) })
	for _, e := range d.entities {
		d.marks.clearAround(e)
	}
}

// execute destroys the condemned that are still there, and cuts the links to them.
func (w *World) execute() {
	d := &w.doomed
	for _, e := range d.entities {
		if p, alive := w.store.Find(e); alive {
			w.destroy(e, w.owners[p.Chunk()], p)
		}
	}
	for _, o := range d.orphans {
		p, _ := w.store.Find(o.entity)
		w.depart(o.link, o.entity)
		w.toggle(o.entity, p, o.link)
	}
	d.entities = d.entities[:0]
	d.orphans = d.orphans[:0]
}

// tableWith returns the table of an entity that has a row.
func (w *World) tableWith(e Entity) *table {
	p, _ := w.store.Find(e)
	return w.owners[p.Chunk()]
}
