package storage

import (
	"cmp"
	"strconv"
)

// Entity is an entity's ID: the index of a slot in its world's table of entities, and a generation that tells the slot's
// successive occupants apart. It is comparable and holds no pointer. The zero value is never alive.
type Entity struct {
	index      uint32 `colonnade:"handle"` // the tag is how package deep recognises an Entity
	generation uint32 // odd: 1 for the slot's first occupant, 3 for its second, and so on
}

// Index is small and unique among living entities, so it can index a slice.
// A later entity may reuse it.
func (e Entity) Index() uint32 { return e.index }

// IsZero reports whether e is the zero value, which refers to nothing.
func (e Entity) IsZero() bool { return e == Entity{} }

// Compare orders entities by index, then by age, as [cmp.Compare] does.
func (e Entity) Compare(other Entity) int {
	return cmp.Or(cmp.Compare(e.index, other.index), cmp.Compare(e.generation, other.generation))
}

// String gives "e7v2" for the second occupant of slot 7.
func (e Entity) String() string {
	if e.IsZero() {
		return "e0"
	}
	version := uint64(e.generation)/2 + 1
	return "e" + strconv.FormatUint(uint64(e.index), 10) + "v" + strconv.FormatUint(version, 10)
}

// Number is e as one integer, for files and tools: its index, plus 2³² for each earlier occupant of
// its slot. The zero Entity gives 0.
func (e Entity) Number() int64 { return int64(e.generation/2)<<32 | int64(e.index) }

// Numbered undoes [Entity.Number]. Whatever the number, the result is safe to look up.
func Numbered(number int64) Entity {
	if number <= 0 {
		return Entity{}
	}
	return Entity{index: uint32(number), generation: uint32(number>>32)*2 + 1}
}

// Stranger returns the nth of 2³¹-1 different IDs that are not zero, and are never alive in any world,
// because their index is 0. An archetype.Level uses them for its references to entities outside it.
func Stranger(n int) Entity { return Numbered(int64(n+1) << 32) }
