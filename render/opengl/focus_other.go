//go:build cgo && !linux

package opengl

import "github.com/veandco/go-sdl2/sdl"

// declineFocus asks that a hidden window is not given the keyboard when it is shown. SDL reads the hint only on Windows,
// and forgets it when the window is closed.
func declineFocus(*sdl.Window) { sdl.SetHint("SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN", "1") }
