package tiles

import (
	"cmp"
	"image"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// This file draws the cells of a tile layer that are in sight. It copies them into a window, and then walks the window
// in the order in which they are drawn.

// layerCells is a layer's cells, as the game has left them.
type layerCells struct {
	tilemap.Layer
	edited *[mapfile.ChunkSize * mapfile.ChunkSize]mapfile.Cell // holds one edited chunk at a time
}

// each visits the chunks that have a part in an area, in no useful order. A chunk is valid only during its visit.
func (c layerCells) each(area image.Rectangle, visit func(mapfile.Chunk)) {
	const mask = mapfile.ChunkSize - 1
	area = image.Rect(area.Min.X&^mask, area.Min.Y&^mask, (area.Max.X+mask)&^mask, (area.Max.Y+mask)&^mask)
	first := area
	rest := area
	switch size := area.Size(); {
	case c.EditsDigest(area) == 0:
		eachChunk(c.Data().Cells.Chunks(), area, visit)
		return
	case size == image.Pt(mapfile.ChunkSize, mapfile.ChunkSize):
		for i := range c.edited {
			c.edited[i] = c.Cell(area.Min.X+i%mapfile.ChunkSize, area.Min.Y+i/mapfile.ChunkSize)
		}
		visit(mapfile.Chunk{Corner: area.Min, Cells: c.edited})
		return
	case size.X > size.Y:
		first.Max.X = area.Min.X + size.X/2&^mask
		rest.Min.X = first.Max.X
	default:
		first.Max.Y = area.Min.Y + size.Y/2&^mask
		rest.Min.Y = first.Max.Y
	}
	c.each(first, visit)
	c.each(rest, visit)
}

// eachChunk visits those of some sorted chunks that are in an area of whole chunks. It skips the others by searching.
func eachChunk(chunks []mapfile.Chunk, area image.Rectangle, visit func(mapfile.Chunk)) {
	next := area.Min // the first corner that may be wanted
	for {
		skipped, _ := slices.BinarySearchFunc(chunks, next, compareCorner)
		chunks = chunks[skipped:]
		if len(chunks) == 0 || chunks[0].Corner.Y >= area.Max.Y {
			return
		}
		if row := chunks[0].Corner.Y; row != next.Y {
			next.Y = row
			continue
		}
		for len(chunks) > 0 && chunks[0].Corner.Y == next.Y && chunks[0].Corner.X < area.Max.X {
			visit(chunks[0])
			chunks = chunks[1:]
		}
		next.Y += mapfile.ChunkSize
	}
}

func compareCorner(c mapfile.Chunk, corner image.Point) int {
	return cmp.Or(cmp.Compare(c.Corner.Y, corner.Y), cmp.Compare(c.Corner.X, corner.X))
}

func cellsOf(chunk mapfile.Chunk) image.Rectangle {
	return image.Rectangle{Min: chunk.Corner, Max: chunk.Corner.Add(image.Pt(mapfile.ChunkSize, mapfile.ChunkSize))}
}

// rowOf returns the part of a chunk's row y that lies from column left to just before column right.
func rowOf(chunk mapfile.Chunk, y, left, right int) []mapfile.Cell {
	return chunk.Cells[(y-chunk.Corner.Y)*mapfile.ChunkSize:][left-chunk.Corner.X : right-chunk.Corner.X]
}

// walk is the drawing of the cells in a window.
type walk struct {
	*Drawer
	file  *file
	layer *layer
	pass  *pass
	area  image.Rectangle // the cells that Drawer.window holds, row by row
}

// addCells adds a record for each tile that a pass sees.
func (d *Drawer) addCells(f *file, l *layer, p *pass, cells layerCells) {
	w := walk{Drawer: d, file: f, layer: l, pass: p}
	w.area = cellsAt(l.Grid, p.seen.reaching(l.palette.reach)).Intersect(l.cells)
	if w.area.Empty() {
		return
	}

	size := w.area.Dx() * w.area.Dy()
	d.window = slices.Grow(d.window[:0], size)[:size]
	clear(d.window)
	cells.each(w.area, w.copyChunk)

	switch grid := l.Grid; {
	case grid.Orientation == mapfile.Isometric:
		w.diagonals()
	case grid.Orientation == mapfile.Orthogonal:
		w.rows(f.Order)
	case grid.StaggerX:
		w.halfRows(grid.StaggerEven)
	default:
		w.rows(mapfile.RightDown)
	}
}

func (w *walk) indexOf(x, y int) int { return (y-w.area.Min.Y)*w.area.Dx() + x - w.area.Min.X }

func (w *walk) copyChunk(chunk mapfile.Chunk) {
	part := cellsOf(chunk).Intersect(w.area)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		copy(w.window[w.indexOf(part.Min.X, y):], rowOf(chunk, y, part.Min.X, part.Max.X))
	}
}

func (w *walk) rows(order mapfile.Order) {
	first := w.area.Min
	step := image.Pt(1, 1)
	if order == mapfile.LeftDown || order == mapfile.LeftUp {
		first.X = w.area.Max.X - 1
		step.X = -1
	}
	if order == mapfile.RightUp || order == mapfile.LeftUp {
		first.Y = w.area.Max.Y - 1
		step.Y = -1
	}
	for row := range w.area.Dy() {
		w.line(image.Pt(first.X, first.Y+row*step.Y), image.Pt(step.X, 0), w.area.Dx())
	}
}

// diagonals walks an isometric grid, on which the cells with one sum of x and y lie side by side.
func (w *walk) diagonals() {
	first := w.area.Min
	last := w.area.Max.Sub(image.Pt(1, 1))
	for sum := first.X + first.Y; sum <= last.X+last.Y; sum++ {
		from := max(first.X, sum-last.Y)
		to := min(last.X, sum-first.Y)
		w.line(image.Pt(from, sum-from), image.Pt(1, -1), to-from+1)
	}
}

// halfRows walks a grid of staggered columns. In each row, the cells that are shifted down come second.
func (w *walk) halfRows(evenShifted bool) {
	left := w.area.Min.X
	columns := [2]int{left, left + 1}
	if (left&1 == 0) == evenShifted {
		columns = [2]int{left + 1, left}
	}
	for y := w.area.Min.Y; y < w.area.Max.Y; y++ {
		for _, x := range columns {
			w.line(image.Pt(x, y), image.Pt(2, 0), (w.area.Max.X-x+1)/2)
		}
	}
}

// line adds the tiles of n cells that lie side by side in the picture.
func (w *walk) line(first, step image.Point, n int) {
	palette := w.layer.palette
	middle := palette.grid.Center(first.X, first.Y)
	pitch := palette.grid.Center(step.X, step.Y).X - palette.grid.Center(0, 0).X
	seen := w.pass.seen.moved(0, -middle.Y)
	start := w.indexOf(first.X, first.Y)
	stride := step.Y*w.area.Dx() + step.X

	for i := range n {
		cell := w.window[start+i*stride]
		if cell.Tile() == 0 {
			continue
		}
		q := palette.known(cell)
		if q == nil {
			q = palette.add(w.file, cell)
		}
		x := middle.X + float32(i)*pitch
		if q.empty() || !q.bounds.moved(x, 0).overlaps(seen) {
			continue
		}
		if q.fresh != w.frame {
			w.refresh(w.file, q)
		}
		w.add(w.pass, &q.record, middle.Y+q.foot+w.layer.byYOffset)
		record := &w.records[len(w.records)-1]
		record.X += x
		record.Y -= middle.Y
	}
}
