package ui

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// rect is a render.Rect with the operations that layout needs.
type rect render.Rect

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

// larger returns the greater width and the greater height of two sizes.
func larger(a, b engine.Vec2) engine.Vec2 { return vec(max(a.X, b.X), max(a.Y, b.Y)) }

func rectAt(x, y, width, height float32) rect { return rect(render.RectAt(x, y, width, height)) }

func rectAround(center engine.Vec2, width, height float32) rect {
	return rectAt(center.X-width/2, center.Y-height/2, width, height)
}

func (r rect) Size() engine.Vec2           { return render.Rect(r).Size() }
func (r rect) Center() engine.Vec2         { return render.Rect(r).Center() }
func (r rect) contains(p engine.Vec2) bool { return render.Rect(r).Contains(p) }
func (r rect) intersect(o rect) rect       { return rect(render.Rect(r).Intersect(render.Rect(o))) }
func (r rect) inset(x, y float32) rect     { return rect{r.Min.Add(vec(x, y)), r.Max.Sub(vec(x, y))} }
func (r rect) moved(by engine.Vec2) rect   { return rect{r.Min.Add(by), r.Max.Add(by)} }
func (r rect) empty() bool                 { return r.Max.X <= r.Min.X || r.Max.Y <= r.Min.Y }

// clamp limits v to low..high. It returns low if low is greater than high.
func clamp[T int | float32 | float64](v, low, high T) T { return max(min(v, high), low) }
