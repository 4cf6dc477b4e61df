package path

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
)

// subcells is how finely a line of sight is placed within a cell. Whole numbers make the test exact, and so symmetric.
const subcells = 1 << 12

// LineOfSight reports whether the line between two world positions is clear of blocked cells. The answer is the same
// from either end. A line through a corner needs all four cells there to be open, so it never slips between diagonal
// walls. An end that is in a blocked cell, or outside the grid, sees nothing and is not seen.
func (g *Grid) LineOfSight(from, to engine.Vec2) bool {
	a := g.place.toCells(from)
	b := g.place.toCells(to)
	first := a.cell()
	last := b.cell()
	if !g.open(first) || !g.open(last) {
		return false
	}
	stepX, spanX, edgeX := walkAxis(a.x, b.x, first.X, last.X)
	stepY, spanY, edgeY := walkAxis(a.y, b.y, first.Y, last.Y)
	stepY *= g.stride

	// The line reaches the next column at edgeX/spanX of its length, and the next row at edgeY/spanY. The sign of lead
	// says which comes first.
	lead := edgeX*spanY - edgeY*spanX
	end := g.index(last.X, last.Y)
	for i := g.index(first.X, first.Y); i != end; {
		if lead == 0 && g.costs[i+stepX] == Blocked {
			return false // the other cell beside this corner is tested by the step into the next row
		}
		if lead < 0 {
			i += stepX
			lead += subcells * spanY
		} else {
			i += stepY
			lead -= subcells * spanX
		}
		if g.costs[i] == Blocked {
			return false
		}
	}
	return true
}

// walkAxis returns a line's direction along one axis, its span, and its distance to the first edge, both in subcells.
func walkAxis(from, to float64, fromCell, toCell int) (step int, span, edge int64) {
	start := withinCell(from, fromCell)
	span = int64(toCell-fromCell)*subcells + withinCell(to, toCell) - start
	if span < 0 {
		return -1, -span, start
	}
	return 1, span, subcells - start
}

// withinCell returns how many subcells a coordinate lies into its cell. It keeps off the edges, so that each end of a
// line touches one cell.
func withinCell(v float64, cell int) int64 {
	offset := int64(float64((v-float64(cell))*subcells) + 0.5)
	return min(max(offset, 1), subcells-1)
}

// sweep reports whether a square as large as a cell can slide straight from one cell to another, over open cells that
// cost no more than the limit.
func (g *Grid) sweep(from, to image.Point, limit Cost) bool {
	span := to.Sub(from)
	stepX, stepY := 1, g.stride
	if span.X < 0 {
		span.X, stepX = -span.X, -stepX
	}
	if span.Y < 0 {
		span.Y, stepY = -span.Y, -stepY
	}
	// The square overlaps the cell at (x, y) from the start if |x·span.Y − y·span.X| < width.
	width := span.X + span.Y
	start := g.index(from.X, from.Y)
	left := 0
	for y := range span.Y + 1 {
		for left < span.X && y*span.X-left*span.Y >= width {
			left++
		}
		for x := left; x <= span.X && x*span.Y-y*span.X < width; x++ {
			cost := g.costs[start+x*stepX+y*stepY]
			if cost == Blocked || cost > limit {
				return false
			}
		}
	}
	return true
}
