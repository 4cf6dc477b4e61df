package batch

import (
	"math"
	"math/bits"
)

// This file defines the drawing order, and sorts by it. An item refers to one thing to draw, and has three sort
// keys: its group, which is its layer and its band within that layer; its depth, which orders by y; and its
// entity's index.

// Band is a subdivision of a layer. All the items of one band are drawn before those of the next.
type Band uint32

// The bands, from back to front.
const (
	Entities    Band = iota // entities that are not ordered by y
	ByY                     // entities and canvas calls that are ordered by y
	WorldCalls              // other calls of a render.Canvas, in world coordinates
	ScreenCalls             // canvas calls in screen coordinates
)

// Overlay is the layer of debug drawing. Its calls are in world coordinates, keep their order, and are drawn
// after the pictures of all cameras.
const Overlay = 1 << 15

// Group returns the sort key of a band of a layer. The band is the key's low two bits. The layer is above them,
// plus 1<<15 so that it is never negative.
func Group(layer int32, band Band) uint32 { return uint32(layer+1<<15)<<2 | uint32(band) }

func layerOf(group uint32) int32 { return int32(group>>2) - 1<<15 }

// Depth returns a sort key that falls as y rises, so that what is higher in the world is drawn first.
func Depth(y float32) uint32 { return flipPositive(math.Float32bits(y + 0)) } // the sum turns −0 into 0

// height undoes Depth.
func height(depth uint32) float32 { return math.Float32frombits(flipPositive(depth)) }

// flipPositive flips all the other bits if the sign bit is clear. A branch would be mispredicted.
func flipPositive(b uint32) uint32 { return b ^ (b>>31-1)>>1 }

// The indices of an item's sort keys, the most significant first.
const (
	GroupKey = iota
	DepthKey
	EntityKey
)

// Item is one thing to draw, and its place in the order.
type Item struct {
	Keys [3]uint32
	Ref  Ref // refers to the data to draw
}

// before reports whether an item's keys put it before another.
func (it *Item) before(other *Item) bool {
	switch a, b := &it.Keys, &other.Keys; {
	case a[GroupKey] != b[GroupKey]:
		return a[GroupKey] < b[GroupKey]
	case a[DepthKey] != b[DepthKey]:
		return a[DepthKey] < b[DepthKey]
	default:
		return a[EntityKey] < b[EntityKey]
	}
}

// sorter holds the buffers for sorting, which are reused from frame to frame.
type sorter struct {
	radixSorter
	bins binSorter
	refs []Ref // for the results of itemRefs and unsurveyed
}

// radixSorter sorts on one goroutine, in a time that does not depend on how the keys are spread.
type radixSorter struct {
	spare  []Item
	counts []uint32
}

// maxInserted is the most items for which an insertion sort is quicker than the radix sort.
const maxInserted = 24

// sortInPlace sorts items by all their keys, and keeps the order of equals.
func (s *radixSorter) sortInPlace(items []Item) {
	if len(items) <= maxInserted {
		for i := 1; i < len(items); i++ {
			for j := i; j > 0 && items[j].before(&items[j-1]); j-- {
				items[j], items[j-1] = items[j-1], items[j]
			}
		}
		return
	}

	s.spare = grow(s.spare[:0], len(items))
	own := s.spare
	sorted := s.sortBy(s.sortBy(s.sortBy(items, EntityKey), DepthKey), GroupKey)
	copy(items, sorted)
	s.spare = own // sortBy may have taken items as the spare buffer
}

// sortBy sorts items by one key, and keeps the order of equals. It returns either items or the spare buffer,
// and keeps the other as the new spare. It is a radix sort whose digits grow with the number of items, so a
// world's entity indices usually take a single pass.
func (s *radixSorter) sortBy(items []Item, key int) []Item {
	if inOrder(items, key) {
		return items
	}

	low, high := keyRange(items, key)
	span := bits.Len32(high - low)                 // the bits in which the keys differ
	widest := max(8, bits.Len(uint(len(items)))+1) // the most bits in a digit
	if key == DepthKey {
		widest = min(widest, 11) // depths are scattered, so a larger table of counts would keep missing the cache
	}
	passes := (span + widest - 1) / widest // at least 1, since keys that are all equal are in order
	width := (span + passes - 1) / passes  // the bits in a digit, shared evenly among the passes

	for shift := 0; shift < span; shift += width {
		mask := uint32(1)<<width - 1
		s.counts, _ = extend(s.counts[:0], int(min(mask, (high-low)>>shift))+1) // extend resizes a buffer; one count for each digit
		s.spare, _ = extend(s.spare[:0], len(items))
		distribute(s.spare, items, s.counts, digit{key: key, low: low, shift: uint(shift), mask: mask})
		items, s.spare = s.spare, items
	}
	return items
}

func inOrder(items []Item, key int) bool {
	var last uint32
	for i := range items {
		k := items[i].Keys[key]
		if k < last {
			return false
		}
		last = k
	}
	return true
}

func keyRange(items []Item, key int) (low, high uint32) {
	low = math.MaxUint32
	for i := range items {
		low = min(low, items[i].Keys[key])
		high = max(high, items[i].Keys[key])
	}
	return low, high
}

// digit picks out the bits of a key that one pass of the radix sort orders by.
type digit struct {
	key   int
	low   uint32 // the least key, which is subtracted first
	shift uint
	mask  uint32
}

// of returns an item's digit. The & 31 spares the compiler a check for a shift that is too large.
func (d digit) of(it *Item) uint32 { return (it.Keys[d.key] - d.low) >> (d.shift & 31) & d.mask }

// distribute is one pass of the radix sort: a counting sort by d.
func distribute(to, from []Item, counts []uint32, d digit) {
	clear(counts)
	for i := range from {
		counts[d.of(&from[i])]++
	}

	var total uint32
	for i, n := range counts {
		counts[i] = total
		total += n
	}

	for i := range from {
		next := &counts[d.of(&from[i])]
		to[*next] = from[i]
		*next++
	}
}
