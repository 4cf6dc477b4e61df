//go:build cgo

package opengl

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"runtime"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input/sdlinput"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/gpu"
	"github.com/colonnade-engine/colonnade/render/internal/windowing"
)

// A window has a size in points, which the mouse uses, and one in pixels. On a high-DPI display, a point is several pixels.
//
// An X11 error, such as a lost display, panics from inside SDL or GL. Each method that may cause one defers
// surviveDisplayLoss, which recovers and sets displayLost. After that, neither library may be called again.

// maxSide is the longest side that SDL allows a window.
const maxSide = 16384

// Window shows one app's frames, and gives the app its input.
type Window struct {
	displayFailure error // an X11 error other than a lost connection or a destroyed window, for Present to return

	app     *engine.App
	options Options
	list    *batch.List      // what the app drew in its last Draw phase
	status  windowing.Status // tells the game of the window's size and state
	input   *sdlinput.Source
	drag    *drag // a pointer, so that Window stays a comparable type

	thread   uint // the OS thread that called Open
	closed   bool
	window   *sdl.Window
	context  sdl.GLContext
	painter  *gpu.Painter // draws list
	title    string
	windowed image.Point   // the size to leave fullscreen with; zero if it was maximised
	swapTime time.Duration // of the latest Present

	placement Placement // as of the latest Poll
}

// Open opens a window for app, on which [render.Install] must have been called.
// With no display it fails with [ErrNoDisplay], unless o.Offscreen is set.
func Open(app *engine.App, o Options) (*Window, error) {
	list := engine.Resource[batch.List](app.View())
	if !list.Installed {
		return nil, errors.New("opengl: the app draws nothing; call render.Install before Open")
	}
	o.Width = cmp.Or(o.Width, batch.DefaultWidth)
	o.Height = cmp.Or(o.Height, batch.DefaultHeight)
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > maxSide {
		return nil, fmt.Errorf("opengl: a window cannot be %d×%d; each side must be from 1 to %d", o.Width, o.Height, maxSide)
	}

	if size := o.Placement.Bounds.Size(); max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("opengl: a placement cannot be %d×%d; each side must be at most %d", size.X, size.Y, maxSide)
	}

	runtime.LockOSThread()
	if err := startVideo(o.Offscreen); err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	w := &Window{drag: &drag{}, app: app, options: o, list: list, title: o.Title, thread: sdl.CurrentThreadID()}
	if err := w.create(); err != nil {
		w.Close()
		return nil, err
	}

	w.windowed = windowedSize(o)
	if isPlaced(o) {
		w.placement = o.Placement
		w.windowed = o.Placement.Bounds.Size()
	}
	w.input = sdlinput.New(app)
	w.input.ToWindow = func(p engine.Vec2) engine.Vec2 { return windowing.ToWindow(list, p) }
	w.status = windowing.NewStatus(app.View())
	w.updateStatus()
	catchDisplayLoss()
	return w, nil
}

// create makes the SDL window, its GL context and the painter.
func (w *Window) create() (err error) {
	w.window, w.context, err = createWindow(w.options)
	if err != nil {
		return err
	}
	if err := watchDrags(w); err != nil {
		return err
	}
	if err := gl.InitWithProcAddrFunc(sdl.GLGetProcAddress); err != nil {
		return fmt.Errorf("opengl: the graphics driver lacks part of OpenGL 3.3: %w", err)
	}
	_ = sdl.GLSetSwapInterval(1) // not every driver has vsync, so callers limit the frame rate too
	w.painter, err = gpu.NewPainter(newDevice())
	return prefixed(err)
}

// check returns an error if operation may not use SDL or GL now.
func (w *Window) check(operation string) error {
	switch {
	case w.closed:
		return fmt.Errorf("opengl: %s: the window is closed", operation)
	case sdl.CurrentThreadID() != w.thread:
		return fmt.Errorf("opengl: %s: called from another goroutine; use the one that called Open", operation)
	default:
		return nil
	}
}

// mustCheck is check for the operations that return no error.
func (w *Window) mustCheck(operation string) {
	if err := w.check(operation); err != nil {
		panic(err)
	}
}

// Poll hands the waiting events to the app. Closing the window quits the app, and so does losing the display.
// It panics if the window is closed or another goroutine opened it.
func (w *Window) Poll() {
	w.mustCheck("Poll")
	if displayLost {
		return
	}
	defer w.surviveDisplayLoss()
	w.input.Sync()
	for event := w.nextEvent(); event != nil; event = w.nextEvent() {
		switch e := event.(type) {
		case *sdl.QuitEvent:
			w.app.Quit()
		case *sdl.MouseMotionEvent:
			e.X, e.Y = windowing.ToScreen(w.list, e.X, e.Y) // into the game's coordinates, which differ at a fixed resolution
		case *sdl.MouseButtonEvent:
			e.X, e.Y = windowing.ToScreen(w.list, e.X, e.Y)
		case *sdl.WindowEvent:
			switch e.Event {
			case sdl.WINDOWEVENT_CLOSE:
				w.app.Quit()
			case sdl.WINDOWEVENT_MINIMIZED:
				w.status.SetMinimized(true)
			case sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_MAXIMIZED: // a window that was maximised is restored with MAXIMIZED
				w.status.SetMinimized(false)
			}
		}
		w.input.Handle(event)
	}
	w.updateStatus()
}

// updateStatus asks SDL for the window's size and whether it is fullscreen, since neither
// a change in the pixels per point nor a switch to or from fullscreen comes with an event of its own.
func (w *Window) updateStatus() {
	points := image.Pt(w.options.Width, w.options.Height)
	pixels := points
	fullscreen := w.options.Fullscreen
	if !w.options.Offscreen {
		x, y := w.window.GetSize()
		points = image.Pt(int(x), int(y))
		x, y = w.window.GLGetDrawableSize()
		pixels = image.Pt(int(x), int(y))
		fullscreen = w.window.GetFlags()&sdl.WINDOW_FULLSCREEN != 0
		w.notePlacement()
	}
	w.status.Update(points, pixels, fullscreen)
}

// Present shows the app's last Draw phase, and then applies the app's requests
// for a title and for fullscreen. It may wait for the display's next refresh.
func (w *Window) Present() error {
	if err := w.check("Present"); err != nil {
		return err
	}
	w.swapTime = 0
	if displayLost {
		return w.displayFailure
	}
	defer w.surviveDisplayLoss()
	if w.list.Pixels != (image.Point{}) { // Pixels is zero until the app has drawn a frame
		if err := w.show(); err != nil {
			return prefixed(err)
		}
	}

	if title := w.status.Title(w.options.Title); title != w.title {
		w.title = title
		w.window.SetTitle(title)
	}

	if w.status.TakeToggle() {
		w.setFullscreen(!w.status.Fullscreen)
	}
	return nil
}

// show draws the frame, in the window or offscreen.
func (w *Window) show() error {
	switch {
	case w.status.Minimized:
		return w.painter.PaintTargets(w.list)
	case w.options.Offscreen:
		return w.painter.PaintOffscreen(w.list)
	}
	if err := w.painter.Paint(w.list); err != nil {
		return err
	}
	start := time.Now()
	w.window.GLSwap()
	w.swapTime = time.Since(start)
	return nil
}

// prefixed names this package in an error of the painter, which may be nil.
func prefixed(err error) error {
	if err != nil {
		return fmt.Errorf("opengl: %w", err)
	}
	return nil
}

// setFullscreen asks to enter or leave fullscreen. If the system refuses, the error is ignored: the window
// stays as it is, and no event is raised.
func (w *Window) setFullscreen(on bool) {
	switch {
	case w.options.Offscreen:
		w.options.Fullscreen = on
	case on:
		w.windowed = w.status.Points
		if w.window.GetFlags()&sdl.WINDOW_MAXIMIZED != 0 {
			w.windowed = image.Point{}
		}
		_ = w.window.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
	default:
		_ = w.window.SetFullscreen(0)
		// With no window manager to resize it, SDL would go on reporting the fullscreen size.
		if driver, _ := sdl.GetCurrentVideoDriver(); driver == "x11" && w.windowed != (image.Point{}) {
			w.window.SetSize(int32(w.windowed.X), int32(w.windowed.Y))
		}
	}
	w.updateStatus()
}

// Screenshot draws the app's last Draw phase again and returns its pixels, all opaque.
func (w *Window) Screenshot() (picture *image.NRGBA, err error) {
	if err := w.check("Screenshot"); err != nil {
		return nil, err
	}
	if w.list.Pixels == (image.Point{}) {
		return nil, errors.New("opengl: Screenshot: nothing has been drawn yet; call the app's Frame first")
	}
	err = fmt.Errorf("opengl: Screenshot: %w", errDisplayLost) // the result if the display is lost part-way, and the panic is recovered
	if displayLost {
		return nil, err
	}
	defer w.surviveDisplayLoss()
	if err := w.painter.PaintOffscreen(w.list); err != nil {
		return nil, prefixed(err)
	}
	picture, err = w.painter.Read()
	return picture, prefixed(err)
}

// DrawCalls returns how many draw calls the latest [Window.Present] or [Window.Screenshot] made.
func (w *Window) DrawCalls() int { return w.painter.DrawCalls() }

// SwapTime returns how long the latest [Window.Present] waited to swap the window's buffers: for the graphics driver
// to finish, and for the display's refresh. It is zero offscreen.
func (w *Window) SwapTime() time.Duration { return w.swapTime }

// RefreshRate returns the frames a second of the display that the window is on,
// or 60 if that is unknown. It panics as [Window.Poll] does.
func (w *Window) RefreshRate() (rate int) {
	w.mustCheck("RefreshRate")
	rate = defaultRefreshRate
	if displayLost {
		return rate
	}
	defer w.surviveDisplayLoss()
	if display, err := w.window.GetDisplayIndex(); err == nil {
		if mode, err := sdl.GetCurrentDisplayMode(display); err == nil && mode.RefreshRate > 0 {
			return int(mode.RefreshRate)
		}
	}
	return rate
}

// Minimized reports whether the window was minimised at the last Poll.
// Present then does not wait, and draws only for the cameras that have a [render.Target].
func (w *Window) Minimized() bool { return w.status.Minimized }

// Close destroys the window and unlocks the thread. If the display has been lost, it only unlocks the thread.
// Closing twice is harmless. It panics if another goroutine opened the window.
func (w *Window) Close() {
	if w.closed {
		return
	}
	w.mustCheck("Close")
	w.closed = true
	defer runtime.UnlockOSThread()
	if displayLost {
		return
	}
	defer w.surviveDisplayLoss()
	if w.context != nil {
		sdl.GLDeleteContext(w.context)
	}
	sdl.Quit() // destroys the window too
}
