package storage

import (
	"sync/atomic"
	"unsafe"
)

// A chunk is a numbered group of up to 1,024 rows, and a Place is a chunk number and a row. A block is the array of a
// column's values for one chunk. To look an entity up, a column reads the place from the entity's slot, and then
// indexes the block of that chunk. place>>rowBits is the chunk number, and place%ChunkRows the row. An entity is
// alive if its generation is that of its slot.

// Column holds the values of one type, in a block for each chunk that it is attached to.
type Column struct {
	// readSlots and writeSlots are the store's slot table, as look-ups see it. Emptying one fails
	// the bounds check that a look-up makes anyway, and so sends it to a slow path at no extra cost.
	readSlots, writeSlots []slot

	// blocks is the same memory as directory, typed so that indexing needs no bounds check.
	// That is sound because every Place comes from the column's own store.
	blocks *[maxChunks]unsafe.Pointer
	Type   // the values' size, and how to allocate and move them

	slots             *Slots                      // the store's
	directory         []unsafe.Pointer            // a block or nil, by chunk number
	guard             func(Entity) unsafe.Pointer // see Guard
	readBan, writeBan error                       // see Forbid
	aside             Buffer                      // scratch space for Permute
	slabs             slabs                       // allocates the full-size blocks
	exposure                                      // which blocks may have been written through a pointer
}

func (c *Column) setDirectory(directory []unsafe.Pointer) {
	c.directory = directory
	if missing := len(directory) - len(c.exposed); missing > 0 && c.size != 0 {
		c.exposed = append(c.exposed, make([]atomic.Bool, missing)...)
	}
	// A plain conversion would fail under -race, since the array type is longer than the allocation.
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

// Locate is [Slots.Find], with one load fewer. It finds nothing while [Column.Forbid] has banned reading.
func (c *Column) Locate(e Entity) (Place, bool) {
	if uint(e.index) < uint(len(c.readSlots)) {
		found := c.readSlots[e.index]
		return found.place, found.generation == e.generation
	}
	return 0, false
}

// Guard makes [Column.FindToWrite] call guard and return its result, in place of the usual look-up.
// The guard must call [Column.Expose] itself.
func (c *Column) Guard(guard func(Entity) unsafe.Pointer) {
	c.guard = guard
	c.refreshSlots()
}

// Forbid makes look-ups for reading, and for writing, panic with the given errors. A nil error allows them again.
func (c *Column) Forbid(reading, writing error) {
	c.readBan = reading
	c.writeBan = writing
	c.refreshSlots()
}

// refreshSlots sets readSlots and writeSlots. They cover the slot table's whole capacity, so they stay valid
// until the table moves. The slots past its length are zero, and so lead to chunk 0, which has no blocks.
func (c *Column) refreshSlots() {
	c.readSlots = nil
	c.writeSlots = nil
	if c.readBan == nil {
		c.readSlots = c.slots.slots[:cap(c.slots.slots)]
	}
	if c.writeBan == nil && c.guard == nil {
		c.writeSlots = c.slots.slots[:cap(c.slots.slots)]
		if c.size != 0 && !c.open.Load() {
			c.writeSlots = c.writeSlots[:0]
		}
	}
}

// Value returns a copy of e's value, and whether there is one. Unlike Find, it panics if [Column.Forbid] has banned
// reading. T must be the column's type. Value and FindToWrite are written to fit the inliner's budget together with
// their callers.
func Value[T any](c *Column, e Entity) (value T, ok bool) {
	if uint(e.index) < uint(len(c.readSlots)) {
		if s := c.readSlots[e.index]; s.generation == e.generation {
			if block := c.blocks[s.place>>rowBits]; block != nil {
				return *(*T)(unsafe.Add(block, uintptr(s.place%ChunkRows)*unsafe.Sizeof(value))), true
			}
		}
	} else if c.readBan != nil {
		panic(c.readBan)
	}
	return
}

// Holds reports whether e is alive and has a value. It panics if [Column.Forbid] has banned reading.
func (c *Column) Holds(e Entity) bool {
	if c.readBan != nil {
		panic(c.readBan)
	}
	p, alive := c.slots.Find(e)
	return alive && c.Has(p)
}

// FindToWrite is Find for a caller that may write the value. It panics if [Column.Forbid] has banned writing, and
// otherwise calls the function from [Column.Guard], if there is one. The caller passes the size of a value, and
// [SlowWrite] as slow. The slow path is a parameter so that FindToWrite can be inlined: the compiler counts 17 against
// its inlining budget for calling a parameter, and 57 for any other call.
func (c *Column) FindToWrite(e Entity, size uintptr, slow func(*Column, Entity) unsafe.Pointer) (value unsafe.Pointer) {
	if uint(e.index) >= uint(len(c.writeSlots)) {
		return slow(c, e)
	}
	if s := c.writeSlots[e.index]; s.generation == e.generation {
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
	if c.guard != nil {
		return c.guard(e)
	}
	c.countSlowLookUp()
	p, alive := c.slots.Find(e)
	if !alive || !c.Has(p) {
		return nil
	}
	c.Expose(p)
	return c.At(p)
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

// Block returns a chunk's first value and the distance between values, as [Column.Run] does for any row.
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

// Resize gives a chunk a new block with the given number of rows, at most [ChunkRows], and copies the
// first old rows of its present block. To attach the column to a chunk, pass 0 for old.
func (c *Column) Resize(chunk Place, old, rows int) {
	if old == 0 {
		c.concealNew(chunk, rows)
	}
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
		c.CopyRun(block, c.directory[chunk>>rowBits], old)
	}
	c.directory[chunk>>rowBits] = block
}

// AttachAfter attaches the column to a full-size chunk, which follows the chunk previous in its table. Where it can, it
// lays the new block just after previous's, and keeps room for up to ahead more such chunks.
func (c *Column) AttachAfter(chunk, previous Place, ahead int) {
	if c.size == 0 {
		c.Resize(chunk, 0, ChunkRows)
		return
	}
	c.concealNew(chunk, ChunkRows)
	c.directory[chunk>>rowBits] = c.slabs.takeAfter(&c.Type, c.directory[previous>>rowBits], ahead)
}

// Detach frees the column's block in a chunk. The chunk must be full-size, with no row in use.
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
		// Work out the next column's addresses before this column's store. Some processors
		// hold back every load until they know the addresses of all earlier stores.
		var next *Column
		var nextTo, nextFrom unsafe.Pointer
		if i < len(columns) {
			next = columns[i]
			nextTo = next.At(dst)
			nextFrom = next.At(src)
		}

		// The commonest sizes are repeated from Type.Move, to save a call for each column.
		switch c.plainSize { // 0 for a type with pointers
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
