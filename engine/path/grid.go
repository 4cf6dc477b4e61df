package path

import (
	"fmt"
	"image"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Cost is how dear a cell is to cross, from 1 to 255, or else [Blocked].
type Cost uint8

const (
	// Blocked is the cost of a cell that nothing can enter or see through.
	Blocked Cost = 0
	// Open is the cost of plain ground, and the lowest.
	Open Cost = 1
)

// MaxCells is the most cells that a grid can have.
const MaxCells = 1 << 26

// maxCoordinate bounds the cells' coordinates, so that sums of them fit in 32 bits.
const maxCoordinate = 1 << 29

// Grid is a rectangle of cells, each with a [Cost]. All cells outside it count as blocked. The zero Grid has no cells.
//
// A grid is plain data, and depends only on its bounds, costs and place, not on the edits that led to them. So it can
// be a resource of the simulation, or be kept outside and made to follow a map. Many goroutines may read it at once.
type Grid struct {
	bounds image.Rectangle
	stride int    // the length of a row of costs
	costs  []Cost // by rows, inside a border of blocked cells that spares searches a test for the edge
	// digest is the sum of every cell's cellDigest. A count of edits would not do in its place, because after a
	// rollback the same count can stand for other costs.
	digest uint64
	dear   int // how many cells cost more than Open
	place  placement
}

// NewGrid returns a grid whose cells are all [Open]. Their coordinates may be negative. Until [Grid.Place] is called,
// cells are one unit wide, rows run downwards, and the top left corner of cell (0, 0) is the world's origin.
//
// NewGrid panics if the bounds hold more than [MaxCells], or reach beyond ±2²⁹.
func NewGrid(bounds image.Rectangle) *Grid {
	checkBounds(bounds)
	g := &Grid{bounds: bounds, stride: bounds.Dx() + 2}
	g.costs = make([]Cost, g.stride*(bounds.Dy()+2))
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row := g.costs[g.index(bounds.Min.X, y):][:bounds.Dx()]
		for x := range row {
			row[x] = Open
		}
	}
	g.Place(engine.Vec2{}, engine.Vec2{X: 1}, engine.Vec2{Y: -1})
	return g
}

func checkBounds(b image.Rectangle) {
	if b != b.Canon() {
		panic(fmt.Sprintf("path: NewGrid: the bounds %v have a negative size; make them with image.Rect", b))
	}
	if min(b.Min.X, b.Min.Y) < -maxCoordinate || max(b.Max.X, b.Max.Y) > maxCoordinate {
		panic(fmt.Sprintf("path: NewGrid: the bounds %v reach beyond ±%d; number the cells from nearer zero", b, maxCoordinate))
	}
	if int64(max(b.Dx(), 1))*int64(max(b.Dy(), 1)) > MaxCells {
		panic(fmt.Sprintf("path: NewGrid: the bounds %v hold more than %d cells; use larger cells", b, MaxCells))
	}
}

// Bounds returns the rectangle of the grid's cells.
func (g *Grid) Bounds() image.Rectangle { return g.bounds }

// Cost returns the cost of the cell in column x and row y, or [Blocked] if that is outside the grid.
func (g *Grid) Cost(x, y int) Cost {
	if !image.Pt(x, y).In(g.bounds) {
		return Blocked
	}
	return g.costs[g.index(x, y)]
}

// SetCost changes the cost of the cell in column x and row y, in constant time. It panics if the cell is outside the grid.
func (g *Grid) SetCost(x, y int, cost Cost) {
	if !image.Pt(x, y).In(g.bounds) {
		panic(fmt.Sprintf("path: SetCost: cell (%d,%d) is outside the grid %v; check Bounds first", x, y, g.bounds))
	}
	g.set(g.index(x, y), cost)
}

func (g *Grid) set(index int, cost Cost) {
	g.digest += cellDigest(index, cost) - cellDigest(index, g.costs[index])
	if g.costs[index] > Open {
		g.dear--
	}
	if cost > Open {
		g.dear++
	}
	g.costs[index] = cost
}

// cellDigest mixes a cell's index and cost into 64 bits. It is zero for an open cell, so a new grid's digest is zero.
func cellDigest(index int, cost Cost) uint64 {
	if cost == Open {
		return 0
	}
	h := uint64(index)<<8 | uint64(cost)
	for range 3 {
		h *= 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h
}

// contents identifies a grid's cells and their costs, for the caches that are made from them.
type contents struct {
	bounds image.Rectangle
	digest uint64
}

func (g *Grid) contents() contents { return contents{g.bounds, g.digest} }

// enclosed reports whether every open cell's neighbours lie within costs, which a flood takes on trust. That is so
// unless the grid's fields have been changed from outside the package.
func (g *Grid) enclosed() bool {
	if g.costs == nil {
		return g.bounds.Empty()
	}
	if g.stride != g.bounds.Dx()+2 || g.stride < 2 || g.bounds.Dy() < 0 || len(g.costs) != g.stride*(g.bounds.Dy()+2) {
		return false
	}
	firstRow := g.costs[:g.stride]
	lastRow := g.costs[len(g.costs)-g.stride:]
	return slices.Max(firstRow) == Blocked && slices.Max(lastRow) == Blocked
}

// index returns where a cell of the grid, or of its border, is in costs.
func (g *Grid) index(x, y int) int {
	return (y-g.bounds.Min.Y+1)*g.stride + x - g.bounds.Min.X + 1
}

// cell is the inverse of index.
func (g *Grid) cell(index int) image.Point {
	return image.Pt(index%g.stride-1, index/g.stride-1).Add(g.bounds.Min)
}

// Place puts the grid in the world. The origin is the corner of cell (0, 0) that touches cell (−1, −1). Column is the
// step from a cell to the one in the next column, and row is the step to the one in the next row.
//
// For an orthogonal map with tiles of w × h, those are (w, 0) and (0, −h). For an isometric one they are (w/2, −h/2)
// and (−w/2, −h/2), and the origin is the top of the diamond.
//
// Place panics if a value is not finite, or if the two steps are parallel.
func (g *Grid) Place(origin, column, row engine.Vec2) {
	p := placement{origin: widen(origin), column: widen(column), row: widen(row)}
	area := p.column.cross(p.row)
	if !finite(origin) || !finite(column) || !finite(row) || area == 0 {
		panic(fmt.Sprintf("path: Place: origin %v, column %v and row %v give the cells no area; "+
			"pass finite values, and steps that are not parallel", origin, column, row))
	}
	p.perX = point{p.row.y / area, -p.column.y / area}
	p.perY = point{-p.row.x / area, p.column.x / area}
	g.place = p
}

// CellAt returns the column and row of the cell at a world position, which may be outside the grid. A position that
// is not finite is outside every grid.
func (g *Grid) CellAt(position engine.Vec2) (x, y int) {
	p := g.place.toCells(position)
	return floor(p.x), floor(p.y)
}

// Center returns the world position of the middle of a cell.
func (g *Grid) Center(x, y int) engine.Vec2 {
	return g.place.toWorld(center(x, y))
}

// floor rounds a coordinate down. Go leaves the conversion of NaN and huge values to the processor, so those give a
// coordinate that is outside every grid.
func floor(v float64) int {
	// Adding shift makes v positive. It also rounds v to 2⁻²² of a cell, which returns to a cell's edge a position that
	// rounding errors have moved off it.
	const shift = 2 * maxCoordinate
	const outside = maxCoordinate + 2*wallReach
	if v > -outside && v < outside {
		return int(v+shift) - shift
	}
	if v > 0 {
		return outside
	}
	return -outside
}

func checkGrid(call string, g *Grid) {
	if g == nil {
		panic("path: " + call + ": the grid is nil; make one with NewGrid, or wait until the map has one")
	}
}
