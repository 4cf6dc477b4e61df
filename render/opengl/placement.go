//go:build cgo

package opengl

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"
)

// This file opens a window where an earlier one was.

// Placement returns where the window was at the last [Window.Poll], for [Options.Placement]. It is zero offscreen.
func (w *Window) Placement() Placement { return w.placement }

// notePlacement reads what SDL has heard from the system. It asks the system nothing.
func (w *Window) notePlacement() {
	flags := w.window.GetFlags()
	p := &w.placement
	p.Maximized = flags&sdl.WINDOW_MAXIMIZED != 0
	p.Minimized = flags&sdl.WINDOW_MINIMIZED != 0
	p.Fullscreen = flags&sdl.WINDOW_FULLSCREEN != 0
	p.Focused = flags&sdl.WINDOW_INPUT_FOCUS != 0
	if p.Bounds.Empty() || !p.Maximized && !p.Minimized && !p.Fullscreen {
		x, y := w.window.GetPosition()
		width, height := w.window.GetSize()
		p.Bounds = image.Rect(int(x), int(y), int(x+width), int(y+height))
	}
}

// isPlaced reports whether a window is to open at o.Placement. It does not if no display shows that place any more.
func isPlaced(o Options) bool {
	if o.Offscreen || o.Placement.Bounds.Empty() {
		return false
	}
	displays, _ := sdl.GetNumVideoDisplays() // it fails only if video has not been started
	for i := range displays {
		r, err := sdl.GetDisplayBounds(i)
		if err == nil && o.Placement.Bounds.Overlaps(image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))) {
			return true
		}
	}
	return false
}

// showAt shows a window that was made hidden, with the placement's bounds.
func showAt(window *sdl.Window, at Placement) {
	if !at.Focused {
		declineFocus(window)
	}
	window.Show()
	moveContents(window, at.Bounds.Min)

	if at.Maximized {
		window.Maximize()
	}
	if at.Fullscreen {
		_ = window.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP) // if the system refuses, the window stays as it is
	}
	if at.Minimized {
		window.Minimize()
	}
}

// moveContents corrects the position of a window that has just been shown. An X11 window manager has put the title bar,
// and not the contents, at that position. SDL allows for the bar once it has heard of its size.
func moveContents(window *sdl.Window, to image.Point) {
	sdl.PumpEvents()
	window.SetPosition(int32(to.X), int32(to.Y))
}
