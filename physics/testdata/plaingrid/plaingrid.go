// Package plaingrid is the baseline of the benchmarks of crowds: what a game would write for circles of diameter 1 in a
// known square. It is a counting sort into cells, and then two runs of neighbours for each circle, in scalar code on one core.
package plaingrid

import (
	"math"
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/engine"
)

// Grid is the scratch space of a pass.
type Grid struct {
	side          int // in cells, with an empty border
	starts        []uint32
	cells, order  []uint32
	sorted, moves []engine.Vec2
}

// New returns a grid for n circles in a square of that width.
func New(n int, width float32) *Grid {
	side := int(width) + 4
	return &Grid{
		side: side, starts: make([]uint32, side*side+1),
		cells: make([]uint32, n), order: make([]uint32, n),
		sorted: make([]engine.Vec2, n), moves: make([]engine.Vec2, n),
	}
}

func (g *Grid) cell(p engine.Vec2) uint32 { return uint32((int(p.Y)+1)*g.side + int(p.X) + 1) }

// PushApart makes one pass, and counts the pairs that overlapped.
func (g *Grid) PushApart(positions []engine.Vec2) (pairs int) {
	starts := g.starts
	sorted := g.sorted
	moves := g.moves
	clear(starts)
	for i, p := range positions {
		g.cells[i] = g.cell(p)
		starts[g.cells[i]]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for i, cell := range g.cells {
		starts[cell]--
		sorted[starts[cell]] = positions[i]
		g.order[starts[cell]] = uint32(i)
	}

	clear(moves)
	for i, p := range sorted {
		cell := g.cell(p)
		above := cell + uint32(g.side)
		for _, run := range [2][2]uint32{{uint32(i + 1), starts[cell+2]}, {starts[above-1], starts[above+2]}} {
			for j := run[0]; j < run[1]; j++ {
				d := p.Sub(sorted[j])
				if squared := d.X*d.X + d.Y*d.Y; squared < 1 && squared > 0 {
					distance := float32(math.Sqrt(float64(squared)))
					push := d.Mul((1 - distance) / (2 * distance))
					moves[i] = moves[i].Add(push)
					moves[j] = moves[j].Sub(push)
					pairs++
				}
			}
		}
	}
	for i, index := range g.order {
		positions[index] = sorted[i].Add(moves[i])
	}
	return pairs
}

// Scattered returns n places in random order, one to a unit of area, and the width of their square.
func Scattered(n int) (places []engine.Vec2, width float32) {
	r := rand.New(rand.NewPCG(1, 2))
	width = float32(math.Sqrt(float64(n)))
	for range n {
		places = append(places, engine.Vec2{X: r.Float32() * width, Y: r.Float32() * width})
	}
	return places, width
}
