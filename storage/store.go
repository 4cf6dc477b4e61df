package storage

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// This file hands out chunks. A chunk is a numbered group of rows, with one entity to a row. A column stores one
// component type. It has a block (an array of values) for each chunk that it is attached to, and a directory of those
// blocks by chunk number. A slot records which row an entity is in.

const (
	rowBits = 10 // the low bits of a Place are the row, and the rest are the chunk number

	// ChunkRows is the capacity of a full-size chunk. It is the same for every
	// type, so that a block that one chunk frees can serve any other.
	ChunkRows = 1 << rowBits

	maxChunks = 1 << (32 - rowBits)
)

// Place is a chunk number and a row. Adding n moves n rows along the chunk.
type Place uint32

// Chunk returns the chunk number.
func (p Place) Chunk() int { return int(p >> rowBits) }

// Store is the slots and columns of one world. The zero value is empty, and it
// must not be copied once it has columns.
type Store struct {
	Slots              // which also holds the list of columns
	lastChunk  int     // the highest chunk number so far; chunk 0 is never handed out
	chunkLimit int     // the highest chunk number that the columns' directories have room for
	freeChunks []Place // for NewChunk to reuse
}

// NewColumn returns a column of type t that is attached to no chunk.
func (s *Store) NewColumn(t reflect.Type) *Column {
	c := &Column{slots: &s.Slots, Type: newType(t)}
	c.setDirectory(make([]unsafe.Pointer, s.chunkLimit+1))
	c.refreshSlots()
	s.columns = append(s.columns, c)
	return c
}

// NewChunk returns the first place of a chunk to which no column is attached.
func (s *Store) NewChunk() Place {
	if n := len(s.freeChunks); n > 0 {
		chunk := s.freeChunks[n-1]
		s.freeChunks = s.freeChunks[:n-1]
		return chunk
	}

	if s.lastChunk+1 == maxChunks {
		panic(fmt.Sprintf("storage: a world is limited to %d chunks; spread its entities over several worlds", s.lastChunk))
	}
	s.lastChunk++
	if s.lastChunk > s.chunkLimit {
		s.chunkLimit = s.lastChunk + max(s.lastChunk/4, 14) // grow by a quarter; the first growth is to 16 entries
		for _, c := range s.columns {
			blocks := make([]unsafe.Pointer, s.chunkLimit+1)
			copy(blocks, c.directory)
			c.setDirectory(blocks)
		}
	}
	return Place(s.lastChunk << rowBits)
}

// Overhead returns the bytes that are not in attached blocks: those of slots,
// directories and free blocks.
func (s *Store) Overhead() int {
	bytes := cap(s.slots)*int(unsafe.Sizeof(slot{})) + 4*len(s.reservedBits)
	for _, c := range s.columns {
		bytes += len(c.directory)*int(unsafe.Sizeof(c.directory[0])) + 4*len(c.exposed) + c.slabs.unused()*int(c.size)*ChunkRows
	}
	return bytes
}

// Kept is a chunk that [Store.Repack] keeps.
type Kept struct {
	Chunk      Place
	Rows, Used int // the chunk's new capacity, and how many rows to copy
}

// Repack copies the kept chunks into fresh memory, numbers them from 1 in the
// given order, and drops all else. The caller must then update each entity's slot to its new place.
func (s *Store) Repack(kept []Kept) {
	s.lastChunk = len(kept)
	s.chunkLimit = len(kept)
	s.freeChunks = nil
	for _, c := range s.columns {
		old := c.directory
		c.close()
		c.exposed = nil
		c.setDirectory(make([]unsafe.Pointer, len(kept)+1))
		c.slabs = slabs{}
		c.aside = Buffer{}
		for i, k := range kept {
			c.directory[i+1] = old[k.Chunk.Chunk()]
			if c.directory[i+1] != nil {
				c.Resize(Place((i+1)<<rowBits), k.Used, k.Rows)
			}
		}
	}
	s.relocate(slices.Clip(slices.Clone(s.slots))) // drops the slot table's spare capacity
}

// FreeChunk takes back a chunk from which every column has been detached.
func (s *Store) FreeChunk(chunk Place) { s.freeChunks = append(s.freeChunks, chunk) }
