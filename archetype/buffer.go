package archetype

import "slices"

// inlineItems is how many items a Buffer holds without allocating.
const inlineItems = 4

// Buffer is a component that holds several T, such as two animations at once. Up to four items are stored in the
// component itself. With more than four, all move to the heap. The zero value is empty.
//
// Like a slice, a buffer of over four items shares them with its copies, so edit it through a pointer from a loop
// or from [Handle.Get]. [World.Clone] copies the items.
type Buffer[T any] struct {
	len    int // how many items of inline are used; the others are zero, so that equal buffers hash alike
	inline [inlineItems]T
	heap   []T // empty unless there are too many for inline
}

// NewBuffer returns a buffer that holds copies of items.
func NewBuffer[T any](items ...T) (b Buffer[T]) {
	for _, item := range items {
		b.Append(item)
	}
	return b
}

// Len returns the number of items.
func (b *Buffer[T]) Len() int { return b.len + len(b.heap) }

// Items returns the items themselves, in order, to be read and written. The slice is
// valid until the buffer next grows or shrinks, and no longer than the pointer b.
func (b *Buffer[T]) Items() []T {
	if len(b.heap) > 0 {
		return slices.Clip(b.heap)
	}
	return b.inline[:b.len:b.len]
}

// Append adds an item at the end.
func (b *Buffer[T]) Append(item T) {
	switch {
	case len(b.heap) > 0:
		b.heap = append(b.heap, item)
	case b.len < inlineItems:
		b.inline[b.len] = item
		b.len++
	default:
		heap := make([]T, 0, 2*inlineItems)
		heap = append(heap, b.inline[:]...)
		*b = Buffer[T]{heap: append(heap, item)}
	}
}

// Delete removes item i, and keeps the order of the rest.
func (b *Buffer[T]) Delete(i int) { b.keep(len(slices.Delete(b.Items(), i, i+1))) }

// DeleteFunc removes the items for which gone reports true, and keeps the order of the rest.
func (b *Buffer[T]) DeleteFunc(gone func(T) bool) { b.keep(len(slices.DeleteFunc(b.Items(), gone))) }

// keep shortens the buffer to n items, and moves them back inline if they fit. The items past n must be zero
// already.
func (b *Buffer[T]) keep(n int) {
	if n > inlineItems {
		b.heap = b.heap[:n]
		return
	}
	copy(b.inline[:], b.heap)
	b.len = n
	b.heap = nil
}
