package sparse

import "reflect"

// Term narrows a query or a group.
type Term struct {
	typ     reflect.Type
	without bool
}

// With matches only the entities that have T, without giving the loop its value.
func With[T any]() Term { return Term{typ: reflect.TypeFor[T]()} }

// Without matches only the entities that lack T.
func Without[T any]() Term { return Term{typ: reflect.TypeFor[T](), without: true} }

// Query is any query or group. A batch, such as [World.DespawnAll], takes one to choose its entities.
type Query interface {
	Count() int
	base() *query
}

// A filter says which entities a query or a group matches, in terms of sets. A set stores one component type. A group
// is a query that keeps its matches in the first rows of its sets.
type filter struct {
	columns []*set // the sets whose values a loop gets; they are the first of with
	with    []*set // an entity must be in all of these
	without []*set // and in none of these
}

// accepts reports whether the living entity e matches.
func (f *filter) accepts(e Entity) bool {
	for _, s := range f.with {
		if !s.has(e) {
			return false
		}
	}
	for _, s := range f.without {
		if s.has(e) {
			return false
		}
	}
	return true
}

// smallest returns the required set that has the fewest entities.
func (f *filter) smallest() *set {
	smallest := f.with[0]
	for _, s := range f.with[1:] {
		if len(s.entities) < len(smallest.entities) {
			smallest = s
		}
	}
	return smallest
}

// query is what the generated queries and groups share.
type query struct {
	filter
	world *World
	group *group // nil for a plain query
}

// newQuery returns a query that requires the columns, narrowed by the terms. operation names the caller in panics.
func newQuery(operation string, w *World, terms []Term, columns ...*set) query {
	f := filter{with: columns}
	for _, term := range terms {
		switch {
		case term.typ == nil:
			misuse(operation, columns, "a term is the zero value", "make it with With or Without")
		case term.without:
			f.without = append(f.without, w.set(operation, term.typ))
		default:
			f.with = append(f.with, w.set(operation, term.typ))
		}
	}
	f.columns = f.with[:len(columns)]
	requireDistinct(operation, f.sets())
	return query{filter: f, world: w}
}

// sets returns every set that the filter names.
func (f *filter) sets() []*set { return append(f.with[:len(f.with):len(f.with)], f.without...) }

func (q *query) count() (n int) {
	if len(q.with) == 1 && len(q.without) == 0 {
		return len(q.with[0].entities)
	}
	cursor := q.begin() // walks the matches, a batch at a time
	for cursor.next() {
		n += len(cursor.entities)
	}
	cursor.end()
	return n
}
