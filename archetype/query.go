package archetype

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file sets up a query from its type parameters, which are its columns, and its terms, such as With or Changed.
// For change tracking, a component's tracker gives each written row a stamp, which is a counter value. A query's reader
// remembers the highest stamp that the query has seen.

// maxFilters is the most Changed and Added terms in one query.
const maxFilters = 8

// query is the part of Query1 to Query8 that is not generic. The world does not know its queries. Each query
// looks for new tables when it is next used, and is garbage collected like any other value.
type query struct {
	scope              *scope
	world              *World
	columns                         // an array: the storage of each type parameter
	components         []*component // its type parameters, in the order of columns
	required, excluded []*component
	read, optional     uint8             // bit i: column i is only read, or is optional; the unused bits of read are set
	written            []*storage.Column // the columns that its loops may write, apart from tags
	filters            []changeFilter
	includeDisabled    bool // disabled entities and components count as enabled

	matchList // the tables that match

	// The conditions that are tested row by row, in addition to filters. See rowfilter.go.
	filtersRows bool // the query has a filter, a flag test or an optional with flags
	masksRows   bool // flag tests are its only such conditions; see flagmask.go
	flagTests   []flagTest
	optionals   []*storage.Column // by column: the disabled flags of an optional component, or nil

	parallel parallelLoop
}

// changeFilter is a Changed or an Added term.
type changeFilter struct {
	tracker *tracker
	reader  *changeReader
	written bool // the query's own loops write the component, and so stamp this tracker
}

// flagTest requires a component to be enabled, or to be disabled. Rows that lack the component pass.
type flagTest struct {
	column   *storage.Column
	disabled bool
}

// init sets up a query over the given types, and panics if its terms make no sense. The operation is for messages.
func (q *query) init(operation string, in Scope, terms []Term, types ...typeRef) {
	q.scope = in.scope()
	q.world = q.scope.world
	for i, t := range types {
		c := q.resolve(operation, t)
		if slices.Contains(q.components, c) {
			misuse(operation, t.reflect, "the query names it twice", "name each component once")
		}
		q.components = append(q.components, c)
		q.columns[i] = c.Column
	}

	// Every column starts as written, unless the scope is read-only. Read terms set their bits below.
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
	for i, c := range q.components {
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

	// The query is valid, so it can now record its reads and writes for the scheduler, and start tracking changes.
	for _, c := range q.components {
		q.scope.claim(claim{component: c, write: q.writes(c)})
		if q.writes(c) && c.Size() > 0 {
			q.written = append(q.written, c.Column)
		}
	}
	for _, term := range changes {
		q.addChangeFilter(term)
	}
	if q.scope.readOnly {
		q.scope.sample.addQuery(q) // samples of its rows are compared, to catch writes through its pointers
	}
}

// addChangeFilter adds a Changed or an Added term, unless the query has it already.
func (q *query) addChangeFilter(term Term) {
	c := term.resolve(q.scope)
	kind := trackKind(term.role - roleChanged) // the roles Changed and Added are in the same order as the kinds
	q.scope.claim(claim{component: c})
	t := q.world.trackerOf(c, kind)
	if slices.ContainsFunc(q.filters, func(f changeFilter) bool { return f.tracker == t }) {
		return
	}
	q.filters = append(q.filters, changeFilter{
		tracker: t,
		reader:  t.claimReader(q.scope),
		written: kind == trackChanged && q.writes(c),
	})
}

// resolve returns the component that t stands for, and panics if the scope may make no more queries.
func (q *query) resolve(operation string, t typeRef) *component {
	q.scope.declare(operation, t.reflect, false)
	return t.resolve(q.scope)
}

func (q *query) addTerm(operation string, term Term) {
	switch term.role {
	case 0: // the zero Term
		misuse(operation, "Term{}", "the term is empty", "make it with a function such as With")
	case roleIncludeDisabled:
		q.includeDisabled = true
	case roleWith, roleChanged, roleAdded:
		q.required = append(q.required, q.resolve(operation, term.typeRef))
	case roleWithout:
		q.excluded = append(q.excluded, q.resolve(operation, term.typeRef))
	case roleRead, roleOptional, roleReadOptional:
		i := slices.Index(q.components, q.resolve(operation, term.typeRef))
		if i < 0 {
			misuse(operation, term.reflect, "Read and Optional apply to the query's own components", "add it to the type parameters, or filter by With")
		}
		if term.role != roleOptional {
			q.read |= 1 << i
		}
		if term.role != roleRead {
			q.optional |= 1 << i
		}
	}
}

// writes reports whether the query's loops may write c.
func (q *query) writes(c *component) bool {
	i := slices.Index(q.components, c)
	return i >= 0 && q.read>>i&1 == 0
}

// writesTracked reports whether the query's loops may write a component whose changes are tracked.
func (q *query) writesTracked() bool {
	for i, c := range q.components {
		if q.read>>i&1 == 0 && c.trackers[trackChanged] != nil {
			return true
		}
	}
	return false
}

// markVisited marks the components that the query may write as changed, in rows that a loop has been through. That
// is done after the visit, so that a query in the loop's body cannot mark a change as read before it is made.
func (q *query) markVisited(m match) {
	for i, c := range q.components {
		t := c.trackers[trackChanged]
		// Skip a column that is untracked, only read, disabled in these rows, or absent.
		if t == nil || m.len == 0 || (q.read|m.hidden)>>i&1 != 0 || !c.Has(m.place) {
			continue
		}
		last := t.lastReader.Load()
		switch {
		case q.scope.parallel:
			t.stampShared(m.run)
		case slices.Contains(q.filters, changeFilter{tracker: t, reader: last, written: true}):
			// This query was the tracker's last reader. It uses a stamp that it has already read,
			// so that it does not report its own visits as changes.
			t.stamp(m.run, last.last)
		default:
			t.stamp(m.run, t.now())
		}
	}
}
