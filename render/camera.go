package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Camera is the presentation component through which the world is seen. Of
// several, the one with the lowest entity index is used. The zero Camera, which
// also serves when there is none, centres the origin on a black window and
// shows one unit to the point.
type Camera struct {
	Center engine.Vec2
	// Angle turns the camera anticlockwise, so the world appears to turn clockwise.
	Angle float32
	// Extent is the width and height of world that stay in view. A window of
	// another shape shows more along one axis, and never stretches. An axis left
	// at zero sets no limit.
	Extent engine.Vec2
	// Margin confines the world to part of the window.
	Margin Margin
	// Background fills the whole window, margins included. Its alpha is ignored.
	Background Color
}

// Margin is the space, in points, left free along each edge of the window.
type Margin struct{ Left, Top, Right, Bottom float32 }

// viewport returns the corners, in points, of the area that the world is drawn in.
func (c *Camera) viewport(screen engine.Vec2) (low, high engine.Vec2) {
	low = engine.Vec2{X: c.Margin.Left, Y: c.Margin.Top}
	return low, engine.Vec2{X: max(screen.X-c.Margin.Right, low.X), Y: max(screen.Y-c.Margin.Bottom, low.Y)}
}

// zoom returns the points to a world unit. It is positive even if the margins leave no room.
func (c *Camera) zoom(screen engine.Vec2) float32 {
	low, high := c.viewport(screen)
	x, y := max(high.X-low.X, 1)/c.Extent.X, max(high.Y-low.Y, 1)/c.Extent.Y
	switch {
	case c.Extent.X > 0 && c.Extent.Y > 0:
		return min(x, y)
	case c.Extent.X > 0:
		return x
	case c.Extent.Y > 0:
		return y
	default:
		return 1
	}
}

// matrix maps the world to screen points.
func (c *Camera) matrix(screen engine.Vec2) mgl32.Mat3 {
	low, high := c.viewport(screen)
	zoom := c.zoom(screen)
	return mgl32.Translate2D((low.X+high.X)/2, (low.Y+high.Y)/2).
		Mul3(mgl32.Scale2D(zoom, -zoom)).
		Mul3(mgl32.HomogRotate2D(-c.Angle)).
		Mul3(mgl32.Translate2D(-c.Center.X, -c.Center.Y))
}

func (c *Camera) toScreen(screen, p engine.Vec2) engine.Vec2 {
	v := c.matrix(screen).Mul3x1(mgl32.Vec3{p.X, p.Y, 1})
	return engine.Vec2{X: v.X(), Y: v.Y()}
}

// toWorld undoes matrix step by step, because mathgl will not invert one with a small determinant.
func (c *Camera) toWorld(screen, p engine.Vec2) engine.Vec2 {
	low, high := c.viewport(screen)
	offset := p.Sub(low.Lerp(high, 0.5)).Mul(1 / c.zoom(screen))
	return engine.Vec2{X: offset.X, Y: -offset.Y}.Rotated(c.Angle).Add(c.Center)
}

type cameras struct{ *archetype.Query1[Camera] }

func newCameras(s *engine.System) cameras {
	return cameras{archetype.NewQuery1[Camera](s, archetype.Read[Camera]())}
}

func (q cameras) active() (camera Camera) {
	var owner archetype.Entity
	for row := range q.Rows() {
		if e := row.Entity(); owner.IsZero() || e.Index() < owner.Index() {
			owner, camera = e, *row.Get()
		}
	}
	return camera
}

// announceCameras raises the events for cameras that came or went since the last frame.
func announceCameras(s *engine.System) func() {
	all := newCameras(s)
	created, destroyed := engine.NewWriter[CameraCreated](s), engine.NewWriter[CameraDestroyed](s)
	var before, now []archetype.Entity
	return func() {
		before, now = now, before[:0]
		for row := range all.Rows() {
			now = append(now, row.Entity())
		}
		for _, e := range before {
			if !slices.Contains(now, e) {
				destroyed.Send(CameraDestroyed{Entity: e})
			}
		}
		for _, e := range now {
			if !slices.Contains(before, e) {
				created.Send(CameraCreated{Entity: e})
			}
		}
	}
}
