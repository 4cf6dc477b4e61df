package archetype

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// Handle reads and writes the component T of any entity. It is small, and stays
// valid for the life of its world: make it once with [Of], and keep it.
type Handle[T any] struct {
	column    *storage.Column // the same as component.Column; the copy saves one pointer dereference
	component *component
	scope     *scope // the world or the system that made the handle, which receives its changes
}

// Of returns a handle to T.
func Of[T any](in Scope) Handle[T] {
	s, c := declareHandle("Of", in, reflect.TypeFor[T](), true)
	storage.Specialize[T](&c.Type) // copy its values with typed code, not by reflection
	return Handle[T]{c.Column, c, s}
}

// declareHandle returns the scope and the component of a new handle.
func declareHandle(operation string, in Scope, t reflect.Type, write bool) (*scope, *component) {
	s := in.scope()
	s.declare(operation, t, write) // panics if the scope may not write, or its set-up is over
	c := s.component(t)
	s.claim(claim{component: c, write: write}) // tells the scheduler that the scope's system uses the component
	return s, c
}

// Get returns e's component for writing, or nil if it is absent or e is dead. [Changed] counts a Get as a write;
// use Value to only read.
func (h Handle[T]) Get(e Entity) (value *T) {
	// SlowWrite is the rare path, as for a tracked component. It is passed in so that Get can be inlined.
	return (*T)(h.column.FindToWrite(e, unsafe.Sizeof(*value), storage.SlowWrite))
}

// Value returns a copy of e's component, and whether there is one.
func (h Handle[T]) Value(e Entity) (value T, ok bool) {
	value, ok = storage.Value[T](h.column, e)
	return
}

// Has reports whether e is alive and has the component.
func (h Handle[T]) Has(e Entity) bool { return h.column.Holds(e) }

// Set adds or replaces e's component, which stays disabled if it was. It reports
// false, and does nothing, if e is dead, or if T is a link (see [Relation]) and the value's target is dead.
//
// Inside a query's loop or a system, adding the component is queued until the loop or the system has ended. Replacing
// it takes effect at once, unless a change to e is queued already, or the component is a link.
func (h Handle[T]) Set(e Entity, value T) bool {
	// The fast path: changes are not being queued, and the component uses no optional feature, such as change tracking.
	if w := h.scope.world; w.locks == 0 && !h.component.usesFeatures {
		p, alive := w.store.Find(e)
		if alive {
			if !h.column.Has(p) {
				p = w.addOrRemove(e, p, h.component)
			} else {
				h.component.marks.touch(p)
			}
			*storage.Cell[T](h.column, p) = value
		}
		return alive
	}

	// A link, or a component with OnAdd or OnSet observers, is "indirect": its value goes to a scratch buffer first, so
	// that it can be examined before it is stored.
	if h.component.indirect {
		*(*T)(h.scope.incoming(e, h.component)) = value
		return h.scope.setIncoming(e, h.component)
	}
	p, ok := h.scope.prepareSet(e, h.component) // p is in e's row or in the queue, or nil if the Set has no effect
	if p != nil {
		*(*T)(p) = value
	}
	return ok
}

// Remove removes the component from e, and reports whether it was there.
func (h Handle[T]) Remove(e Entity) bool { return h.scope.remove(e, h.component) }

// SetAll adds or replaces the component on every entity that q matches. It is faster than calling Set on each, because
// full chunks of rows change tables without being copied. Inside a query's loop or a system, the call is queued, and
// the matching entities are found when it is applied. The exception is a query with [Changed] or [Added], whose matches
// are found at once.
func (h Handle[T]) SetAll(q Query, value T) {
	subject := h.scope.batchQuery(opSetAll, h.component, q)
	if len(subject.filters) > 0 { // the query has a Changed or an Added term
		h.scope.eachChanged(subject, func(e Entity) { h.Set(e, value) })
		return
	}
	*(*T)(h.scope.queueSetAll(subject, h.component)) = value
	h.scope.world.flush() // apply the call now, unless a loop or a system is running
}

// RemoveAll removes the component from every entity that q matches. It is queued under the same rules as SetAll.
func (h Handle[T]) RemoveAll(q Query) { h.scope.removeAll(q, h.component) }

// Disable makes queries treat e's component as absent. The entity stays in its table, and handles can still read and
// write the value. Disable reports whether e has the component.
func (h Handle[T]) Disable(e Entity) bool { return h.scope.toggle(e, h.column, h.component, true) }

// Enable undoes Disable.
func (h Handle[T]) Enable(e Entity) bool { return h.scope.toggle(e, h.column, h.component, false) }

// Enabled reports whether e has the component, and the component itself is not disabled.
func (h Handle[T]) Enabled(e Entity) bool { return h.component.enabled(h.scope.world, e) }

// ReadHandle is the reading half of a [Handle]. Make one with [ReadOf].
type ReadHandle[T any] struct {
	column *storage.Column
}

// ReadOf returns a handle that can only read T.
func ReadOf[T any](in Scope) ReadHandle[T] {
	_, c := declareHandle("ReadOf", in, reflect.TypeFor[T](), false)
	storage.Specialize[T](&c.Type)
	return ReadHandle[T]{c.Column}
}

// Value returns a copy of e's component, and whether there is one.
func (h ReadHandle[T]) Value(e Entity) (value T, ok bool) {
	value, ok = storage.Value[T](h.column, e)
	return
}

// Has reports whether e is alive and has the component.
func (h ReadHandle[T]) Has(e Entity) bool { return h.column.Holds(e) }
