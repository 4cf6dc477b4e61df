package render

import (
	"github.com/colonnade-engine/colonnade/engine"
)

// This file leads from where a camera is to what it shows. Snapping and shaking both change the view, and neither
// writes to the Camera, so nothing drifts. A camera's steady view is its snapped one, which conversions between the
// screen and the world use. Its shown view is the steady one with the shake.

// rigs is the presentation resource that holds what the cameras remember from frame to frame.
type rigs struct {
	*rigState `colonnade:"transient"`
}

type rigState struct {
	shakes   shakes
	grids    []pixelGrid // those of the last frame's snapping cameras
	subjects []subject   // what snapping cameras follow in this frame
	moved    []movedTarget
	watches  []*companionWatch
}

// rigsOf returns the cameras' state. A system's set-up function must call it.
func rigsOf(s *engine.System) *rigState {
	r := engine.Resource[rigs](s)
	if r.rigState == nil {
		r.rigState = new(rigState)
	}
	return r.rigState
}

// shot is a camera's view in one frame.
type shot struct {
	steady, shown Camera
	size          engine.Vec2 // of what the camera draws into, in points

	// grid and origin are set only if snaps is. origin is the pixel at which the world's origin is shown. It is exact,
	// where shown.Center has been rounded to a float32.
	snaps  bool
	grid   pixelGrid
	origin pixels
}

// shot works out what a camera would show if the frame ended now. It changes nothing.
func (r *rigState) shot(camera *ownedCamera, screen *Screen) shot {
	s := shot{steady: camera.Camera, size: camera.screenSize(screen.Size)}
	offset, roll := r.shakes.at(camera)
	if grid, snaps := r.gridOf(camera, screen); snaps {
		grid.settle(r.subjectOf(camera.owner))
		s.snaps = true
		s.grid = grid
		s.steady = s.steady.shifted(s.size, grid.points(grid.shown.sub(grid.exact)))

		whole := grid.pixels(offset).rounded()
		offset = grid.points(whole)
		s.origin = grid.phase.add(grid.shown).add(whole)
	}
	s.shown = s.steady.shifted(s.size, offset)
	s.shown.Angle += roll
	return s
}

// shifted returns a camera whose picture is c's, moved across the screen by a number of points.
func (c *Camera) shifted(screen, points engine.Vec2) Camera {
	shifted := *c
	if points != (engine.Vec2{}) {
		shifted.Center = c.Center.Sub(c.worldOffset(screen, points))
	}
	return shifted
}
