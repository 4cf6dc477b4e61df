package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file moves a camera's picture by whole pixels only. Every still thing then covers the same pixels in each frame,
// but for that shift, so no gap can change. Things are not rounded one by one, which would open seams between tiles,
// and would change the picture of a still camera. subject.go deals with the one thing that is: the camera's target.

// PixelSnap is the component that makes its entity's [Camera] move its picture by whole pixels only, with the world's
// origin on the corner of a pixel. Still things then keep their spacing, and the target of a [Follow] does not jitter.
//
// While there is a [Screen].Resolution, the screen's cameras snap without this component. They count the whole pixels
// from where they first stood, so the picture of a camera that never moves is exact. They also stop snapping while an
// entity moves along with them, which would otherwise jitter.
type PixelSnap struct {
	// Off stops the camera from snapping, even with a Resolution.
	Off bool
}

// pixels is a point or a distance in a surface's pixels, along x and along y.
type pixels [2]float64

func (p pixels) add(q pixels) pixels { return pixels{p[0] + q[0], p[1] + q[1]} }
func (p pixels) sub(q pixels) pixels { return pixels{p[0] - q[0], p[1] - q[1]} }
func (p pixels) rounded() pixels     { return pixels{math.Round(p[0]), math.Round(p[1])} }

// fraction returns how far p is past a whole pixel.
func (p pixels) fraction() pixels { return p.sub(pixels{math.Floor(p[0]), math.Floor(p[1])}) }

// rasterised returns the pixel corner at which a sprite's corner at p is seen.
func (p pixels) rasterised() pixels {
	return pixels{math.Ceil(p[0] + spriteNudge - 0.5), math.Ceil(p[1] + spriteNudge - 0.5)}
}

const (
	spriteNudge = 1.0 / 64  // the NUDGE of the sprites' vertex shader, in pixels
	wholeSlack  = 1.0 / 256 // how far from a whole pixel still counts as on it, for the rounding of floats
)

// lens is all that decides a camera's picture except for its position.
type lens struct {
	linear  mgl32.Mat2  // from units to pixels
	density engine.Vec2 // pixels to the point
	size    engine.Vec2 // the surface's, in points
	aligned bool        // the camera has a PixelSnap
}

// pixelGrid is a snapping camera's state in one frame. The world's origin is drawn at the pixel phase + shown.
type pixelGrid struct {
	camera archetype.Entity
	lens
	area  Rect   // the camera's, in points
	phase pixels // the part of a pixel that stays the same for as long as the lens does
	exact pixels // what shown would be without snapping
	shown pixels // whole numbers

	subject subject // its entity is zero if the camera follows nothing

	last *pixelGrid // until the grid is settled: the last frame's, or nil if that had another lens
}

// gridOf returns a camera's grid for this frame, which is yet to be settled, and reports whether the camera snaps.
func (r *rigState) gridOf(camera *ownedCamera, screen *Screen) (g pixelGrid, snaps bool) {
	fixed := camera.target == nil && screen.Resolution != image.Point{}
	if camera.snap == nil && !fixed || camera.snap != nil && camera.snap.Off {
		return g, false
	}

	g.camera = camera.owner
	g.aligned = camera.snap != nil
	g.size = camera.screenSize(screen.Size)
	g.area = camera.Area(g.size)
	g.density = unscaled()
	if camera.target == nil && !fixed {
		g.density = engine.Vec2{X: float32(screen.Pixels.X) / g.size.X, Y: float32(screen.Pixels.Y) / g.size.Y}
	}
	matrix := mgl32.Scale2D(g.density.X, g.density.Y).Mul3(camera.matrix(g.size))
	g.linear = matrix.Mat2()
	origin := engine.Vec2{X: matrix.At(0, 2), Y: matrix.At(1, 2)}
	if !finite(origin) {
		return pixelGrid{}, false
	}

	for i := range r.grids {
		if r.grids[i].camera == g.camera && r.grids[i].lens == g.lens {
			g.last = &r.grids[i]
		}
	}
	if !g.aligned && r.suspends(g.camera) {
		g.last = nil // a grid that starts where the camera is leaves the picture exact
	}
	exact := pixels{float64(origin.X), float64(origin.Y)}
	switch {
	case g.last != nil:
		g.phase = g.last.phase
	case !g.aligned:
		g.phase = exact.fraction()
	}
	for axis, v := range exact.sub(g.phase) {
		g.exact[axis] = v
		if math.Abs(v-math.Round(v)) < wholeSlack {
			g.exact[axis] = math.Round(v)
		}
	}
	return g, true
}

// settle chooses shown: along each axis, one of the two whole numbers beside exact.
func (g *pixelGrid) settle(followed subject) {
	g.subject = followed
	least, most := g.limits()
	for axis, exact := range g.exact {
		shown := g.preferred(axis)
		if g.last != nil && (shown-g.last.shown[axis])*(exact-g.last.exact[axis]) <= 0 {
			shown = g.last.shown[axis] // the picture never moves unless the camera does, nor the other way
		}
		if least[axis] <= most[axis] {
			shown = min(max(shown, least[axis]), most[axis])
		}
		g.shown[axis] = min(max(shown, math.Floor(exact)), math.Ceil(exact))
	}
	g.last = nil
}

// preferred returns the best value of shown along an axis.
func (g *pixelGrid) preferred(axis int) float64 {
	now := &g.subject
	switch {
	case now.entity.IsZero():
		// Round so that a sprite whose corner would be on a whole pixel is still seen there.
		return math.Floor(g.exact[axis] + 0.5 - spriteNudge)
	case g.last == nil || g.last.subject.entity != now.entity:
		return now.corner.add(g.exact).rasterised()[axis] - now.corner.rasterised()[axis]
	case now.corner[axis] == g.last.subject.corner[axis]:
		return math.Round(g.exact[axis])
	default: // keep the subject where it is on the screen
		return g.last.shown[axis] + g.last.subject.corner.rasterised()[axis] - now.corner.rasterised()[axis]
	}
}

// limits returns the range of shown that keeps an unturned view inside the bounds of its Follow or Framing. The range
// is empty if there are none.
func (g *pixelGrid) limits() (least, most pixels) {
	bounds := g.subject.bounds
	if bounds == (Rect{}) || g.linear.At(0, 1) != 0 {
		return pixels{1, 1}, pixels{}
	}
	a, b := g.project(bounds.Min).add(g.phase), g.project(bounds.Max).add(g.phase)
	low, high := g.pixels(g.area.Min), g.pixels(g.area.Max)
	for axis := range least {
		least[axis] = math.Ceil(high[axis] - max(a[axis], b[axis]) - wholeSlack)
		most[axis] = math.Floor(low[axis] - min(a[axis], b[axis]) + wholeSlack)
	}
	return least, most
}

// project converts a distance in the world to pixels.
func (l *lens) project(v engine.Vec2) (p pixels) {
	for axis := range p {
		p[axis] = float64(l.linear.At(axis, 0))*float64(v.X) + float64(l.linear.At(axis, 1))*float64(v.Y)
	}
	return p
}

// pixels converts points to pixels.
func (l *lens) pixels(points engine.Vec2) pixels {
	return pixels{float64(points.X * l.density.X), float64(points.Y * l.density.Y)}
}

// points converts pixels to points.
func (l *lens) points(p pixels) engine.Vec2 {
	return engine.Vec2{X: float32(p[0]) / l.density.X, Y: float32(p[1]) / l.density.Y}
}
