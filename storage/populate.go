package storage

import (
	"fmt"
	"slices"
)

// This file converts the table of entity slots to and from the lists in a save file. Each entity index has a slot,
// which is occupied, free or retired. Its generation is odd while it is occupied, and even while it is free. A retired
// slot has used up its generations, has the generation 0, and is never reused. In a free slot, the place field holds
// the index of the next free slot.

// Vacancies describes the slots that are not occupied, for a file. It returns the IDs that the free slots will be
// reused for, in the order of the next spawns, and the indices of the retired slots.
func (s *Slots) Vacancies() (free []Entity, retired []uint32) {
	for index := s.free; index != 0; index = uint32(s.slots[index].place) { // the free list starts at s.free, and ends at 0
		free = append(free, Entity{index, s.slots[index].generation + 1})
	}
	for index, slot := range s.slots {
		if slot.generation == 0 { // slot 0, a dummy, has the generation 1
			retired = append(retired, uint32(index))
		}
	}
	return free, retired
}

// Populate fills an empty Slots from lists like those of [Slots.Vacancies]. They may have come from a file,
// so it checks that together they name each index, from 1 to their total length, exactly once.
// The living entities have no row (their place is in chunk 0) until [Slots.Move] gives them one.
func (s *Slots) Populate(living, free []Entity, retired []uint32) error {
	count := 1 + len(living) + len(free) + len(retired)
	s.grow(count)
	s.slots = s.slots[:count]
	s.slots[0] = slot{generation: 1} // a dummy, which the zero Entity does not match

	listed := make([]bool, count)
	fill := func(index uint32, content slot) error {
		if index == 0 || int(index) >= count || listed[index] {
			return fmt.Errorf("entity index %d is listed twice, or is not from 1 to %d", index, count-1)
		}
		listed[index] = true
		s.slots[index] = content
		return nil
	}

	for _, e := range living {
		if err := fill(e.index, slot{generation: e.generation}); err != nil {
			return err
		}
	}
	for _, e := range slices.Backward(free) { // each goes to the head of the free list
		if e.generation == 1 {
			return fmt.Errorf("%v is listed as free, but its slot has never been used", e)
		}
		if err := fill(e.index, slot{generation: e.generation - 1, place: Place(s.free)}); err != nil {
			return err
		}
		s.free = e.index
		s.unreserved = e.index // the first free slot that no queued spawn has claimed
	}
	for _, index := range retired {
		if err := fill(index, slot{}); err != nil {
			return err
		}
	}
	return nil
}
