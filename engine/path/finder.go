package path

import (
	"fmt"
	"image"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Finder finds routes for single bodies, by A*. The zero Finder takes diagonal steps, and has no limit on its work.
//
// A finder keeps only spare memory between searches, so keep it in a system's closure. It serves any grid, but only
// one goroutine at a time, and must not be copied once it has been used.
type Finder struct {
	// FourWay allows only steps between cells that share an edge. Otherwise a route may also step diagonally, if both
	// cells beside the step are open.
	FourWay bool
	// Smooth joins a route's turns by straight lines at any angle. It keeps as far from walls as the steps did, and
	// never takes a short cut over dearer ground. Without it, a route has a point for every cell.
	Smooth bool
	// MaxVisits is how many cells a search may visit before it gives up. Zero means no limit.
	MaxVisits int

	search search
	cells  []image.Point
}

// Find replaces a route with the cheapest one between two world positions, and reuses the memory of its Points. It
// reports whether the route reaches the goal. If not, the route's [Outcome] says why, and where it leads instead.
//
// A start in a blocked cell, or outside the grid, first steps to the nearest open cell, up to four cells away.
// Find panics if the grid is nil, or MaxVisits is negative.
func (f *Finder) Find(route *Route, g *Grid, from, to engine.Vec2) bool {
	checkGrid("Find", g)
	if f.MaxVisits < 0 {
		panic(fmt.Sprintf("path: Find: MaxVisits is %d; use a positive limit, or zero for none", f.MaxVisits))
	}
	*route = Route{Points: route.Points[:0]}
	if !finite(to) {
		route.Outcome = GoalBlocked
		return false
	}

	start := image.Pt(g.CellAt(from))
	if !g.open(start) {
		exit, found := g.nearest(g.place.toCells(from), g.open)
		if !found {
			route.Outcome = StartBlocked
			return false
		}
		start = exit
		route.Points = append(route.Points, g.Center(start.X, start.Y))
	}

	end, outcome := f.search.run(g, start, image.Pt(g.CellAt(to)), f.FourWay, f.MaxVisits)
	route.Outcome = outcome
	route.Cost = float32(float64(f.search.nodes[g.index(end.X, end.Y)].cost) / straight)
	f.cells = f.search.trace(f.cells[:0], g, start, end)
	if f.Smooth {
		f.cells = smooth(g, f.cells)
	}
	for _, cell := range f.cells[1:] {
		route.Points = append(route.Points, g.Center(cell.X, cell.Y))
	}
	if outcome != Found {
		return false
	}
	// The goal takes the place of its cell's middle, unless the start is in that cell too.
	route.Points = append(route.Points[:max(len(route.Points)-1, 0)], to)
	return true
}

// smooth removes, in place, the cells of a route that a straight line can skip. It tries lines only to the turns, so a
// long straight stretch is tested once.
func smooth(g *Grid, cells []image.Point) []image.Point {
	last := len(cells) - 1
	if last < 2 {
		return cells
	}
	kept := 1
	anchor := cells[0] // the latest cell that was kept
	turn := anchor     // the latest turn, to which a line from the anchor is good
	// The least costs on the route from the anchor, and from the turn.
	sinceAnchor := g.Cost(anchor.X, anchor.Y)
	sinceTurn := sinceAnchor
	previous := anchor
	for i := 1; i <= last; i++ {
		cell := cells[i]
		cost := g.Cost(cell.X, cell.Y)
		sinceAnchor = min(sinceAnchor, cost)
		sinceTurn = min(sinceTurn, cost)
		straightOn := i < last && cells[i+1].Sub(cell) == cell.Sub(previous)
		previous = cell
		if straightOn {
			continue
		}
		if turn != anchor && !g.sweep(anchor, cell, sinceAnchor) {
			anchor = turn
			sinceAnchor = sinceTurn
			cells[kept] = anchor
			kept++
		}
		turn = cell
		sinceTurn = cost
	}
	return slices.Delete(cells, kept, last)
}
