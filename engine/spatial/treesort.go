package spatial

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// This file sorts the items of a node that a pivot has failed to split. That happens to about one node in a hundred,
// the root included, so a slow sort would make some rebuilds much longer than the rest.
//
// What is sorted is a word for each item, an entry: the rank of a key in the high half, and the item's index in the low.

// minRadixSort is the fewest entries that repay a radix sort's tables.
const minRadixSort = 96

// sortItems sorts items by k, and then by the other keys in their order. scratch has two words for each item.
func sortItems(items []item, k key, scratch []uint64) {
	if allEqual(items) { // a pile is split in this way at every level
		return
	}
	entries := scratch[:len(items)]
	spare := scratch[len(items):]
	number(entries)
	if !sortDistinct(items, entries, spare, k, 1<<keyCount-1) {
		// Items that are equal in every key must end in the order in which slices.SortFunc leaves them.
		number(entries)
		rank(items, entries, k)
		slices.SortFunc(entries, func(a, b uint64) int {
			if a>>32 != b>>32 {
				return cmp.Compare(a, b)
			}
			return compareKeys(&items[uint32(a)], &items[uint32(b)])
		})
	}
	permute(items, entries)
}

func allEqual(items []item) bool {
	for i := range items {
		if items[i].keys != items[0].keys {
			return false
		}
	}
	return true
}

func compareKeys(a, b *item) int {
	for k := range keyCount {
		if a.keys[k] != b.keys[k] {
			return cmp.Compare(a.keys[k], b.keys[k])
		}
	}
	return 0
}

func number(entries []uint64) {
	for i := range entries {
		entries[i] = uint64(i)
	}
}

// rank gives each entry the rank of its item's key k, and returns the bits in which the entries' ranks differ.
func rank(items []item, entries []uint64, k key) (varying uint32) {
	common := ^uint32(0)
	for i, entry := range entries {
		value := items[uint32(entry)].keys[k] + 0 // adding 0 turns -0 into 0
		r := uint32(flip(int32(math.Float32bits(value)))) ^ 1<<31
		entries[i] = uint64(r)<<32 | entry&math.MaxUint32
		varying |= r
		common &= r
	}
	return varying &^ common
}

// sortDistinct sorts entries by k, and then by the other keys that have a bit in unused. It gives up, and reports false,
// if two items are equal in all of them.
func sortDistinct(items []item, entries, spare []uint64, k key, unused uint8) bool {
	if unused == 0 {
		return false
	}
	varying := rank(items, entries, k)
	if len(entries) < minRadixSort {
		slices.Sort(entries)
	} else {
		radixSort(entries, spare[:len(entries)], varying)
	}

	unused &^= 1 << k
	nextKey := key(bits.TrailingZeros8(unused))
	for begin := 0; begin < len(entries); {
		end := begin + 1
		for end < len(entries) && entries[end]>>32 == entries[begin]>>32 {
			end++
		}
		if end-begin > 1 && !sortDistinct(items, entries[begin:end], spare, nextKey, unused) {
			return false
		}
		begin = end
	}
	return true
}

// radixSort sorts entries by rank, a byte at a time. It passes over the bytes that do not vary.
func radixSort(entries, spare []uint64, varying uint32) {
	from := entries
	to := spare
	for shift := 32; shift < 64; shift += 8 {
		if uint8(varying>>(shift-32)) == 0 {
			continue
		}
		var starts [256]uint32
		for _, entry := range from {
			starts[uint8(entry>>(shift&63))]++
		}
		total := uint32(0)
		for digit, count := range &starts {
			starts[digit] = total
			total += count
		}
		for _, entry := range from {
			digit := uint8(entry >> (shift & 63))
			to[starts[digit]] = entry
			starts[digit]++
		}
		from, to = to, from
	}
	copy(entries, from)
}

// permute puts the items in the order of their entries. It follows each cycle of moves, and marks a place as done by
// making its entry point to itself.
func permute(items []item, entries []uint64) {
	for start := range entries {
		first := items[start]
		to := start
		for from := int(uint32(entries[to])); from != start; from = int(uint32(entries[to])) {
			items[to] = items[from]
			entries[to] = uint64(to)
			to = from
		}
		items[to] = first
		entries[to] = uint64(to)
	}
}
