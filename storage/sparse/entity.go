package sparse

import (
	"fmt"
	"math"
	"slices"
)

// Entity is an 8-byte ID that stays dead once its entity is despawned, even
// when the slot is reused. It is comparable, and the zero value is never alive.
type Entity struct{ index, generation uint32 }

// Index is small and unique among living entities, so it can index a slice.
// A later entity may reuse it.
func (e Entity) Index() uint32 { return e.index }

// String gives "e7v2" for the second occupant of slot 7.
func (e Entity) String() string {
	if e == (Entity{}) {
		return "e0"
	}
	return fmt.Sprintf("e%dv%d", e.index, e.generation/2+1)
}

// maxSlots is the most slots in a world. It keeps the top bit of a row number free to mean absence.
const maxSlots = 1<<31 - 1

// A slot belongs to one entity index. Its generation is odd while it is occupied and even while
// it is free. A slot whose generation wraps to zero is retired: it is never used again.
type slot struct {
	generation uint32

	// In a free slot, link is the index of the next free one. In an occupied slot, it is a bit mask, with the bit of
	// each component set that has ever held the entity, so that despawning need not look in every set.
	link uint32
}

// slots gives out entity IDs. Slot 0 is a dummy that no Entity matches.
type slots struct {
	all  []slot
	free uint32 // the head of the free list, or 0
}

func makeSlots() slots { return slots{all: []slot{{generation: 1}}} }

// find returns the slot of a living entity, or nil.
func (s *slots) find(e Entity) *slot {
	if uint(e.index) < uint(len(s.all)) && s.all[e.index].generation == e.generation {
		return &s.all[e.index]
	}
	return nil
}

// take returns a new entity that will be in the sets with the given bits. There must be a free slot.
func (s *slots) take(sets uint32) Entity {
	index := s.free
	taken := &s.all[index]
	s.free = taken.link
	*taken = slot{taken.generation + 1, sets}
	return Entity{index, taken.generation}
}

// takeRun is take for each element of entities. It adds slots as needed.
func (s *slots) takeRun(sets uint32, entities []Entity) {
	for i := 0; i < len(entities); {
		if s.free == 0 {
			s.extend(len(entities) - i)
		}
		all := s.all
		free := s.free
		for i < len(entities) && free != 0 {
			// Slots that were released together are often evenly spaced. The inner loop predicts the next index
			// and then checks it, so that the processor need not wait for each link of the list to load.
			index := free
			step := all[free].link - free
			for {
				taken := all[index]
				all[index] = slot{taken.generation + 1, sets}
				entities[i] = Entity{index, taken.generation + 1}
				i++
				index += step
				free = taken.link
				if free-index != 0 || free == 0 || i >= len(entities) { // a wrong prediction, or the end
					break
				}
			}
		}
		s.free = free
	}
}

// extend refills the empty free list with at least n slots, and at least 32, so that single spawns seldom come here.
// The last new slot's link stays 0, which ends the list.
func (s *slots) extend(n int) {
	first := len(s.all)
	if n > maxSlots-first {
		misuse("Spawn", n, fmt.Sprintf("a world has at most %d slots", maxSlots), "spread the entities over several worlds")
	}
	n = min(max(n, 32), maxSlots-first)
	if first+n > cap(s.all) {
		s.all = slices.Grow(s.all, max(n, first))
	}
	s.all = s.all[:first+n]
	for i := first; i < first+n-1; i++ {
		s.all[i].link = uint32(i + 1)
	}
	s.free = uint32(first)
}

// release frees the slot of e, which must be alive.
func (s *slots) release(e Entity) {
	s.all[e.index] = slot{e.generation + 1, s.free}
	if e.generation+1 != 0 { // or else the slot is retired
		s.free = e.index
	}
}

// releaseRun is release for each of entities, the last first.
func (s *slots) releaseRun(entities []Entity) {
	all := s.all
	free := s.free
	n := len(entities)
	// Load four entities before storing any slot, because some processors make a load wait for earlier stores.
	for ; n >= 4; n -= 4 {
		four := entities[n-4 : n]
		a := four[3]
		b := four[2]
		c := four[1]
		d := four[0]
		if a.generation|b.generation|c.generation|d.generation == math.MaxUint32 {
			break // one of them may be due to retire
		}
		all[a.index] = slot{a.generation + 1, free}
		all[b.index] = slot{b.generation + 1, a.index}
		all[c.index] = slot{c.generation + 1, b.index}
		all[d.index] = slot{d.generation + 1, c.index}
		free = d.index
	}
	s.free = free
	for _, e := range slices.Backward(entities[:n]) {
		s.release(e)
	}
}
