package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file culls entities that a camera cannot see. It works on one chunk at a time: a block of entities whose
// components are in parallel slices, indexed by row. A view is what one camera sees. An entity's reach is an
// upper bound on how far from its position it is drawn.

// edgePoints widens each view for culling, in screen points, to cover the soft edge that a shape has beyond
// its size.
const edgePoints = 2

// viewBounds is the axis-aligned rectangle of the world around what a camera sees.
type viewBounds struct{ center, halfExtent engine.Vec2 }

// misses returns 1 if p is more than margin outside the bounds, and otherwise 0.
//
// It has no branch, because the processor could not predict one. Floats without a sign have the same order as
// their bits, so the subtraction wraps round and sets the top bit exactly when p is too far away.
func (b viewBounds) misses(p engine.Position, margin float32) int {
	// One expression: with named parts, the function would be too large to inline.
	return int(((absBits(b.halfExtent.X+margin) - absBits(p.X-b.center.X)) |
		(absBits(b.halfExtent.Y+margin) - absBits(p.Y-b.center.Y))) >> 31)
}

// absBits returns the bits of v without its sign.
func absBits(v float32) uint32 { return math.Float32bits(v) &^ (1 << 31) }

func abs(v float32) float32 { return math.Float32frombits(absBits(v)) }

// cullBuffers is the scratch space for culling a chunk.
type cullBuffers struct {
	allRows []int32   // 0, 1, 2 and so on; never written after it is made
	rows    []int32   // the rows outside the view, and then the rows to draw
	reaches []float32 // for each row outside, how far from its position it is drawn
	missed  []uint8   // by row: 1 if the row is culled
}

func newCullBuffers(rows int) cullBuffers {
	s := cullBuffers{
		allRows: make([]int32, rows),
		rows:    make([]int32, rows),
		reaches: make([]float32, rows),
		missed:  make([]uint8, rows),
	}
	for i := range s.allRows {
		s.allRows[i] = int32(i)
	}
	return s
}

// cull returns the rows of the current chunk that a view may show. A row whose position is inside the bounds
// needs no more work. For the others, cull calls measure, which must set reaches[i] to the reach of rows[i].
// Rows on a layer that the view does not show are dropped too.
//
// s embeds the cullBuffers and the chunk's columns, of which layers is nil if the entities have no Layer.
func (s *scene) cull(view *batch.View, bounds viewBounds, measure func(rows []int32, reaches []float32)) []int32 {
	positions := s.positions
	rows := s.allRows[:len(positions)]
	outside := s.rows[:len(positions)]
	outside = outside[:bounds.listOutside(positions, outside)]
	if len(outside) > 0 {
		measure(outside, s.reaches[:len(outside)])
		missed := s.missed[:len(positions)]
		bounds.markMissed(missed, positions, outside, s.reaches)
		rows = s.rows[:listVisible(s.rows, missed)]
	}

	if s.layers == nil || view.SeesAll() {
		return rows
	}
	return s.filter(rows, func(row int32) bool { return view.Sees(int32(s.layers[row])) })
}

// listOutside fills outside with the rows whose positions are out of bounds, and returns their number.
func (b viewBounds) listOutside(positions []engine.Position, outside []int32) (n int) {
	// Up to the first row that is outside, use ordinary comparisons: their branches are well predicted, so they
	// are cheaper.
	low, high := b.center.Sub(b.halfExtent), b.center.Add(b.halfExtent)
	row := 0
	for ; row < len(positions); row++ {
		if p := positions[row]; !(low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y) {
			break
		}
	}

	// From there on, compare without branches, as misses does.
	x, y := absBits(b.halfExtent.X), absBits(b.halfExtent.Y)
	for ; row < len(positions); row++ {
		p := positions[row]
		outside[n] = int32(row)
		spareX := x - absBits(p.X-b.center.X)
		spareY := y - absBits(p.Y-b.center.Y)
		n += int((spareX | spareY) >> 31) // keeps the row if it is outside; otherwise the next row overwrites it
	}
	return n
}

// markMissed sets missed to 1 for the outside rows that do not reach into the bounds, and to 0 for all other
// rows. It and listVisible are never inlined, so that their loops have the registers to themselves.
//
//go:noinline
func (b viewBounds) markMissed(missed []uint8, positions []engine.Position, outside []int32, reaches []float32) {
	clear(missed)
	positions = positions[:len(missed)]
	reaches = reaches[:len(outside)]
	for i, row := range outside {
		missed[row] = uint8(b.misses(positions[row], reaches[i]))
	}
}

// listVisible fills rows with those that were not missed, and returns their number.
//
//go:noinline
func listVisible(rows []int32, missed []uint8) (n int) {
	for row, miss := range missed {
		rows[n] = int32(row)
		n += int(miss ^ 1)
	}
	return n
}

// filter returns the rows that pass a test. It may overwrite rows, which must have come from cull.
func (s *cullBuffers) filter(rows []int32, pass func(row int32) bool) []int32 {
	kept := s.rows[:0]
	for _, row := range rows {
		if pass(row) {
			kept = append(kept, row)
		}
	}
	return kept
}
