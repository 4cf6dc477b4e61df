package spatial

import "math"

// This file divides the items of a node of the bounding volume tree between its two children. An item is one entity,
// described by five numbers, its keys: x, y, half width, half height and radius. A split picks one key and a pivot
// value, and puts the items below the pivot first.

// sample is the few items by which a split is chosen. A poor choice costs time and never changes which entities are
// found. Any other choice would change their order, though, and games' hashes depend on that.
type sample [9]*item

// split reorders the items of a node that is too large for a leaf into two groups, and returns where the
// second begins. Neither has less than an eighth of the items, nor fewer than a leaf's minimum. That bounds the tree's depth.
func (t *tree) split(begin, end uint32) uint32 {
	items := t.items[begin:end]
	var s sample
	for i := range s {
		s[i] = &items[samplePlace(i, len(items))]
	}
	k := s.bestKey()
	pivot := s.middle(k)
	least := max(minLeaf, len(items)/8)
	n := partition(items, k, pivot)
	if n >= least && len(items)-n >= least {
		return begin + uint32(n)
	}

	// Many items equal the pivot, or the sample misled, so sort and halve. The other keys break ties, which
	// separates items that are stacked on one spot from those that share only that key.
	sortItems(items, k, t.scratch[2*int(begin):2*int(end)])
	return begin + uint32(len(items)/2)
}

// samplePlace returns the index of a sample's item i in a list. Steps of the golden ratio spread the sample evenly, and
// do not line up with the rows of a lattice. 0x9E3779B9 is 2³² divided by that ratio, so the 32-bit product,
// over 2³², is how far along the list to look.
func samplePlace(i, length int) uint64 { return uint64(uint32(i+1)*0x9E3779B9) * uint64(length) >> 32 }

// bestKey returns the key that varies most. Sizes are keys too, so that large items are separated from small
// ones in the same place.
func (s *sample) bestKey() key {
	var spread [keyCount]float64
	var low, high [keyCount]float32
	for k := range keyCount {
		low[k], high[k] = s.span(k)
		spread[k] = float64(high[k]) - float64(low[k])
	}

	wider := func(a, b key) key {
		if spread[b] > spread[a] {
			return b
		}
		return a
	}
	across := wider(keyX, keyHalfWidth) // the better key of the horizontal axis
	up := wider(keyY, keyHalfHeight)    // and of the vertical
	best := wider(across, up)

	// Items that are longer than their spread overlap along that axis however they are split. In that case, prefer the
	// axis whose spread is greater relative to the items' size: x > y below is spread[across]/width >
	// spread[up]/height, without the divisions.
	width := float64(low[keyHalfWidth]) + float64(high[keyHalfWidth]) // midway between the narrowest and the widest item
	height := float64(low[keyHalfHeight]) + float64(high[keyHalfHeight])
	switch x, y := spread[across]*height, spread[up]*width; {
	case best == across && spread[across] < width && y > x:
		best = up
	case best == up && spread[up] < height && x > y:
		best = across
	}
	return wider(best, keyRadius)
}

// span returns the least and the greatest value of a key.
func (s *sample) span(k key) (low, high float32) {
	least := flip(int32(math.Float32bits(s[0].keys[k])))
	most := least
	for _, it := range s[1:] {
		v := flip(int32(math.Float32bits(it.keys[k])))
		least = min(least, v)
		most = max(most, v)
	}
	return math.Float32frombits(uint32(flip(least))), math.Float32frombits(uint32(flip(most)))
}

// flip turns the bits of a float into an integer that rises with it, and back. The min and max of integers are faster,
// since they need not look for NaN.
func flip(bits int32) int32 { return bits ^ int32(uint32(bits>>31)>>1) }

// middle returns a value of k that is near the median.
func (s *sample) middle(k key) float32 {
	return median(
		median(s[0].keys[k], s[1].keys[k], s[2].keys[k]),
		median(s[3].keys[k], s[4].keys[k], s[5].keys[k]),
		median(s[6].keys[k], s[7].keys[k], s[8].keys[k]))
}

func median(a, b, c float32) float32 { return max(min(a, b), min(max(a, b), c)) }

// partition moves the items below the pivot to the front, and counts them. It
// swaps every item, which is cheaper than a branch that is wrong half the time.
func partition(items []item, k key, pivot float32) int {
	n := 0
	for i := range items {
		below := int(bit(items[i].keys[k] < pivot))
		items[i], items[n] = items[n], items[i]
		n += below
	}
	return n
}
