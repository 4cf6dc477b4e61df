package archetype

// This file finds the tables and the entities that match a query. A query requires some components and excludes others.
// A table's signature is its set of components. World.tables lists the tables in the order of their making, and
// World.sorted in the order in which queries visit them. A cursor walks the matching rows, a stretch at a time.

// matches returns the matching tables. The list cannot change inside a loop,
// because tables are made only when changes are applied.
func (q *query) matches() []*table {
	if q.epoch.Load() != q.world.epoch { // the world's tables have changed since the last refresh
		q.refresh()
	}
	return q.tables
}

// refresh brings q.tables up to date. It looks only at the new tables, unless World.rematches has changed, which means
// that old tables may match differently or be in another order.
func (q *query) refresh() {
	q.refreshMu.Lock()
	defer q.refreshMu.Unlock()
	w := q.world
	if q.epoch.Load() == w.epoch {
		return
	}
	if q.tablesSeen == 0 || q.rematches != w.rematches {
		q.findFlags()
		q.tables = nil
		for _, t := range w.sorted {
			if q.accepts(t) {
				q.tables = append(q.tables, t)
			}
		}
	} else {
		for _, t := range w.tables[q.tablesSeen:] {
			if q.accepts(t) {
				q.tables = insertTable(q.tables, t)
			}
		}
	}
	q.tablesSeen = len(w.tables)
	q.rematches = w.rematches
	q.epoch.Store(w.epoch)
}

// accepts reports whether rows of t can match. A table with an excluded component is accepted if that component has
// disabled flags, because a disabled component counts as absent.
func (q *query) accepts(t *table) bool {
	for _, c := range q.required {
		if !t.signature.has(c) {
			return false
		}
	}
	for _, c := range q.excluded {
		if t.signature.has(c) && (c.disabled == nil || q.includeDisabled) {
			return false
		}
	}
	return true
}

// count returns the number of matching entities.
func (q *query) count() (n int) {
	tables := q.matches()
	if !q.filtersRows {
		for _, t := range tables {
			n += t.len
		}
		return n
	}
	var at cursor
	at.start(q, tables)
	for at.advance() {
		n += at.len
	}
	return n
}

// appendMatches appends the matching entities in the given tables, which must be among the query's.
func (q *query) appendMatches(entities []Entity, tables []*table) []Entity {
	var at cursor
	at.start(q, tables)
	for at.advance() {
		entities = append(entities, q.world.entitiesIn(at.run)...)
	}
	return entities
}
