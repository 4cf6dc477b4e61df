package archetype

import (
	"sync"
	"sync/atomic"
)

// This file finds the tables and the entities that match a query. A query requires some components and excludes others.
// A table's signature is its set of components. A query lists only the tables that are awake, which include all that
// have rows; see awake.go. A cursor walks the matching rows, a stretch at a time.

// insertionCost is about how many awake tables a query can pass over in the time that it takes to insert one into its
// list.
const insertionCost = 32

// matchList is a query's cache of the awake tables that match it.
type matchList struct {
	tables     []*table      // in the world's order
	added      []*table      // scratch space for a refresh
	epoch      atomic.Uint64 // World.epoch, which changes with the world's awake tables, at the last refresh
	quickEpoch atomic.Uint64 // the same if the list is too short to earn credit for sweeps, and otherwise older
	refreshMu  sync.Mutex    // several bodies of a parallel loop may find the query stale at once

	// What the world had at the last refresh.
	wokenSeen   int // the length of awakeTables.woken
	rewakesSeen int // awakeTables.rewakes
	sweeps      int // awakeTables.sweeps, which changes when tables become dormant
	rematches   int // World.rematches, which changes when old tables need a new look
}

// matches returns the matching tables that have rows, and perhaps some empty ones. The list cannot change inside a
// loop, because tables wake and become dormant only while no loop is open.
func (q *query) matches() []*table {
	if q.quickEpoch.Load() != q.world.epoch {
		q.prepareVisit()
	}
	return q.tables
}

// prepareVisit is the slow part of matches, kept apart so that matches is inlined.
func (q *query) prepareVisit() {
	q.refresh()
	q.world.awake.earn(len(q.tables))
	q.world.sweepIfDue()
	q.refresh() // in case of a sweep
}

// refresh brings q.tables up to date. It looks only at the tables that have woken since the last refresh, unless some
// have become dormant, or old tables may match differently or be in another order.
func (q *query) refresh() {
	w := q.world
	if q.epoch.Load() == w.epoch {
		return
	}
	q.refreshMu.Lock()
	defer q.refreshMu.Unlock()
	switch epoch := q.epoch.Load(); {
	case epoch == w.epoch: // another goroutine has refreshed the query meanwhile
		return
	case epoch == 0 || q.rematches != w.rematches:
		q.findFlags()
		q.tables = nil // the old lists may hold tables that Compact has dropped
		q.added = nil
		q.listAwakeTables()
		w.awake.earn(w.awake.count / masksPerVisit)
	case q.sweeps != w.awake.sweeps:
		q.listAwakeTables()
		w.awake.charge(w.awake.count, len(q.tables))
	default:
		q.addWokenTables()
	}
	q.wokenSeen = len(w.awake.woken)
	q.rewakesSeen = w.awake.rewakes
	q.sweeps = w.awake.sweeps
	q.rematches = w.rematches
	if len(q.tables) < fewTables {
		q.quickEpoch.Store(w.epoch)
	}
	q.epoch.Store(w.epoch)
}

// listAwakeTables makes q.tables afresh.
func (q *query) listAwakeTables() {
	q.tables = q.appendAccepted(q.tables[:0], q.world.awake.inOrder())
}

// addWokenTables adds the matching tables that have woken since the last refresh.
func (q *query) addWokenTables() {
	awake := &q.world.awake
	q.added = q.appendAccepted(q.added[:0], awake.woken[q.wokenSeen:])
	if len(q.added)*insertionCost > awake.count {
		q.listAwakeTables() // the world sorts the tables once, for all its queries
	} else {
		q.tables = mergeSorted(q.tables, q.added, compareTables)
	}
	rewakes := awake.rewakes - q.rewakesSeen // a table's first waking is not the fault of a sweep
	awake.charge(rewakes, min(rewakes, len(q.added)))
}

// appendAccepted appends the tables of a list that the query accepts.
func (q *query) appendAccepted(tables []*table, list []listedTable) []*table {
	required := maskOf(q.required)
	exact := !q.world.awake.inexact && maskIsExact(q.required) && len(q.excluded) == 0 // the masks alone decide
	for _, listed := range list {
		if listed.mask&required == required && (exact || q.accepts(listed.table)) {
			tables = append(tables, listed.table)
		}
	}
	return tables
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
