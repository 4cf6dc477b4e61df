// Package paged has an array whose copies share the pages in which they do not differ. Copying and comparing two such
// arrays therefore costs about what differs between them.
//
// A page that two tables share is never written. So tables that share pages may be used on different goroutines.
package paged

import (
	"bytes"
	"sync/atomic"
	"unsafe"
)

const (
	pageSize  = 16 // items in a page
	blockSize = 64 // pages whose addresses are compared at once
	spareRoom = 64 // pages that a table may keep for reuse, beyond as many as it has
)

type page[T any] struct {
	// owners counts the tables that have the page. A table that is dropped stays counted, which only keeps the page from
	// being reused.
	owners atomic.Int64
	items  [pageSize]T
}

// Table is an unbounded array, whose items start as zero. The zero Table is ready to use. Copy one only with
// [Table.CopyTo] or [Table.CopyFrom].
type Table[T any] struct {
	pages []*page[T] // a whole number of blocks; a nil page holds zeros
	spare []*page[T]
	zero  T
}

// At returns item i, which the caller must not change. The pointer is valid until the table is next changed.
func (t *Table[T]) At(i int) *T {
	if n := i / pageSize; n < len(t.pages) && t.pages[n] != nil {
		return &t.pages[n].items[i%pageSize]
	}
	return &t.zero
}

// Set writes item i, and reports whether that changed any of its bytes.
func (t *Table[T]) Set(i int, item *T) bool {
	if sameBytes(t.At(i), item) {
		return false
	}
	n := i / pageSize
	t.grow(n + 1)
	p := t.pages[n]
	if p == nil || p.owners.Load() > 1 {
		p = t.clone(p)
		t.release(t.pages[n])
		t.pages[n] = p
	}
	p.items[i%pageSize] = *item
	return true
}

// CopyTo makes another table equal to t. The pages that this frees are kept for t's later writes.
func (t *Table[T]) CopyTo(to *Table[T]) { t.assign(to, t) }

// CopyFrom makes t equal to another table, which it only reads.
func (t *Table[T]) CopyFrom(from *Table[T]) { t.assign(t, from) }

// assign makes to share all of from's pages. t keeps those that fall free.
func (t *Table[T]) assign(to, from *Table[T]) {
	to.grow(len(from.pages))
	for n := range to.unsharedPages(from) {
		p := from.page(n)
		if p != nil {
			p.owners.Add(1)
		}
		t.release(to.pages[n])
		to.pages[n] = p
	}
}

// AppendDifferences appends the indexes at which two tables have different bytes, in rising order.
func (t *Table[T]) AppendDifferences(indexes []int, other *Table[T]) []int {
	for n := range t.unsharedPages(other) {
		for i := n * pageSize; i < (n+1)*pageSize; i++ {
			if !sameBytes(t.At(i), other.At(i)) {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

// unsharedPages yields the numbers of the pages that two tables do not share.
func (t *Table[T]) unsharedPages(other *Table[T]) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		common := min(len(t.pages), len(other.pages))
		for first := 0; first < max(len(t.pages), len(other.pages)); first += blockSize {
			if first < common && *(*[blockSize]*page[T])(t.pages[first:]) == *(*[blockSize]*page[T])(other.pages[first:]) {
				continue
			}
			for n := first; n < first+blockSize; n++ {
				if t.page(n) != other.page(n) && !yield(n) {
					return
				}
			}
		}
	}
}

func (t *Table[T]) page(n int) *page[T] {
	if n < len(t.pages) {
		return t.pages[n]
	}
	return nil
}

// grow makes room for at least that many pages.
func (t *Table[T]) grow(pages int) {
	if pages > len(t.pages) {
		pages = (pages + blockSize - 1) / blockSize * blockSize
		t.pages = append(t.pages, make([]*page[T], pages-len(t.pages))...)
	}
}

// clone returns a copy of a page, which may be nil, with one owner.
func (t *Table[T]) clone(from *page[T]) *page[T] {
	var p *page[T]
	if last := len(t.spare) - 1; last >= 0 {
		p = t.spare[last]
		t.spare[last] = nil
		t.spare = t.spare[:last]
	} else {
		p = new(page[T])
	}
	p.owners.Store(1)
	if from == nil {
		clear(p.items[:])
	} else {
		p.items = from.items
	}
	return p
}

// release takes one owner from a page, which may be nil, and keeps the page for reuse if that was its last.
func (t *Table[T]) release(p *page[T]) {
	if p != nil && p.owners.Add(-1) == 0 && len(t.spare) < len(t.pages)+spareRoom {
		t.spare = append(t.spare, p)
	}
}

// sameBytes compares two values in a way that tells 0 from -0, and finds a NaN equal to itself. Padding can make
// equal values seem to differ, but never the reverse.
func sameBytes[T any](a, b *T) bool {
	// Each slice covers exactly one T, and is only read.
	size := unsafe.Sizeof(*a)
	return bytes.Equal(unsafe.Slice((*byte)(unsafe.Pointer(a)), size), unsafe.Slice((*byte)(unsafe.Pointer(b)), size))
}

// Sum keeps the sum of a function over a table's items. The zero Sum is ready to use.
type Sum[T any] struct {
	summed  Table[T] // the table as it was last summed
	total   uint64
	changed []int // scratch space
}

// Of returns the sum of term over t's items. It calls term only for the items that have changed since the last call.
// So term must be the same pure function in every call. It is taken to give 0 for a zero item, and is not called for one.
func (s *Sum[T]) Of(t *Table[T], term func(i int, item *T) uint64) uint64 {
	s.changed = t.AppendDifferences(s.changed[:0], &s.summed)
	for _, i := range s.changed {
		if old := s.summed.At(i); !sameBytes(old, &t.zero) {
			s.total -= term(i, old)
		}
		if item := t.At(i); !sameBytes(item, &t.zero) {
			s.total += term(i, item)
		}
	}
	t.CopyTo(&s.summed)
	return s.total
}
