package batch

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file holds a frame's occluders, and finds those near a light.

// OccluderKind says which light an occluder's edges stop.
type OccluderKind uint8

// The kinds. The first two are closed outlines, which do nothing to a light inside them.
const (
	LitSolid  OccluderKind = iota // runs anticlockwise, and stops light where it leaves
	DarkSolid                     // runs clockwise, and stops light where it enters
	OneSided                      // stops light that comes from its left
	TwoSided                      // stops all light
)

// Edge is a straight part of an occluder.
type Edge struct {
	From, To engine.Vec2
	shared   bool // it lies between two solids, and stops nothing
}

type occluder struct {
	Bounds
	first, end int32 // its range of Edges
	kind       OccluderKind
}

// Occluders is the things that stop light.
type Occluders struct {
	Edges []Edge // append to it, and then call EndOccluder

	all   []occluder
	ended int32 // how many of Edges belong to one of all
	pairs edgeTable
}

func (o *Occluders) reset() {
	o.Edges = o.Edges[:0]
	o.all = o.all[:0]
	o.ended = 0
}

// EndOccluder makes one occluder of the edges that have been appended since the last. It drops them if any corner is
// not finite.
func (o *Occluders) EndOccluder(kind OccluderKind) {
	edges := o.Edges[o.ended:]
	if len(edges) == 0 {
		return
	}
	bounds := Bounds{edges[0].From, edges[0].From}
	var zero float32 // becomes NaN if a corner is not finite
	for i := range edges {
		to := edges[i].To // each edge of an outline begins where another ends
		bounds.include(to)
		zero += (to.X - edges[i].From.X + to.Y - edges[i].From.Y) * 0
	}
	if zero != 0 {
		o.Edges = o.Edges[:o.ended]
		return
	}
	o.all = append(o.all, occluder{Bounds: bounds, first: o.ended, end: int32(len(o.Edges)), kind: kind})
	o.ended = int32(len(o.Edges))
}

// AddSegment adds an occluder of one edge.
func (o *Occluders) AddSegment(from, to engine.Vec2, kind OccluderKind) {
	if (to.X-from.X+to.Y-from.Y)*0 != 0 { // an end is not finite
		return
	}
	bounds := Bounds{from, from}
	bounds.include(to)
	o.Edges = append(o.Edges, Edge{From: from, To: to})
	o.all = append(o.all, occluder{Bounds: bounds, first: o.ended, end: o.ended + 1, kind: kind})
	o.ended++
}

// surrounds reports whether p is inside a closed outline. A point on the outline is not.
func surrounds(edges []Edge, p engine.Vec2) bool {
	winding := 0
	for i := range edges {
		from := edges[i].From
		to := edges[i].To
		if from.Y > p.Y && to.Y > p.Y || from.Y < p.Y && to.Y < p.Y {
			continue
		}
		a := offsetOf(from, p)
		b := offsetOf(to, p)
		switch side := a.cross(b); {
		case side == 0 && a.dot(b) <= 0 && !edges[i].shared:
			return false
		case side >= 0 && a.y <= 0 && b.y > 0:
			winding++
		case side <= 0 && a.y > 0 && b.y <= 0:
			winding--
		}
	}
	return winding != 0
}

// maxGridSide is the most cells that a grid has along a side.
const maxGridSide = 256

// occluderGrid lists, for each square cell of a region, the occluders whose bounds touch it.
type occluderGrid struct {
	edges         []Edge
	kept          []occluder // those that touch the region
	origin        engine.Vec2
	side          float32 // of a cell
	columns, rows int
	starts        []int32 // by cell, row after row, and one more: where the cell begins in entries
	entries       []int32 // indices into kept
}

// cellRange is a rectangle of cells, with its last column and row.
type cellRange struct{ left, bottom, right, top int }

// fill empties the grid, and puts in the occluders that touch a region.
func (g *occluderGrid) fill(o *Occluders, region Bounds) {
	g.edges = o.Edges
	g.kept = g.kept[:0]
	used := NoBounds()
	var girth float64
	for i := range o.all {
		if one := &o.all[i]; one.Overlaps(region) {
			g.kept = append(g.kept, *one)
			used.include(one.Min)
			used.include(one.Max)
			girth += float64(one.Max.X-one.Min.X) + float64(one.Max.Y-one.Min.Y)
		}
	}
	if len(g.kept) == 0 {
		return
	}

	// A cell holds a few occluders, and is no smaller than the mean one, so that each is entered only a few times.
	used = used.intersect(region)
	size := offsetOf(used.Max, used.Min)
	count := float64(len(g.kept))
	side := max(2*math.Sqrt(size.x*size.y/count), girth/2/count, max(size.x, size.y)/maxGridSide, 1e-20)
	g.origin = used.Min
	g.side = float32(min(side, math.MaxFloat32))
	g.columns = int(size.x/side) + 1
	g.rows = int(size.y/side) + 1
	g.sortIntoCells()
}

// sortIntoCells is a counting sort, which leaves each cell's start where the cell's last entry was put.
func (g *occluderGrid) sortIntoCells() {
	g.starts, _ = extend(g.starts[:0], g.columns*g.rows+1)
	clear(g.starts)
	for i := range g.kept {
		cells := g.cellsOf(g.kept[i].Bounds)
		for y := cells.bottom; y <= cells.top; y++ {
			for x := cells.left; x <= cells.right; x++ {
				g.starts[y*g.columns+x]++
			}
		}
	}
	var total int32
	for cell, count := range g.starts {
		total += count
		g.starts[cell] = total
	}

	g.entries, _ = extend(g.entries[:0], int(total))
	for i := range g.kept {
		cells := g.cellsOf(g.kept[i].Bounds)
		for y := cells.bottom; y <= cells.top; y++ {
			for x := cells.left; x <= cells.right; x++ {
				start := &g.starts[y*g.columns+x]
				*start--
				g.entries[*start] = int32(i)
			}
		}
	}
}

// cellsOf returns the cells that bounds touch. The outermost cells stand for all that is beyond them.
func (g *occluderGrid) cellsOf(b Bounds) cellRange {
	return cellRange{
		left:   cellAt((b.Min.X-g.origin.X)/g.side, g.columns),
		bottom: cellAt((b.Min.Y-g.origin.Y)/g.side, g.rows),
		right:  cellAt((b.Max.X-g.origin.X)/g.side, g.columns),
		top:    cellAt((b.Max.Y-g.origin.Y)/g.side, g.rows),
	}
}

func cellAt(place float32, cells int) int {
	switch {
	case place >= float32(cells):
		return cells - 1
	case place > 0:
		return int(place)
	default:
		return 0
	}
}

// row returns the entries of a row's cells, from one column to another.
func (g *occluderGrid) row(y, left, right int) []int32 {
	return g.entries[g.starts[y*g.columns+left]:g.starts[y*g.columns+right+1]]
}
