package path

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

// dijkstra is the plain reference. It returns the least cost of the cells entered from any start to each reachable cell.
func dijkstra(g *Grid, fourWay bool, starts ...image.Point) map[image.Point]float64 {
	done := map[image.Point]float64{}
	open := map[image.Point]float64{}
	for _, start := range starts {
		open[start] = 0
	}
	for len(open) > 0 {
		var cell image.Point
		least := math.Inf(1)
		for c, cost := range open {
			if cost < least {
				cell, least = c, cost
			}
		}
		delete(open, cell)
		done[cell] = least
		for next := range cellsOf(around(cell, 1)) {
			cost := least + stepCost(g, cell, next, fourWay)
			_, isDone := done[next]
			known, isOpen := open[next]
			if !isDone && !math.IsInf(cost, 1) && (!isOpen || cost < known) {
				open[next] = cost
			}
		}
	}
	return done
}

// stepCost returns the cost of one step, or infinity if it is not allowed.
func stepCost(g *Grid, from, to image.Point, fourWay bool) float64 {
	lengthSq := distanceSq(from, to)
	clear := g.open(to) && g.open(image.Pt(from.X, to.Y)) && g.open(image.Pt(to.X, from.Y))
	if !clear || lengthSq == 0 || lengthSq > 2 || fourWay && lengthSq == 2 {
		return math.Inf(1)
	}
	return math.Sqrt(float64(lengthSq)) * float64(g.Cost(to.X, to.Y))
}

// extremes has so many walls that parts of it are cut off, and costs up to the highest.
var extremes = terrain{"extremes", eachCell(func(_, _ int, random *rand.Rand) Cost {
	return []Cost{Blocked, Blocked, Blocked, Open, Open, Open, Open, 254, 255}[random.IntN(9)]
})}

// eachGrid runs a check on grids of every terrain, of several sizes, and with plain and isometric places.
func eachGrid(t *testing.T, check func(t *testing.T, g *Grid, random *rand.Rand)) {
	for _, terrain := range append(terrains, extremes) {
		t.Run(terrain.name, func(t *testing.T) {
			for seed, side := range []int{1, 2, 7, 20, 33, 30} {
				g := terrain.grid(side, uint64(seed))
				if seed%2 == 1 {
					g.Place(vec(100, -40), vec(24, -12), vec(-24, -12))
				}
				check(t, g, rand.New(rand.NewPCG(uint64(seed), 2)))
			}
		})
	}
}

// drawn makes a grid from rows of text: '#' is blocked, a digit is a cost, and anything else is open.
func drawn(rows ...string) *Grid {
	g := NewGrid(image.Rect(0, 0, len(rows[0]), len(rows)))
	for c := range cellsOf(g.Bounds()) {
		switch mark := rows[c.Y][c.X]; {
		case mark == '#':
			g.SetCost(c.X, c.Y, Blocked)
		case mark >= '1' && mark <= '9':
			g.SetCost(c.X, c.Y, Cost(mark-'0'))
		}
	}
	return g
}
