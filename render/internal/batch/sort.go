package batch

import "slices"

// sortItems sorts by key, using spare as scratch, and returns both for reuse.
// It is a radix sort that skips the bytes on which all keys agree: a frame has
// few layers and small entity indices, so that leaves three or four passes.
func sortItems(items, spare []item) (sorted, scratch []item) {
	var differ Key
	ordered := true
	for i := 1; i < len(items); i++ {
		differ |= items[i].key ^ items[0].key
		ordered = ordered && items[i-1].key <= items[i].key
	}
	if ordered {
		return items, spare
	}
	spare = slices.Grow(spare[:0], len(items))[:len(items)]
	for shift := uint(0); differ>>shift != 0; shift += 8 {
		if uint8(differ>>shift) == 0 {
			continue
		}
		var next [256]int
		for _, it := range items {
			next[uint8(it.key>>shift)]++
		}
		total := 0
		for digit, n := range &next {
			next[digit] = total
			total += n
		}
		for _, it := range items {
			digit := uint8(it.key >> shift)
			spare[next[digit]] = it
			next[digit]++
		}
		items, spare = spare, items
	}
	return items, spare
}
