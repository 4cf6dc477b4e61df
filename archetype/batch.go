package archetype

import (
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file implements batches: SetAll, RemoveAll and DespawnAll, which change every entity that a query matches, a
// whole table at a time where possible. The methods of scope queue a batch, and the methods of World apply it. A
// query's change filters are its Changed and Added terms. A component's features are optional extras: change tracking,
// disabled flags, observers, logs of removals, and links to other entities.
//
// The world is locked inside a loop, a system or an observer. A run is a stretch of neighbouring rows in one chunk of a
// table. A table's neighbour differs from it by one component, and World.merge moves all its rows there.

// Query is any of the typed queries, as the subject of a batch call.
type Query interface {
	base() *query
}

// DespawnAll despawns every match of q, a table at a time.
func (w *World) DespawnAll(q Query) { w.rootScope.despawnAll(q) }

func (s *scope) despawnAll(q Query) {
	s.batch(opDespawnAll, nil, q, func(e Entity) { s.despawn(e) })
}

func (s *scope) removeAll(q Query, c *component) {
	s.batch(opRemoveAll, c, q, func(e Entity) { s.remove(e, c) })
}

// batch queues a DespawnAll or a RemoveAll, and applies it unless the world is locked. For a query with change
// filters, it calls single on each match instead.
func (s *scope) batch(o operation, c *component, subject Query, single func(Entity)) {
	q := s.batchQuery(o, c, subject)
	if len(q.filters) > 0 {
		s.eachChanged(q, single)
		return
	}
	s.queue().pushBatch(o, c, nil, batchCall{query: q})
	s.world.flush()
}

// batchQuery returns the query of a batch call. It panics if the call cannot be made now, or the query is not this
// world's.
func (s *scope) batchQuery(o operation, c *component, subject Query) *query {
	s.queueFor(o, Entity{}, c) // only for its check
	if subject == nil || subject.base().world != s.world {
		misuse(o.String(), "over a query", "the query is nil, or belongs to another world", "use one of this world's")
	}
	return subject.base()
}

// queueSetAll queues a SetAll of c, and returns where the caller must write the value.
func (s *scope) queueSetAll(subject *query, c *component) unsafe.Pointer {
	q := s.queue()
	value := q.valuesOf(c).Extend(1)
	q.pushBatch(opSetAll, c, nil, batchCall{query: subject})
	return value
}

// eachChanged calls call for each match of a query with change filters, in place of a batch. Which rows match such a
// query depends on when it runs, so it runs now, as a loop that writes nothing.
//
//go:noinline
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

// selection holds a query's matches, which are fixed before a batch changes any of them.
type selection struct {
	tables   []*table // the tables in which every row matches
	entities []Entity // the matches in the other tables
	moved    []Entity // scratch space for the entities of the table being moved
}

// selectFor returns q's matches, in scratch space. A table is selected whole whenever all its rows match, even if q
// filters rows. The order of rows after a batch therefore does not depend on which features the world has used.
func (w *World) selectFor(q *query) *selection {
	s := &w.scratch.selection
	s.tables = s.tables[:0]
	s.entities = s.entities[:0]
	tables := q.matches()
	for i, t := range tables {
		if t.len == 0 {
			continue
		}
		if q.filtersRows { // disabled flags may hide some of the table's rows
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

// setAll applies a SetAll.
func (w *World) setAll(q *query, c *component, value unsafe.Pointer) {
	s := w.selectFor(q)
	if c.relation != nil && !w.selectForLink(s, c, value) { // c is a link, and the link is refused
		return
	}

	// The tables that have c come first, because the other tables' rows will move into them.
	for _, t := range s.tables {
		if t.signature.has(c) {
			w.replaceAll(t, c, value)
		}
	}
	for _, t := range s.tables {
		if t.signature.has(c) {
			continue
		}
		if c.indirect { // c is a link or has observers, which need the entities one by one
			s.moved = w.appendEntities(s.moved[:0], t)
		}
		w.merge(t, w.neighbour(t, c), func(r run) {
			c.Fill(c.At(r.place), value, r.len)
			c.initSideColumns(r) // mark c as added, changed and enabled
		})
		if c.indirect {
			w.finishAdd(c, s.moved...) // index the links, and call the OnAdd observers
		}
	}
	for _, e := range s.entities {
		p, _ := w.store.Find(e)
		w.set(e, p, c, value)
	}
}

// selectForLink prepares a SetAll of a link, which is done one entity at a time. It turns the selection into a
// list of entities, sorted by index, which is the order in which they are linked. It reports false if the link's
// target is dead, or if any of the links would close a cycle.
func (w *World) selectForLink(s *selection, c *component, value unsafe.Pointer) bool {
	for _, t := range s.tables {
		s.entities = w.appendEntities(s.entities, t)
	}
	s.tables = s.tables[:0]
	slices.SortFunc(s.entities, Entity.Compare)
	target := *c.relation.target(value)
	if target.IsZero() {
		return true
	}
	closesCycle := func(e Entity) bool { return w.refusesCycle(e, c, value) }
	return w.Alive(target) && !slices.ContainsFunc(s.entities, closesCycle)
}

// replaceAll overwrites c in every row of t.
func (w *World) replaceAll(t *table, c *component, value unsafe.Pointer) {
	for r := range t.runs(0) {
		if len(c.observers[eventSet]) == 0 {
			c.Fill(c.At(r.place), value, r.len)
			c.markChanged(r)
			continue
		}
		for i, e := range w.entitiesIn(r) {
			w.replace(e, r.place+storage.Place(i), c, value, w.observerCalls)
		}
	}
}

// removeAll applies a RemoveAll.
func (w *World) removeAll(q *query, c *component) {
	s := w.selectFor(q)
	for _, t := range s.tables {
		if !t.signature.has(c) {
			continue
		}
		if c.usesFeatures {
			s.moved = w.appendEntities(s.moved[:0], t)
			w.notify(eventRemove, c, s.moved...)
			w.recordRemoval(c, s.moved...)
		}
		w.merge(t, w.neighbour(t, c), func(run) {})
	}
	for _, e := range s.entities {
		w.remove(e, c)
	}
}

// despawnAll applies a DespawnAll. Whole tables are emptied at once. Their entities are listed one by one only if the
// table uses a feature, or if the world has links, which may lead to them.
func (w *World) despawnAll(q *query) {
	s := w.selectFor(q)
	d := &w.despawning
	for _, t := range s.tables {
		if t.usesFeatures || w.hasLinks {
			d.entities = w.appendEntities(d.entities, t)
		}
	}
	d.entities = append(d.entities, s.entities...)
	w.announceDespawns() // add the entities that die with those in d, and call the observers
	for _, t := range s.tables {
		for r := range t.runs(0) {
			w.store.ReleaseRun(w.entitiesIn(r)) // free their IDs
		}
		w.len -= t.len
		w.truncate(t, 0)
	}
	w.finishDespawns() // destroy those in d that are still alive, and remove the links to the dead
}
