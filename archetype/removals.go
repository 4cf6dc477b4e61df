package archetype

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Removals reads which entities have lost the component T. Make one with [NewRemovals].
type Removals[T any] struct{ log *[]Entity }

// NewRemovals returns a reader of the removals from now on, those by despawning included. Removals are kept until
// they are read, so do not abandon the reader.
func NewRemovals[T any](in Scope) Removals[T] { return Removals[T]{logRemovals(in, ref[T]())} }

// logRemovals starts a log of the removals of t.
func logRemovals(in Scope, t typeRef) *[]Entity {
	s := in.scope()
	s.declare("NewRemovals", t.reflect, false) // panics if the scope's set-up is over
	c := t.resolve(s)
	log := newRemovalLog(s, c)
	c.removals = append(c.removals, log) // each removal of c appends its entity to all of these logs
	s.world.enableFeatures(c)            // take c off the fast paths, which log nothing
	return log
}

// newRemovalLog returns the log for a new reader of c's removals. Unless the scope is read-only, the log is stored as a
// [Variable], so that snapshots include it. The variable's name ends in the scope's key, which is the same in every
// run, and a running number.
func newRemovalLog(s *scope, c *component) *[]Entity {
	if s.readOnly {
		return new([]Entity)
	}

	// Two types can have the same Go name, so the readers are counted by name, and not by component.
	w := s.world
	name := fmt.Sprintf("removals of %s for %s", deep.Name(c.Reflect()), s.key)
	if w.removalReaders == nil {
		w.removalReaders = map[string]int{}
	}
	log := variableOf(s, fmt.Sprint(name, " ", w.removalReaders[name]+1), reflect.TypeFor[[]Entity](), true)
	w.removalReaders[name]++
	return (*[]Entity)(log)
}

// All yields an entity for each removal since the last call, in order. The entity may be dead, or have the
// component again. After a break, the next call goes on from there.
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
		*r.log = whole[:0] // reuse the memory
	}
}
