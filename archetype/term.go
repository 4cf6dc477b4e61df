package archetype

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/storage"
)

// maxArity is the most components that a query or a typed spawner can name.
const maxArity = 8

// columns holds the column of each type parameter of a query, a spawner or a bundle, in order.
type columns [maxArity]*storage.Column

// typeRef carries a type parameter into code that is not generic.
type typeRef struct {
	reflect    reflect.Type
	specialize func(*storage.Type) // makes a column copy its values with typed code; nil for a type known only at run time
}

// ref returns the typeRef of T. Inlining it would compile a closure for each call.
//
//go:noinline
func ref[T any]() typeRef { return typeRef{reflect.TypeFor[T](), storage.Specialize[T]} }

// resolve finds the type's component in a scope's world, and adds it if it is new.
func (t typeRef) resolve(s *scope) *component {
	c := s.component(t.reflect)
	if t.specialize != nil {
		t.specialize(&c.Type)
	}
	return c
}

// Term refines a query. See [Read], [Optional], [ReadOptional], [With], [Without], [Changed], [Added]
// and [IncludeDisabled].
type Term struct {
	role role
	typeRef
}

// role is the kind of a Term.
type role uint8

const (
	roleRead role = iota + 1
	roleOptional
	roleReadOptional
	roleWith
	roleWithout
	roleIncludeDisabled
	roleChanged // this and roleAdded must stay in the order of trackChanged and trackAdded
	roleAdded
)

// Read declares that the query does not write T, one of its own components.
func Read[T any]() Term { return Term{roleRead, ref[T]()} }

// Optional also matches entities that lack T, one of the query's own components.
// Its pointer, or its slice of a chunk, is then nil.
func Optional[T any]() Term { return Term{roleOptional, ref[T]()} }

// ReadOptional is [Read] and [Optional] in one term.
func ReadOptional[T any]() Term { return Term{roleReadOptional, ref[T]()} }

// With matches only entities that have T enabled, without reading it.
func With[T any]() Term { return Term{roleWith, ref[T]()} }

// Without matches only entities that lack T, or have it disabled.
func Without[T any]() Term { return Term{roleWithout, ref[T]()} }

// IncludeDisabled makes a query see disabled entities and components as if they were enabled.
func IncludeDisabled() Term { return Term{role: roleIncludeDisabled} }

// Changed matches only entities whose T was added, or may have been written, since the query last ran. Get and Set
// count as writes, and so does a loop that visits T without [Read]. Moving between tables, enabling and disabling are
// not changes. Neither are the query's own visits, unless its body runs another Changed query of T. The first time that
// the query runs, every entity counts as changed.
//
// Each loop over the query marks all changes so far as read, even if the loop ends early. Count marks none. Keep the
// query, because what it has read is part of the world's state.
func Changed[T any]() Term { return Term{roleChanged, ref[T]()} }

// Added is like [Changed], for entities that have got T since the query last ran.
func Added[T any]() Term { return Term{roleAdded, ref[T]()} }
