package mapfile

import (
	"image"
	"math"
)

// In this package every product is converted before it is added, so that no processor fuses the two.

// Orientation is the shape and the arrangement of a grid's cells.
type Orientation uint8

// The orientations.
const (
	Orthogonal Orientation = iota // rectangles
	Isometric                     // diamonds; x runs down to the right, and y down to the left
	Staggered                     // diamonds in rows or columns, every second one of which is shifted
	Hexagonal                     // hexagons, arranged as in Staggered
)

// Grid says where cells lie. Its methods take cells as a column and a row, and do not add a layer's offset.
type Grid struct {
	Orientation Orientation
	CellSize    image.Point // of the box around a cell, in pixels

	OriginX int // Isometric: the x of the top corner of cell (0, 0)

	StaggerX    bool // Staggered and Hexagonal: columns are shifted down, where otherwise rows are shifted right
	StaggerEven bool // Staggered and Hexagonal: the even ones are shifted, and not the odd ones
	Side        int  // Hexagonal: the length of the two sides that run along the staggered axis
}

// Corner returns the top left corner of the box around a cell.
func (g Grid) Corner(x, y int) Point {
	switch g.Orientation {
	case Isometric:
		return Point{half((x-y-1)*g.CellSize.X + 2*g.OriginX), half((x + y) * g.CellSize.Y)}
	case Staggered, Hexagonal:
		rows := g.rows()
		cell := g.transposed(image.Pt(x, y))
		return pointOf(g.transposed(image.Pt(cell.X*rows.width+rows.shift(cell.Y), cell.Y*rows.pitch)))
	}
	return pointOf(image.Pt(x*g.CellSize.X, y*g.CellSize.Y))
}

// Center returns the middle of a cell.
func (g Grid) Center(x, y int) Point {
	box := g.box()
	return g.Corner(x, y).add(Point{half(box.X), half(box.Y)})
}

// AppendOutline appends a cell's four or six corners to points, clockwise as they are seen.
func (g Grid) AppendOutline(points []Point, x, y int) []Point {
	first := len(points)
	box := g.box()
	size := pointOf(box)
	middle := Point{half(box.X), half(box.Y)}
	switch {
	case g.Orientation == Orthogonal:
		points = append(points, Point{}, Point{size.X, 0}, size, Point{0, size.Y})
	case g.Orientation != Hexagonal || g.Side == 0:
		points = append(points, Point{middle.X, 0}, Point{size.X, middle.Y}, Point{middle.X, size.Y}, Point{0, middle.Y})
	case g.StaggerX:
		left := float32(g.rows().tip)
		right := size.X - left
		points = append(points, Point{left, 0}, Point{right, 0}, Point{size.X, middle.Y},
			Point{right, size.Y}, Point{left, size.Y}, Point{0, middle.Y})
	default:
		top := float32(g.rows().tip)
		bottom := size.Y - top
		points = append(points, Point{middle.X, 0}, Point{size.X, top}, Point{size.X, bottom},
			Point{middle.X, size.Y}, Point{0, bottom}, Point{0, top})
	}
	corner := g.Corner(x, y)
	for i := first; i < len(points); i++ {
		points[i] = points[i].add(corner)
	}
	return points
}

// CellAt returns the cell whose outline holds p. For a point that is too far away or not a number, it returns a cell
// beyond [MaxCoordinate].
func (g Grid) CellAt(p Point) (x, y int) {
	switch g.Orientation {
	case Isometric:
		across := (float64(p.X) - float64(g.OriginX)) / float64(g.CellSize.X)
		down := float64(p.Y) / float64(g.CellSize.Y)
		return floor(down + across), floor(down - across)
	case Staggered, Hexagonal:
		if g.StaggerX {
			y, x = g.rows().cellAt(float64(p.Y), float64(p.X))
			return x, y
		}
		return g.rows().cellAt(float64(p.X), float64(p.Y))
	}
	return floor(float64(p.X) / float64(g.CellSize.X)), floor(float64(p.Y) / float64(g.CellSize.Y))
}

// Project returns where an object's Position is seen. That differs only on an isometric grid, where positions run along
// the cells' axes, and a cell is CellSize.Y long on both.
func (g Grid) Project(p Point) Point {
	if g.Orientation != Isometric {
		return p
	}
	across := float64((float64(p.X) - float64(p.Y)) * float64(g.CellSize.X))
	return Point{float32(across/float64(2*g.CellSize.Y)) + float32(g.OriginX), float32((p.X + p.Y) / 2)}
}

// box returns the size of the box around a cell. Staggered cells lose an odd pixel, as they do in Tiled.
func (g Grid) box() image.Point {
	if g.Orientation != Staggered && g.Orientation != Hexagonal {
		return g.CellSize
	}
	rows := g.rows()
	return g.transposed(image.Pt(rows.width, rows.pitch+rows.tip))
}

// transposed swaps x and y if columns are staggered, so that they can be treated as rows.
func (g Grid) transposed(p image.Point) image.Point {
	if g.StaggerX {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// staggeredRows is the measures of a grid whose cells have their tips up and down.
type staggeredRows struct {
	width int // of a cell
	tip   int // the height of the part of a cell that reaches into the row above
	pitch int // from one row to the next
	even  bool
}

func (g Grid) rows() staggeredRows {
	size := g.transposed(g.CellSize)
	side := 0
	if g.Orientation == Hexagonal {
		side = g.Side
	}
	tip := (size.Y - side) / 2
	return staggeredRows{width: size.X &^ 1, tip: tip, pitch: tip + side, even: g.StaggerEven}
}

// shift returns how far a row is moved to the right.
func (r staggeredRows) shift(row int) int {
	if (row&1 == 0) == r.even {
		return r.width / 2
	}
	return 0
}

func (r staggeredRows) cellAt(x, y float64) (column, row int) {
	row = floor(y / float64(r.pitch))
	column = r.columnAt(x, row)
	halfWidth := r.width / 2
	fromMiddle := math.Abs(x - float64(column*r.width+r.shift(row)+halfWidth))
	fromTop := y - float64(row*r.pitch)
	if fromTop*float64(halfWidth) < fromMiddle*float64(r.tip) { // beside the cell's tip
		row--
		column = r.columnAt(x, row)
	}
	return column, row
}

func (r staggeredRows) columnAt(x float64, row int) int {
	return floor((x - float64(r.shift(row))) / float64(r.width))
}

// floor keeps its result in range, because processors disagree about converting other numbers to integers.
func floor(v float64) int {
	const far = 4 * MaxCoordinate
	if v > -far {
		return int(math.Floor(min(v, far)))
	}
	return -far
}

func half(n int) float32 { return float32(float32(n) / 2) }

func pointOf(p image.Point) Point { return Point{float32(p.X), float32(p.Y)} }

func (p Point) add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

func (p Point) scaled(k float32) Point { return Point{float32(p.X * k), float32(p.Y * k)} }

func (p Point) times(q Point) Point { return Point{float32(p.X * q.X), float32(p.Y * q.Y)} }
