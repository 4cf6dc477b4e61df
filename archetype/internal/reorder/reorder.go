// Package reorder plans a stable sort of rows that are mostly in order already.
//
// One pass splits the rows in two: those that are kept, whose keys ascend, and the rest, the strays. Only the strays are
// sorted. They are then merged among the kept rows, which therefore move in long stretches. The cost is one pass over
// the keys, and a radix sort of the strays.
package reorder

import (
	"math"
	"slices"
)

// Move takes Len neighbouring rows from one row number to another.
type Move struct{ From, To, Len int32 }

// Plan says how to sort rows in place: set the strays aside, make the shifts in their order, and put the strays back.
// No shift overwrites a row that a later one has yet to move. Rows that are in order need no moves.
type Plan struct {
	Shifts []Move
	Strays []Move // of one row each
}

// Planner makes plans. The zero value is ready to use, and allocates nothing once its buffers have grown.
type Planner struct {
	kept          []stretch
	strays, spare []stray
	plan          Plan
	shiftsUpwards []Move
}

// stretch is the rows from start up to, but not including, end.
type stretch struct{ start, end int32 }

// stray is a row that is out of order.
type stray struct {
	rank uint64 // of its key
	row  int32
}

// Plan returns the moves that put rows in ascending order of their keys. Rows with equal keys keep their order, and NaN
// counts as minus infinity, which Plan also writes in its place. The result is valid until the next call.
func (p *Planner) Plan(keys []float64) Plan {
	p.split(keys)
	p.sortStrays()
	p.merge(keys)
	return p.plan
}

// split fills p.kept and p.strays. A row whose key is below that of the last kept row makes both of them strays. One of
// the two must be out of place, so there are at most twice as many strays as the fewest possible.
func (p *Planner) split(keys []float64) {
	p.kept = p.kept[:0]
	p.strays = p.strays[:0]
	lowest := math.Inf(-1)
	for row := 0; row < len(keys); {
		last := lowest
		if len(p.kept) > 0 {
			last = keys[p.kept[len(p.kept)-1].end-1]
		}
		if end := row + ascending(keys[row:], last); end > row {
			p.kept = append(p.kept, stretch{int32(row), int32(end)})
			row = end
			continue
		}
		if math.IsNaN(keys[row]) {
			keys[row] = lowest
			continue
		}

		top := &p.kept[len(p.kept)-1]
		top.end--
		p.strays = append(p.strays, stray{rank(keys[top.end]), top.end}, stray{rank(keys[row]), int32(row)})
		if top.end == top.start {
			p.kept = p.kept[:len(p.kept)-1]
		}
		row++
	}
}

// ascending counts the leading keys that ascend from last on. It stops at a NaN.
func ascending(keys []float64, last float64) int {
	for i, key := range keys {
		if key >= last {
			last = key
			continue
		}
		return i
	}
	return len(keys)
}

// rank returns an integer that compares as key does. The key must not be NaN.
func rank(key float64) uint64 {
	const sign = 1 << 63
	bits := math.Float64bits(key)
	if bits >= sign {
		return -bits // the ranks of negative keys count down from that of zero, which minus zero shares
	}
	return bits | sign
}

// merge fills p.plan, by walking the kept rows and the sorted strays together.
func (p *Planner) merge(keys []float64) {
	p.plan.Shifts = p.plan.Shifts[:0]
	p.plan.Strays = p.plan.Strays[:0]
	p.shiftsUpwards = p.shiftsUpwards[:0]
	strays := p.strays
	var to int32
	placeStray := func() {
		p.plan.Strays = append(p.plan.Strays, Move{From: strays[0].row, To: to, Len: 1})
		strays = strays[1:]
		to++
	}

	for _, rows := range p.kept {
		for len(strays) > 0 {
			split := strays[0].search(keys, rows)
			if split == rows.end {
				break
			}
			p.shift(stretch{rows.start, split}, to)
			to += split - rows.start
			rows.start = split
			placeStray()
		}
		p.shift(rows, to)
		to += rows.end - rows.start
	}
	for len(strays) > 0 {
		placeStray()
	}

	// Kept rows stay in order. So those that move down can go lowest first, and those that move up highest first.
	slices.Reverse(p.shiftsUpwards)
	p.plan.Shifts = append(p.plan.Shifts, p.shiftsUpwards...)
}

// shift plans to move some kept rows so that they start at the row to.
func (p *Planner) shift(rows stretch, to int32) {
	move := Move{From: rows.start, To: to, Len: rows.end - rows.start}
	switch {
	case move.Len == 0:
	case move.To < move.From:
		p.plan.Shifts = append(p.plan.Shifts, move)
	case move.To > move.From:
		p.shiftsUpwards = append(p.shiftsUpwards, move)
	}
}

// precedes reports whether s belongs before the given row.
func (s stray) precedes(keys []float64, row int32) bool {
	return s.less(stray{rank(keys[row]), row})
}

// search returns the first of the rows that s precedes, or their end. It walks forwards, a cache line at a time, because
// a binary search would miss the cache at each step.
func (s stray) search(keys []float64, rows stretch) int32 {
	const line = 8
	row := rows.start
	for row+line <= rows.end && !s.precedes(keys, row+line-1) {
		row += line
	}
	for row < rows.end && !s.precedes(keys, row) {
		row++
	}
	return row
}
