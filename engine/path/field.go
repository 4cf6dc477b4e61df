package path

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// MaxRange is the greatest distance that a [Field] covers.
const MaxRange = 2_000_000

// Field is a flow field: it leads from every cell of a grid to the nearest of several goals. The zero Field is ready
// for [Field.Update], and leads nowhere until then. A Field must not be copied.
//
// Keep a field in a system's closure, and call Update in every run, before reading it. Its answers then depend only on
// that call, so it needs no place in snapshots. Between updates, many goroutines may read it at once.
type Field struct {
	// Range is the greatest distance that the next Update covers, as [Field.Distance] measures it. The update's work
	// depends on the cells within range, and not on the size of the grid. Zero stands for [MaxRange].
	Range float32

	grid   *Grid
	shape  Grid   // the grid as it was at the update, but without its costs
	goals  []goal // by cell
	cells  []int32
	lowest int // the level at the end of the range

	flood   flood
	flooded []int32 // the goals' cells at the latest flood
	visits  int     // the work that the latest update did
}

// goal is a cell in which a field's paths end.
type goal struct {
	cell     int32
	order    int  // among the arguments of Update
	beside   bool // the goal is in a wall, and this is one of the nearest open cells
	position engine.Vec2
}

// Update makes the field lead to the goals, which are world positions. It does next to nothing if the grid's costs,
// the Range and the goals' cells are as they were in the last call.
//
// A goal in a blocked cell, or outside the grid, stands for the open cells that are nearest to its cell, up to four
// cells away. If there are none, nothing leads to it. Of several goals in one cell, the first counts.
//
// Update panics if the grid is nil or damaged, or the Range is negative or NaN.
func (f *Field) Update(g *Grid, goals ...engine.Vec2) {
	checkGrid("Update", g)
	lowest := f.lowestLevel()
	f.setGoals(g, goals)

	f.visits = 0
	if g.contents() != f.shape.contents() || lowest != f.lowest || !slices.Equal(f.cells, f.flooded) {
		if !g.enclosed() {
			panic("path: Update: the grid is damaged, as by a bad save or an edit in the inspector; make it anew with NewGrid")
		}
		f.erase()
		// Erasing leaves the whole capacity zero, so a grid of another shape can use it.
		f.flood.levels = slices.Grow(f.flood.levels[:0], len(g.costs))[:len(g.costs)]
		f.visits = f.flood.run(g, f.cells, lowest)
		f.flooded = append(f.flooded[:0], f.cells...)
		f.lowest = lowest
	}
	f.grid = g
	f.shape = *g
	f.shape.costs = nil
}

func (f *Field) lowestLevel() int {
	if f.Range < 0 || math.IsNaN(float64(f.Range)) {
		panic(fmt.Sprintf("path: Update: the field's Range is %v; use a positive one, or zero for no limit", f.Range))
	}
	if f.Range == 0 || f.Range > MaxRange {
		return top - MaxRange*unit
	}
	return top - int(f.Range*unit)
}

// setGoals lists the goals and their cells, in the order of the cells. Of the goals in one cell, it keeps the first.
func (f *Field) setGoals(g *Grid, positions []engine.Vec2) {
	f.goals = f.goals[:0]
	for order, position := range positions {
		home := image.Pt(g.CellAt(position))
		if g.open(home) {
			f.goals = append(f.goals, goal{cell: int32(g.index(home.X, home.Y)), order: order, position: position})
			continue
		}
		least := g.openDistanceSq(home, home)
		for cell := range cellsOf(g.nearby(home)) {
			if g.open(cell) && distanceSq(cell, home) == least {
				f.goals = append(f.goals, goal{cell: int32(g.index(cell.X, cell.Y)), order: len(positions), beside: true})
			}
		}
	}
	slices.SortFunc(f.goals, func(a, b goal) int {
		return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.order, b.order))
	})
	f.goals = slices.CompactFunc(f.goals, func(a, b goal) bool { return a.cell == b.cell })

	f.cells = f.cells[:0]
	for _, goal := range f.goals {
		f.cells = append(f.cells, goal.cell)
	}
}

// erase zeroes the levels that the latest flood wrote. With a short range, those lie in a square around each goal.
func (f *Field) erase() {
	// A step to a neighbour falls by at least 1/√2 of a unit, and a flood also marks the cells just past its end.
	reach := (top-f.lowest)/unit*3/2 + 3
	side := float64(2*reach + 1)
	if side*side*float64(len(f.flooded)) >= float64(len(f.flood.levels)) {
		clear(f.flood.levels)
		return
	}
	withBorder := f.shape.bounds.Inset(-1)
	for _, index := range f.flooded {
		square := around(f.shape.cell(int(index)), reach).Intersect(withBorder)
		for y := square.Min.Y; y < square.Max.Y; y++ {
			clear(f.flood.levels[f.shape.index(square.Min.X, y):][:square.Dx()])
		}
	}
}

// Distance returns how far the cell at a world position is from the nearest goal's cell. Crossing a cell of open
// ground counts as 1, and any other as its cost. The result is false in a cell that is blocked, outside the grid, cut
// off from the goals or out of range.
func (f *Field) Distance(position engine.Vec2) (float32, bool) {
	level := f.level(image.Pt(f.shape.CellAt(position)))
	if level <= 0 {
		return 0, false
	}
	return float32(top-level) / unit, true
}

// level returns a cell's level, which is positive if the flood has reached the cell.
func (f *Field) level(cell image.Point) int32 {
	if !cell.In(f.shape.bounds) {
		return 0
	}
	return f.flood.levels[f.shape.index(cell.X, cell.Y)]
}
