package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// restorer puts a snapshot into a world in place. The world keeps it, so that a
// warm restore allocates nothing and never writes to the snapshot.
type restorer struct {
	copier  deep.Copier
	sources []source // by the snapshot's component ids
	tables  []*table // for each saved table
	lengths []int    // by table number
}

// source reads one component's saved values in order.
type source struct {
	component *component
	saved     *savedValues
	next      int
}

func (r *restorer) read(from *source, dst unsafe.Pointer, n int) {
	// Whatever could not be copied has already failed the snapshot.
	_ = r.copier.Copy(from.saved.plan, dst, from.saved.At(from.next), n)
	from.next += n
}

func (r *restorer) run(w *World, s *Snapshot) {
	r.findComponents(w, s)
	r.sizeTables(w, s)
	r.fillTables(w, s)
	r.fillVariables(w, s)
	r.copier.Reset()
	clear(r.sources) // they would keep the snapshot alive
}

func (r *restorer) findComponents(w *World, s *Snapshot) {
	r.sources = r.sources[:0]
	for i := range s.columns {
		saved := &s.columns[i]
		c := w.byType[saved.Reflect()]
		switch {
		case saved.plan == nil:
		case c == nil:
			c = w.newComponent(saved.Reflect(), saved.name)
		case c.name != saved.name && saved.registered:
			w.rename(c, saved.name)
		}
		r.sources = append(r.sources, source{component: c, saved: saved})
	}
}

// sizeTables gives every table its saved length, shrinking before growing so
// that blocks are reused.
func (r *restorer) sizeTables(w *World, s *Snapshot) {
	r.tables = r.tables[:0]
	ids := s.ids
	for _, saved := range s.tables {
		components := w.scratch.components[:0]
		for _, id := range ids[:saved.components] {
			components = append(components, r.sources[id].component)
		}
		w.scratch.components, ids = components, ids[saved.components:]
		r.tables = append(r.tables, w.tableOf(components))
	}
	r.lengths = append(r.lengths[:0], make([]int, len(w.tables))...)
	for i, t := range r.tables {
		r.lengths[t.number] = s.tables[i].len
	}
	for _, t := range w.tables {
		w.truncate(t, min(t.len, r.lengths[t.number]))
	}
	w.len = 0
	for _, t := range r.tables {
		t.len = r.lengths[t.number]
		for t.capacity < t.len {
			w.grow(t)
		}
		w.len += t.len
	}
}

// truncate drops the rows from length on, without touching their slots.
func (w *World) truncate(t *table, length int) {
	for row := length; row < t.len; {
		p, n := t.run(row)
		for _, c := range t.pointers {
			c.Forget(c.At(p), n)
		}
		row += n
	}
	t.len = length
	for t.oversized() {
		w.shrink(t)
	}
}

func (r *restorer) fillTables(w *World, s *Snapshot) {
	w.store.CopyFrom(&s.slots)
	entities := source{saved: &s.entities}
	ids, chunks := s.ids, s.chunks
	for _, t := range r.tables {
		for row := 0; row < t.len; row += storage.ChunkRows {
			p, n := t.run(row)
			r.read(&entities, w.entities.At(p), n)
			for _, id := range ids[:len(t.components)] {
				r.read(&r.sources[id], r.sources[id].component.At(p), n)
			}
			if p != chunks[0] { // the saved slots have this chunk under another number
				for i, e := range storage.Slice[Entity](w.entities, p, n) {
					w.store.Move(e, p+storage.Place(i))
				}
			}
			chunks = chunks[1:]
		}
		ids = ids[len(t.components):]
	}
}

func (r *restorer) fillVariables(w *World, s *Snapshot) {
	for i := range s.variables {
		saved := &s.variables[i]
		// Both lists are sorted, so they usually pair up.
		if i >= len(w.variables) || w.variables[i].name != saved.name {
			w.variable(saved.name, saved.Reflect())
		}
	}
	rest := s.variables
	for _, v := range w.variables {
		if len(rest) > 0 && rest[0].name == v.name {
			r.read(&source{saved: &rest[0]}, v.value, 1)
			rest = rest[1:]
		} else {
			v.reflect().SetZero()
		}
	}
}
