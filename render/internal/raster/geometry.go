package raster

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
)

// This file has points, boxes and transforms.

type point = font.SegmentPoint

func minus(a, b point) point { return point{X: a.X - b.X, Y: a.Y - b.Y} }
func dot(a, b point) float32 { return a.X*b.X + a.Y*b.Y }

func lerp(a, b point, t float32) point { return point{X: a.X + (b.X-a.X)*t, Y: a.Y + (b.Y-a.Y)*t} }

// center returns the middle of a texel.
func center(x, y int) point { return point{X: float32(x) + 0.5, Y: float32(y) + 0.5} }

// extent is an upright box.
type extent struct{ min, max point }

// noExtent returns the box that holds nothing.
func noExtent() extent { return extent{}.grown(-math.MaxFloat32) }

// extentOf returns a box around some contours, after a transform.
func extentOf(segments []font.Segment, m affine) extent {
	box := noExtent()
	for i := range segments {
		for _, p := range segments[i].ArgsSlice() {
			box.include(m.apply(p))
		}
	}
	return box
}

func (e extent) isEmpty() bool { return e.min.X > e.max.X || e.min.Y > e.max.Y }

func (e *extent) include(p point) { *e = e.union(extent{p, p}) }

func (e extent) union(other extent) extent {
	return extent{
		min: point{X: min(e.min.X, other.min.X), Y: min(e.min.Y, other.min.Y)},
		max: point{X: max(e.max.X, other.max.X), Y: max(e.max.Y, other.max.Y)},
	}
}

func (e extent) grown(by float32) extent {
	return extent{point{X: e.min.X - by, Y: e.min.Y - by}, point{X: e.max.X + by, Y: e.max.Y + by}}
}

// corners lists the corners anticlockwise, if y is up.
func (e extent) corners() [4]point {
	return [4]point{e.min, {X: e.max.X, Y: e.min.Y}, e.max, {X: e.min.X, Y: e.max.Y}}
}

// texels returns the texels that the box touches.
func (e extent) texels() image.Rectangle {
	return image.Rect(int(floor(e.min.X)), int(floor(e.min.Y)), -int(floor(-e.max.X)), -int(floor(-e.max.Y)))
}

// affine takes x, y to xx·x + xy·y + dx, yx·x + yy·y + dy.
type affine struct{ xx, yx, xy, yy, dx, dy float32 }

func identity() affine { return affine{xx: 1, yy: 1} }

func translation(x, y float32) affine { return affine{xx: 1, yy: 1, dx: x, dy: y} }

func (m affine) apply(p point) point {
	return point{X: m.xx*p.X + m.xy*p.Y + m.dx, Y: m.yx*p.X + m.yy*p.Y + m.dy}
}

func (m affine) applyToExtent(e extent) extent {
	box := noExtent()
	for _, corner := range e.corners() {
		box.include(m.apply(corner))
	}
	return box
}

// after returns the transform that applies first, and then m.
func (m affine) after(first affine) affine {
	origin := m.apply(point{X: first.dx, Y: first.dy})
	return affine{
		xx: m.xx*first.xx + m.xy*first.yx,
		yx: m.yx*first.xx + m.yy*first.yx,
		xy: m.xx*first.xy + m.xy*first.yy,
		yy: m.yx*first.xy + m.yy*first.yy,
		dx: origin.X,
		dy: origin.Y,
	}
}

// about returns m with another point than the origin as its centre.
func (m affine) about(p point) affine {
	return translation(p.X, p.Y).after(m).after(translation(-p.X, -p.Y))
}

// inverse returns the transform that undoes m, or false if m flattens the plane.
func (m affine) inverse() (affine, bool) {
	determinant := m.xx*m.yy - m.xy*m.yx
	linear := affine{xx: m.yy / determinant, yx: -m.yx / determinant, xy: -m.xy / determinant, yy: m.xx / determinant}
	return linear.after(translation(-m.dx, -m.dy)), determinant != 0
}
