// Package footprint measures the memory that a value keeps alive.
//
// A footprint is a set of addresses, so memory that several values share is counted once in their union. That relies on
// Go's heap never moving, and holds for as long as the measured values are alive and unchanged. The allocator's rounding
// is not counted, and the size of a map is an estimate.
package footprint

import (
	"math/bits"
	"unsafe"
)

const (
	wordBytes = unsafe.Sizeof(uintptr(0))
	pageWords = 4096 // how many words of memory one page describes
)

// page has a bit for each word of a stretch of memory.
type page [pageWords / 64]uint64

// Footprint is the memory of one value or more. The zero value is empty.
type Footprint struct {
	pages map[uintptr]*page // by the address of the stretch, in pages
	words int               // how many bits are set

	mapBytes    int // the tables of maps, whose addresses are hidden, and which snapshots never share
	stringBytes int

	// recent caches pages by their number. Neighbouring references tend to lead to a few stretches of memory.
	recent [64]struct {
		number uintptr
		page   *page
	}
}

// Bytes returns the size of the memory, with that of the footprint itself.
func (f *Footprint) Bytes() int {
	return f.words*int(wordBytes) + f.mapBytes + len(f.pages)*int(unsafe.Sizeof(page{}))
}

// StringBytes returns how many of the bytes are in strings, which a copy of the value would share.
func (f *Footprint) StringBytes() int { return f.stringBytes }

// Add makes f the union of both footprints.
func (f *Footprint) Add(other *Footprint) {
	for number, from := range other.pages {
		to := f.page(number)
		for i, set := range from {
			f.words += bits.OnesCount64(set &^ to[i])
			to[i] |= set
		}
	}
	f.mapBytes += other.mapBytes
}

func (f *Footprint) page(number uintptr) *page {
	cached := &f.recent[number%uintptr(len(f.recent))]
	if cached.page == nil || cached.number != number {
		cached.number = number
		cached.page = f.findPage(number)
	}
	return cached.page
}

func (f *Footprint) findPage(number uintptr) *page {
	p := f.pages[number]
	if p == nil {
		if f.pages == nil {
			f.pages = map[uintptr]*page{}
		}
		p = new(page)
		f.pages[number] = p
	}
	return p
}

// mark adds a range of memory, and returns how many of its bytes are new.
func (f *Footprint) mark(start unsafe.Pointer, size uintptr) int {
	if start == nil || size == 0 {
		return 0
	}
	added := 0
	end := (uintptr(start) + size + wordBytes - 1) / wordBytes
	for word := uintptr(start) / wordBytes; word < end; {
		n := min(64-word%64, end-word)
		mask := ^uint64(0) >> (64 - n) << (word % 64)
		set := &f.page(word / pageWords)[word%pageWords/64]
		added += bits.OnesCount64(mask &^ *set)
		*set |= mask
		word += n
	}
	f.words += added
	return added * int(wordBytes)
}
