package storage

import (
	"sync/atomic"
	"unsafe"
)

// This file records which blocks have had a pointer for writing handed out. A block is the array of a column's values
// for one chunk. It starts concealed, and is exposed from the first such pointer on.
//
// The record is Column.writable, a second directory of blocks that only FindToWrite uses. Its entry for a concealed
// block is the column's own address, which sends the look-up to the slow path. So the look-ups after a block's first
// store nothing. A tag has nothing to write, and its two directories are the same.

// setBlock attaches a concealed block to a chunk, or detaches the chunk's block if the new one is nil.
func (c *Column) setBlock(chunk Place, block unsafe.Pointer) {
	c.directory[chunk>>rowBits] = block
	if block != nil && c.size != 0 {
		block = unsafe.Pointer(c)
	}
	c.writable[chunk>>rowBits] = block
}

// Expose records that a pointer for writing into the block of p's chunk is being handed out, if there is such a block.
// [Column.FindToWrite] does so by itself. Several goroutines may call both at once.
func (c *Column) Expose(p Place) {
	entry := &c.writable[p>>rowBits]
	if atomic.LoadPointer(entry) == unsafe.Pointer(c) {
		atomic.StorePointer(entry, c.blocks[p>>rowBits])
	}
}

// Conceal reports whether the block of p's chunk has been exposed since the last call, or since it was attached.
// The block must exist, and no other goroutine may be writing the column.
func (c *Column) Conceal(p Place) (exposed bool) {
	entry := &c.writable[p>>rowBits]
	if c.size == 0 || *entry == unsafe.Pointer(c) {
		return false
	}
	*entry = unsafe.Pointer(c)
	return true
}
