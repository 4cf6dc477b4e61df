package path

import (
	"image"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// point is a position or a step, in the world or in cells. Every product in this package is converted explicitly, so
// that no processor fuses it with a sum, and all give the same bits.
type point struct{ x, y float64 }

func widen(v engine.Vec2) point { return point{float64(v.X), float64(v.Y)} }

// center returns the middle of a cell, in cells.
func center(x, y int) point { return point{float64(x) + 0.5, float64(y) + 0.5} }

// finite relies on infinity and NaN being the only values that do not cancel themselves.
func finite(v engine.Vec2) bool { return v.Sub(v) == engine.Vec2{} }

// cell returns the cell that holds p, which is in cells.
func (p point) cell() image.Point { return image.Pt(floor(p.x), floor(p.y)) }

func (p point) sub(q point) point { return point{p.x - q.x, p.y - q.y} }

func (p point) cross(q point) float64 { return float64(p.x*q.y) - float64(p.y*q.x) }

func (p point) lengthSq() float64 { return float64(p.x*p.x) + float64(p.y*p.y) }

// normalized returns p with length 1, or zero if p is zero.
func (p point) normalized() engine.Vec2 {
	length := math.Sqrt(p.lengthSq())
	if length == 0 {
		return engine.Vec2{}
	}
	return engine.Vec2{X: float32(p.x / length), Y: float32(p.y / length)}
}

// along returns the sum of p.x steps of one kind and p.y steps of another.
func (p point) along(first, second point) point {
	return point{
		float64(p.x*first.x) + float64(p.y*second.x),
		float64(p.x*first.y) + float64(p.y*second.y),
	}
}

// placement is the affine map from cells to the world, and its inverse.
type placement struct {
	origin, column, row point
	perX, perY          point // the steps in cells for one unit of the world
}

func (p *placement) toCells(position engine.Vec2) point {
	return widen(position).sub(p.origin).along(p.perX, p.perY)
}

func (p *placement) toWorld(cells point) engine.Vec2 {
	step := p.stepToWorld(cells)
	return engine.Vec2{X: float32(p.origin.x + step.x), Y: float32(p.origin.y + step.y)}
}

func (p *placement) stepToWorld(cells point) point { return cells.along(p.column, p.row) }
