package storage

import "sync/atomic"

// This file records which blocks have had a pointer for writing handed out. A block is the array of a column's values
// for one chunk. It starts concealed, and is exposed from the first such pointer on.
//
// The fast path of FindToWrite records nothing. So a column starts closed, which sends those look-ups to the slow path,
// and that exposes one block at a time. An exposed block costs its user a comparison. Once the slow look-ups have cost
// about as much as comparing the whole column would, the column opens: look-ups take the fast path, and all its blocks
// count as exposed. A world that never conceals a block therefore pays for only its first look-ups.

const (
	minSlowLookUps = 64  // how many slow look-ups even the smallest column takes before it opens
	bytesPerLookUp = 256 // about how many bytes can be compared in the time of a slow look-up
)

// exposure is the part of a Column that this file keeps.
type exposure struct {
	exposed     []atomic.Bool // by chunk number; empty for a tag, which has nothing to write
	open        atomic.Bool
	slowLookUps atomic.Int64 // since the column was closed
}

// Expose records that a pointer for writing into the block of p's chunk is being handed out. [Column.FindToWrite] does
// so by itself. Several goroutines may call both at once.
func (c *Column) Expose(p Place) {
	if chunk := p.Chunk(); chunk < len(c.exposed) && !c.exposed[chunk].Load() {
		c.exposed[chunk].Store(true)
	}
}

// Conceal reports whether the block of p's chunk has been exposed since the last call, or since it was attached.
// No other goroutine may be writing the column.
func (c *Column) Conceal(p Place) (exposed bool) {
	if c.size == 0 {
		return false
	}
	c.close()
	flag := &c.exposed[p.Chunk()]
	return flag.Load() && flag.Swap(false)
}

// close sends look-ups for writing to the slow path again.
func (c *Column) close() {
	if c.slowLookUps.Load() != 0 {
		c.slowLookUps.Store(0)
	}
	if c.open.Load() {
		c.open.Store(false)
		c.writeSlots = c.writeSlots[:0]
		for chunk, block := range c.directory {
			if block != nil {
				c.Expose(Place(chunk << rowBits))
			}
		}
	}
}

// concealNew conceals a block that is about to be attached.
func (c *Column) concealNew(chunk Place, rows int) {
	if rows == ChunkRows { // closing visits every chunk, which a table's small first blocks do not repay
		c.Conceal(chunk)
	}
}

// countSlowLookUp opens the column if its slow look-ups have cost enough.
//
// Other goroutines may be in FindToWrite. Only the length of writeSlots changes, which is one word, and both its old
// and its new value lead to the right result. So the store needs no synchronisation.
//
//go:norace
func (c *Column) countSlowLookUp() {
	limit := minSlowLookUps + int64(c.slabs.carved)*int64(c.size)*ChunkRows/bytesPerLookUp
	if c.slowLookUps.Add(1) == limit {
		c.open.Store(true)
		c.writeSlots = c.writeSlots[:cap(c.writeSlots)]
	}
}
