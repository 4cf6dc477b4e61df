package archetype

import (
	"bytes"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file finds out whether an exposed block has been written, by comparing it with a copy. A block is one column's
// values in one chunk. It is exposed while the program may hold a pointer for writing it; see marks.go.

// maxBackoff is the most changes in a row for which a block goes without a shadow.
const maxBackoff = 63

// blockCopy holds the values of one version of a block.
type blockCopy struct {
	values  storage.Buffer // its length is a power of two, so that it grows seldom, and never past a full chunk
	rows    int
	version uint64
}

// resize gives the copy n rows, which the caller must write, and returns the first.
func (b *blockCopy) resize(n int) unsafe.Pointer {
	if n < b.rows {
		b.values.Forget(b.values.At(n), b.rows-n)
	}
	room := minMarkedRows
	for room < n {
		room *= 2
	}
	if room > b.values.Len() {
		b.values = storage.MakeBuffer(b.values.Type)
		b.values.Extend(room)
	}
	b.rows = n
	return b.values.At(0)
}

// A shadow is a shallow copy of an exposed block. It keeps alive what the values point to, so an equal address means
// an equal string.
//
// Copying a block that changes all the time would be wasted. So each copy doubles the number of changes that pass
// before the next, and each match lowers it.
type shadow struct {
	blockCopy
	wait, backoff int // the changes that are left before the next copy, and those between two copies
}

// matches reports whether s is a copy of the given version, and the block is still equal to it. s may be nil.
func (s *shadow) matches(column *storage.Column, chunk run, version uint64) bool {
	if s == nil || s.version != version {
		return false
	}
	block := bytesOf(column, chunk)
	if !bytes.Equal(block, unsafe.Slice((*byte)(s.values.At(0)), len(block))) { // one version has one length
		return false
	}
	s.backoff = max(0, s.backoff-1)
	s.wait = min(s.wait, s.backoff)
	return true
}

// dropIfStale is for a block to which a restore has given a version back. A shadow of that version may have transient
// values that the block now lacks, and would then hide a write of the same values. s may be nil.
func (s *shadow) dropIfStale(column *storage.Column, chunk run, version uint64) {
	if s != nil && s.version == version && !s.matches(column, chunk, version) {
		s.version = 0
	}
}

// update copies a new version of the block, unless it has changed too often of late.
func (s *shadow) update(column *storage.Column, chunk run, version uint64) {
	if s.wait > 0 {
		s.wait--
		return
	}
	s.backoff = min(2*s.backoff+1, maxBackoff)
	s.wait = s.backoff
	s.version = version
	column.CopyRun(s.resize(chunk.len), column.At(chunk.place), chunk.len)
}

// bytesOf views the rows of r, which lie side by side, as bytes to read.
func bytesOf(column *storage.Column, r run) []byte {
	return unsafe.Slice((*byte)(column.At(r.place)), r.len*int(column.Size()))
}
