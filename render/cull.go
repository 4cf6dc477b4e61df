package render

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// edgePoints covers the soft edge that a shape has beyond its size.
const edgePoints = 2

// sight is the upright rectangle of the world around what a camera sees.
type sight struct{ center, reach engine.Vec2 }

// gap returns how far p is outside along the worse axis, which is negative inside.
func (s sight) gap(p engine.Position) float32 {
	return max(abs(p.X-s.center.X)-s.reach.X, abs(p.Y-s.center.Y)-s.reach.Y)
}

// cull returns the rows of the chunk that a view may show. It asks how far a row's
// drawing reaches only if its position is out of sight.
func (s *scene) cull(view *batch.View, sight sight, reach func(row int) float32) []int32 {
	rows, n := s.visible[:len(s.positions)], 0
	low, high := sight.center.Sub(sight.reach), sight.center.Add(sight.reach)
	for row, p := range s.positions {
		if low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y || sight.gap(p) <= reach(row) {
			rows[n] = int32(row)
			n++
		}
	}
	if s.layers == nil || view.SeesAll() {
		return rows[:n]
	}
	seen := rows[:0]
	for _, row := range rows[:n] {
		if view.Sees(int32(s.layers[row])) {
			seen = append(seen, row)
		}
	}
	return seen
}
