package path

import (
	"image"
	"iter"
	"math"
)

// wallReach is how many columns and rows away a body or a goal that is in a wall looks for an open cell.
const wallReach = 4

// steps leads to a cell's neighbours: first the four that share an edge with it, and then the diagonal ones.
var steps = [8]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// around returns the square of cells that are at most reach columns and rows from a cell.
func around(cell image.Point, reach int) image.Rectangle {
	return image.Rect(cell.X-reach, cell.Y-reach, cell.X+reach+1, cell.Y+reach+1)
}

// cellsOf returns a rectangle's cells, row by row.
func cellsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func distanceSq(a, b image.Point) int64 {
	dx := int64(a.X) - int64(b.X)
	dy := int64(a.Y) - int64(b.Y)
	return dx*dx + dy*dy
}

// openDistanceSq returns the least distanceSq from a target to an open cell within wallReach of the middle cell, or
// math.MaxInt64 if there is no such cell.
func (g *Grid) openDistanceSq(middle, target image.Point) int64 {
	least := int64(math.MaxInt64)
	for cell := range cellsOf(g.nearby(middle)) {
		if g.open(cell) {
			least = min(least, distanceSq(cell, target))
		}
	}
	return least
}

// nearby returns the grid's cells within wallReach of a cell.
func (g *Grid) nearby(cell image.Point) image.Rectangle {
	return around(cell, wallReach).Intersect(g.bounds)
}

func (g *Grid) open(cell image.Point) bool { return g.Cost(cell.X, cell.Y) != Blocked }

// nearest returns the accepted cell whose middle is nearest to a point, within wallReach.
func (g *Grid) nearest(at point, accept func(image.Point) bool) (best image.Point, found bool) {
	least := math.Inf(1)
	for cell := range cellsOf(g.nearby(at.cell())) {
		distance := center(cell.X, cell.Y).sub(at).lengthSq()
		if distance < least && accept(cell) {
			least = distance
			best = cell
			found = true
		}
	}
	return best, found
}
