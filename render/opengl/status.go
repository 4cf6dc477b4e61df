//go:build cgo

package opengl

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// status publishes the window's state to the game: it keeps the Screen resource up to date, and sends one event
// for each change.
type status struct {
	screen *render.Screen
	list   *batch.List // the draw list, which needs the window's size too

	points, pixels        image.Point // the window's size in both units, which differ on a high-DPI display; zero until first set
	fullscreen, minimized bool

	resizeEvents     engine.Writer[render.WindowResized]
	fullscreenEvents engine.Writer[render.EnterFullscreenMode]
	windowedEvents   engine.Writer[render.EnterWindowMode]
	minimizeEvents   engine.Writer[render.WindowMinimized]
	restoreEvents    engine.Writer[render.WindowRestored]
}

func newStatus(view *engine.World) status {
	return status{
		screen:           engine.Resource[render.Screen](view),
		list:             engine.Resource[batch.List](view),
		resizeEvents:     engine.NewWriter[render.WindowResized](view),
		fullscreenEvents: engine.NewWriter[render.EnterFullscreenMode](view),
		windowedEvents:   engine.NewWriter[render.EnterWindowMode](view),
		minimizeEvents:   engine.NewWriter[render.WindowMinimized](view),
		restoreEvents:    engine.NewWriter[render.WindowRestored](view),
	}
}

// update records the window's present size and whether it is fullscreen, and sends an event for each that has
// changed. The first call sends both events.
func (s *status) update(points, pixels image.Point, fullscreen bool) {
	first := s.points == image.Point{}
	if first || fullscreen != s.fullscreen {
		s.fullscreen = fullscreen
		s.screen.Fullscreen = fullscreen
		if fullscreen {
			s.fullscreenEvents.Send(render.EnterFullscreenMode{})
		} else {
			s.windowedEvents.Send(render.EnterWindowMode{})
		}
	}

	// Some systems give a minimised window no size at all.
	if min(points.X, points.Y, pixels.X, pixels.Y) > 0 && (points != s.points || pixels != s.pixels) {
		s.points = points
		s.pixels = pixels
		s.list.WindowSize = engine.Vec2{X: float32(points.X), Y: float32(points.Y)}
		s.screen.Pixels = pixels
		if !s.list.Fixed { // if the game has fixed a resolution, the screen keeps that size
			s.screen.Size = s.list.WindowSize
		}
		s.resizeEvents.Send(render.WindowResized{Size: s.list.WindowSize, Pixels: pixels})
	}
}

func (s *status) setMinimized(minimized bool) {
	if minimized == s.minimized {
		return
	}
	s.minimized = minimized
	s.screen.Minimized = minimized
	if minimized {
		s.minimizeEvents.Send(render.WindowMinimized{})
	} else {
		s.restoreEvents.Send(render.WindowRestored{})
	}
}
