package cells

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
)

// This file sorts items by bucket, in two rounds. The first deals the items into bins, each a range of buckets.
// The second sorts each bin on its own. A bin fits in a core's cache, and no two workers count in the same place.
// Neither round jumps about in more memory than that. Both keep the order of equal items, so the result does not depend
// on the number of workers.
//
// An item has three numbers: its index as it is given, its slot once it is dealt, and its position once it is sorted.

const (
	pieceLen   = 4096 // the items that a worker deals at a time
	minBinBits = 13   // a bin has at least 2¹³ buckets, whose counts take 32 KiB
	binsBits   = 9    // there are at most 2⁹ bins, so that the ends of all stay in the cache while items are dealt
	maxBins    = 1 << binsBits
)

// Items is what a [Sorter] sorts. Calls for different ranges may run at the same time.
type Items interface {
	// Locate sets the buckets of the items from the given index on.
	Locate(first int, buckets []uint32)
	// Deal copies the items from the given index on to these slots.
	Deal(first int, slots []uint32)
	// Arrange copies the items in these slots to the positions from the given one on. The slots are those same
	// numbers, in another order.
	Arrange(first int, slots []uint32)
}

// Sorter is a counting sort. It allocates only for more items or buckets than it has had before.
type Sorter struct {
	// Starts has the position of each bucket's first item, and then the number of items.
	Starts []uint32
	// Buckets has the bucket of the item at each position, and Order has its slot.
	Buckets, Order []uint32
	// Slots has the slot of the item with each index.
	Slots []uint32

	items   Items
	workers *archetype.Workers
	binBits int
	bins    int
	dealt   []uint32            // the bucket of the item in each slot
	places  []uint32            // for each piece, and each bin: first how many items go there, and then where
	binEnds [maxBins + 1]uint32 // the first slot of each bin, which is the end of the one before

	count, deal, sortBin func(piece int) // the methods, bound once
}

// NewSorter returns a sorter to keep.
func NewSorter(items Items, workers *archetype.Workers) *Sorter {
	s := &Sorter{items: items, workers: workers}
	s.count = s.countPiece
	s.deal = s.dealPiece
	s.sortBin = s.sortOneBin
	return s
}

// Resize returns a slice of n elements with unspecified values, in the memory of s if that has room.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Prefetch brings values into the cache, for a loop that will read them out of order. A processor fetches far faster in
// order. The result means nothing; it and the pragma keep the reads from being optimised away.
//
//go:noinline
func Prefetch[T any](values []T) (sum byte) {
	const cacheLine = 64
	// Reading the values' own memory as bytes is sound for any type.
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(values[0]))
	for i := 0; i < len(bytes); i += cacheLine {
		sum += bytes[i]
	}
	return sum
}

// Sort sorts n items into that many buckets.
func (s *Sorter) Sort(n int, buckets uint32) {
	pieces := (n + pieceLen - 1) / pieceLen
	s.binBits = max(minBinBits, bits.Len32(buckets)-binsBits)
	s.bins = int((buckets-1)>>s.binBits) + 1
	s.Starts = Resize(s.Starts, int(buckets)+1)
	s.Buckets = Resize(s.Buckets, n)
	s.Order = Resize(s.Order, n)
	s.Slots = Resize(s.Slots, n)
	s.dealt = Resize(s.dealt, n)
	s.places = Resize(s.places, pieces*s.bins)

	s.workers.Run(pieces, n, s.count)
	place := uint32(0)
	for bin := range s.bins {
		for at := bin; at < len(s.places); at += s.bins {
			count := s.places[at]
			s.places[at] = place
			place += count
		}
		s.binEnds[bin+1] = place
	}
	s.workers.Run(pieces, n, s.deal)
	s.workers.Run(s.bins, n, s.sortBin)
	s.Starts[buckets] = uint32(n)
}

// piece returns the index of a piece's first item, and its part of Slots. Until the items are dealt, that holds their buckets.
func (s *Sorter) piece(piece int) (first int, buckets []uint32) {
	first = piece * pieceLen
	return first, s.Slots[first:min(first+pieceLen, len(s.Slots))]
}

// countPiece locates a piece's items, and counts how many go to each bin.
func (s *Sorter) countPiece(piece int) {
	first, buckets := s.piece(piece)
	s.items.Locate(first, buckets)
	var counts [maxBins]uint32
	binBits := s.binBits & 31 // this mask and the next spare the loop its checks
	for _, bucket := range buckets {
		counts[bucket>>binBits&(maxBins-1)]++
	}
	copy(s.places[piece*s.bins:], counts[:s.bins])
}

// dealPiece gives a piece's items their slots.
func (s *Sorter) dealPiece(piece int) {
	first, slots := s.piece(piece)
	var places [maxBins]uint32
	copy(places[:s.bins], s.places[piece*s.bins:])
	dealt := s.dealt
	binBits := s.binBits & 31
	for i, bucket := range slots {
		place := &places[bucket>>binBits&(maxBins-1)]
		slot := *place
		*place = slot + 1
		dealt[slot] = bucket
		slots[i] = slot
	}
	s.items.Deal(first, slots)
}

// sortOneBin sorts a bin, and hands its order to the items.
func (s *Sorter) sortOneBin(bin int) {
	begin, end := s.binEnds[bin], s.binEnds[bin+1]
	dealt := s.dealt[begin:end]
	starts := s.Starts
	own := starts[bin<<s.binBits : min((bin+1)<<s.binBits, len(starts)-1)]

	clear(own)
	for _, bucket := range dealt {
		starts[bucket]++
	}
	// Set each start to its bucket's end. Placing the items from last to first then counts it down.
	place := begin
	for i, count := range own {
		place += count
		own[i] = place
	}
	buckets := s.Buckets
	order := s.Order
	for i := len(dealt) - 1; i >= 0; i-- {
		bucket := dealt[i]
		at := starts[bucket] - 1
		starts[bucket] = at
		buckets[at] = bucket
		order[at] = begin + uint32(i)
	}
	s.items.Arrange(int(begin), order[begin:end])
}
