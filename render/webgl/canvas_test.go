//go:build js

package webgl_test

import (
	"errors"
	"image"
	"syscall/js"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/webgl"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// embedded is a long page with a canvas of 200×100 points, whose content begins at 60,40.
const embedded = `<div style="height:2000px">
	<canvas id="game" style="position:absolute;left:50px;top:30px;padding:8px;border:2px solid blue;width:200px;height:100px"></canvas>
	<input id="other" style="position:absolute;left:0;top:200px;width:100px;height:30px"></div>`

func (p *page) toggleFullscreen() {
	engine.NewWriter[render.ToggleFullscreen](p.View()).Send(render.ToggleFullscreen{})
}

// pressUntilFullscreen goes on pressing a key, since on a busy machine a gesture may expire before the next frame.
func (p *page) pressUntilFullscreen() {
	p.t.Helper()
	p.waitFor("fullscreen", func() bool {
		p.tap(keyA)
		p.frame()
		return p.screen.Fullscreen
	})
	p.expect(render.EnterFullscreenMode{})
}

// It comes first, so that it need not wait for the gestures of other tests to expire.
func TestFullscreenWaitsForAGesture(t *testing.T) {
	p := newPage(t, embedded)
	p.markCorners()
	p.waitFor("no gesture", func() bool { return !script("navigator.userActivation.isActive").Bool() })
	p.open(webgl.Options{Fullscreen: true})
	p.expect(render.EnterWindowMode{})
	p.shows("before a gesture", red, 60, 40)
	want(t, "Fullscreen before a gesture", p.screen.Fullscreen, false)

	p.pressUntilFullscreen()
	p.expect(resized(400, 300, 400, 300))
	p.shows("fullscreen", red, 0, 0, 19, 19)

	p.wantText()
	p.events = nil
	p.tap(keyA)
	p.sees("typing in fullscreen", "down A", `typed "a"`, "up A")
	p.markCorners()

	p.toggleFullscreen()
	p.expect(render.EnterWindowMode{})
	p.expect(resized(200, 100, 200, 100))
	p.shows("back in the page", red, 60, 40)

	p.toggleFullscreen()
	p.pressUntilFullscreen()
	script("document.exitFullscreen()") // as the browser does for Escape
	p.expect(render.EnterWindowMode{})
}

func TestAnAddedCanvasFollowsTheViewportAndItsDensity(t *testing.T) {
	p := newPage(t, "")
	p.markCorners()
	p.open(webgl.Options{})
	p.expect(resized(400, 300, 400, 300))
	p.shows("at first", green, 380, 280, 399, 299)

	for _, step := range []struct {
		width, height int
		density       float64
	}{{320, 200, 1}, {320, 200, 2}, {320, 200, 1.5}, {200, 320, 3}, {400, 300, 1}} {
		scaled := func(points int) int { return int(float64(points) * step.density) }
		p.setViewport(step.width, step.height, step.density)
		p.expect(resized(float32(step.width), float32(step.height), scaled(step.width), scaled(step.height)))
		p.shows("the far corner", green, scaled(step.width-20), scaled(step.height-20), scaled(step.width)-1, scaled(step.height)-1)
		p.shows("one pixel beside a corner", black, scaled(20), 0, 0, scaled(20), scaled(step.width-20)-1, scaled(step.height-20))
	}

	p.window.Close()
	want(t, "the canvases and fields left", script("document.querySelectorAll('canvas, textarea').length").Int(), 0)
}

func TestThePagesStyleSizesItsCanvas(t *testing.T) {
	for style, size := range map[string]engine.Vec2{
		"":                         vec(160, 90),
		"width:80vw":               vec(320, 180),
		"width:100px;height:120px": vec(100, 120),
	} {
		p := newPage(t, `<canvas id="game" style="`+style+`"></canvas>`)
		p.setViewport(400, 300, 2)
		p.markCorners()
		p.open(webgl.Options{Width: 160, Height: 90})
		for range 2 { // a canvas that took its buffer's size would grow
			p.shows(style, green, 2*int(size.X)-1, 2*int(size.Y)-1)
			want(t, "the size with "+style, p.screen.Size, size)
		}
		p.window.Close()
	}
}

func TestACanvasThatIsNotShownYetHasTheSizeAskedFor(t *testing.T) {
	p := newPage(t, `<canvas id="game" hidden style="width:100px;height:50px"></canvas>`)
	p.open(webgl.Options{Width: 64, Height: 48})
	p.expect(resized(64, 48, 64, 48))
	script("game.hidden = false")
	p.expect(resized(100, 50, 100, 50))
}

func TestACanvasWiderThanATextureHasFewerPixels(t *testing.T) {
	p := newPage(t, `<canvas id="game" style="width:40000px;height:100px"></canvas>`)
	p.markCorners()
	p.open(webgl.Options{})
	p.shows("beyond its corner", black, 40, 40)
	side := script("(gl => gl.getParameter(gl.MAX_TEXTURE_SIZE))(game.getContext('webgl2'))").Int()
	want(t, "the size", p.screen.Size, vec(40000, 100))
	want(t, "the width in pixels", p.screen.Pixels.X, side)
}

func TestTheTitleIsTheGamesOrElseThePages(t *testing.T) {
	title := func() string { return document.Get("title").String() }
	own := title()
	p := newPage(t, "")
	p.open(webgl.Options{Title: "Opened"})
	want(t, "the title at first", title(), "Opened")
	p.screen.Title = "<b>Set</b>"
	p.frame()
	want(t, "the game's title", title(), "<b>Set</b>")
	p.window.Close()
	want(t, "the title afterwards", title(), own)
}

func TestAHiddenTabIsMinimisedAndLetsGoOfItsKeys(t *testing.T) {
	p := openPage(t, "")
	p.markCorners()
	p.send("keyDown", keyA, 0)
	p.devTools("Target.createTarget", object{"url": "about:blank"})
	p.expect(render.WindowMinimized{})
	want(t, "Minimized", p.window.Minimized(), true)
	want(t, "the draw calls", p.window.DrawCalls(), 0)
	p.sees("hiding", "down A", "focus lost", "up A")

	p.devTools("Page.bringToFront", object{})
	p.expect(render.WindowRestored{})
	p.shows("shown again", red, 5, 5)
	p.tap(keyA)
	p.sees("shown again", "down A", "up A")
}

func TestAFailureToOpenIsExplainedAndLeavesThePageFree(t *testing.T) {
	p := newPage(t, `<canvas id="game"></canvas>`)
	script("game.getContext('2d')") // so the browser refuses WebGL2
	_, err := webgl.Open(p.App, webgl.Options{})
	wantError(t, err, "needs WebGL2")
	want(t, "whether it is ErrNoWebGL2", errors.Is(err, webgl.ErrNoWebGL2), true)

	p = newPage(t, `<div id="game"></div>`)
	_, err = webgl.Open(p.App, webgl.Options{})
	wantError(t, err, "is a <div>; make it a <canvas>")
	_, err = webgl.Open(engine.New(engine.Options{}), webgl.Options{})
	wantError(t, err, "call render.Install")
	_, err = webgl.Open(p.App, webgl.Options{Width: -1})
	wantError(t, err, "cannot be -1×720")

	p = newPage(t, "")
	p.open(webgl.Options{})
	_, err = webgl.Open(p.App, webgl.Options{})
	wantError(t, err, "has a window already")
	_, err = p.window.Screenshot()
	wantError(t, err, "nothing has been drawn")
	p.window.Close()
	wantError(t, p.window.Present(), "closed")
}

func TestThePagesCanvasServesASecondWindow(t *testing.T) {
	p := openPage(t, embedded)
	p.screen.Resolution = image.Pt(100, 50)
	p.markCorners()
	p.shows("the first window", red, 60, 40, 99, 79)
	p.window.Close()
	p.open(webgl.Options{})
	p.draw = func(c *render.Canvas) { c.Screen(0).Rect(render.RectAt(0, 0, 20, 20), 0, render.Material{Fill: white}) }
	p.shows("the second window", white, 60, 40, 99, 79)
}

// countCalls makes the methods of the page's context count their calls, and returns a function that takes the counts.
func countCalls() (take func() js.Value) {
	counter := script(`(gl => {
		let counts = {};
		for (const name in gl) {
			const method = gl[name];
			if (typeof method == 'function') {
				gl[name] = (...args) => (counts[name] = (counts[name] ?? 0) + 1, method.apply(gl, args));
			}
		}
		return () => ([counts, counts = {}][0]);
	})(game.getContext('webgl2', {antialias: false}))`)
	return func() js.Value { return counter.Invoke() }
}

func TestAWarmFrameAllocatesNothingAndMakesFewCalls(t *testing.T) {
	p := newPage(t, embedded)
	take := countCalls()
	p.open(webgl.Options{})
	p.wantText()
	for i := range 1000 {
		p.Sim().Spawn(engine.Position{X: float32(i % 100)}, engine.Velocity{Y: 1}, render.Circle(2))
	}
	for range 5 {
		p.frame()
	}
	want(t, "a frame's allocations", allocs.PerRun(10, p.frame), 0)

	take()
	p.frame()
	js.Global().Set("counts", take())
	total := script("Object.values(counts).reduce((a, b) => a + b)").Int()
	t.Log(total, "calls:", script("JSON.stringify(counts)"))
	if total > 20 || script("counts.getError").Truthy() {
		t.Error("a frame makes too many calls, or one that waits")
	}
}
