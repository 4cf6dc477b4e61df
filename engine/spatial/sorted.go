package spatial

import (
	"cmp"
	"math"
	"sync"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file builds what a [Grid] searches. An item is the copy of one entity. Most items are sorted into the cell that holds their
// centre. A misfit is an item that is wider than a cell, or lies far from all the rest. Misfits go into a tree, as in an
// [Index], so that they make no search of the cells any larger.

// sortedCrowd is a grid's copy of its crowd. Several Grids may read one.
type sortedCrowd struct {
	source    *source
	sorter    *cells.Sorter
	freshness freshness
	cell      float64 // the width that the game asked for

	items    []item // in the order of their buckets, and then the misfits; at first, in that of the query
	dealt    []item // scratch space for the sort
	fitting  int    // how many are in cells
	misfits  tree
	hasBoxes bool // some item is neither a point nor a circle

	table   cells.Table
	width   float64 // of the table's cells
	spacing float64 // a guess, on the low side, at the distance from a point to the nearest item
	fence   region  // an item whose centre is outside it is a misfit

	// bounds has the box around the centres of the items in cells. Its radius is the furthest that one of them extends
	// from its centre along an axis.
	bounds   region
	boundsMu sync.Mutex // guards bounds while the workers measure it
}

// nowhere is the region that any other covers.
var nowhere = region{minX: math.Inf(1), minY: math.Inf(1), maxX: math.Inf(-1), maxY: math.Inf(-1)}

func (c *sortedCrowd) init(in archetype.Scope, operation string, cell float32, terms []archetype.Term) {
	checkCell(operation, cell)
	c.cell = float64(cell)
	c.source = newSource(in, "grid", terms)
	c.misfits.useWorkers(in)
	c.sorter = cells.NewSorter(c, c.source.workers)
	c.freshness.init(in, cmp.Or(c.freshness.noun, "grid"))
}

func (c *sortedCrowd) rebuild() {
	c.freshness.expire()
	n := c.source.list()
	c.dealt = cells.Resize(c.dealt, n)
	c.items = cells.Resize(c.items, n)
	c.hasBoxes = c.source.copyTo(c.items)

	c.sortIntoCells()
	copy(c.misfits.reset(n-c.fitting), c.items[c.fitting:])
	c.misfits.build()
	c.freshness.renew()
}

// misfitBucket is the bucket after the table's last.
func (c *sortedCrowd) misfitBucket() uint32 { return c.table.Size }

// Locate implements [cells.Items]. It also grows the bounds.
func (c *sortedCrowd) Locate(first int, buckets []uint32) {
	items := c.items[first:][:len(buckets)]
	fence := &c.fence
	mostReach := c.width / 2
	bounds := nowhere
	for i := range items {
		it := &items[i]
		x, y := float64(it.keys[keyX]), float64(it.keys[keyY])
		reach := it.reach()
		// Nearly every item is inside the bounds so far, and those are inside the limits.
		if x < bounds.minX || x > bounds.maxX || y < bounds.minY || y > bounds.maxY || reach > bounds.radius {
			if x < fence.minX || x > fence.maxX || y < fence.minY || y > fence.maxY || reach > mostReach {
				buckets[i] = c.misfitBucket()
				continue
			}
			var own region
			own.setPoint(x, y, reach)
			bounds.cover(&own)
		}
		buckets[i] = c.table.Bucket(c.table.Cell(it.keys[keyX], it.keys[keyY]))
	}
	c.boundsMu.Lock()
	defer c.boundsMu.Unlock()
	c.bounds.cover(&bounds)
}

// Deal implements [cells.Items].
func (c *sortedCrowd) Deal(first int, slots []uint32) {
	items := c.items[first:][:len(slots)]
	dealt := c.dealt
	for i, slot := range slots {
		dealt[slot] = items[i]
	}
}

// Arrange implements [cells.Items].
func (c *sortedCrowd) Arrange(first int, slots []uint32) {
	items := c.items[first:][:len(slots)]
	dealt := c.dealt
	cells.Prefetch(dealt[first:][:len(slots)])
	for i, slot := range slots {
		items[i] = dealt[slot]
	}
}
