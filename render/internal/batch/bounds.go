package batch

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// Bounds is an upright rectangle of the world. Its edges belong to it.
type Bounds struct{ Min, Max engine.Vec2 }

// NoBounds returns the bounds that overlap nothing, and add nothing to a union.
func NoBounds() Bounds { return Bounds{}.Grown(float32(math.Inf(-1))) }

// Overlaps reports whether the two have a point in common. It is false if either has a NaN.
func (b Bounds) Overlaps(c Bounds) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Grown returns b with each edge moved outwards.
func (b Bounds) Grown(by float32) Bounds {
	return Bounds{engine.Vec2{X: b.Min.X - by, Y: b.Min.Y - by}, engine.Vec2{X: b.Max.X + by, Y: b.Max.Y + by}}
}

// Union returns the bounds that hold both.
func (b Bounds) Union(c Bounds) Bounds {
	return Bounds{
		engine.Vec2{X: min(b.Min.X, c.Min.X), Y: min(b.Min.Y, c.Min.Y)},
		engine.Vec2{X: max(b.Max.X, c.Max.X), Y: max(b.Max.Y, c.Max.Y)},
	}
}

func (b Bounds) intersect(c Bounds) Bounds {
	return Bounds{
		engine.Vec2{X: max(b.Min.X, c.Min.X), Y: max(b.Min.Y, c.Min.Y)},
		engine.Vec2{X: min(b.Max.X, c.Max.X), Y: min(b.Max.Y, c.Max.Y)},
	}
}

// Including returns the least bounds that hold b and the points.
func (b Bounds) Including(points ...engine.Vec2) Bounds {
	for _, p := range points {
		b.include(p)
	}
	return b
}

// include grows b to hold p. Its branches are seldom taken, and cost less than min and max, which look for NaN.
func (b *Bounds) include(p engine.Vec2) {
	if p.X < b.Min.X {
		b.Min.X = p.X
	}
	if p.X > b.Max.X {
		b.Max.X = p.X
	}
	if p.Y < b.Min.Y {
		b.Min.Y = p.Y
	}
	if p.Y > b.Max.Y {
		b.Max.Y = p.Y
	}
}
