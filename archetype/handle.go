package archetype

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// Handle reads and writes the component T of any entity. It is small, and stays
// valid for the life of its world: make it once with [Of], and keep it.
type Handle[T any] struct {
	column    *storage.Column // a copy of component.Column, which saves a load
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

// Get returns e's component for writing, or nil if it is absent or e is dead. [Changed] counts a Get as a write;
// use Value to only read.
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

// Set adds or replaces e's component, which stays disabled if it was. It reports
// false, and does nothing, if e is dead or the value links to a dead entity.
//
// Inside a loop, adding is queued. Replacing acts at once, unless the queue
// already holds a call for e, or the component is a link.
func (h Handle[T]) Set(e Entity, value T) bool {
	// The fast path: no loop is open, and no feature needs to hear of the change.
	if w := h.scope.world; w.locks == 0 && !h.component.usesFeatures {
		p, alive := w.store.Find(e)
		if alive {
			if !h.column.Has(p) {
				p = w.addOrRemove(e, p, h.component)
			}
			*storage.Cell[T](h.column, p) = value
		}
		return alive
	}

	if h.component.indirect {
		*(*T)(h.scope.incoming(e, h.component)) = value
		return h.scope.setIncoming(e, h.component)
	}
	p, ok := h.scope.prepareSet(e, h.component)
	if p != nil {
		*(*T)(p) = value
	}
	return ok
}

// Remove takes the component from e, and reports whether it was there.
func (h Handle[T]) Remove(e Entity) bool { return h.scope.remove(e, h.component) }

// SetAll is Set for every match of q. Full chunks are handed to their new table whole, so hardly any row moves.
// Inside a loop the call is always queued, and q is matched when the call is applied. A query with [Changed] or
// [Added] is matched at once.
func (h Handle[T]) SetAll(q Query, value T) {
	subject := h.scope.batchQuery(opSetAll, h.component, q)
	if len(subject.filters) > 0 {
		h.scope.eachChanged(subject, func(e Entity) { h.Set(e, value) })
		return
	}
	queue := h.scope.queue()
	*(*T)(queue.valuesOf(h.component).Extend(1)) = value
	queue.pushBatch(opSetAll, h.component, nil, batchCall{query: subject})
	h.scope.world.flush()
}

// RemoveAll is Remove for every match of q, in the manner of SetAll.
func (h Handle[T]) RemoveAll(q Query) { h.scope.removeAll(q, h.component) }

// Disable makes queries treat e's component as absent. Nothing moves, and handles still reach the value. It
// reports whether e has the component.
func (h Handle[T]) Disable(e Entity) bool { return h.scope.setDisabled(e, h.component, true) }

// Enable undoes Disable.
func (h Handle[T]) Enable(e Entity) bool { return h.scope.setDisabled(e, h.component, false) }

// Enabled reports whether e has the component, and the component itself is not disabled.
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
