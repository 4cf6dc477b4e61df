package storage

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file allocates entity IDs. An ID is the index of a slot and a generation. The slot holds the entity's place: a
// chunk number and a row. A spawn that is queued reserves its ID at once, and Commit later occupies the slot. Chunk 0
// has no storage, so a place there means that the entity has no row yet.

// A slot records where one entity is. Its generation is odd while it is occupied and even while it is
// free. An Entity's generation is odd, so none matches a free slot, not even one that was spawned
// in ticks that a restore has undone. A slot whose generation wraps to zero is retired for good.
type slot struct {
	generation uint32
	place      Place // in a free slot, the index of the next free one
}

// Slots maps entities to their places. The zero value is empty.
type Slots struct {
	slots   []slot    // slot 0 is a dummy that no Entity matches; the spare capacity is zero
	columns []*Column // each caches the slice slots, and is refreshed when the slice is reallocated

	// The free list starts at free, runs through the slots and ends at 0. A queued spawn reserves the
	// slot at unreserved and advances it. That writes no slot, so it is safe beside concurrent look-ups:
	//
	//	free → 7 → 2 → 9 → 4 → 0
	//	               ↑ unreserved (7 and 2 are reserved)
	free            uint32
	unreserved      uint32
	reservedBits    []uint32      // a bit for each slot, set while it is reserved
	reservedPastEnd atomic.Uint32 // reservations made after the free list ran out, of slots that do not exist yet
}

// Find returns e's place, and whether e is alive. A reserved entity's place is in chunk 0
// from [Slots.Commit] until [Slots.Move].
func (s *Slots) Find(e Entity) (Place, bool) {
	if uint(e.index) < uint(len(s.slots)) {
		found := s.slots[e.index]
		return found.place, found.generation == e.generation
	}
	return 0, false
}

// take returns a new entity that is at p.
func (s *Slots) take(p Place) Entity {
	s.Stock()
	return s.TakeStocked(p)
}

// Stock makes sure that there is a free slot, which the caller must then take with [Slots.TakeStocked].
// They are separate because a single method would be too large to inline.
func (s *Slots) Stock() {
	if s.free == 0 {
		s.extend()
	}
}

// TakeStocked returns a new entity that is at p, after Stock. Nothing may be reserved.
func (s *Slots) TakeStocked(p Place) Entity {
	index := s.free
	taken := &s.slots[index]
	next := uint32(taken.place)
	generation := taken.generation + 1
	*taken = slot{generation, p}
	s.free = next
	s.unreserved = next
	return Entity{index, generation}
}

// extend adds a slot to an empty free list.
func (s *Slots) extend() {
	if len(s.slots) == cap(s.slots) {
		s.grow(2*len(s.slots) + 2)
	}
	if len(s.slots) == 0 {
		s.slots = append(s.slots, slot{generation: 1}) // the dummy
	}
	s.free = uint32(len(s.slots))
	s.slots = s.slots[:len(s.slots)+1]
}

// grow makes room for the given number of slots.
func (s *Slots) grow(capacity int) {
	if capacity <= cap(s.slots) {
		return
	}
	s.relocate(slices.Grow(s.slots, max(capacity, 32)-len(s.slots)))
	if words := cap(s.slots)/32 + 1; words > len(s.reservedBits) {
		s.reservedBits = make([]uint32, words) // no bit is lost: the table grows only after the free list is committed
	}
}

// relocate replaces the slot table with a copy, and refreshes the columns' cached slices of it.
func (s *Slots) relocate(slots []slot) {
	s.slots = slots
	for _, c := range s.columns {
		c.refreshSlots()
	}
}

// TakeRun fills entities with new ones, in the rows from p on. Nothing may be reserved.
func (s *Slots) TakeRun(p Place, entities []Entity) {
	i := 0
	free := s.free
	slots := s.slots
	for i < len(entities) && free != 0 {
		// Slots that were released together are often evenly spaced. The inner loop predicts the next index
		// and then checks it, so that the processor need not wait for each link of the list to load.
		index := free
		step := uint32(slots[free].place) - free
		for {
			taken := slots[index]
			slots[index] = slot{taken.generation + 1, p + Place(i)}
			entities[i] = Entity{index, taken.generation + 1}
			i++
			index += step
			free = uint32(taken.place)
			if free-index != 0 || free == 0 || i >= len(entities) { // the prediction was wrong, or there is no more to take
				break
			}
		}
	}

	// The free list has run out, so the rest get new slots.
	if i < len(entities) {
		s.extend()
		first := len(s.slots) - 1
		rest := entities[i:]
		s.grow(first + len(rest))
		s.slots = s.slots[:first+len(rest)]
		for j := range rest {
			s.slots[first+j] = slot{1, p + Place(i+j)}
			rest[j] = Entity{uint32(first + j), 1}
		}
	}
	s.free = free
	s.unreserved = free
}

// At returns the living entity that has the given index.
func (s *Slots) At(index uint32) Entity { return Entity{index, s.slots[index].generation} }

// Move records that the living entity e is now at p.
func (s *Slots) Move(e Entity, p Place) { s.slots[e.index].place = p }

// MoveRun is Move for each of entities, which are now in the rows from p on.
func (s *Slots) MoveRun(entities []Entity, p Place) {
	slots := s.slots
	// Load four entities before storing any slot, because some processors make a load wait for earlier stores.
	for ; len(entities) >= 4; entities = entities[4:] {
		a := &slots[entities[0].index]
		b := &slots[entities[1].index]
		c := &slots[entities[2].index]
		d := &slots[entities[3].index]
		a.place = p
		b.place = p + 1
		c.place = p + 2
		d.place = p + 3
		p += 4
	}
	for i, e := range entities {
		slots[e.index].place = p + Place(i)
	}
}

// Release frees the slot of e, which must be alive. Nothing may be reserved.
func (s *Slots) Release(e Entity) {
	if e.generation+1 == 0 { // the generations have run out, so retire the slot
		s.slots[e.index] = slot{}
		return
	}
	s.slots[e.index] = slot{e.generation + 1, Place(s.free)}
	s.free = e.index
	s.unreserved = e.index
}

// ReleaseRun is Release for each of entities, in order.
func (s *Slots) ReleaseRun(entities []Entity) {
	free := s.free
	slots := s.slots
	// Load four entities before storing any slot, because some processors make a load wait for earlier stores.
	for ; len(entities) >= 4; entities = entities[4:] {
		a := entities[0]
		b := entities[1]
		c := entities[2]
		d := entities[3]
		if a.generation|b.generation|c.generation|d.generation == math.MaxUint32 {
			break // one of them may be due to retire
		}
		slots[a.index] = slot{a.generation + 1, Place(free)}
		slots[b.index] = slot{b.generation + 1, Place(a.index)}
		slots[c.index] = slot{c.generation + 1, Place(b.index)}
		slots[d.index] = slot{d.generation + 1, Place(c.index)}
		free = d.index
	}
	s.free = free
	s.unreserved = free
	for _, e := range entities {
		s.Release(e)
	}
}

// Reserve returns the entity that the next spawn would get, for a queued spawn. It changes no slot,
// so one goroutine may call it while others call Find and Reserved.
func (s *Slots) Reserve() Entity {
	index := s.unreserved
	if index == 0 {
		return Entity{index: s.end() + s.reservedPastEnd.Add(1) - 1, generation: 1}
	}
	s.unreserved = uint32(s.slots[index].place)
	atomic.OrUint32(&s.reservedBits[index/32], 1<<(index%32))
	return Entity{index, s.slots[index].generation + 1}
}

// end is the index of the next slot that extend adds.
func (s *Slots) end() uint32 { return uint32(max(len(s.slots), 1)) }

// Reserved reports whether e came from Reserve since the last Commit.
func (s *Slots) Reserved(e Entity) bool {
	if e.index >= s.end() {
		return e.generation == 1 && e.index-s.end() < s.reservedPastEnd.Load()
	}
	return e.index != 0 && e.generation == s.slots[e.index].generation+1 &&
		atomic.LoadUint32(&s.reservedBits[e.index/32])&(1<<(e.index%32)) != 0
}

// Commit occupies the slot of every reserved entity, with a place in chunk 0.
func (s *Slots) Commit() {
	for end := s.unreserved; s.free != end; {
		s.reservedBits[s.free/32] = 0 // the whole word, since every reservation ends here
		s.take(0)
	}
	for range s.reservedPastEnd.Swap(0) {
		s.take(0)
	}
}

// CopyFrom makes s equal to other, in which nothing may be reserved.
func (s *Slots) CopyFrom(other *Slots) {
	clear(s.slots[min(len(s.slots), len(other.slots)):])
	s.slots = s.slots[:0]
	s.grow(len(other.slots))
	s.slots = append(s.slots, other.slots...)
	s.free = other.free
	s.unreserved = other.free
}

// Hash adds all that decides the IDs of future entities: the generations and the free list. Places
// are left out, because two equal worlds may have numbered their chunks differently.
func (s *Slots) Hash(h *deep.Hasher) {
	h.Uint64(uint64(s.free))
	for i := 1; i < len(s.slots); i++ {
		word := uint64(s.slots[i].generation)
		if word%2 == 0 { // a free slot, whose place is a link of the free list
			word |= uint64(s.slots[i].place) << 32
		}
		h.Uint64(word)
	}
}

// Validate checks the free list, and that exactly the given number of slots are occupied.
func (s *Slots) Validate(occupied int) error {
	var living, free int
	for i := 1; i < len(s.slots); i++ {
		if generation := s.slots[i].generation; generation%2 == 1 {
			living++
		} else if generation != 0 {
			free++
		}
	}
	if living != occupied {
		return fmt.Errorf("%d slots are occupied, but tables hold %d entities", living, occupied)
	}

	for index := s.free; index != 0; index = uint32(s.slots[index].place) {
		if int(index) >= len(s.slots) || s.slots[index].generation%2 == 1 || s.slots[index].generation == 0 {
			return fmt.Errorf("the free list holds slot %d, which is not free", index)
		}
		free--
		if free < 0 {
			return errors.New("the free list is a cycle")
		}
	}
	if free != 0 {
		return fmt.Errorf("%d free slots are missing from the free list", free)
	}
	return nil
}
