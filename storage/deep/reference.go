package deep

import (
	"math/bits"
	"reflect"
	"unsafe"
)

// reference identifies what a pointer, a slice, a string, a map or an interface refers to. It keeps that memory alive,
// so no other value can take the address while a table holds the reference.
type reference struct {
	address unsafe.Pointer
	length  int            // the number of values, which is 1 for a pointer; or mapLength or boxLength
	typ     unsafe.Pointer // from typeID: the type of the values, or of the map
}

// These lengths tell a map, and the content of an interface, from the values behind a pointer or a slice.
const (
	mapLength = -1
	boxLength = -2
)

// typeID returns the address of t's descriptor, which is equal for equal types, and quicker to compare than t.
func typeID(t reflect.Type) unsafe.Pointer { return reflect.ValueOf(t).UnsafePointer() }

// referenceTable is a hash table with chaining, whose keys are references. Values that were allocated together get
// neighbouring buckets, and entries lie in the order of their adding. So a walk over a world misses the cache far less
// often than it would with a Go map. The zero value is empty.
//
// The table has functions and no methods. A world's fields lead to it, so every game would compile its methods again.
type referenceTable[V any] struct {
	buckets []uint32 // 1 plus the index of each chain's first entry, or 0; the length is a power of two
	entries []referenceEntry[V]
}

type referenceEntry[V any] struct {
	key   reference
	next  uint32 // 1 plus the index of the chain's next entry, or 0
	value V
}

// bucketOf returns the head of r's chain. It scatters pages of memory, and keeps the order within a page.
// Go never moves a value that the heap refers to, so an address always has the same bucket.
func bucketOf[V any](t *referenceTable[V], r reference) *uint32 {
	const pageBits = 12
	address := uint64(uintptr(r.address))
	page := (address>>pageBits + bits.RotateLeft64(uint64(r.length), 36)) * golden
	word := address % (1 << pageBits) / 8
	return &t.buckets[(page>>32+word)&uint64(len(t.buckets)-1)]
}

// findReference returns r's value, or nil. The pointer is valid until the next addReference.
func findReference[V any](t *referenceTable[V], r reference) *V {
	if len(t.entries) == 0 {
		return nil
	}
	for i := *bucketOf(t, r); i != 0; {
		e := &t.entries[i-1]
		if e.key == r {
			return &e.value
		}
		i = e.next
	}
	return nil
}

// addReference gives r a value, which hides any earlier one.
func addReference[V any](t *referenceTable[V], r reference, value V) {
	if len(t.entries) == cap(t.entries) {
		growReferences(t)
	}
	head := bucketOf(t, r)
	t.entries = append(t.entries, referenceEntry[V]{key: r, next: *head, value: value})
	*head = uint32(len(t.entries))
}

// growReferences doubles the room for entries. There are two buckets for each, so that most chains are empty.
func growReferences[V any](t *referenceTable[V]) {
	room := max(8, 2*len(t.entries))
	t.entries = append(make([]referenceEntry[V], 0, room), t.entries...)
	t.buckets = make([]uint32, 2*room)
	for i := range t.entries {
		head := bucketOf(t, t.entries[i].key)
		t.entries[i].next = *head
		*head = uint32(i + 1)
	}
}

// resetReferences empties the table, and keeps its memory. The time depends on the number of entries, and not on the room.
func resetReferences[V any](t *referenceTable[V]) {
	if len(t.entries) > len(t.buckets)/32 {
		clear(t.buckets)
	} else {
		for i := range t.entries {
			*bucketOf(t, t.entries[i].key) = 0
		}
	}
	clear(t.entries)
	t.entries = t.entries[:0]
}
