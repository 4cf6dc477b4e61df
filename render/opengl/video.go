//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"
)

const driverHint = "SDL_VIDEODRIVER"

// startVideo starts SDL on a real display, or on none if offscreen is set.
// If it succeeds, the caller must later call sdl.Quit.
func startVideo(offscreen bool) error {
	if displayLost { // an earlier window lost its X11 display, and Xlib cannot be used again
		return fmt.Errorf("opengl: cannot open a window: %w", errDisplayLost)
	}
	if sdl.WasInit(sdl.INIT_VIDEO) != 0 {
		return errors.New("opengl: a window is already open; close it first")
	}

	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1") // the program handles signals itself
	sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")   // or on a high-DPI display, Windows draws fewer pixels and stretches them
	switch {
	case offscreen && runtime.GOOS != "windows": // that driver needs EGL, which Windows lacks; there the window is only hidden
		sdl.SetHintWithPriority(driverHint, "offscreen", sdl.HINT_OVERRIDE)
	case runtime.GOOS == "linux" && os.Getenv("XDG_RUNTIME_DIR") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		// Without these variables there is no Wayland display, and SDL's attempt to use one would print an error.
		sdl.SetHint(driverHint, "x11,KMSDRM")
	}

	err := sdl.Init(sdl.INIT_VIDEO)
	driver, _ := sdl.GetCurrentVideoDriver() // fails only if Init did
	// With no display, SDL may fall back on a driver that shows nothing. That counts as a failure, unless offscreen is set.
	invisible := driver == "offscreen" || driver == "dummy" || driver == "evdev"
	if err == nil && (offscreen || !invisible) {
		return nil
	}
	sdl.Quit()
	if offscreen {
		return fmt.Errorf("opengl: cannot draw offscreen, which needs SDL 2.0.22 or later with EGL: %w", err)
	}
	return fmt.Errorf("opengl: cannot open a window: %w (%s)", ErrNoDisplay, whyNoDisplay())
}

func whyNoDisplay() string {
	for _, name := range []string{driverHint, "DISPLAY", "WAYLAND_DISPLAY"} {
		if value := os.Getenv(name); value != "" {
			return fmt.Sprintf("%s=%q leads to none", name, value)
		}
	}
	return "neither DISPLAY nor WAYLAND_DISPLAY is set"
}

// createWindow makes a window whose GL context is current.
func createWindow(o Options) (*sdl.Window, sdl.GLContext, error) {
	err := errors.Join(
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MAJOR_VERSION, 3),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MINOR_VERSION, 3),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_PROFILE_MASK, sdl.GL_CONTEXT_PROFILE_CORE),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_FLAGS, sdl.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG), // macOS requires this flag
		sdl.GLSetAttribute(sdl.GL_RED_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_GREEN_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_BLUE_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_DEPTH_SIZE, 0))
	if err != nil {
		return nil, nil, fmt.Errorf("opengl: ask for OpenGL 3.3: %w", err)
	}

	x, y := int32(sdl.WINDOWPOS_CENTERED), int32(sdl.WINDOWPOS_CENTERED)
	at, moved := primaryDisplay().place(image.Pt(o.Width, o.Height))
	placed := isPlaced(o)
	if placed {
		at = o.Placement.Bounds
	}
	if moved || placed {
		x, y = int32(at.Min.X), int32(at.Min.Y)
	}
	width, height := int32(at.Dx()), int32(at.Dy())
	var flags uint32 = sdl.WINDOW_OPENGL | sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI
	switch {
	case o.Offscreen:
		width, height = 1, 1 // the picture is drawn into an offscreen framebuffer
		flags |= sdl.WINDOW_HIDDEN
	case placed:
		flags |= sdl.WINDOW_HIDDEN
	case o.Fullscreen:
		flags |= sdl.WINDOW_FULLSCREEN_DESKTOP
	}
	window, err := sdl.CreateWindow(o.Title, x, y, width, height, flags)
	if err != nil {
		return nil, nil, fmt.Errorf("opengl: cannot open a window with OpenGL: %w", err)
	}
	switch {
	case placed:
		showAt(window, o.Placement)
	case moved && !o.Offscreen && !o.Fullscreen:
		moveContents(window, at.Min)
	}
	context, err := window.GLCreateContext()
	if err != nil {
		return nil, nil, fmt.Errorf("opengl: the graphics driver gives no OpenGL 3.3 context: %w", err)
	}
	return window, context, nil
}
