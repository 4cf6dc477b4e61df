//go:build js

package webgl

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input/webinput"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/gpu"
	"github.com/colonnade-engine/colonnade/render/internal/windowing"
)

// Options describes a window. The zero value is an ordinary one.
type Options struct {
	Title string // replaces the page's, unless it is empty
	// Width and Height are the canvas's size in points, where the page's style gives it none. Zero means 1280×720.
	Width, Height int
	// Fullscreen enters fullscreen at the player's first key press or click, since a browser allows it no sooner.
	Fullscreen bool
	// Offscreen draws apart from the page, for [Window.Screenshot], and takes no input. The picture has exactly
	// Width×Height pixels, fullscreen or not.
	Offscreen bool
}

// ErrNoDisplay is wrapped by the error from [Open] when the program runs in no web page, as under Node.
var ErrNoDisplay = errors.New("no display")

const maxSide = 16384 // the longest side that a window may be asked to have, as in package opengl

// pageTaken says that a window is open on the page's canvas.
var pageTaken bool

// Window shows one app's frames, and gives the app its input.
type Window struct {
	options   Options
	list      *batch.List      // what the app drew in its last Draw phase
	status    windowing.Status // tells the game of the window's size and state
	document  js.Value
	listeners listeners
	closed    bool

	// These are zero offscreen.
	canvas     *pageCanvas
	input      *webinput.Source
	fullscreen fullscreenSwitch
	title      string
	pageTitle  string // the page's own
	maxPixels  int    // along a side of the canvas

	gl      *glContext
	device  *device
	painter *gpu.Painter // draws list
	stale   bool         // the context has been lost since the device was made
	outage  outage
}

// Open opens a window for app, on which render.Install must have been called. Outside a web page it fails with
// [ErrNoDisplay], and in a browser without WebGL2 with [ErrNoWebGL2]. A page has one window at a time, apart from
// offscreen ones.
func Open(app *engine.App, o Options) (*Window, error) {
	list := engine.Resource[batch.List](app.View())
	if !list.Installed {
		return nil, errors.New("webgl: the app draws nothing; call render.Install before Open")
	}
	o.Width = cmp.Or(o.Width, batch.DefaultWidth)
	o.Height = cmp.Or(o.Height, batch.DefaultHeight)
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > maxSide {
		return nil, fmt.Errorf("webgl: a window cannot be %d×%d; each side must be from 1 to %d", o.Width, o.Height, maxSide)
	}
	document := js.Global().Get("document")
	if !document.Truthy() {
		return nil, fmt.Errorf("webgl: %w: the program is not running in a web page", ErrNoDisplay)
	}
	if pageTaken && !o.Offscreen {
		return nil, errors.New("webgl: the page has a window already; close that one first")
	}

	w := &Window{options: o, list: list, document: document, maxPixels: maxSide}
	if err := w.create(); err != nil {
		w.Close()
		return nil, err
	}
	w.status = windowing.NewStatus(app.View())
	w.status.Update(w.firstSize())
	if !o.Offscreen {
		w.joinPage(app)
	}
	return w, nil
}

// create finds or makes the canvas, and makes its context and the painter.
func (w *Window) create() (err error) {
	var element js.Value
	if w.options.Offscreen {
		element = w.document.Call("createElement", "canvas")
	} else {
		w.canvas, err = findCanvas(w.document, image.Pt(w.options.Width, w.options.Height))
		if err != nil {
			return err
		}
		pageTaken = true
		element = w.canvas.element
	}
	w.gl, err = newContext(element)
	if err != nil {
		return err
	}
	w.watchContext(element)
	if w.gl.lost() {
		return fmt.Errorf("webgl: %w; reload the page", gpu.ErrLost)
	}
	w.device = newDevice(w.gl)
	w.painter, err = gpu.NewPainter(w.device)
	return prefixed(err)
}

// joinPage connects the window to the page's input, title and fullscreen.
func (w *Window) joinPage(app *engine.App) {
	w.input = webinput.New(app, w.canvas.element)
	w.input.FromCanvas = w.fromCanvas
	w.input.ToCanvas = w.toCanvas
	w.fullscreen = fullscreenSwitch{document: w.document, canvas: w.canvas, waiting: w.options.Fullscreen}
	w.fullscreen.watch(&w.listeners)
	w.pageTitle = w.document.Get("title").String()
	w.applyTitle()
}

// fromCanvas turns a position on the canvas into the game's coordinates, which are whole numbers as they are under SDL.
func (w *Window) fromCanvas(p engine.Vec2) engine.Vec2 {
	p = p.Sub(w.canvas.padding)
	x, y := windowing.ToScreen(w.list, int32(math.Floor(float64(p.X))), int32(math.Floor(float64(p.Y))))
	return engine.Vec2{X: float32(x), Y: float32(y)}
}

// toCanvas is the inverse of fromCanvas.
func (w *Window) toCanvas(p engine.Vec2) engine.Vec2 {
	return windowing.ToWindow(w.list, p).Add(w.canvas.padding)
}

// size returns the window's size, which is zero while the page does not show the canvas, and whether it is fullscreen.
func (w *Window) size() (points, pixels image.Point, fullscreen bool) {
	if w.options.Offscreen {
		points = image.Pt(w.options.Width, w.options.Height)
		return points, points, w.options.Fullscreen
	}
	points, pixels = w.canvas.measure(min(w.maxPixels, w.device.MaxTextureSide())) // an effect needs a texture of that size
	return points, pixels, w.fullscreen.on
}

// firstSize is size, but gives a canvas that is not shown yet the size in the options.
func (w *Window) firstSize() (points, pixels image.Point, fullscreen bool) {
	points, pixels, fullscreen = w.size()
	if min(points.X, points.Y, pixels.X, pixels.Y) == 0 {
		points = image.Pt(w.options.Width, w.options.Height)
		pixels = points
	}
	return points, pixels, fullscreen
}

// check returns an error if the window is closed.
func (w *Window) check(operation string) error {
	if w.closed {
		return fmt.Errorf("webgl: %s: the window is closed", operation)
	}
	return nil
}

// Poll tells the app of the window's size and state, and of its gamepads. Other input reaches the app's queue whenever
// the browser delivers it. Poll panics if the window is closed.
func (w *Window) Poll() {
	if err := w.check("Poll"); err != nil {
		panic(err)
	}
	hidden := false
	if !w.options.Offscreen {
		w.input.Sync()
		hidden = w.document.Get("hidden").Bool()
	}
	w.status.SetMinimized(hidden || w.gl.lost())
	w.status.Update(w.size())
}

// Present draws the app's last Draw phase, which the browser shows when the program next waits. It then applies the
// app's requests for a title and for fullscreen. While the context is lost it draws nothing. That is an error only if
// the browser has not restored the context after 30 seconds of frames.
func (w *Window) Present() error {
	if err := w.check("Present"); err != nil {
		return err
	}
	if w.list.Pixels != (image.Point{}) { // Pixels is zero until the app has drawn a frame
		if err := w.paint(); err != nil {
			return prefixed(err)
		}
	}

	toggle := w.status.TakeToggle()
	if w.options.Offscreen {
		w.options.Fullscreen = w.options.Fullscreen != toggle
		w.status.Update(w.size())
		return nil
	}
	if toggle {
		w.fullscreen.toggle()
	}
	w.fullscreen.request()
	w.applyTitle()
	return nil
}

// show draws the frame, on the canvas or offscreen.
func (w *Window) show() error {
	switch {
	case w.status.Minimized:
		return w.painter.PaintTargets(w.list)
	case w.options.Offscreen:
		return w.painter.PaintOffscreen(w.list)
	}
	if w.canvas.resizeBuffer(w.list.Window) {
		// A browser silently gives a smaller buffer if it cannot give this one. The next Poll then settles for less.
		given := image.Pt(w.gl.Get("drawingBufferWidth").Int(), w.gl.Get("drawingBufferHeight").Int())
		if given != w.list.Window && !w.gl.lost() {
			w.maxPixels = max(given.X, given.Y)
		}
	}
	return w.painter.Paint(w.list)
}

func (w *Window) applyTitle() {
	if title := cmp.Or(w.status.Title(w.options.Title), w.pageTitle); title != w.title {
		w.title = title
		w.document.Set("title", title)
	}
}

// prefixed names this package in an error of the painter, which may be nil.
func prefixed(err error) error {
	if err != nil {
		return fmt.Errorf("webgl: %w", err)
	}
	return nil
}

// Screenshot draws the app's last Draw phase again and returns its pixels, all opaque. It fails while the context is
// lost.
func (w *Window) Screenshot() (*image.NRGBA, error) {
	if err := w.check("Screenshot"); err != nil {
		return nil, err
	}
	if w.list.Pixels == (image.Point{}) {
		return nil, errors.New("webgl: Screenshot: nothing has been drawn yet; call the app's Frame first")
	}
	if err := w.revive(); err != nil {
		return nil, fmt.Errorf("webgl: Screenshot: %w", err)
	}
	if err := w.painter.PaintOffscreen(w.list); err != nil {
		return nil, prefixed(err)
	}
	picture, err := w.painter.Read()
	return picture, prefixed(err)
}

// DrawCalls returns how many draw calls the latest [Window.Present] or [Window.Screenshot] made.
func (w *Window) DrawCalls() int { return w.painter.DrawCalls() }

// Minimized reports whether the tab was hidden, or the context lost, at the last Poll.
// Present then draws only for the cameras that have a render.Target, if it can.
func (w *Window) Minimized() bool { return w.status.Minimized }

// Close frees the window's textures, stops its input, and leaves the page as Open found it, except for the last
// picture on the page's own canvas. Closing twice is harmless.
func (w *Window) Close() {
	if w.closed {
		return
	}
	w.closed = true
	w.listeners.remove()
	if w.input != nil {
		w.input.Close()
		w.document.Set("title", w.pageTitle)
	}
	if w.fullscreen.on {
		w.fullscreen.toggle()
	}
	if w.canvas != nil {
		w.canvas.close()
		pageTaken = false
	}

	switch {
	case w.gl == nil || w.gl.lost():
	case w.options.Offscreen || w.canvas.added: // a page may have only a few contexts, so this one cannot wait to be collected
		if extension := w.gl.Call("getExtension", "WEBGL_lose_context"); extension.Truthy() {
			extension.Call("loseContext")
		}
	case w.device != nil && !w.stale:
		w.device.release()
	}
}
