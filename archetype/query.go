package archetype

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/storage"
)

// maxFilters is the most Changed and Added terms in one query.
const maxFilters = 8

// query is the core of the typed queries. The world does not know its queries:
// each catches up with new tables when it is next used, and is collected like
// any other value.
type query struct {
	scope *scope
	world *World
	columns
	own                []*component // by column
	required, excluded []*component
	read, optional     uint8 // a bit for each column; those beyond the last count as read
	filters            []changeFilter
	includeDisabled    bool

	tables    []*table // the matches, in the world's order
	epoch     atomic.Uint64
	catching  sync.Mutex // the bodies of a parallel loop may meet a stale query together
	seen      int        // how many of the world's tables have been looked at
	rematches int

	// What decides row by row.
	sifts     bool
	switches  []switchTest
	optionals []*storage.Column // by column: the switches of optional components

	parallel parallelLoop
}

type changeFilter struct {
	track   *track
	reader  *changeReader
	written bool // the query's own loops stamp this track
}

// switchTest wants a switch on, or off. A chunk without the column passes.
type switchTest struct {
	column *storage.Column
	off    bool
}

func (q *query) init(operation string, in Scope, terms []Term, types ...typeRef) {
	q.scope, q.world = in.scope(), in.scope().world
	for i, t := range types {
		c := q.resolve(operation, t)
		if slices.Contains(q.own, c) {
			misuse(operation, t.reflect, "the query names it twice", "name each component once")
		}
		q.own = append(q.own, c)
		q.columns[i] = c.Column
	}
	q.read = ^uint8(0)
	if !q.scope.readOnly {
		q.read <<= len(types)
	}
	var changes []Term
	for _, term := range terms {
		q.addTerm(operation, term)
		if term.role == roleChanged || term.role == roleAdded {
			changes = append(changes, term)
		}
	}
	for i, c := range q.own {
		if q.optional>>i&1 == 0 {
			q.required = append(q.required, c)
		}
		if c.relation != nil && q.writes(c) {
			misuse(operation, c.Reflect(), "a link cannot be written through a pointer", "add archetype.Read for it")
		}
	}
	for _, c := range q.excluded {
		if slices.Contains(q.required, c) {
			misuse(operation, c.Reflect(), "it is both required and excluded, so nothing can match", "drop one of the two")
		}
	}
	if len(changes) > maxFilters {
		misuse(operation, types[0].reflect, fmt.Sprintf("it has over %d Changed and Added terms", maxFilters), "use several queries")
	}
	for _, c := range q.own {
		q.scope.claim(claim{component: c, write: q.writes(c)})
	}
	for _, term := range changes {
		c := term.resolve(q.scope)
		kind := trackKind(term.role - roleChanged)
		q.scope.claim(claim{component: c})
		t := q.world.trackOf(c, kind)
		if !slices.ContainsFunc(q.filters, func(f changeFilter) bool { return f.track == t }) {
			q.filters = append(q.filters, changeFilter{t, t.claimReader(q.scope), kind == trackChanged && q.writes(c)})
		}
	}
}

func (q *query) resolve(operation string, t typeRef) *component {
	q.scope.declare(operation, t.reflect, false)
	return t.resolve(q.scope)
}

func (q *query) addTerm(operation string, term Term) {
	switch term.role {
	case 0:
		misuse(operation, "Term{}", "the term is empty", "make it with a function such as With")
	case roleIncludeDisabled:
		q.includeDisabled = true
	case roleWith, roleChanged, roleAdded:
		q.required = append(q.required, q.resolve(operation, term.typeRef))
	case roleWithout:
		q.excluded = append(q.excluded, q.resolve(operation, term.typeRef))
	case roleRead, roleOptional:
		i := slices.Index(q.own, q.resolve(operation, term.typeRef))
		switch {
		case i < 0:
			misuse(operation, term.reflect, "Read and Optional apply to the query's own components", "add it to the type parameters, or filter by With")
		case term.role == roleRead:
			q.read |= 1 << i
		default:
			q.optional |= 1 << i
		}
	}
}

func (q *query) writes(c *component) bool {
	i := slices.Index(q.own, c)
	return i >= 0 && q.read>>i&1 == 0
}

// visited counts the rows that a loop has been through as written. That is done after
// the visit, so that a query in the loop's body cannot read a change before it is made.
func (q *query) visited(m match) {
	for i, c := range q.own {
		t := c.tracks[trackChanged]
		if t == nil || m.len == 0 || (q.read|m.hidden)>>i&1 != 0 || !c.Has(m.place) {
			continue
		}
		switch last := t.lastReader.Load(); {
		case q.scope.parallel:
			t.stampShared(m.run)
		case slices.Contains(q.filters, changeFilter{t, last, true}):
			t.stamp(m.run, last.last) // its own visits are no news to it, unless another has read in between
		default:
			t.stamp(m.run, t.now())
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
	if q.seen == 0 || q.rematches != w.rematches {
		q.findSwitches()
		q.tables = nil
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
	q.seen = len(w.tables)
	q.rematches = w.rematches
	q.epoch.Store(w.epoch)
}

func (q *query) findSwitches() {
	q.switches = nil
	q.optionals = nil
	if !q.includeDisabled {
		for i, c := range slices.Concat(q.excluded, q.required, []*component{q.world.entities}) {
			if c.off != nil {
				q.switches = append(q.switches, switchTest{c.off, i < len(q.excluded)})
			}
		}
		for i, c := range q.own {
			if c.off != nil && q.optional>>i&1 != 0 {
				q.optionals = append(q.optionals, make([]*storage.Column, i+1-len(q.optionals))...)
				q.optionals[i] = c.off
			}
		}
	}
	q.sifts = len(q.filters)+len(q.switches)+len(q.optionals) > 0
}

func (q *query) accepts(t *table) bool {
	for _, c := range q.required {
		if !t.signature.has(c) {
			return false
		}
	}
	for _, c := range q.excluded {
		if t.signature.has(c) && (c.off == nil || q.includeDisabled) {
			return false
		}
	}
	return true
}

func (q *query) count() (n int) {
	tables := q.matches()
	if !q.sifts {
		for _, t := range tables {
			n += t.len
		}
		return n
	}
	var at cursor
	for at.peek(q, tables); at.advance(); {
		n += at.len
	}
	return n
}

// appendMatches appends the matches in some of the query's tables.
func (q *query) appendMatches(entities []Entity, tables []*table) []Entity {
	var at cursor
	for at.peek(q, tables); at.advance(); {
		entities = append(entities, q.world.entitiesIn(at.run)...)
	}
	return entities
}
