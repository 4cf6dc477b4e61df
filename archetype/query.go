package archetype

import (
	"slices"
	"sync"
	"sync/atomic"
)

// query is the core of the typed queries. The world does not know its queries:
// each catches up with new tables when it is next used, and is collected like
// any other value.
type query struct {
	scope *scope
	world *World
	columns
	required, excluded []*component

	tables   []*table // the matches, in the world's order
	epoch    atomic.Uint64
	catching sync.Mutex // the bodies of a parallel loop may meet a stale query together
	seen     int        // how many of the world's tables have been looked at
	renames  int

	parallel parallelLoop
}

func (q *query) init(operation string, in Scope, terms []Term, types ...typeRef) {
	q.scope, q.world = in.scope(), in.scope().world
	resolve := func(t typeRef) *component {
		q.scope.declare(operation, t.reflect, false)
		return t.resolve(q.world)
	}
	var own []*component
	for i, t := range types {
		c := resolve(t)
		if slices.Contains(own, c) {
			misuse(operation, t.reflect, "the query names it twice", "name each component once")
		}
		own = append(own, c)
		q.columns[i] = c.Column
	}
	q.required = slices.Clone(own)
	var with []*component
	for _, term := range terms {
		if term.role == 0 {
			misuse(operation, "Term{}", "the term is empty", "make it with Read, Optional, With or Without")
		}
		c := resolve(term.typeRef)
		if term.role <= roleOptional && !slices.Contains(own, c) {
			misuse(operation, term.reflect, "Read and Optional apply to the query's own components", "add it to the type parameters, or filter by With")
		}
		switch term.role {
		case roleOptional:
			q.required = slices.DeleteFunc(q.required, func(r *component) bool { return r == c })
		case roleWith:
			with = append(with, c)
		case roleWithout:
			q.excluded = append(q.excluded, c)
		case roleRead:
		}
	}
	q.required = append(q.required, with...)
	for _, c := range q.excluded {
		if slices.Contains(q.required, c) {
			misuse(operation, c.Reflect(), "it is both required and excluded, so nothing can match", "drop one of the two")
		}
	}
}

// matches returns the matching tables. The list cannot change inside a loop,
// because tables are made only when changes are applied.
func (q *query) matches() []*table {
	if q.epoch.Load() != q.world.epoch {
		q.catchUp()
	}
	return q.tables
}

func (q *query) catchUp() {
	q.catching.Lock()
	defer q.catching.Unlock()
	w := q.world
	if q.epoch.Load() == w.epoch {
		return
	}
	if q.seen == 0 || q.renames != w.renames {
		q.tables = q.tables[:0]
		for _, t := range w.sorted {
			if q.accepts(t) {
				q.tables = append(q.tables, t)
			}
		}
	} else {
		for _, t := range w.tables[q.seen:] {
			if q.accepts(t) {
				q.tables = insertTable(q.tables, t)
			}
		}
	}
	q.seen, q.renames = len(w.tables), w.renames
	q.epoch.Store(w.epoch)
}

func (q *query) accepts(t *table) bool {
	for _, c := range q.required {
		if !t.signature.has(c) {
			return false
		}
	}
	return !slices.ContainsFunc(q.excluded, t.signature.has)
}

func (q *query) count() int {
	n := 0
	for _, t := range q.matches() {
		n += t.len
	}
	return n
}
