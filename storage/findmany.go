package storage

import "unsafe"

// findGroup is how many entities FindMany takes through each stage together.
const findGroup = 128

// FindMany sets each of values to the result of [Column.Find] for the entity of the same index, and brings those values
// into the cache. It works in stages, each a short loop whose loads do not depend on each other, so that the processor
// has many cache misses under way at once.
func (c *Column) FindMany(entities []Entity, values []unsafe.Pointer) {
	for len(entities) > 0 {
		n := min(findGroup, len(entities))
		c.findGroup(entities[:n], values[:n])
		entities = entities[n:]
		values = values[n:]
	}
}

func (c *Column) findGroup(entities []Entity, values []unsafe.Pointer) {
	var found [findGroup]slot // stays zero, which no living entity matches, for an index past the end
	slots := c.slots.slots
	for i, e := range entities {
		if uint(e.index) < uint(len(slots)) {
			found[i%findGroup] = slots[e.index]
		}
	}

	for i, e := range entities {
		values[i] = nil
		if s := found[i%findGroup]; s.generation == e.generation && c.Has(s.place) {
			values[i] = c.At(s.place)
		}
	}
	if c.size > 0 {
		touch(values)
	}
}

// touch reads the first byte of each value that is not nil. The result, which nobody needs, keeps the compiler from
// dropping the reads.
//
//go:noinline
//go:norace
func touch(values []unsafe.Pointer) (sum byte) {
	for _, value := range values {
		if value != nil {
			sum += *(*byte)(value)
		}
	}
	return sum
}
