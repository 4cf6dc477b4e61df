//go:build cgo && !js

package opengl

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/testdata/chromium"
	"github.com/colonnade-engine/colonnade/render"
)

// scenePatience is how long a test waits for the inspector's page. None depends on its being faster.
const scenePatience = 90 * time.Second

// sceneStage is a stage whose inspector's scene is open in Chromium. Its frames run on a goroutine of their own, and take no time.
type sceneStage struct {
	*mapStage
	tab    context.Context
	frames sync.Mutex // held for each
	hud    bool       // the game draws on the screen, which the page must not show
}

// pagePrelude is what every script can use. load imports one of the page's modules.
const pagePrelude = `const $ = id => document.getElementById(id), canvas = $('scene-canvas');
	const load = name => import(new URL(name, document.querySelector('script').src)), {camera} = await load('scene.js');`

func openScene(t *testing.T, maps *mapStage) *sceneStage {
	tab, stop := chromium.Start(t, append(chromium.WebGL, chromedp.Flag("disable-gpu-compositing", true), chromedp.Flag("disable-accelerated-2d-canvas", true))...)
	st := &sceneStage{mapStage: maps, tab: tab}
	world := st.draw
	st.draw = func(c *render.Canvas) {
		world(c)
		if st.hud {
			c.Screen(0).Rect(render.RectAt(0, 0, 300, 300), 0, render.Material{Fill: red})
		}
	}
	inspector, err := inspect.Open(st.App, inspect.Options{Preview: render.Preview(st.App)})
	st.must(err)

	var running sync.WaitGroup
	running.Go(func() {
		defer inspector.Close()
		for ; t.Context().Err() == nil && !t.Failed(); time.Sleep(4 * time.Millisecond) {
			st.betweenFrames(func() {
				if err := inspector.Frame(0); err != nil {
					t.Error(err)
				}
			})
		}
	})
	t.Cleanup(running.Wait)
	t.Cleanup(stop)

	st.must(chromedp.Do(tab, chromedp.EmulateViewport(1100, 640), chromedp.Navigate(inspector.URL()+"#scene")))
	st.untilTrue(`$('scene-count').textContent`)
	st.script(`$('marks').click(); $('labels').click()`)
	return st
}

func (st *sceneStage) betweenFrames(do func()) {
	st.frames.Lock()
	defer st.frames.Unlock()
	do()
}

// script runs the body of a function in the page, and returns its result as text.
func (st *sceneStage) script(format string, args ...any) string {
	st.t.Helper()
	body := "(async () => {" + pagePrelude + fmt.Sprintf(format, args...) + "})().then(String)"
	result, err := chromedp.Run(st.tab, chromedp.Evaluate[string](body, chromedp.EvalAwaitPromise))
	st.must(err)
	return result
}

// until waits for check to find nothing wrong.
func (st *sceneStage) until(check func() (wrong string)) {
	st.t.Helper()
	deadline := time.Now().Add(scenePatience)
	for wrong := check(); wrong != ""; wrong = check() {
		if st.t.Failed() || time.Now().After(deadline) {
			st.t.Fatal(wrong, "\n", st.script(`return $('scene-note').textContent`))
		}
		time.Sleep(30 * time.Millisecond)
	}
}

func (st *sceneStage) untilTrue(expression string) {
	st.t.Helper()
	st.until(func() string {
		if st.script(`return !!(%s)`, expression) == "true" {
			return ""
		}
		return "never true: " + expression
	})
}

// aim gives the page a view. The game's camera stays where it is.
func (st *sceneStage) aim(center engine.Vec2, zoom float32) {
	st.script(`camera.zoom = %v; const [x, y] = camera.toWorld(canvas.clientWidth / 2, canvas.clientHeight / 2);
		camera.x += %v - x; camera.y += %v - y`, zoom, center.X, center.Y)
}

// pagePicture returns the pixels of the scene's canvas.
func (st *sceneStage) pagePicture() *image.NRGBA {
	data, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(st.script(`return canvas.toDataURL()`), "data:image/png;base64,"))
	st.must(err)
	decoded, err := png.Decode(bytes.NewReader(data))
	st.must(err)
	pixels := image.NewNRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

// showsTheGame waits until the page shows what the game's own window would, if its camera had the same view. The two rasterisers
// round differently, so a colour at a soft edge may differ a little.
func (st *sceneStage) showsTheGame(what string, center engine.Vec2, zoom float32) {
	st.t.Helper()
	st.aim(center, zoom)
	size := st.pagePicture().Rect.Size()
	var want picture
	st.betweenFrames(func() {
		st.resize(size.X, size.Y, 1)
		*st.lens() = render.Camera{Center: center, Zoom: zoom, Background: backdrop}
		st.hud = false
		want = st.shoot(0)
		st.hud = true
		st.lens().Center.X += 1e5 // so that the game culls everything
	})
	st.until(func() string {
		if count, first := want.differences(st.pagePicture(), 12); count > 0 {
			return fmt.Sprintf("%s: %d pixels differ from the game's, the first at %v", what, count, first)
		}
		return ""
	})
}

// picks clicks a point of the world, and checks what that selects.
func (st *sceneStage) picks(what string, at engine.Vec2, want archetype.Entity) {
	st.t.Helper()
	var x, y float64
	_, err := fmt.Sscan(st.script(`const [x, y] = camera.toScreen(%v, %v), r = canvas.getBoundingClientRect(); (await load('game.js')).select(null);
		return (r.x + x) + ' ' + (r.y + y)`, at.X, at.Y), &x, &y)
	st.must(err)
	st.must(chromedp.Do(st.tab, chromedp.MouseClickXY(x, y)))
	if got := st.script(`return (await load('game.js')).game.selected ?? 'e0'`); got != want.String() {
		st.t.Errorf("a click on %s selects %s, want %v", what, got, want)
	}
}
