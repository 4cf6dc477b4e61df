package storage

import "github.com/colonnade-engine/colonnade/storage/deep"

// This file copies and hashes a slot table without reading the slots of entities that are known to be unchanged. A slot
// that is not occupied is vacant: it is on the free list, or else it has run out of generations and is retired.

// slotsPerVisit is about how many slots can be read in a row in the time that it takes to visit one out of order.
const slotsPerVisit = 16

// vacant returns the number of vacant slots, given that of the occupied ones.
func (s *Slots) vacant(occupied int) int { return max(len(s.slots), 1) - 1 - occupied }

// CopyChanged is [Slots.CopyFrom] for a caller that knows which of other's living entities may have another slot in s.
// occupied is the number of all of other's living entities.
func (s *Slots) CopyChanged(other *Slots, occupied int, changed [][]Entity) {
	vacant := other.vacant(occupied)
	visits := vacant
	for _, entities := range changed {
		visits += len(entities)
	}
	if visits*slotsPerVisit >= len(other.slots) || len(s.slots) == 0 { // an empty table lacks even the dummy
		s.CopyFrom(other)
		return
	}

	clear(s.slots[min(len(s.slots), len(other.slots)):])
	s.grow(len(other.slots))
	s.slots = s.slots[:len(other.slots)]
	s.free = other.free
	s.unreserved = other.free
	for _, entities := range changed {
		for _, e := range entities {
			s.slots[e.index] = other.slots[e.index]
		}
	}
	for index := other.free; index != 0; index = uint32(other.slots[index].place) {
		s.slots[index] = other.slots[index]
		vacant--
	}
	if vacant > 0 { // some slots are retired, and no list leads to them
		s.CopyFrom(other)
	}
}

// SumVacant hashes all that decides the IDs of future entities, apart from the IDs of the living ones, whose number is
// occupied.
func (s *Slots) SumVacant(occupied int) uint64 {
	if s.vacant(occupied)*slotsPerVisit < len(s.slots) {
		return s.sumVacantByList(occupied)
	}
	sum := s.hashHead(occupied)
	for index, slot := range s.slots {
		if slot.generation%2 == 0 && slot.generation != 0 {
			sum += s.hashFree(uint32(index))
		}
	}
	return sum
}

// sumVacantByList is SumVacant for a short free list. The slots' hashes are added up, so their order does not matter.
func (s *Slots) sumVacantByList(occupied int) uint64 {
	sum := s.hashHead(occupied)
	for index := s.free; index != 0; index = uint32(s.slots[index].place) {
		sum += s.hashFree(index)
	}
	return sum
}

// hashHead hashes the start of the free list, and the number of vacant slots.
func (s *Slots) hashHead(occupied int) uint64 {
	var h deep.Hasher
	h.Uint64(uint64(s.free))
	h.Uint64(uint64(s.vacant(occupied)))
	return h.Sum()
}

// hashFree mixes a free slot's index, generation and successor, with the finaliser of SplitMix64.
func (s *Slots) hashFree(index uint32) uint64 {
	x := uint64(index)*0x9e3779b97f4a7c15 + uint64(s.slots[index].generation)<<32 + uint64(s.slots[index].place)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
