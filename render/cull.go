package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// edgePoints covers the soft edge that a shape has beyond its size.
const edgePoints = 2

// sight is the upright rectangle of the world around what a camera sees.
type sight struct{ center, reach engine.Vec2 }

// misses returns 1 if p is further than margin out of sight, and otherwise 0. Which it is
// cannot be predicted, so there is no branch: the bits of magnitudes are ordered as they are.
func (s sight) misses(p engine.Position, margin float32) int {
	return int(((magnitude(s.reach.X+margin) - magnitude(p.X-s.center.X)) | (magnitude(s.reach.Y+margin) - magnitude(p.Y-s.center.Y))) >> 31)
}

func magnitude(v float32) uint32 { return math.Float32bits(v) &^ (1 << 31) }

func abs(v float32) float32 { return math.Float32frombits(magnitude(v)) }

// sieve is the scratch space for culling a chunk.
type sieve struct {
	all, rows []int32 // the first counts from 0, and is never written again
	reaches   []float32
	missed    []uint8
}

func newSieve(rows int) sieve {
	s := sieve{make([]int32, rows), make([]int32, rows), make([]float32, rows), make([]uint8, rows)}
	for i := range s.all {
		s.all[i] = int32(i)
	}
	return s
}

// cull returns the rows of the chunk that a view may show. Only for those whose position is
// out of sight does it have measure say how far from there they are drawn.
func (s *scene) cull(view *batch.View, sight sight, measure func(rows []int32, reaches []float32)) []int32 {
	positions := s.positions
	rows := s.all[:len(positions)]
	outside := s.rows[:len(positions)]
	outside = outside[:sight.sift(positions, outside)]
	if len(outside) > 0 {
		measure(outside, s.reaches[:len(outside)])
		missed := s.missed[:len(positions)]
		sight.mark(missed, positions, outside, s.reaches)
		rows = s.rows[:unmarked(s.rows, missed)]
	}
	if s.layers == nil || view.SeesAll() {
		return rows
	}
	return s.keep(rows, func(row int32) bool { return view.Sees(int32(s.layers[row])) })
}

// sift lists the rows whose positions are out of sight, and counts them.
func (s sight) sift(positions []engine.Position, outside []int32) (n int) {
	low, high := s.center.Sub(s.reach), s.center.Add(s.reach)
	row := 0
	for ; row < len(positions); row++ { // while all are inside, branches cost less
		if p := positions[row]; !(low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y) {
			break
		}
	}
	x, y := magnitude(s.reach.X), magnitude(s.reach.Y)
	for ; row < len(positions); row++ {
		p := positions[row]
		outside[n] = int32(row)
		n += int(((x - magnitude(p.X-s.center.X)) | (y - magnitude(p.Y-s.center.Y))) >> 31)
	}
	return n
}

// mark sets missed to 1 for the rows outside that do not reach into sight, and to 0 for all others.
//
//go:noinline
func (s sight) mark(missed []uint8, positions []engine.Position, outside []int32, reaches []float32) {
	clear(missed)
	positions = positions[:len(missed)]
	reaches = reaches[:len(outside)]
	for i, row := range outside {
		missed[row] = uint8(s.misses(positions[row], reaches[i]))
	}
}

// unmarked lists the rows that were not missed, and counts them.
//
//go:noinline
func unmarked(rows []int32, missed []uint8) (n int) {
	for row, miss := range missed {
		rows[n] = int32(row)
		n += int(miss ^ 1)
	}
	return n
}

// keep returns those of cull's rows that pass a test.
func (s *sieve) keep(rows []int32, pass func(row int32) bool) []int32 {
	kept := s.rows[:0]
	for _, row := range rows {
		if pass(row) {
			kept = append(kept, row)
		}
	}
	return kept
}
