package storage

import (
	"cmp"
	"slices"
	"unsafe"
)

const (
	maxSlabBlocks = 128
	maxSlabBytes  = 4 << 20
)

// slabs allocates one type's full-size blocks. A block is the array that holds a column's values for one chunk of
// ChunkRows rows. slabs carves the blocks out of larger arrays, called slabs, and hands them out in address order.
// Consecutive chunks then lie end to end, and the processor prefetches a column as it would one slice.
//
// Tables that grow at the same time would get alternate blocks, and a loop over a large world would then take up to
// three times as long. So a growing table reserves the blocks for its next chunks.
type slabs struct {
	free         []unsafe.Pointer // blocks that are not in use, with the lowest address last
	unsorted     bool             // a call of give has left free out of order
	carved       int              // how many blocks have been allocated
	reservations []reservation
}

// A reservation holds unused blocks for the chunks that follow one block's chunk. It ends when that block is given back.
type reservation struct {
	after  unsafe.Pointer
	blocks []unsafe.Pointer // never empty, with the lowest address last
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

// takeAfter returns the next block that is reserved to follow previous. If there is none, it takes a free block, and
// reserves up to ahead more to follow that.
func (s *slabs) takeAfter(t *Type, previous unsafe.Pointer, ahead int) unsafe.Pointer {
	if i := s.reservationAfter(previous); i >= 0 {
		r := &s.reservations[i]
		block := r.blocks[len(r.blocks)-1]
		r.after = block
		r.blocks = r.blocks[:len(r.blocks)-1]
		if len(r.blocks) == 0 {
			s.dropReservation(i)
		}
		return block
	}

	block := s.take(t)
	if n := min(ahead, maxSlabBlocks-1, len(s.free)); n > 0 {
		s.reservations = slices.Grow(s.reservations, 1)[:len(s.reservations)+1]
		r := &s.reservations[len(s.reservations)-1]
		r.after = block
		r.blocks = append(slices.Grow(r.blocks[:0], maxSlabBlocks), s.free[len(s.free)-n:]...)
		s.free = s.free[:len(s.free)-n]
	}
	return block
}

func (s *slabs) reservationAfter(block unsafe.Pointer) int {
	return slices.IndexFunc(s.reservations, func(r reservation) bool { return r.after == block })
}

// dropReservation removes a reservation, and leaves its memory past the end of the list, for the next one.
func (s *slabs) dropReservation(i int) {
	last := len(s.reservations) - 1
	s.reservations[i], s.reservations[last] = s.reservations[last], s.reservations[i]
	s.reservations = s.reservations[:last]
}

// carve allocates a slab as large as all earlier ones together, up to the limits, so that a rare type stays cheap.
func (s *slabs) carve(t *Type) {
	blockBytes := int(t.size) * ChunkRows
	blocks := max(1, min(s.carved, maxSlabBlocks, maxSlabBytes/blockBytes))

	// The spare row keeps slabs apart. So blocks that lie end to end are in one array, and a pointer may step across.
	slab := t.allocate(blocks*ChunkRows + 1)
	s.carved += blocks
	s.free = slices.Grow(s.free, s.carved) // so that give never allocates
	for i := blocks - 1; i >= 0; i-- {
		s.free = append(s.free, unsafe.Add(slab, i*blockBytes))
	}
}

// give takes back a block that is no longer in use, and those that were reserved to follow it.
func (s *slabs) give(block unsafe.Pointer) {
	if i := s.reservationAfter(block); i >= 0 {
		for _, reserved := range s.reservations[i].blocks {
			s.addFree(reserved)
		}
		s.dropReservation(i)
	}
	s.addFree(block)
}

func (s *slabs) addFree(block unsafe.Pointer) {
	if n := len(s.free); n > 0 && uintptr(block) > uintptr(s.free[n-1]) {
		s.unsorted = true
	}
	s.free = append(s.free, block)
}

// unused counts the blocks that are free or reserved.
func (s *slabs) unused() int {
	n := len(s.free)
	for _, r := range s.reservations {
		n += len(r.blocks)
	}
	return n
}
