package path

import "fmt"

// Clearance makes a grid for bodies that are wider than a cell, by thickening the walls of another. Keep it in a
// system's closure, and call [Clearance.Apply] in every run.
type Clearance struct {
	// Margin is how many open cells a body needs on each side of its own. A margin of 1 suits bodies up to three cells wide.
	Margin int

	grid   *Grid
	source contents // from which grid was made,
	margin int      // and with what margin
	rows   []int    // for each column, how many rows on end have had room for the body's width
}

// Apply returns a copy of a grid in which every cell within the margin of a blocked cell, or of the grid's edge, is
// blocked too. The copy belongs to the Clearance: do not change it, and use it only until the next call.
//
// Apply goes over the whole grid if its costs or the margin have changed, and otherwise does next to nothing.
// It panics if the grid is nil, or the margin is negative.
func (c *Clearance) Apply(g *Grid) *Grid {
	checkGrid("Apply", g)
	if c.Margin < 0 {
		panic(fmt.Sprintf("path: Apply: the Margin is %d; use zero or more cells", c.Margin))
	}
	reshaped := c.grid == nil || c.grid.bounds != g.bounds
	if reshaped {
		c.grid = NewGrid(g.bounds)
		c.rows = make([]int, g.bounds.Dx())
	}
	if reshaped || c.source != g.contents() || c.margin != c.Margin {
		c.thicken(g)
		c.source = g.contents()
		c.margin = c.Margin
	}
	c.grid.place = g.place
	return c.grid
}

// thicken slides a square as wide as the body over the grid, and on past its far edges. The cell in the square's
// middle keeps its cost if the whole square is open.
func (c *Clearance) thicken(g *Grid) {
	bounds := g.bounds
	// A greater margin would block no more cells.
	margin := min(c.Margin, bounds.Dx(), bounds.Dy())
	side := 2*margin + 1
	clear(c.rows)
	for y := bounds.Min.Y; y < bounds.Max.Y+margin; y++ {
		run := 0 // the open cells on end in this row
		for x := bounds.Min.X; x < bounds.Max.X+margin; x++ {
			run++
			if g.Cost(x, y) == Blocked {
				run = 0
			}
			column := x - margin - bounds.Min.X
			if column < 0 {
				continue
			}
			c.rows[column]++
			if run < side {
				c.rows[column] = 0
			}
			if y-margin < bounds.Min.Y {
				continue
			}
			middle := g.index(x-margin, y-margin)
			cost := g.costs[middle]
			if c.rows[column] < side {
				cost = Blocked
			}
			if cost != c.grid.costs[middle] {
				c.grid.set(middle, cost)
			}
		}
	}
}
