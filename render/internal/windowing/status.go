// Package windowing holds what the windows of packages opengl and webgl have in common: it tells the game of a window's
// state, and converts between the window's coordinates and the game's.
package windowing

import (
	"cmp"
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Status publishes the window's state to the game: it keeps the Screen resource up to date, and sends one event
// for each change. It also collects what the game asks of the window.
type Status struct {
	// These are only to be read.
	Points, Pixels        image.Point // the window's size in both units, which differ on a high-DPI display; zero until first set
	Fullscreen, Minimized bool

	screen *render.Screen
	list   *batch.List // the draw list, which needs the window's size too

	toggles          engine.Reader[render.ToggleFullscreen]
	resizeEvents     engine.Writer[render.WindowResized]
	fullscreenEvents engine.Writer[render.EnterFullscreenMode]
	windowedEvents   engine.Writer[render.EnterWindowMode]
	minimizeEvents   engine.Writer[render.WindowMinimized]
	restoreEvents    engine.Writer[render.WindowRestored]
}

// NewStatus returns the status of a window that shows view.
func NewStatus(view *engine.World) Status {
	return Status{
		screen:           engine.Resource[render.Screen](view),
		list:             engine.Resource[batch.List](view),
		toggles:          engine.NewReader[render.ToggleFullscreen](view),
		resizeEvents:     engine.NewWriter[render.WindowResized](view),
		fullscreenEvents: engine.NewWriter[render.EnterFullscreenMode](view),
		windowedEvents:   engine.NewWriter[render.EnterWindowMode](view),
		minimizeEvents:   engine.NewWriter[render.WindowMinimized](view),
		restoreEvents:    engine.NewWriter[render.WindowRestored](view),
	}
}

// Update records the window's present size and whether it is fullscreen, and sends an event for each that has
// changed. The first call sends both events.
func (s *Status) Update(points, pixels image.Point, fullscreen bool) {
	first := s.Points == image.Point{}
	if first || fullscreen != s.Fullscreen {
		s.Fullscreen = fullscreen
		s.screen.Fullscreen = fullscreen
		if fullscreen {
			s.fullscreenEvents.Send(render.EnterFullscreenMode{})
		} else {
			s.windowedEvents.Send(render.EnterWindowMode{})
		}
	}

	// Some systems give a minimised window no size at all.
	if min(points.X, points.Y, pixels.X, pixels.Y) > 0 && (points != s.Points || pixels != s.Pixels) {
		s.Points = points
		s.Pixels = pixels
		s.list.WindowSize = engine.Vec2{X: float32(points.X), Y: float32(points.Y)}
		s.screen.Pixels = pixels
		if !s.list.Fixed { // if the game has fixed a resolution, the screen keeps that size
			s.screen.Size = s.list.WindowSize
		}
		s.resizeEvents.Send(render.WindowResized{Size: s.list.WindowSize, Pixels: pixels})
	}
}

// SetMinimized records whether the window is minimised, and sends an event if that has changed.
func (s *Status) SetMinimized(minimized bool) {
	if minimized == s.Minimized {
		return
	}
	s.Minimized = minimized
	s.screen.Minimized = minimized
	if minimized {
		s.minimizeEvents.Send(render.WindowMinimized{})
	} else {
		s.restoreEvents.Send(render.WindowRestored{})
	}
}

// Title returns the title that the game has set, or else the one that the window was opened with.
func (s *Status) Title(opened string) string { return cmp.Or(s.screen.Title, opened) }

// TakeToggle reports whether the game has asked to enter or leave fullscreen since the last call. Two requests cancel.
func (s *Status) TakeToggle() bool {
	toggle := false
	for range s.toggles.All() {
		toggle = !toggle
	}
	return toggle
}
