package storage

import (
	"fmt"
	"reflect"
	"unsafe"
)

const (
	rowBits = 10

	// ChunkRows is the capacity of a full-size chunk. It is the same for every
	// type, so that blocks are interchangeable between tables.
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
	Slots

	columns   []*Column
	chunks    int // the highest chunk number so far
	directory int // the highest chunk number that the columns have room for
	unused    []Place
}

// NewColumn returns a column of type t that is attached to no chunk.
func (s *Store) NewColumn(t reflect.Type) *Column {
	c := &Column{slots: &s.Slots, blocks: make([]unsafe.Pointer, s.directory+1), Type: newType(t)}
	s.columns = append(s.columns, c)
	return c
}

// NewChunk returns the first place of a chunk to which no column is attached.
func (s *Store) NewChunk() Place {
	if n := len(s.unused); n > 0 {
		chunk := s.unused[n-1]
		s.unused = s.unused[:n-1]
		return chunk
	}
	if s.chunks+1 == maxChunks {
		panic(fmt.Sprintf("storage: a world is limited to %d chunks; spread its entities over several worlds", s.chunks))
	}
	s.chunks++
	if s.chunks > s.directory {
		s.directory = s.chunks + max(s.chunks/4, 14)
		for _, c := range s.columns {
			blocks := make([]unsafe.Pointer, s.directory+1)
			copy(blocks, c.blocks)
			c.blocks = blocks
		}
	}
	return Place(s.chunks << rowBits)
}

// FreeChunk takes back a chunk from which every column has been detached.
func (s *Store) FreeChunk(chunk Place) { s.unused = append(s.unused, chunk) }
