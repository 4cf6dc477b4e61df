package reorder

import (
	"cmp"
	"math/bits"
	"slices"
)

// fewStrays is the most strays that an insertion sort orders faster than a pass of the radix sort.
const fewStrays = 24

// sortStrays orders p.strays by key, and those with equal keys by row.
func (p *Planner) sortStrays() {
	p.spare = slices.Grow(p.spare[:0], len(p.strays))[:len(p.strays)]
	radixSort(p.strays, p.spare)
}

// radixSort sorts strays, with spare, which is as long, as scratch space. It deals them into 256 buckets that divide
// the range of their ranks evenly, and then sorts each bucket in the same way.
func radixSort(strays, spare []stray) {
	if len(strays) <= fewStrays {
		insertionSort(strays)
		return
	}
	lowest, highest := strays[0].rank, strays[0].rank
	for _, s := range strays {
		lowest = min(lowest, s.rank)
		highest = max(highest, s.rank)
	}
	if lowest == highest {
		slices.SortFunc(strays, func(a, b stray) int { return cmp.Compare(a.row, b.row) })
		return
	}

	shift := max(0, bits.Len64(highest-lowest)-8) % 64
	var next [256]int32 // first the size of each bucket, and then where its next stray goes
	for _, s := range strays {
		next[uint8((s.rank-lowest)>>shift)]++
	}
	var total int32
	for bucket, size := range &next {
		next[bucket] = total
		total += size
	}
	for _, s := range strays {
		bucket := uint8((s.rank - lowest) >> shift)
		spare[next[bucket]] = s
		next[bucket]++
	}
	copy(strays, spare)

	var start int32
	for _, end := range &next {
		if end-start > 1 {
			radixSort(strays[start:end], spare[start:end])
		}
		start = end
	}
}

func insertionSort(strays []stray) {
	for i := 1; i < len(strays); i++ {
		s := strays[i]
		j := i
		for ; j > 0 && s.less(strays[j-1]); j-- {
			strays[j] = strays[j-1]
		}
		strays[j] = s
	}
}

func (s stray) less(other stray) bool {
	return s.rank < other.rank || s.rank == other.rank && s.row < other.row
}
