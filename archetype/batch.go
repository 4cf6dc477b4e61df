package archetype

import (
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// Query is any of the typed queries, as the subject of a batch call.
type Query interface {
	base() *query
}

// DespawnAll despawns every match of q, a table at a time.
func (w *World) DespawnAll(q Query) { w.own.despawnAll(q) }

func (s *scope) despawnAll(q Query) {
	s.batch(opDespawnAll, nil, q, func(e Entity) { s.despawn(e) })
}

func (s *scope) removeAll(q Query, c *component) {
	s.batch(opRemoveAll, c, q, func(e Entity) { s.remove(e, c) })
}

func (s *scope) batch(o operation, c *component, subject Query, single func(Entity)) {
	q := s.batchQuery(o, c, subject)
	if len(q.filters) > 0 {
		s.eachChanged(q, single)
		return
	}
	s.queue().pushBatch(o, c, nil, batch{query: q})
	s.world.flush()
}

// batchQuery checks a batch call before it is queued.
func (s *scope) batchQuery(o operation, c *component, subject Query) *query {
	s.queueFor(o, Entity{}, c)
	if subject == nil || subject.base().world != s.world {
		misuse(o.String(), "over a query", "the query is nil, or belongs to another world", "use one of this world's")
	}
	return subject.base()
}

// eachChanged stands in for a batch over a query that filters by change. Which rows
// match depends on when it runs, so it runs now, as a loop that writes nothing.
func (s *scope) eachChanged(q *query, call func(Entity)) {
	s.world.Defer(func() {
		var at cursor
		at.begin(q)
		for at.advance() {
			for _, e := range s.world.entitiesIn(at.run) {
				call(e)
			}
		}
		at.end(0)
	})
}

// selection is a query's matches, fixed before a batch changes any of them.
type selection struct {
	tables   []*table // in which every row matches
	entities []Entity // of the other tables
	moved    []Entity // scratch
}

// selectFor depends only on which rows match, so the order of rows after a batch does
// not depend on which features the world has used.
func (w *World) selectFor(q *query) *selection {
	s := &w.scratch.selection
	s.tables = s.tables[:0]
	s.entities = s.entities[:0]
	tables := q.matches()
	for i, t := range tables {
		if t.len == 0 {
			continue
		}
		if q.sifts {
			before := len(s.entities)
			s.entities = q.appendMatches(s.entities, tables[i:i+1])
			if len(s.entities)-before < t.len {
				continue
			}
			s.entities = s.entities[:before]
		}
		s.tables = append(s.tables, t)
	}
	return s
}

func (w *World) appendEntities(entities []Entity, t *table) []Entity {
	for r := range t.runs(0) {
		entities = append(entities, w.entitiesIn(r)...)
	}
	return entities
}

func (w *World) setAll(q *query, c *component, value unsafe.Pointer) {
	s := w.selectFor(q)
	if c.relation != nil && !w.singleOut(s, c, value) {
		return
	}
	// Those that have c come first, because the others' rows will join them.
	for _, t := range s.tables {
		if t.signature.has(c) {
			w.replaceAll(t, c, value)
		}
	}
	for _, t := range s.tables {
		if t.signature.has(c) {
			continue
		}
		if c.indirect {
			s.moved = w.appendEntities(s.moved[:0], t)
		}
		w.merge(t, w.neighbour(t, c), func(r run) {
			c.Fill(c.At(r.place), value, r.len)
			c.arrive(r)
		})
		if c.indirect {
			w.announce(c, s.moved...)
		}
	}
	for _, e := range s.entities {
		p, _ := w.store.Find(e)
		w.set(e, p, c, value)
	}
}

// singleOut lists a selection's entities by index, which is the order in which they
// get a link. It reports false if the link's target is dead, or closes a cycle.
func (w *World) singleOut(s *selection, c *component, value unsafe.Pointer) bool {
	for _, t := range s.tables {
		s.entities = w.appendEntities(s.entities, t)
	}
	s.tables = s.tables[:0]
	slices.SortFunc(s.entities, Entity.Compare)
	target := *c.relation.target(value)
	return target.IsZero() || w.Alive(target) &&
		!slices.ContainsFunc(s.entities, func(e Entity) bool { return w.refusesCycle(e, c, value) })
}

func (w *World) replaceAll(t *table, c *component, value unsafe.Pointer) {
	for r := range t.runs(0) {
		if len(c.observers[eventSet]) == 0 {
			c.Fill(c.At(r.place), value, r.len)
			c.touch(r)
			continue
		}
		for i, e := range w.entitiesIn(r) {
			w.replace(e, r.place+storage.Place(i), c, value, w.reactions)
		}
	}
}

func (w *World) removeAll(q *query, c *component) {
	s := w.selectFor(q)
	for _, t := range s.tables {
		if !t.signature.has(c) {
			continue
		}
		if c.hooked {
			s.moved = w.appendEntities(s.moved[:0], t)
			w.notify(eventRemove, c, s.moved...)
			w.depart(c, s.moved...)
		}
		w.merge(t, w.neighbour(t, c), func(run) {})
	}
	for _, e := range s.entities {
		w.remove(e, c)
	}
}

func (w *World) despawnAll(q *query) {
	s := w.selectFor(q)
	d := &w.doomed
	for _, t := range s.tables {
		if t.hooked || w.linked {
			d.entities = w.appendEntities(d.entities, t)
		}
	}
	d.entities = append(d.entities, s.entities...)
	w.condemn()
	for _, t := range s.tables {
		for r := range t.runs(0) {
			w.store.ReleaseRun(w.entitiesIn(r))
		}
		w.len -= t.len
		w.truncate(t, 0)
	}
	w.execute()
}

// merge moves every row of one table to another, and calls arrived for each run of them.
// Full chunks are relinked, so only the rows of a last, partly filled one move.
func (w *World) merge(from, to *table, arrived func(run)) {
	if full := from.len / storage.ChunkRows; full > 0 {
		w.relinkChunks(from, to, full, arrived)
	}
	shared := from.data
	if len(to.data) < len(shared) {
		shared = to.data
	}
	row := 0
	for r := range to.runs(w.extend(to, from.len)) {
		src := from.place(row)
		for _, column := range shared {
			column.MoveRun(column.At(r.place), column.At(src), r.len)
		}
		to.carry(r.place, src)
		w.settleRun(r, w.entitiesIn(run{src, r.len}))
		arrived(r)
		row += r.len
	}
	w.truncate(from, 0)
}

// relinkChunks hands over the first n chunks of a table. Their numbers stay, so no slot changes.
func (w *World) relinkChunks(from, to *table, n int, arrived func(run)) {
	to.large = true
	if to.capacity%storage.ChunkRows != 0 {
		w.grow(to) // a small chunk may only be a table's only one
	}
	for _, column := range from.columns {
		if !slices.Contains(to.columns, column) {
			for _, chunk := range from.chunks[:n] {
				column.Forget(column.At(chunk), storage.ChunkRows)
				column.Detach(chunk)
			}
		}
	}
	for _, column := range to.columns {
		if !slices.Contains(from.columns, column) {
			for _, chunk := range from.chunks[:n] {
				column.Resize(chunk, 0, storage.ChunkRows)
			}
		}
	}
	for _, chunk := range from.chunks[:n] {
		w.owners[chunk.Chunk()] = to
		arrived(run{chunk, storage.ChunkRows})
	}
	to.setChunks(slices.Insert(to.chunks, to.len/storage.ChunkRows, from.chunks[:n]...))
	from.setChunks(slices.Delete(from.chunks, 0, n))
	rows := n * storage.ChunkRows
	to.len += rows
	to.capacity += rows
	from.len -= rows
	from.capacity -= rows
}

// settleRun puts the first of entities, which are alive, in the rows of r.
func (w *World) settleRun(r run, entities []Entity) {
	copy(w.entitiesIn(r), entities)
	for i, e := range entities[:r.len] {
		w.store.Move(e, r.place+storage.Place(i))
	}
}
