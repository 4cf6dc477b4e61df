package archetype

import (
	"reflect"
	"unsafe"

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
	c := componentOf[T](s)
	s.claim(claim{component: c, write: true})
	return Handle[T]{c.Column, c, s}
}

// Get returns e's component for writing, or nil if it is absent or e is dead. To
// [Changed] that is a write; Value is not.
func (h Handle[T]) Get(e Entity) (value *T) {
	return (*T)(h.column.FindToWrite(e, unsafe.Sizeof(*value), storage.SlowWrite))
}

// Value returns a copy of e's component, and whether there is one.
func (h Handle[T]) Value(e Entity) (value T, ok bool) {
	value, ok = storage.Value[T](h.column, e)
	return
}

// Has reports whether e is alive and has the component.
func (h Handle[T]) Has(e Entity) bool { return h.column.Holds(e) }

// Set adds or replaces e's component, and leaves its switch as it is. It reports
// false, and does nothing, if e is dead or the value links to a dead entity.
//
// Inside a loop, adding is queued. Replacing acts at once, unless the queue
// already holds a call for e, or the component is a link.
func (h Handle[T]) Set(e Entity, value T) bool {
	if w := h.scope.world; w.locks == 0 && !h.component.hooked {
		p, alive := w.store.Find(e)
		if alive {
			if !h.column.Has(p) {
				p = w.toggle(e, p, h.component)
			}
			*storage.Cell[T](h.column, p) = value
		}
		return alive
	}
	if h.component.indirect {
		*(*T)(h.scope.incoming(e, h.component)) = value
		return h.scope.setIncoming(e, h.component)
	}
	p, ok := h.scope.room(e, h.component)
	if p != nil {
		*(*T)(p) = value
	}
	return ok
}

// Remove takes the component from e, and reports whether it was there.
func (h Handle[T]) Remove(e Entity) bool { return h.scope.remove(e, h.component) }

// SetAll is Set for every match of q. Full chunks are relinked to their new table, so
// next to no row moves. Inside a loop it is always queued, and q is matched when its
// turn comes; a query with [Changed] or [Added] runs at once.
func (h Handle[T]) SetAll(q Query, value T) {
	subject := h.scope.batchQuery(opSetAll, h.component, q)
	if len(subject.filters) > 0 {
		h.scope.eachChanged(subject, func(e Entity) { h.Set(e, value) })
		return
	}
	queue := h.scope.queue()
	*(*T)(queue.valuesOf(h.component).Extend(1)) = value
	queue.pushBatch(opSetAll, h.component, nil, batch{query: subject})
	h.scope.world.flush()
}

// RemoveAll is Remove for every match of q, in the manner of SetAll.
func (h Handle[T]) RemoveAll(q Query) { h.scope.removeAll(q, h.component) }

// Disable makes queries take e's component for absent. Nothing moves, and handles
// still reach it. It reports whether e has the component.
func (h Handle[T]) Disable(e Entity) bool { return h.scope.turn(e, h.component, true) }

// Enable undoes Disable.
func (h Handle[T]) Enable(e Entity) bool { return h.scope.turn(e, h.component, false) }

// Enabled reports whether e has the component, with its own switch on.
func (h Handle[T]) Enabled(e Entity) bool { return h.component.enabled(h.scope.world, e) }

// ReadHandle is the reading half of a [Handle]. Make one with [ReadOf].
type ReadHandle[T any] struct {
	column *storage.Column
}

// ReadOf returns a handle that can only read T.
func ReadOf[T any](in Scope) ReadHandle[T] {
	s := in.scope()
	s.declare("ReadOf", reflect.TypeFor[T](), false)
	c := componentOf[T](s)
	s.claim(claim{component: c})
	return ReadHandle[T]{c.Column}
}

// Value returns a copy of e's component, and whether there is one.
func (h ReadHandle[T]) Value(e Entity) (value T, ok bool) {
	value, ok = storage.Value[T](h.column, e)
	return
}

// Has reports whether e is alive and has the component.
func (h ReadHandle[T]) Has(e Entity) bool { return h.column.Holds(e) }
