package path

import "github.com/colonnade-engine/colonnade/engine"

// point is a position or a step, in the world or in cells. Every product in this package is converted explicitly, so
// that no processor fuses it with a sum, and all give the same bits.
type point struct{ x, y float64 }

func widen(v engine.Vec2) point { return point{float64(v.X), float64(v.Y)} }

// center returns the middle of a cell, in cells.
func center(x, y int) point { return point{float64(x) + 0.5, float64(y) + 0.5} }

// finite relies on infinity and NaN being the only values that do not cancel themselves.
func finite(v engine.Vec2) bool { return v.Sub(v) == engine.Vec2{} }

func (p point) sub(q point) point { return point{p.x - q.x, p.y - q.y} }

func (p point) cross(q point) float64 { return float64(p.x*q.y) - float64(p.y*q.x) }

// placement is the affine map from cells to the world.
type placement struct {
	origin, column, row point
	area                float64 // of one cell, with a sign
}

// toCells divides by the area, and does not multiply by its inverse, so that a position on a cell's edge stays on it.
func (p *placement) toCells(position engine.Vec2) point {
	offset := widen(position).sub(p.origin)
	return point{offset.cross(p.row) / p.area, p.column.cross(offset) / p.area}
}

func (p *placement) toWorld(cells point) engine.Vec2 {
	step := p.stepToWorld(cells)
	return engine.Vec2{X: float32(p.origin.x + step.x), Y: float32(p.origin.y + step.y)}
}

func (p *placement) stepToWorld(cells point) point {
	return point{
		float64(cells.x*p.column.x) + float64(cells.y*p.row.x),
		float64(cells.x*p.column.y) + float64(cells.y*p.row.y),
	}
}
