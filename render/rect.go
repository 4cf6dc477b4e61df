package render

import "github.com/colonnade-engine/colonnade/engine"

// Rect is the upright rectangle between two corners.
type Rect struct{ Min, Max engine.Vec2 }

// RectAt returns the rectangle whose least corner is x, y. On the screen that is the top left one.
func RectAt(x, y, width, height float32) Rect {
	return Rect{engine.Vec2{X: x, Y: y}, engine.Vec2{X: x + width, Y: y + height}}
}

// Size returns the width and the height.
func (r Rect) Size() engine.Vec2 { return r.Max.Sub(r.Min) }

// Center returns the middle.
func (r Rect) Center() engine.Vec2 { return r.Min.Lerp(r.Max, 0.5) }

// Contains reports whether p is inside. The edges at Min count, and those at Max do not.
func (r Rect) Contains(p engine.Vec2) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Grow returns r with each edge moved outwards by margin. A negative margin moves them inwards, as far as the middle.
func (r Rect) Grow(margin float32) Rect {
	size := r.Size()
	by := engine.Vec2{X: max(margin, -size.X/2), Y: max(margin, -size.Y/2)}
	return Rect{r.Min.Sub(by), r.Max.Add(by)}
}

// Intersect returns the part that r and other share, which may have no area.
func (r Rect) Intersect(other Rect) Rect {
	low := engine.Vec2{X: max(r.Min.X, other.Min.X), Y: max(r.Min.Y, other.Min.Y)}
	high := engine.Vec2{X: min(r.Max.X, other.Max.X), Y: min(r.Max.Y, other.Max.Y)}
	return Rect{low, engine.Vec2{X: max(low.X, high.X), Y: max(low.Y, high.Y)}}
}

func (r Rect) union(other Rect) Rect {
	return Rect{
		engine.Vec2{X: min(r.Min.X, other.Min.X), Y: min(r.Min.Y, other.Min.Y)},
		engine.Vec2{X: max(r.Max.X, other.Max.X), Y: max(r.Max.Y, other.Max.Y)},
	}
}
