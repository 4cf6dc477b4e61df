package sparse

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// This file checks a world's internal invariants. Each entity index has a slot, whose generation is odd while it is
// occupied. Each component type has a set: dense rows, and pages of entries that map an entity to its row. A group
// keeps its members in the first rows of the sets that it owns.

// Validate checks every internal invariant, and that no loop is unfinished. It is for tests.
func (w *World) Validate() error {
	if w.loops > 0 {
		return errors.New("sparse: Validate: a loop is unfinished; wait until it ends, or call Recover after a panic in it")
	}
	problems := []error{w.slots.validate(w.len)}
	for _, s := range w.sets {
		if err := w.validateSet(s); err != nil {
			problems = append(problems, fmt.Errorf("the set of %v: %w", s, err))
		}
	}
	for _, g := range w.groups {
		if err := g.validate(); err != nil {
			problems = append(problems, fmt.Errorf("the group of %v: %w", g.columns, err))
		}
	}
	if err := errors.Join(problems...); err != nil {
		return fmt.Errorf("sparse: Validate: %w", err)
	}
	return nil
}

// validate checks the free list, and that want slots are occupied.
func (s *slots) validate(want int) error {
	var living, free int
	for _, slot := range s.all[1:] { // slot 0 is a dummy, whose index ends the free list
		if slot.generation%2 == 1 {
			living++
		} else if slot.generation != 0 {
			free++
		}
	}
	if living != want {
		return fmt.Errorf("%d slots are occupied, but the world counts %d entities", living, want)
	}

	// A slot of generation 0 was not counted above. It is either retired, because its generation has wrapped, or on
	// the free list and never used. In a free slot, link is the next free index.
	steps := 0
	for index := s.free; index != 0; index = s.all[index].link {
		if int(index) >= len(s.all) || s.all[index].generation%2 == 1 || steps > len(s.all) {
			return fmt.Errorf("the free list is broken at slot %d", index)
		}
		if s.all[index].generation != 0 {
			free--
		}
		steps++
	}
	if free != 0 {
		return fmt.Errorf("%d free slots are missing from the free list", free)
	}
	return nil
}

// validateSet checks that a set's rows, its entries and the slots agree, and that nothing is queued for it.
func (w *World) validateSet(s *set) error {
	for row, e := range s.entities {
		if found := w.slots.find(e); found == nil || found.link&s.bit == 0 { // an occupied slot's link has a bit for each of its sets
			return fmt.Errorf("%v is dead, or its slot lacks the set's bit", e)
		}
		if rowIn(s.pages, e) != uint32(row) || s.entry(e).generation != e.generation {
			return fmt.Errorf("%v is in row %d, but its entry is not", e, row)
		}
	}

	entries := 0
	for _, p := range s.pages {
		for _, found := range p {
			if found != (entry{noGeneration, noRow}) { // not the entry of an absent entity
				entries++
			}
		}
	}
	if entries != len(s.entities) {
		return fmt.Errorf("it has %d entries for %d rows", entries, len(s.entities))
	}

	if s.typ.HasPointers() {
		values := reflect.SliceAt(s.typ.Reflect(), s.data, cap(s.entities))
		for row := len(s.entities); row < values.Len(); row++ {
			if !values.Index(row).IsZero() {
				return fmt.Errorf("the unused row %d is not zero", row)
			}
		}
	}
	for _, queued := range []*set{s.added, s.removed} {
		if queued != nil && (len(queued.entities) > 0 || w.validateSet(queued) != nil) {
			return errors.New("its queue is not empty")
		}
	}
	return nil
}

// validate checks that the first rows of each owned set hold the entities that match, and no others.
func (g *group) validate() error {
	for _, s := range g.columns {
		if int(g.len) > len(s.entities) || !slices.Equal(s.entities[:g.len], g.members()) {
			return fmt.Errorf("the first %d rows of %v are not its members", g.len, s)
		}
	}
	for row, e := range g.columns[0].entities {
		if member := row < int(g.len); member != g.accepts(e) {
			return fmt.Errorf("%v is on the wrong side of its end", e)
		}
	}
	return nil
}
