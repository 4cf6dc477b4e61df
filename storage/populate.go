package storage

import "fmt"

// Vacancies returns the handles that free slots will give, in order, and the indices of retired slots.
func (s *Slots) Vacancies() (free []Entity, retired []uint32) {
	for index := s.free; index != 0; index = uint32(s.slots[index].place) {
		free = append(free, Entity{index, s.slots[index].generation + 1})
	}
	for index, slot := range s.slots {
		if slot.generation == 0 {
			retired = append(retired, uint32(index))
		}
	}
	return free, retired
}

// Populate fills empty slots, from lists that may have come from a file: they must name each index
// from 1 to their total length once. The living are in chunk 0 until they are moved.
func (s *Slots) Populate(living, free []Entity, retired []uint32) error {
	count := 1 + len(living) + len(free) + len(retired)
	s.grow(count)
	s.slots = s.slots[:count]
	s.slots[0] = slot{generation: 1}
	listed := make([]bool, count)
	list := func(index uint32, with slot) error {
		if index == 0 || int(index) >= count || listed[index] {
			return fmt.Errorf("entity index %d is listed twice, or is not from 1 to %d", index, count-1)
		}
		listed[index], s.slots[index] = true, with
		return nil
	}
	for _, e := range living {
		if err := list(e.index, slot{generation: e.generation}); err != nil {
			return err
		}
	}
	for i := len(free) - 1; i >= 0; i-- {
		if free[i].generation == 1 {
			return fmt.Errorf("%v is listed as free, but its slot has never been used", free[i])
		}
		if err := list(free[i].index, slot{free[i].generation - 1, Place(s.free)}); err != nil {
			return err
		}
		s.free, s.unreserved = free[i].index, free[i].index
	}
	for _, index := range retired {
		if err := list(index, slot{}); err != nil {
			return err
		}
	}
	return nil
}
