package spatial

import (
	"math/bits"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file finds the items of a [Grid] that touch a region. A search is so short that cache misses and mispredicted
// branches would take most of its time. So it first lists the items of all its rows, then tests them without a branch,
// and only then visits those that touch.

// listLen is the most candidates that a search lists at a time.
const listLen = 64

// search visits the items that touch r. It stops and reports false as soon as visit does.
func (c *sortedCrowd) search(r *region, visit func(*item) bool) bool {
	return c.searchCells(r, visit) && (len(c.misfits.nodes) == 0 || c.misfits.search(0, r, visit))
}

// searchCells is search without the misfits.
func (c *sortedCrowd) searchCells(r *region, visit func(*item) bool) bool {
	block := c.around(r)
	starts := c.sorter.Starts
	var list [listLen]uint32
	n := uint32(0)
	for block.More() {
		first, last := block.Next()
		for at, end := starts[first], starts[last]; ; at += shortRun {
			writeCount((*[shortRun]uint32)(list[n:]), at)
			n += min(end-at, shortRun)
			if n > listLen-shortRun {
				if !c.visitTouching(list[:n], r, visit) {
					return false
				}
				n = 0
			}
			if end-at <= shortRun {
				break
			}
		}
	}
	return c.visitTouching(list[:n], r, visit)
}

// writeCount fills a list with the numbers from first on. The caller keeps as many as its run has.
func writeCount(list *[shortRun]uint32, first uint32) {
	list[0] = first
	list[1] = first + 1
	list[2] = first + 2
	list[3] = first + 3
	list[4] = first + 4
	list[5] = first + 5
	list[6] = first + 6
	list[7] = first + 7
}

// visitTouching visits the listed items that touch r. There are at most 64.
func (c *sortedCrowd) visitTouching(list []uint32, r *region, visit func(*item) bool) bool {
	items := c.items
	var near uint64 // a bit for each item that may touch
	var other region
	circles := !c.hasBoxes && r.minX == r.maxX && r.minY == r.maxY
	if circles {
		x, y, radius := r.minX, r.minY, r.radius
		for _, at := range slices.Backward(list) {
			near = 2*near + items[at].circleTouches(x, y, radius)
		}
	} else {
		for _, at := range slices.Backward(list) {
			other.set(&items[at])
			near = 2*near + uint64(r.apart(&other)^1)
		}
	}
	for ; near != 0; near &= near - 1 {
		it := &items[list[bits.TrailingZeros64(near)]]
		if !circles {
			other.set(it)
			if !r.withinRadius(&other) {
				continue
			}
		}
		if !visit(it) {
			return false
		}
	}
	return true
}

// circleTouches returns 1 if an item that has no box touches a circle, and otherwise 0. It agrees with region.touches.
func (it *item) circleTouches(x, y, radius float64) uint64 {
	dx := float64(it.keys[keyX]) - x
	dy := float64(it.keys[keyY]) - y
	reach := float64(it.keys[keyRadius]) + radius
	return uint64(bit(float64(dx*dx)+float64(dy*dy) <= reach*reach))
}

// around returns the cells that may hold an item that touches r.
func (c *sortedCrowd) around(r *region) cells.Block {
	reach := float64((r.radius + c.bounds.radius) * (1 + 0x1p-48)) // the test for touching rounds in proportion to the radii
	return c.cover(r.minX-reach, r.minY-reach, r.maxX+reach, r.maxY+reach)
}

// cover returns the cells that may hold an item whose centre is in a box.
func (c *sortedCrowd) cover(minX, minY, maxX, maxY float64) cells.Block {
	slack := float64(c.width * 0x1p-16) // more than the rounding of any coordinate inside the fence
	minX, maxX = clip(minX-slack, maxX+slack, c.bounds.minX, c.bounds.maxX)
	minY, maxY = clip(minY-slack, maxY+slack, c.bounds.minY, c.bounds.maxY)
	if minX > maxX || minY > maxY {
		return cells.Block{}
	}
	return c.table.Cover(minX, minY, maxX, maxY)
}

// clip returns the part of a range that is inside another. Comparisons are quicker than min and max, which also test for NaN.
func clip(low, high, lowest, highest float64) (_, _ float64) {
	if low < lowest {
		low = lowest
	}
	if high > highest {
		high = highest
	}
	return low, high
}

// run returns the items in a range of buckets.
func (c *sortedCrowd) run(begin, end uint32) []item {
	return c.items[c.sorter.Starts[begin]:c.sorter.Starts[end]]
}
