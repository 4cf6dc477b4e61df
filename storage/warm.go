package storage

import "unsafe"

const (
	// warmGroup is how many entities Warm prepares in one call.
	warmGroup = 128

	// cachedBytes is the size of slots and values up to which a world's look-ups are assumed to hit the cache.
	cachedBytes = 2 << 20
)

// Warm prepares for look-ups of the first entities in a list, and returns how many it has prepared. It starts to bring
// their values into the cache, and the slots of the entities after them. So the cache misses of a whole group overlap
// each other, and the caller's work. It changes no result.
func (c *Column) Warm(entities []Entity) int {
	if uintptr(len(c.slots.slots))*(unsafe.Sizeof(slot{})+c.size) <= cachedBytes {
		return len(entities)
	}
	return c.prefetchGroup(entities)
}

// prefetchGroup is the part of Warm that is not inlined.
func (c *Column) prefetchGroup(entities []Entity) int {
	slots := c.slots.slots
	var addresses [2 * warmGroup]unsafe.Pointer
	group := entities[:min(warmGroup, len(entities))]
	for i, e := range group {
		if p, alive := c.slots.Find(e); alive && c.Has(p) {
			addresses[i] = c.At(p)
		}
	}
	entities = entities[:min(len(addresses), len(entities))]
	for i := len(group); i < len(entities); i++ {
		if index := entities[i].index; uint(index) < uint(len(slots)) {
			addresses[i] = unsafe.Pointer(&slots[index])
		}
	}
	prefetch(addresses[:len(entities)])
	return len(group)
}
