// Package opengl shows what package render draws, in an SDL window with an
// OpenGL 3.3 core context.
//
// A frame is [Window.Poll], the app's Frame, and [Window.Present]. SDL and GL
// are bound to one thread, so [Open] locks the calling goroutine to its thread
// until [Window.Close], and the window refuses calls from any other. On macOS
// that must be the main goroutine. A process has one window at a time.
//
// Importing the package opens nothing. Without cgo it still builds, and Open fails.
package opengl

import (
	"errors"
	"image"
)

// Options describes a window. The zero value is an ordinary one of 1280×720 points.
type Options struct {
	Title         string
	Width, Height int // in points, which on a high-DPI display are several pixels each; shrunk in proportion to fit the display
	Fullscreen    bool
	// Offscreen draws with no display, for [Window.Screenshot]. The picture has
	// exactly Width×Height pixels, fullscreen or not.
	Offscreen bool
	// Placement opens the window as an earlier one was, in place of Width, Height and Fullscreen. It does not count
	// offscreen, or if its bounds are empty or on no display.
	Placement Placement
}

// Placement is where a window is, and how it is shown. [Window.Placement] returns it.
type Placement struct {
	// Bounds holds the window's contents while it is none of the next three, in points on the desktop.
	// Wayland neither tells nor takes a position.
	Bounds                           image.Rectangle
	Maximized, Minimized, Fullscreen bool
	// Focused says that the window has the keyboard. Without it, a new window leaves the keyboard where it is, on
	// Windows and under an X11 window manager.
	Focused bool
}

// ErrNoDisplay is wrapped by the error from [Open] when there is nowhere to show a window.
var ErrNoDisplay = errors.New("no display")

// defaultRefreshRate is what [Window.RefreshRate] returns if the display's rate is unknown, in frames a second.
const defaultRefreshRate = 60
