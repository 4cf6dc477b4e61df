package storage

import (
	"cmp"
	"slices"
	"unsafe"
)

const (
	maxSlabBlocks = 16
	maxSlabBytes  = 4 << 20
)

// slabs allocates one type's full-size blocks. A block is the array that holds a column's values for one chunk of
// ChunkRows rows. slabs carves the blocks out of larger arrays, called slabs, and hands them out in address order.
// Consecutive chunks then lie end to end, and the processor prefetches a column as it would one slice.
type slabs struct {
	free     []unsafe.Pointer // blocks that are not in use, with the lowest address last
	unsorted bool             // a call of give has left free out of order
	carved   int              // how many blocks have been allocated
}

// take returns the free block with the lowest address.
func (s *slabs) take(t *Type) unsafe.Pointer {
	if len(s.free) == 0 {
		s.carve(t)
	}
	if s.unsorted {
		slices.SortFunc(s.free, func(a, b unsafe.Pointer) int { return cmp.Compare(uintptr(b), uintptr(a)) })
		s.unsorted = false
	}
	block := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	return block
}

// carve allocates a slab as large as all earlier ones together, up to the limits, so that a rare type stays cheap.
func (s *slabs) carve(t *Type) {
	blockBytes := int(t.size) * ChunkRows
	blocks := max(1, min(s.carved, maxSlabBlocks, maxSlabBytes/blockBytes))
	slab := t.allocate(blocks * ChunkRows)
	s.carved += blocks
	s.free = slices.Grow(s.free, s.carved) // so that give never allocates
	for i := blocks - 1; i >= 0; i-- {
		s.free = append(s.free, unsafe.Add(slab, i*blockBytes))
	}
}

// give takes back a block that is no longer in use.
func (s *slabs) give(block unsafe.Pointer) {
	if n := len(s.free); n > 0 && uintptr(block) > uintptr(s.free[n-1]) {
		s.unsorted = true
	}
	s.free = append(s.free, block)
}
