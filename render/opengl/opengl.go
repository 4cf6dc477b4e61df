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

import "errors"

// Options describes a window. The zero value is an ordinary one of 1280×720 points.
type Options struct {
	Title         string
	Width, Height int // in points, which on a high-DPI display are several pixels each; shrunk in proportion to fit the display
	Fullscreen    bool
	// Offscreen draws with no display, for [Window.Screenshot]. The picture has
	// exactly Width×Height pixels, fullscreen or not.
	Offscreen bool
}

// ErrNoDisplay is wrapped by the error from [Open] when there is nowhere to show a window.
var ErrNoDisplay = errors.New("no display")

// defaultRefreshRate is what [Window.RefreshRate] returns if the display's rate is unknown, in frames a second.
const defaultRefreshRate = 60
