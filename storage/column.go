package storage

import "unsafe"

// Column holds the values of one type, in a block for each chunk that it is attached to.
type Column struct {
	slots  *Slots
	blocks []unsafe.Pointer // the directory, by chunk number

	// The gates are slots, or an empty table that sends every look-up to a slow path.
	readGate, writeGate *Slots
	Type
	guard             func(Entity) unsafe.Pointer
	readBan, writeBan error
	slabs             slabs
}

// tagBlock stands in for every block of a zero-size type, so that tags need no
// memory and no special case in look-ups.
var tagBlock uint64

// Find returns e's value, or nil if e is dead or its chunk lacks this column.
func (c *Column) Find(e Entity) unsafe.Pointer {
	if int(e.index) < len(c.slots.slots) {
		if s := c.slots.slots[e.index]; s.generation == e.generation && c.blocks[s.place>>rowBits] != nil {
			return unsafe.Add(c.blocks[s.place>>rowBits], uintptr(s.place%ChunkRows)*c.size)
		}
	}
	return nil
}

// noSlots is every closed gate. It is never written.
var noSlots Slots

// Guard makes FindToWrite return what guard does.
func (c *Column) Guard(guard func(Entity) unsafe.Pointer) { c.writeGate, c.guard = &noSlots, guard }

// Forbid makes FindToRead and FindToWrite panic with the given errors. A nil one lifts its ban.
func (c *Column) Forbid(reading, writing error) {
	c.readGate, c.writeGate, c.readBan, c.writeBan = c.slots, c.slots, reading, writing
	if reading != nil {
		c.readGate = &noSlots
	}
	if writing != nil || c.guard != nil {
		c.writeGate = &noSlots
	}
}

// FindToRead is Find for a reader outside the ECS. It and FindToWrite are written to
// fit the inliner's budget together with their callers.
func (c *Column) FindToRead(e Entity) (value unsafe.Pointer) {
	if int(e.index) < len(c.readGate.slots) {
		if s := c.readGate.slots[e.index]; s.generation == e.generation {
			if value = c.blocks[s.place>>rowBits]; value != nil {
				return unsafe.Add(value, uintptr(s.place%ChunkRows)*c.size)
			}
		}
	} else if c.readBan != nil {
		panic(c.readBan)
	}
	return
}

// FindToWrite is Find for a writer, who must pass [SlowWrite]. An open gate costs
// nothing, because the bounds check does that job as well. And the inliner charges 17
// for calling a parameter, where any other call costs 57.
func (c *Column) FindToWrite(e Entity, slow func(*Column, Entity) unsafe.Pointer) (value unsafe.Pointer) {
	if int(e.index) >= len(c.writeGate.slots) {
		return slow(c, e)
	}
	if s := c.writeGate.slots[e.index]; s.generation == e.generation {
		if value = c.blocks[s.place>>rowBits]; value != nil {
			return unsafe.Add(value, uintptr(s.place%ChunkRows)*c.size)
		}
	}
	return
}

// SlowWrite is the slow path of [Column.FindToWrite].
//
//go:noinline
func SlowWrite(c *Column, e Entity) unsafe.Pointer {
	if c.writeBan != nil {
		panic(c.writeBan)
	}
	if c.guard == nil {
		return nil
	}
	return c.guard(e)
}

// Has reports whether the column is attached to p's chunk.
func (c *Column) Has(p Place) bool { return c.blocks[p>>rowBits] != nil }

// At returns the value at p, in a chunk that the column is attached to.
func (c *Column) At(p Place) unsafe.Pointer {
	return unsafe.Add(c.blocks[p>>rowBits], uintptr(p%ChunkRows)*c.size)
}

// Run returns the value at p and the distance to the next row's. Both are zero
// if the column is not attached, so that stepping along the run stays at nil.
func (c *Column) Run(p Place) (first unsafe.Pointer, stride uintptr) {
	if !c.Has(p) {
		return nil, 0
	}
	return c.At(p), c.size
}

// Slice returns n values from p on, or nil if c is not attached to p's chunk.
// T must be the column's type.
func Slice[T any](c *Column, p Place, n int) []T {
	if !c.Has(p) {
		return nil
	}
	return unsafe.Slice((*T)(c.At(p)), n)
}

// Resize gives a chunk a block of the given number of rows, at most [ChunkRows],
// and copies the first old rows of its present one. Zero old rows attach the column.
func (c *Column) Resize(chunk Place, old, rows int) {
	var block unsafe.Pointer
	switch {
	case c.size == 0:
		block = unsafe.Pointer(&tagBlock)
	case rows == ChunkRows:
		block = c.slabs.take(&c.Type)
	default:
		block = c.allocate(rows)
	}
	if old > 0 {
		c.copyValues(block, c.blocks[chunk>>rowBits], old)
	}
	c.blocks[chunk>>rowBits] = block
}

// Detach takes back the block of a full-size chunk with no row in use.
func (c *Column) Detach(chunk Place) {
	if c.size != 0 {
		c.slabs.give(c.blocks[chunk>>rowBits])
	}
	c.blocks[chunk>>rowBits] = nil
}

// MoveRow moves one row of each column, and leaves no pointer behind at src,
// which must not be dst.
func MoveRow(columns []*Column, dst, src Place) {
	for _, c := range columns {
		to, from := c.At(dst), c.At(src)
		// The commonest sizes are repeated from Move, to save a call a column.
		switch {
		case c.size == 8 && !c.pointers:
			*(*[8]byte)(to) = *(*[8]byte)(from)
		case c.size == 16 && !c.pointers:
			*(*[16]byte)(to) = *(*[16]byte)(from)
		default:
			c.Move(to, from)
		}
	}
}
