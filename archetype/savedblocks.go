package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file holds a snapshot's copies of the blocks of large chunks. A block is one column's values in one chunk. Each
// copy has memory of its own and is found by its chunk's number, so it can stay where it is when other tables grow or
// shrink. A block whose version (see marks.go) is that of its copy is skipped, by Take and by Restore.

// minApartRows is the fewest rows for which a snapshot keeps a chunk apart. A smaller chunk is copied in less time than
// it takes to look up its versions. It must be at least minMarkedRows.
const minApartRows = 256

// savedBlocks is the copies of one column's blocks.
type savedBlocks struct {
	byChunk []*savedBlock // by the chunk's number in the source world
	all     []*savedBlock
	spare   []*savedBlock // those that hold no chunk
}

type savedBlock struct {
	blockCopy
	chunk int  // 0 if it is spare
	taken bool // by the Take in progress
}

// claim returns the copy of a chunk's block for the Take in progress. t is the column's type.
func (s *savedBlocks) claim(chunk int, t *storage.Type) *savedBlock {
	if chunk >= len(s.byChunk) {
		s.byChunk = resized(s.byChunk, chunk+1)
	}
	b := s.byChunk[chunk]
	if b == nil {
		if last := len(s.spare) - 1; last >= 0 {
			b = s.spare[last]
			s.spare = s.spare[:last]
		} else {
			b = &savedBlock{blockCopy: blockCopy{values: storage.MakeBuffer(t)}}
			s.all = append(s.all, b)
		}
		b.chunk = chunk
		s.byChunk[chunk] = b
	}
	b.taken = true
	return b
}

// release ends a Take, and makes the copies that it has not claimed spare.
func (s *savedBlocks) release() {
	for _, b := range s.all {
		if !b.taken && b.chunk != 0 {
			s.byChunk[b.chunk] = nil
			b.chunk = 0
			b.version = 0
			b.resize(0)
			s.spare = append(s.spare, b)
		}
		b.taken = false
	}
}

// holds reports whether b is known to be a copy of the live block, apart from what their values refer to.
func (b *savedBlock) holds(live liveBlock) bool {
	return live.version != 0 && live.version == b.version
}

// take makes b a deep copy of the live block.
func (b *savedBlock) take(copier *deep.Copier, plan *deep.Plan, live liveBlock) error {
	values := live.column.At(live.chunk.place)
	if b.holds(live) {
		return live.copyDeepRows(copier, plan, b.values.At(0), values)
	}
	b.version = 0 // in case the copy fails
	if err := copier.Copy(plan, b.resize(live.chunk.len), values, live.chunk.len); err != nil {
		return err
	}
	b.version = live.version
	return nil
}

// restore makes the live block a deep copy of b. basis is that of the block's mark. Neither copy can fail, because
// take has copied the same values.
func (b *savedBlock) restore(copier *deep.Copier, plan *deep.Plan, live liveBlock, basis uint64) {
	values := live.column.At(live.chunk.place)
	if b.holds(live) {
		_ = live.copyDeepRows(copier, plan, values, b.values.At(0))
		if len(live.mark.deepRows) > 0 {
			live.mark.assign(live.column, live.chunk, b.version, basis) // the addresses in those rows are new
		}
		return
	}
	_ = copier.Copy(plan, values, b.values.At(0), live.chunk.len)
	if live.mark != nil {
		live.mark.assign(live.column, live.chunk, b.version, basis)
		live.mark.shadow.dropIfStale(live.column, live.chunk, b.version)
	}
}

// copyDeepRows copies the rows that the block's version does not cover in full. One of dst and src is the block, and
// the other is a copy of the same version.
func (live liveBlock) copyDeepRows(copier *deep.Copier, plan *deep.Plan, dst, src unsafe.Pointer) error {
	rows := live.deepRows(plan)
	if len(rows) > live.chunk.len/4 {
		return copier.Copy(plan, dst, src, live.chunk.len)
	}
	for _, row := range rows {
		offset := uintptr(row) * live.column.Size()
		if err := copier.Copy(plan, unsafe.Add(dst, offset), unsafe.Add(src, offset), 1); err != nil {
			return err
		}
	}
	return nil
}

// deepRows lists the rows that refer to other memory, or have a transient value. The block must have a version.
func (live liveBlock) deepRows(plan *deep.Plan) []int32 {
	m := live.mark
	if m.deepRowsOf != live.version {
		m.deepRows = plan.AppendDeep(m.deepRows[:0], live.column.At(live.chunk.place), live.chunk.len)
		m.deepRowsOf = live.version
	}
	return m.deepRows
}
