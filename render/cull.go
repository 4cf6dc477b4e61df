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

// allRows is 0, 1, 2 and so on. It is never written after it is made.
var allRows = func() (rows [maxChunkRows]int32) {
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}()

// cullBuffers is the scratch space for culling a chunk.
type cullBuffers struct {
	outside [maxChunkRows]int32   // the rows whose positions are outside the view
	reaches [maxChunkRows]float32 // for each of those, how far from its position it is drawn
	missed  [maxChunkRows]uint8   // by row: 1 if the row is culled
}

// cull is the first step of building: it lists the rows of a piece that the view may show. A row whose position is inside
// the view needs no more work, and the others are measured. cull reports false if it needs an image that the worker may
// not load.
func (w *worker) cull(p *piece) bool {
	p.rows = nil
	view := w.view
	if p.layers == nil && !view.Sees(0) { // entities with no Layer are on layer 0
		return true
	}
	w.place(p)
	if p.texts != nil { // addTexts does the rest
		return true
	}

	n := len(p.entities)
	bounds := viewBounds{center: view.Center, halfExtent: view.HalfExtent}
	rows := allRows[:n]
	space := w.rows[p.rowSpace:]
	outside := w.outside[:bounds.listOutside(p.positions, w.outside[:n])]
	if len(outside) > 0 {
		reaches := w.reaches[:len(outside)]
		if !w.measure(p, outside, reaches) {
			return false
		}
		w.scene.looks.widen(reaches, outside, p.entities)
		bounds.markMissed(w.missed[:n], p.positions, outside, reaches)
		rows = space[:listVisible(space[:n], w.missed[:n])]
	}

	if p.layers != nil && !view.SeesAll() {
		rows = appendSeen(space[:0], rows, p.layers, view)
	}
	if p.overlays != nil {
		rows = appendOverlaid(space[:0], append(w.outside[:0], rows...), p.overlays)
	}
	p.rows = rows
	w.findLooks(p)
	return true
}

// appendSeen appends the rows that are on a layer that the view shows. to may start where rows does.
func appendSeen(to, rows []int32, layers []Layer, view *batch.View) []int32 {
	for _, row := range rows {
		if view.Sees(int32(layers[row])) {
			to = append(to, row)
		}
	}
	return to
}

// appendOverlaid appends each row once for each of its overlays that has an image.
func appendOverlaid(to, rows []int32, overlays []Overlays) []int32 {
	for _, row := range rows {
		for place := range maxOverlays {
			if !overlays[row][place].Sprite.Image.IsZero() {
				to = append(to, row)
			}
		}
	}
	return to
}

// listOutside fills outside with the rows whose positions are out of bounds, and returns their number.
func (b viewBounds) listOutside(positions []engine.Position, outside []int32) (n int) {
	// Up to the first row that is outside, use ordinary comparisons: their branches are well predicted, so they
	// are cheaper.
	limitX, limitY := b.halfExtent.X*b.halfExtent.X, b.halfExtent.Y*b.halfExtent.Y
	row := 0
	for ; row < len(positions); row++ {
		x, y := positions[row].X-b.center.X, positions[row].Y-b.center.Y
		if !(x*x < limitX && y*y < limitY) {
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

// larger returns the larger of two magnitudes. It is quicker than max, which has rules for NaN and for −0.
func larger(a, b float32) float32 { return math.Float32frombits(max(absBits(a), absBits(b))) }
