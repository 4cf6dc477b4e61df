//go:build cgo

package opengl

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// status tells the presentation about the window: it keeps the Screen resource
// true, and raises one event for each change.
type status struct {
	screen *render.Screen
	list   *batch.List

	points, pixels        image.Point // zero until first set
	fullscreen, minimized bool

	resizes     engine.Writer[render.WindowResized]
	fullscreens engine.Writer[render.EnterFullscreenMode]
	windowings  engine.Writer[render.EnterWindowMode]
	minimizings engine.Writer[render.WindowMinimized]
	restorings  engine.Writer[render.WindowRestored]
}

func newStatus(view *engine.World) status {
	return status{
		screen:      engine.Resource[render.Screen](view),
		list:        engine.Resource[batch.List](view),
		resizes:     engine.NewWriter[render.WindowResized](view),
		fullscreens: engine.NewWriter[render.EnterFullscreenMode](view),
		windowings:  engine.NewWriter[render.EnterWindowMode](view),
		minimizings: engine.NewWriter[render.WindowMinimized](view),
		restorings:  engine.NewWriter[render.WindowRestored](view),
	}
}

// update takes the window's present size and mode. The first call announces both.
func (s *status) update(points, pixels image.Point, fullscreen bool) {
	if first := s.points == (image.Point{}); first || fullscreen != s.fullscreen {
		s.fullscreen, s.screen.Fullscreen = fullscreen, fullscreen
		if fullscreen {
			s.fullscreens.Send(render.EnterFullscreenMode{})
		} else {
			s.windowings.Send(render.EnterWindowMode{})
		}
	}
	// Some systems give a minimised window no size at all.
	if min(points.X, points.Y, pixels.X, pixels.Y) > 0 && (points != s.points || pixels != s.pixels) {
		s.points = points
		s.pixels = pixels
		s.list.WindowSize = engine.Vec2{X: float32(points.X), Y: float32(points.Y)}
		s.screen.Pixels = pixels
		if !s.list.Fixed {
			s.screen.Size = s.list.WindowSize
		}
		s.resizes.Send(render.WindowResized{Size: s.list.WindowSize, Pixels: pixels})
	}
}

func (s *status) setMinimized(minimized bool) {
	if minimized == s.minimized {
		return
	}
	s.minimized, s.screen.Minimized = minimized, minimized
	if minimized {
		s.minimizings.Send(render.WindowMinimized{})
	} else {
		s.restorings.Send(render.WindowRestored{})
	}
}
