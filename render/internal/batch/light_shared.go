package batch

import (
	"math"
	"math/bits"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file finds the edges along which two lit solids touch. Those must stop no light, or each block of a wall would
// shade the top of the next. The two edges run in opposite ways, and their ends agree but for rounding.

// edgeTable is a hash table of edges, by the square cell that holds an edge's middle.
type edgeTable struct {
	edges    []Edge
	slots    []int32 // an index into edges plus 1, or 0 if empty; their number is a power of two
	shift    int     // brings a hash into the range of slots
	cellsPer float64 // the cells to a unit
}

// usualEdge returns about the geometric mean of the lengths of the lit solids' edges, which a few huge ones do not
// sway, and the number of those edges that have a length.
func (o *Occluders) usualEdge() (length float32, count uint64) {
	var sum uint64 // a float's bits are close to its logarithm
	for i := range o.all {
		if solid := &o.all[i]; solid.kind == LitSolid {
			for _, edge := range o.Edges[solid.first:solid.end] {
				if edge.From != edge.To {
					sum += uint64(math.Float32bits(float32(taxicab(edge.From, edge.To))))
					count++
				}
			}
		}
	}
	return math.Float32frombits(uint32(sum / max(count, 1))), count
}

func (o *Occluders) markSharedEdges() {
	usual, count := o.usualEdge()
	if count == 0 {
		return
	}
	t := &o.pairs
	width := bits.Len64(2 * count)
	t.edges = o.Edges
	t.shift = 64 - width
	t.cellsPer = 4 / max(float64(usual), 1e-20)
	t.slots, _ = extend(t.slots[:0], 1<<width)
	clear(t.slots)
	for i := range o.all {
		if solid := &o.all[i]; solid.kind == LitSolid {
			for index := solid.first; index < solid.end; index++ {
				t.pair(index, solid.first)
			}
		}
	}
}

// taxicab returns the distance between two points along the axes.
func taxicab(a, b engine.Vec2) float64 {
	return math.Abs(float64(a.X-b.X)) + math.Abs(float64(a.Y-b.Y))
}

// pair marks an edge as shared, along with its reverse, if the table has that among the edges before limit. Otherwise
// it adds the edge to the table.
func (t *edgeTable) pair(index, limit int32) {
	edge := &t.edges[index]
	if edge.From == edge.To {
		return
	}
	slack := 1e-4*taxicab(edge.From, edge.To) + 5e-7*taxicab(edge.From, engine.Vec2{})
	middle := edge.From.Lerp(edge.To, 0.5)
	x := float64(middle.X)*t.cellsPer + 0.37 // the shift keeps round numbers away from the cells' borders
	y := float64(middle.Y)*t.cellsPer + 0.37
	reach := min(slack*t.cellsPer, 0.5)

	left := math.Floor(x - reach)
	bottom := math.Floor(y - reach)
	for corner := range 4 {
		column := left + float64(corner&1)
		row := bottom + float64(corner>>1)
		if column <= x+reach && row <= y+reach && t.match(edge, t.slotOf(column, row), limit, slack) {
			return
		}
	}

	slot := t.slotOf(math.Floor(x), math.Floor(y))
	for t.slots[slot] != 0 {
		slot = t.after(slot)
	}
	t.slots[slot] = index + 1
}

// match looks from a slot on for an edge's reverse, and marks both. It also reports true for a copy of the edge, so
// that a heap of equal solids does not clog the table.
func (t *edgeTable) match(edge *Edge, slot int, limit int32, slack float64) bool {
	for ; t.slots[slot] != 0; slot = t.after(slot) {
		index := t.slots[slot] - 1
		other := &t.edges[index]
		switch {
		case taxicab(other.From, edge.To) <= slack && taxicab(other.To, edge.From) <= slack && index < limit:
			other.shared = true
			edge.shared = true
			return true
		case other.From == edge.From && other.To == edge.To:
			return true
		}
	}
	return false
}

func (t *edgeTable) slotOf(column, row float64) int {
	key := uint64(int64(column))<<32 + uint64(int64(row))
	return int(key * 0x9e3779b97f4a7c15 >> t.shift)
}

func (t *edgeTable) after(slot int) int { return (slot + 1) & (len(t.slots) - 1) }
