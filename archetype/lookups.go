package archetype

import (
	"iter"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file looks up many entities at once. One look-up reads the entity's slot, and then the value that the slot
// leads to. In a large world both reads miss the cache, and a loop with work after each look-up waits for one miss at
// a time. Here the column first warms the cache for a group of entities, and the look-ups are then ordinary ones.

// Values calls [Handle.Value] for each of entities in turn, and yields those that it finds, with the entity's index in
// the slice. It is faster than such a loop if the entities are scattered over a world that does not fit the cache.
func (h Handle[T]) Values(entities []Entity) iter.Seq2[int, T] {
	return ReadHandle[T]{h.column}.Values(entities)
}

// Values is [Handle.Values].
func (h ReadHandle[T]) Values(entities []Entity) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		warm := 0 // the cache is ready for the entities before this index
		for i, e := range entities {
			if i == warm {
				warm += h.column.Warm(entities[i:])
			}
			if value, ok := storage.Value[T](h.column, e); ok && !yield(i, value) {
				return
			}
		}
	}
}

// GetMany is [Handle.Values] for writing: it yields what [Handle.Get] returns, unless that is nil.
func (h Handle[T]) GetMany(entities []Entity) iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		warm := 0
		for i, e := range entities {
			if i == warm {
				warm += h.column.Warm(entities[i:])
			}
			if value := h.Get(e); value != nil && !yield(i, value) {
				return
			}
		}
	}
}
