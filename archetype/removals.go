package archetype

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Removals reads which entities have lost the component T. Make one with [NewRemovals].
type Removals[T any] struct{ log *[]Entity }

// NewRemovals returns a reader of later removals, those by despawning included.
// They are kept until it reads them, so it must not be abandoned.
func NewRemovals[T any](in Scope) Removals[T] {
	s := in.scope()
	s.declare("NewRemovals", reflect.TypeFor[T](), false)
	c := componentOf[T](s)
	log := new([]Entity)
	taken := func(other *component) bool { return slices.Contains(other.removals, log) } // types can share a Go name
	for n := 1; !s.readOnly && (n == 1 || slices.ContainsFunc(s.world.components, taken)); n++ {
		log = variableOf[[]Entity](s, fmt.Sprintf("removals of %s for %s %d", deep.Name(c.Reflect()), s.key, n), true)
	}
	c.removals = append(c.removals, log)
	s.world.hook(c)
	return Removals[T]{log}
}

// All yields an entity for each removal since the last call, in order. It may be
// dead, or have the component again. After a break, the next call goes on from there.
func (r Removals[T]) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		whole := *r.log
		for len(*r.log) > 0 {
			e := (*r.log)[0]
			*r.log = (*r.log)[1:]
			if !yield(e) {
				return
			}
		}
		*r.log = whole[:0]
	}
}
