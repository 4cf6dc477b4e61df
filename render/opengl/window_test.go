//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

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
