//go:build cgo

package opengl

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line with %q", err, words)
	}
}

func recovered(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func TestAnAppCanBeShownAgainInANewWindow(t *testing.T) {
	st := offscreen(t)
	st.Sim().Spawn(engine.Position{}, render.Sprite{Image: st.quarters()})
	before := st.text("again", vec(10, 10), render.TextStyle{})
	st.window.Close()
	window, err := Open(st.App, Options{Width: 200, Height: 200, Offscreen: true})
	st.must(err)
	defer window.Close()
	st.window = window
	if !bytes.Equal(st.shoot(0).Pix, before.Pix) {
		t.Error("the second window's picture differs")
	}
}

// journal records window events as a game's Draw system sees them.
func journal(app *engine.App) *[]string {
	lines := new([]string)
	app.Add(engine.Draw, func(s *engine.System) func() {
		readers := []func(){
			note[render.EnterWindowMode](s, lines), note[render.EnterFullscreenMode](s, lines),
			note[render.WindowResized](s, lines), note[render.WindowMinimized](s, lines), note[render.WindowRestored](s, lines),
		}
		return func() {
			for _, read := range readers {
				read()
			}
		}
	})
	return lines
}

func note[T any](s *engine.System, lines *[]string) func() {
	reader := engine.NewReader[T](s)
	return func() {
		for event := range reader.All() {
			*lines = append(*lines, line(event))
		}
	}
}

func line(event any) string { return fmt.Sprintf("%T%v", event, event) }

func resized(width, height int) render.WindowResized {
	return render.WindowResized{Size: vec(float32(width), float32(height)), Pixels: image.Pt(width, height)}
}

// frame is one turn of a program's loop.
func (st *stage) frame() {
	st.t.Helper()
	st.window.Poll()
	st.must(st.Frame(st.Period()))
	st.must(st.window.Present())
}

func TestStartUpAnnouncesTheTrueModeOnceAndTogglesFollow(t *testing.T) {
	modes := map[bool]string{false: line(render.EnterWindowMode{}), true: line(render.EnterFullscreenMode{})}
	for _, fullscreen := range []bool{false, true} {
		st := newStage(t, Options{Width: 64, Height: 48, Fullscreen: fullscreen, Offscreen: true})
		seen := journal(st.App)
		st.frame()
		engine.NewWriter[render.ToggleFullscreen](st.View()).Send(render.ToggleFullscreen{})
		st.frame()
		st.frame()
		if want := []string{modes[fullscreen], line(resized(64, 48)), modes[!fullscreen]}; !slices.Equal(*seen, want) {
			t.Errorf("got %q, want %q", *seen, want)
		}
		if st.screen.Fullscreen == fullscreen {
			t.Error("the screen has the old mode")
		}
		st.window.Close()
	}
}

func TestAWholeFrameAllocatesNothing(t *testing.T) {
	st := offscreen(t)
	square(st.Sim(), red, engine.Velocity{X: 1})
	render.Animate(st.App)
	sprite := render.Sprite{Image: st.quarters(), Region: render.Region{W: 10, H: 5}}
	glow := st.shader("glow.glsl", "uniform float k; vec4 shade(vec2 uv, vec4 c) { return c * k; }")
	walk := render.Animation{Frames: 4, FPS: 20}
	st.files["mono.ttf"] = &fstest.MapFile{Data: gomono.TTF}
	mono := render.TextStyle{Font: asset.FontAt("mono.ttf")}
	for i := range 40 {
		w := [...]*engine.World{st.Sim(), st.View()}[i%2]
		parent := w.Spawn(engine.Position{Y: float32(i * 7 % 40 * 5)}, sprite, walk, render.ByY{}, render.Layer(i%3), glow.With("k", 1))
		w.Spawn(engine.ChildOf{Parent: parent}, engine.Position{}, render.Overlays{{Sprite: sprite, Animation: walk}})
	}
	st.View().Spawn(render.Camera{}, render.Follow{Target: square(st.Sim(), red), Lag: 1})
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0, 0, 0.3, 0.3), Layers: render.Layers(0, 1), Background: blue})
	st.screen.Resolution = image.Pt(100, 100)
	places := make([]engine.Position, 100)
	st.draw = func(c *render.Canvas) {
		shader := glow.With("k", 0.5)
		c.Screen(1).Clipped(render.RectAt(0, 0, 20, 20)).Shaded(&shader).Text("steady", vec(5, 5), mono)
		c.World(0).ByY(3).Sprite(sprite, c.Visible().Min, 0)
		render.Dots(c.World(0), places, 0, red)
		render.Sprites(c.World(0), places, sprite)
	}
	for range 5 {
		st.frame()
	}
	st.frame()
	if n := allocs.PerRun(20, st.frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
