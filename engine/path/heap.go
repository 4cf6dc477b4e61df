package path

import "math/bits"

// entry is a cell that A* has yet to visit. Entries are ordered by total, and then by tie.
type entry struct {
	total uint64 // the cost so far, plus the estimate of the rest
	tie   uint64 // that estimate in sixteenths of a cell, and below it the cell's index
}

// newEntry ranks a cell. Among equally good cells, the one nearer the goal comes first, which spares open ground a
// search of all its equal routes. The cell's index settles the remaining ties.
func newEntry(index int, cost, rest int64) entry {
	return entry{uint64(cost + rest), uint64(rest)/(straight/16)<<32 | uint64(index)}
}

func (e entry) index() int { return int(uint32(e.tie)) }

// before returns 1 if e comes before other, and 0 if not. It has no branches, since they could not be predicted.
func (e entry) before(other entry) int {
	_, borrow := bits.Sub64(e.tie, other.tie, 0)
	_, borrow = bits.Sub64(e.total, other.total, borrow)
	return int(borrow)
}

// heap is a binary heap of entries. Package container/heap would allocate for each one.
type heap []entry

func (h *heap) push(e entry) {
	*h = append(*h, e)
	h.raise(len(*h)-1, e)
}

// raise puts e at index i, or as far above it as e belongs.
func (h heap) raise(i int, e entry) {
	for i > 0 && e.before(h[(i-1)/2]) == 1 {
		h[i] = h[(i-1)/2]
		i = (i - 1) / 2
	}
	h[i] = e
}

// pop removes the first entry. The hole that it leaves sinks to a leaf, where the last entry usually belongs.
func (h *heap) pop() entry {
	entries := *h
	first := entries[0]
	last := len(entries) - 1
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		if child+1 < last {
			child += entries[child+1].before(entries[child])
		}
		entries[hole] = entries[child]
		hole = child
	}
	entries.raise(hole, entries[last])
	*h = entries[:last]
	return first
}
