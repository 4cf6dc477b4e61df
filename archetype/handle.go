package archetype

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/storage"
)

// Handle reads and writes the component T of any entity. It is small, and stays
// valid for the life of its world: make it once with [Of], and keep it.
type Handle[T any] struct {
	column    *storage.Column // component.Column, one load nearer
	component *component
	scope     *scope
}

// Of returns a handle to T.
func Of[T any](in Scope) Handle[T] {
	s := in.scope()
	s.declare("Of", reflect.TypeFor[T](), true)
	c := componentOf[T](s.world)
	return Handle[T]{c.Column, c, s}
}

// Get returns e's component for writing, or nil if it is absent or e is dead.
func (h Handle[T]) Get(e Entity) *T { return (*T)(h.column.Find(e)) }

// Value returns a copy of e's component, and whether there is one.
func (h Handle[T]) Value(e Entity) (value T, ok bool) {
	if p := h.column.Find(e); p != nil {
		return *(*T)(p), true
	}
	return
}

// Has reports whether e is alive and has the component.
func (h Handle[T]) Has(e Entity) bool { return h.column.Find(e) != nil }

// Set adds or replaces e's component. It reports false if e is dead.
//
// Inside a loop, adding is queued. Replacing acts at once, unless the queue
// already holds a call for e.
func (h Handle[T]) Set(e Entity, value T) bool {
	p := h.scope.set(e, h.component)
	if p == nil {
		return false
	}
	*(*T)(p) = value
	return true
}

// Remove takes the component from e, and reports whether it was there.
func (h Handle[T]) Remove(e Entity) bool { return h.scope.remove(e, h.component) }

// ReadHandle is the reading half of a [Handle]. Make one with [ReadOf].
type ReadHandle[T any] struct {
	column *storage.Column
}

// ReadOf returns a handle that can only read T.
func ReadOf[T any](in Scope) ReadHandle[T] {
	s := in.scope()
	s.declare("ReadOf", reflect.TypeFor[T](), false)
	return ReadHandle[T]{componentOf[T](s.world).Column}
}

// Value returns a copy of e's component, and whether there is one.
func (h ReadHandle[T]) Value(e Entity) (value T, ok bool) {
	if p := h.column.Find(e); p != nil {
		return *(*T)(p), true
	}
	return
}

// Has reports whether e is alive and has the component.
func (h ReadHandle[T]) Has(e Entity) bool { return h.column.Find(e) != nil }
