package storage

import "unsafe"

// Column holds the values of one type, in a block for each chunk that it is attached to.
type Column struct {
	// The gates are all the slots there is room for, or nil to send every look-up to a slow path.
	readGate, writeGate []slot

	// blocks is directory, without bounds checks: every Place comes from the column's store.
	blocks *[maxChunks]unsafe.Pointer
	Type

	slots             *Slots
	directory         []unsafe.Pointer // a block or nil, by chunk number
	guard             func(Entity) unsafe.Pointer
	readBan, writeBan error
	slabs             slabs
}

func (c *Column) setDirectory(directory []unsafe.Pointer) {
	// A plain conversion would fail under -race, since the array is longer than the allocation.
	c.directory = directory
	*(**unsafe.Pointer)(unsafe.Pointer(&c.blocks)) = &directory[0]
}

// tagBlock stands in for every block of a zero-size type, so that tags need no
// memory and no special case in look-ups.
var tagBlock uint64

// Find returns e's value, or nil if e is dead or its chunk lacks this column.
func (c *Column) Find(e Entity) unsafe.Pointer {
	if p, alive := c.slots.Find(e); alive && c.Has(p) {
		return c.At(p)
	}
	return nil
}

// Guard makes [FindToWrite] return what guard does.
func (c *Column) Guard(guard func(Entity) unsafe.Pointer) {
	c.guard = guard
	c.setGates()
}

// Forbid makes look-ups panic with the given errors. A nil one lifts its ban.
func (c *Column) Forbid(reading, writing error) {
	c.readBan = reading
	c.writeBan = writing
	c.setGates()
}

// setGates may show slots past the last, since those are zero, and so lead to no block.
func (c *Column) setGates() {
	c.readGate = nil
	c.writeGate = nil
	if c.readBan == nil {
		c.readGate = c.slots.slots[:cap(c.slots.slots)]
	}
	if c.writeBan == nil && c.guard == nil {
		c.writeGate = c.slots.slots[:cap(c.slots.slots)]
	}
}

// Value is Find for a reader outside the ECS. T must be the column's type. It and FindToWrite
// are written to fit the inliner's budget together with their callers.
func Value[T any](c *Column, e Entity) (value T, ok bool) {
	if uint(e.index) < uint(len(c.readGate)) {
		if s := c.readGate[e.index]; s.generation == e.generation {
			if block := c.blocks[s.place>>rowBits]; block != nil {
				return *(*T)(unsafe.Add(block, uintptr(s.place%ChunkRows)*unsafe.Sizeof(value))), true
			}
		}
	} else if c.readBan != nil {
		panic(c.readBan)
	}
	return
}

// Holds reports whether e is alive and has a value, for a reader outside the ECS.
func (c *Column) Holds(e Entity) bool {
	if c.readBan != nil {
		panic(c.readBan)
	}
	p, alive := c.slots.Find(e)
	return alive && c.Has(p)
}

// FindToWrite is Find for a writer, who must pass the size of a value, and [SlowWrite]. An open gate
// costs nothing, because the bounds check does that job as well. And the inliner charges 17
// for calling a parameter, where any other call costs 57.
func (c *Column) FindToWrite(e Entity, size uintptr, slow func(*Column, Entity) unsafe.Pointer) (value unsafe.Pointer) {
	if uint(e.index) >= uint(len(c.writeGate)) {
		return slow(c, e)
	}
	if s := c.writeGate[e.index]; s.generation == e.generation {
		value = c.blocks[s.place>>rowBits]
		if value != nil {
			return unsafe.Add(value, uintptr(s.place%ChunkRows)*size)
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

// Cell is At for a caller that knows the column's type, which spares a multiplication.
func Cell[T any](c *Column, p Place) (value *T) {
	return (*T)(unsafe.Add(c.blocks[p>>rowBits], uintptr(p%ChunkRows)*unsafe.Sizeof(*value)))
}

// Block is Run for the first row of a chunk.
func (c *Column) Block(chunk Place) (first unsafe.Pointer, stride uintptr) {
	first = c.blocks[chunk>>rowBits]
	if first != nil {
		stride = c.size
	}
	return first, stride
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
		c.copyValues(block, c.directory[chunk>>rowBits], old)
	}
	c.directory[chunk>>rowBits] = block
}

// Detach takes back the block of a full-size chunk with no row in use.
func (c *Column) Detach(chunk Place) {
	if c.size != 0 {
		c.slabs.give(c.directory[chunk>>rowBits])
	}
	c.directory[chunk>>rowBits] = nil
}

// MoveRow moves one row of each column, and leaves no pointer behind at src,
// which must not be dst.
func MoveRow(columns []*Column, dst, src Place) {
	if len(columns) == 0 {
		return
	}
	c := columns[0]
	to := c.At(dst)
	from := c.At(src)
	for i := 1; ; i++ {
		// Where loads may not pass a store whose address is unknown, it pays to look ahead.
		var next *Column
		var nextTo, nextFrom unsafe.Pointer
		if i < len(columns) {
			next = columns[i]
			nextTo = next.At(dst)
			nextFrom = next.At(src)
		}
		// The commonest sizes are repeated from Move, to save a call a column.
		switch c.plainSize {
		case 8:
			*(*[8]byte)(to) = *(*[8]byte)(from)
		case 16:
			*(*[16]byte)(to) = *(*[16]byte)(from)
		case 4:
			*(*[4]byte)(to) = *(*[4]byte)(from)
		default:
			c.Move(to, from)
		}
		if next == nil {
			return
		}
		c = next
		to = nextTo
		from = nextFrom
	}
}
