package batch

import (
	"math"
	"math/bits"
)

// Band orders the things of one layer.
type Band uint32

// The bands, from back to front.
const (
	Entities Band = iota
	ByY
	WorldCalls
	ScreenCalls
)

// Overlay is a layer for calls in the world. They keep their order, and come after all views.
const Overlay = 1 << 15

// Group returns the key of a band of a layer.
func Group(layer int32, band Band) uint32 { return uint32(layer+1<<15)<<2 | uint32(band) }

func layerOf(group uint32) int32 { return int32(group>>2) - 1<<15 }

// Depth returns the key that puts what has a greater y behind.
func Depth(y float32) uint32 {
	b := math.Float32bits(y + 0) // the sum turns −0 into 0
	return b ^ (b>>31-1)>>1      // all bits but the sign are flipped if that is clear; a branch would be mispredicted
}

// The keys of an item, the weightiest first.
const (
	GroupKey = iota
	DepthKey
	EntityKey
)

// Item is one thing to draw, and its place in the order.
type Item struct {
	Keys [3]uint32
	Ref  Ref
}

// sorter holds what sorting needs from one frame to the next.
type sorter struct {
	spare  []Item
	counts []uint32
}

// sortBy sorts items by one key, and keeps the order of equals. The result is in items
// or in the spare buffer, which then trade places. It is a radix sort whose digits grow
// with the number of items, so a world's entity indices usually take a single pass.
func (s *sorter) sortBy(items []Item, key int) []Item {
	if inOrder(items, key) {
		return items
	}
	low, high := extremes(items, key)
	span := bits.Len32(high - low)
	widest := max(8, bits.Len(uint(len(items)))+1)
	if key == DepthKey {
		widest = min(widest, 11) // scattered values would miss the cache with every count
	}
	passes := (span + widest - 1) / widest
	width := (span + passes - 1) / passes
	for shift := 0; shift < span; shift += width {
		mask := uint32(1)<<width - 1
		s.counts, _ = extend(s.counts[:0], int(min(mask, (high-low)>>shift))+1)
		s.spare, _ = extend(s.spare[:0], len(items))
		distribute(s.spare, items, s.counts, digit{key, low, uint(shift), mask})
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

func extremes(items []Item, key int) (low, high uint32) {
	low = math.MaxUint32
	for i := range items {
		low = min(low, items[i].Keys[key])
		high = max(high, items[i].Keys[key])
	}
	return low, high
}

type digit struct {
	key   int
	low   uint32
	shift uint
	mask  uint32
}

func (d digit) of(it *Item) uint32 { return (it.Keys[d.key] - d.low) >> (d.shift & 31) & d.mask }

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
