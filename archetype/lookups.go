package archetype

import (
	"iter"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file looks up many entities at once. One look-up reads the entity's slot, and then the value that the slot
// leads to. In a large world both reads miss the cache, and a loop with work after each look-up waits for one miss at
// a time. Here a group of entities goes through each stage together, so that their misses overlap.

// Values yields a copy of the component of each of entities that has one, with the entity's index in the slice. The
// results are those of [Handle.Value] on each in turn. It is faster if the entities are scattered over a world that
// does not fit the cache. It is a loop, so changes inside it are queued, and its body must not change the slice.
func (h Handle[T]) Values(entities []Entity) iter.Seq2[int, T] {
	return ReadHandle[T]{h.column, h.scope.world}.Values(entities)
}

// Values is [Handle.Values].
func (h ReadHandle[T]) Values(entities []Entity) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		var at lookups
		at.begin(h.world, h.column, entities)
		for at.next() {
			for i, value := range at.values[:at.len] {
				if value != nil && !yield(at.first+i, *(*T)(value)) {
					at.end()
					return
				}
			}
		}
		at.end()
	}
}

// GetMany is [Handle.Values] for writing: it yields what [Handle.Get] returns, unless that is nil.
func (h Handle[T]) GetMany(entities []Entity) iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		var at lookups
		guarded := at.beginWriting(h.scope.world, h.component, entities)
		for at.next() {
			for i, value := range at.values[:at.len] {
				if value == nil {
					continue
				}
				if guarded {
					storage.SlowWrite(h.column, entities[at.first+i]) // marks the component as changed
				}
				if !yield(at.first+i, (*T)(value)) {
					at.end()
					return
				}
			}
		}
		at.end()
	}
}

// lookupGroup is how many entities go through each stage together.
const lookupGroup = 128

// lookups is the position of a loop of Values or GetMany. As with a cursor, its methods are not inlined, so that the
// iterators are.
type lookups struct {
	world    *World
	column   *storage.Column
	entities []Entity
	locked   bool // the loop holds one of the world's locks

	// The current group: its range in entities, and each one's value or nil.
	first, len int
	values     [lookupGroup]unsafe.Pointer
}

//go:noinline
func (l *lookups) begin(w *World, column *storage.Column, entities []Entity) {
	column.Holds(Entity{}) // in checked mode, panics if the running system has not declared the component
	l.world = w
	l.column = column
	l.entities = entities
	l.locked = w.lock()
}

// beginWriting is begin for GetMany. It reports whether each write must be announced, as for a tracked component.
//
//go:noinline
func (l *lookups) beginWriting(w *World, c *component, entities []Entity) (guarded bool) {
	if c.relation != nil {
		misuse("GetMany", c.Reflect(), "a link cannot be written through a pointer", "use Values and Set")
	}
	storage.SlowWrite(c.Column, Entity{}) // in checked mode, panics if the running system may not write the component
	l.begin(w, c.Column, entities)
	return c.trackers[trackChanged] != nil
}

// next looks up the next group, and reports whether there is one.
//
//go:noinline
func (l *lookups) next() bool {
	l.first += l.len
	l.len = min(lookupGroup, len(l.entities)-l.first)
	l.column.FindMany(l.entities[l.first:][:l.len], l.values[:])
	return l.len > 0
}

//go:noinline
func (l *lookups) end() {
	if l.locked {
		l.world.unlock()
	}
}
