//go:build js

package webgl_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/host"
	"github.com/colonnade-engine/colonnade/render/webgl"
)

// This file is the rig of the tests that have a window on the page. They run in the browser, and make real events by
// asking the host for commands of the DevTools protocol.

// patience is how long a test waits for a condition before it fails. None depends on being faster.
const patience = 90 * time.Second

var (
	black = render.Hex(0x000000)
	red   = render.Hex(0xff0000)
	green = render.Hex(0x00ff00)
	blue  = render.Hex(0x0000ff)
	white = render.Hex(0xffffff)

	document = js.Global().Get("document")
)

type object = map[string]any

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

// page is an app with a window, in a viewport of 400×300 points.
type page struct {
	*engine.App
	t      *testing.T
	window *webgl.Window
	screen *render.Screen
	state  *input.State
	claim  *input.Claim
	assets *asset.Library
	rumble input.Rumble

	draw    func(*render.Canvas) // if set, runs in every Draw phase
	changes []any                // the window's events, until a test takes them
	events  []input.Event        // likewise
}

// newPage replaces the page's body. It opens no window.
func newPage(t *testing.T, body string) *page {
	app := engine.New(engine.Options{Workers: 1})
	render.Install(app)
	input.Install(app)
	p := &page{
		App:    app,
		t:      t,
		screen: engine.Resource[render.Screen](app.View()),
		state:  engine.Resource[input.State](app.View()),
		claim:  engine.Resource[input.Claim](app.View()),
		assets: asset.Install(app),
	}
	p.assets.OnError(func(err error) { t.Error(err) })
	app.Add(engine.Draw, p.watch)
	p.setViewport(400, 300, 1)
	document.Get("body").Set("innerHTML", "<style>body { margin: 0 }</style>"+body)
	js.Global().Call("scrollTo", 0, 0)
	return p
}

// openPage is newPage with a window, whose first events have been taken.
func openPage(t *testing.T, body string) *page {
	p := newPage(t, body)
	p.open(webgl.Options{})
	p.frame()
	p.changes = nil
	return p
}

func (p *page) open(o webgl.Options) {
	p.t.Helper()
	window, err := webgl.Open(p.App, o)
	p.must(err)
	p.window = window
	p.t.Cleanup(window.Close)
}

func (p *page) watch(s *engine.System) func() {
	p.rumble = input.RumbleOf(s)
	canvas := render.NewCanvas(s)
	events := engine.NewReader[input.Event](s)
	readers := []func(){
		record[render.EnterWindowMode](s, p), record[render.EnterFullscreenMode](s, p), record[render.WindowResized](s, p),
		record[render.WindowMinimized](s, p), record[render.WindowRestored](s, p),
		record[input.GamepadConnected](s, p), record[input.GamepadDisconnected](s, p),
	}
	return func() {
		for _, read := range readers {
			read()
		}
		for event := range events.All() {
			p.events = append(p.events, event)
		}
		if p.draw != nil {
			p.draw(canvas)
		}
	}
}

func record[T any](s *engine.System, p *page) func() {
	reader := engine.NewReader[T](s)
	return func() {
		for event := range reader.All() {
			p.changes = append(p.changes, event)
		}
	}
}

func (p *page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) frame() {
	p.window.Poll()
	p.must(p.Frame(p.Period()))
	p.must(p.window.Present())
}

// waitFor lets the browser run until a condition holds.
func (p *page) waitFor(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never happened: %s; the window's events are %#v", what, p.changes)
		}
	}
}

// expect runs frames until the window has sent an event, and takes the events up to that one.
func (p *page) expect(change any) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("%#v", change), func() bool {
		p.frame()
		return slices.Contains(p.changes, change)
	})
	p.changes = p.changes[slices.Index(p.changes, change)+1:]
}

func resized(width, height float32, across, down int) render.WindowResized {
	return render.WindowResized{Size: vec(width, height), Pixels: image.Pt(across, down)}
}

// command is one of the DevTools protocol.
type command struct {
	Method string
	Params object
}

func (p *page) devTools(method string, params object) (result object) {
	p.t.Helper()
	p.must(host.Call("devTools", command{method, params}, &result))
	return result
}

// script runs JavaScript in the page.
func script(format string, args ...any) js.Value {
	return js.Global().Call("eval", fmt.Sprintf(format, args...))
}

func (p *page) setViewport(width, height int, density float64) {
	p.t.Helper()
	p.devTools("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": density, "mobile": false})
	p.waitFor("the new viewport", func() bool {
		return script("innerWidth == %d && innerHeight == %d && devicePixelRatio == %v", width, height, density).Bool()
	})
}

// shows runs a frame, and checks the pixels that the browser then shows at the given x, y pairs.
func (p *page) shows(what string, want render.Color, xy ...int) {
	p.t.Helper()
	p.frame()
	var shot struct {
		Data []byte `json:"data"`
	}
	p.must(host.Call("devTools", command{"Page.captureScreenshot", object{}}, &shot))
	picture, err := png.Decode(bytes.NewReader(shot.Data))
	p.must(err)
	for at := range slices.Chunk(xy, 2) {
		if got := color.NRGBAModel.Convert(picture.At(at[0], at[1])); got != color.NRGBA(want) {
			p.t.Errorf("%s: the page's pixel %v is %v, want %v", what, at, got, want)
		}
	}
}

// markCorners draws a red square of 20 points in the screen's top left corner, and a green one in its bottom right.
func (p *page) markCorners() {
	p.draw = func(c *render.Canvas) {
		c.Screen(0).Rect(render.RectAt(0, 0, 20, 20), 0, render.Material{Fill: red})
		c.Screen(0).Rect(render.RectAt(p.screen.Size.X-20, p.screen.Size.Y-20, 20, 20), 0, render.Material{Fill: green})
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
