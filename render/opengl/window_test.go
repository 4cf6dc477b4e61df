//go:build cgo

package opengl

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/colonnade-engine/colonnade/archetype"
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

// It runs in a process of its own, to catch what C libraries print too.
func TestNoDisplayIsOneLine(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	if os.Getenv("COLONNADE_TEST_CHILD") != "" {
		app := engine.New(engine.Options{})
		render.Install(app)
		picture := asset.ImageAt("made")
		app.Sim().Spawn(engine.Position{}, render.Sprite{Image: picture})
		if err := errors.Join(asset.Install(app).AddImage(picture, image.NewNRGBA(image.Rect(0, 0, 1, 1))), app.Frame(app.Period())); err != nil {
			t.Fatal(err)
		}
		_, err := Open(app, Options{})
		if !errors.Is(err, ErrNoDisplay) {
			t.Fatalf("got %v", err)
		}
		fmt.Fprintln(os.Stderr, err)
		return
	}
	for setting, want := range map[string]string{
		"LANG=C":                    "neither DISPLAY nor WAYLAND_DISPLAY is set",
		"DISPLAY=nonsense":          `DISPLAY="nonsense" leads to none`,
		"SDL_VIDEODRIVER=offscreen": `SDL_VIDEODRIVER="offscreen" leads to none`,
	} {
		var stderr strings.Builder
		child := exec.Command(os.Args[0], "-test.run=^TestNoDisplayIsOneLine$")
		child.Env = []string{"COLONNADE_TEST_CHILD=1", setting}
		child.Stderr = &stderr
		out, err := child.Output()
		want = "opengl: cannot open a window: no display (" + want + ")\n"
		if err != nil || stderr.String() != want {
			t.Errorf("%s: %v\n%s\ngot  %q\nwant %q", setting, err, out, stderr.String(), want)
		}
	}
}

func TestMisuseIsExplained(t *testing.T) {
	_, err := Open(engine.New(engine.Options{}), Options{Offscreen: true})
	wantError(t, err, "call render.Install")

	st := offscreen(t)
	_, err = Open(st.App, Options{Offscreen: true})
	wantError(t, err, "already open")
	_, err = Open(st.App, Options{Width: -1})
	wantError(t, err, "cannot be -1×720")
	_, err = Open(st.App, Options{Height: 20000})
	wantError(t, err, "from 1 to 16384")
	_, err = st.window.Screenshot()
	wantError(t, err, "nothing has been drawn")
	st.shoot(0).want("the first window, still working", black, 0, 0)

	st.window.Close()
	wantError(t, st.window.Present(), "closed")
	wantError(t, recovered(st.window.Poll), "closed")
}

func TestOnlyTheOpeningGoroutineReachesGL(t *testing.T) {
	st := offscreen(t)
	square(st.Sim(), red)
	for range 20 {
		done := make(chan []error)
		go func() {
			runtime.Gosched()
			_, err := st.window.Screenshot()
			done <- []error{
				err, st.window.Present(), recovered(st.window.Poll), recovered(st.window.Close),
				recovered(func() { st.window.RefreshRate() }),
			}
		}()
		for _, err := range <-done { // blocking would move an unlocked goroutine between threads
			wantError(t, err, "use the one that called Open")
		}
		st.shoot(0).want("after blocking", red, 100, 100)
	}
}

func TestASystemOnAWorkerCannotReachGL(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a window")
	}
	app := engine.New(engine.Options{Workers: 4})
	render.Install(app)
	st := &stage{App: app, t: t}
	var refused atomic.Int32
	for range 4 {
		app.Add(engine.Update, func(*engine.System) func() {
			return func() {
				time.Sleep(time.Millisecond)
				if sdl.CurrentThreadID() != st.window.thread {
					_, err := st.window.Screenshot()
					wantError(t, err, "use the one that called Open")
					refused.Add(1)
				}
			}
		})
	}
	app.Add(engine.Update, func(s *engine.System) func() { // asks for images that nothing has loaded
		sprites := archetype.NewQuery1[render.Sprite](s)
		return func() {
			for sprite := range sprites.All() {
				sprite.Image = asset.ImageAt(fmt.Sprint(s.Ticks()%16, ".png"))
			}
		}
	})
	files := fstest.MapFS{}
	for i := range 16 {
		files[fmt.Sprint(i, ".png")] = pngOf(t, red, 2+i)
	}
	asset.Install(app).Mount(files)
	var err error
	st.window, err = Open(app, Options{Width: 200, Height: 200, Offscreen: true})
	st.must(err)
	defer st.window.Close()
	st.Sim().Spawn(engine.Position{}, render.Sprite{})
	for refused.Load() < 20 {
		st.shoot(st.Period()).want("among busy workers", red, 100, 100)
		if st.Ticks() > 5000 {
			t.Fatal("the systems were not shared")
		}
	}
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
