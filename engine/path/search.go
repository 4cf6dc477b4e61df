package path

import (
	"image"
	"math"
	"slices"
)

// The lengths of steps are whole numbers, so that equal routes tie exactly.
const (
	straight = 1 << 20
	diagonal = 1482910 // √2 times straight
)

// search is the memory of A*.
type search struct {
	nodes  []node // laid out as a grid's costs are
	stamp  uint32 // numbers the searches, so that the nodes need no clearing
	open   heap
	visits int // the work that the latest search did
}

// node is what a search knows about a cell. It is valid only if it has the search's stamp.
type node struct {
	cost    int64 // of the cheapest known way from the start
	stamp   uint32
	step    uint8 // the last of that way's steps, as an index into steps
	visited bool
}

// run searches from an open cell. It returns the goal, or else the visited cell that is nearest to it. Of equally near
// cells, it returns the first that it visited.
func (s *search) run(g *Grid, start, goal image.Point, fourWay bool, maxVisits int) (image.Point, Outcome) {
	s.reset(len(g.costs))
	aim := image.Pt(
		min(max(goal.X, g.bounds.Min.X), g.bounds.Max.X-1),
		min(max(goal.Y, g.bounds.Min.Y), g.bounds.Max.Y-1),
	)
	// No open cell is nearer to the goal than enough, so a search for a wall can stop without visiting the whole grid.
	var enough int64
	arrived, exhausted := Found, NoWay
	if !g.open(goal) {
		beyondReach := distanceSq(aim, goal) + (wallReach+1)*(wallReach+1)
		enough = min(g.openDistanceSq(aim, goal), beyondReach)
		arrived, exhausted = GoalBlocked, GoalBlocked
	}

	first := g.index(start.X, start.Y)
	s.nodes[first] = node{stamp: s.stamp}
	s.open.push(newEntry(first, 0, 0))
	best := start
	least := int64(math.MaxInt64)
	for len(s.open) > 0 {
		i := s.open.pop().index()
		if s.nodes[i].visited {
			continue // a cheaper way to this cell has overtaken the entry
		}
		if maxVisits > 0 && s.visits == maxVisits {
			return best, GaveUp
		}
		s.nodes[i].visited = true
		s.visits++

		cell := g.cell(i)
		if distance := distanceSq(cell, goal); distance < least {
			least = distance
			best = cell
		}
		if least <= enough {
			return best, arrived
		}
		s.expand(g, i, aim.Sub(cell), fourWay)
	}
	return best, exhausted
}

func (s *search) reset(cells int) {
	s.stamp++
	if len(s.nodes) < cells || s.stamp == 0 {
		s.nodes = make([]node, cells)
		s.stamp = 1
	}
	s.open = s.open[:0]
	s.visits = 0
}

// expand offers the way through the cell at index i to its neighbours. The aim is relative to that cell.
func (s *search) expand(g *Grid, i int, aim image.Point, fourWay bool) {
	allowed := steps[:]
	if fourWay {
		allowed = steps[:4]
	}
	soFar := s.nodes[i].cost
	for k, step := range allowed {
		n := i + step.X + step.Y*g.stride
		if g.costs[n] == Blocked {
			continue
		}
		length := int64(straight)
		if k >= 4 {
			if g.costs[i+step.X] == Blocked || g.costs[n-step.X] == Blocked {
				continue
			}
			length = diagonal
		}
		cost := soFar + length*int64(g.costs[n])
		if s.nodes[n].stamp == s.stamp && s.nodes[n].cost <= cost {
			continue
		}
		s.nodes[n] = node{cost: cost, stamp: s.stamp, step: uint8(k)}
		s.open.push(newEntry(n, cost, estimate(aim.Sub(step), fourWay)))
	}
}

// estimate returns the cost of a span of open ground, which no route can beat.
func estimate(span image.Point, fourWay bool) int64 {
	x := int64(max(span.X, -span.X))
	y := int64(max(span.Y, -span.Y))
	if fourWay {
		return (x + y) * straight
	}
	return max(x, y)*straight + min(x, y)*(diagonal-straight)
}

// trace appends the cells of the way from the start to a visited cell, both included, to an empty slice.
func (s *search) trace(cells []image.Point, g *Grid, start, end image.Point) []image.Point {
	for cell := end; cell != start; cell = cell.Sub(steps[s.nodes[g.index(cell.X, cell.Y)].step]) {
		cells = append(cells, cell)
	}
	cells = append(cells, start)
	slices.Reverse(cells)
	return cells
}
