//go:build cgo && linux

package launcher

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func requirePictureOfTick(t *testing.T, path string, tick int) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	got := color.NRGBAModel.Convert(picture.At(32, 24))
	want := color.NRGBA{R: uint8(tick), G: 200, A: 255}
	if picture.Bounds() != image.Rect(0, 0, 64, 48) || got != want {
		t.Errorf("the picture is %v with %v in the middle, want 64×48 with %v", picture.Bounds(), got, want)
	}
}

func TestScreenshotWithoutADisplay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shot.png")
	for _, ticks := range []int{0, 25} {
		args := []string{"-headless", "-json", "-seed", "1", "-ticks", strconv.Itoa(ticks)}
		run := start(t, os.Args[0], "", append(args, "-screenshot", path)...).wait()
		drawn := run.summary()
		plain := runTiny(t, args...).summary()
		requirePictureOfTick(t, path, ticks)
		if drawn.Hash != plain.Hash || run.stderr != "" {
			t.Errorf("the presentation changes the hash from %s to %s, and says %q", plain.Hash, drawn.Hash, run.stderr)
		}
		if drawn.Result.Frames != ticks+2 || drawn.Result.Exits != 1 {
			t.Errorf("%+v for %d ticks, want a frame each, a first and a last, and one exit", drawn.Result.seen, ticks)
		}
	}
}

func TestScreenshotAndTicksGiveTheSameWithAndWithoutADisplay(t *testing.T) {
	var hashes []string
	for _, display := range []string{"", xvfb.Start(t, 320, 240)} {
		path := filepath.Join(t.TempDir(), "shot.png")
		s := start(t, os.Args[0], display, "-json", "-seed", "1", "-ticks", "12", "-screenshot", path).wait().summary()
		requirePictureOfTick(t, path, 12)
		if s.Ticks != 12 || s.Result.Headless {
			t.Errorf("on display %q, got %+v", display, s)
		}
		hashes = append(hashes, s.Hash)
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestWindowWithoutADisplay(t *testing.T) {
	for _, args := range [][]string{nil, {"-ticks", "5"}, {"-screenshot", filepath.Join(t.TempDir(), "shot.png")}} {
		run := start(t, os.Args[0], "", args...).wait()
		run.refused(1, "no display")
		run.refused(1, "-headless")
	}
}

func pressKey(t *testing.T, display, key string) {
	t.Helper()
	for _, args := range [][]string{{"search", "--sync", "--onlyvisible", "--name", "^tiny$", "windowfocus", "--sync", "%1"}, {"key", key}} {
		cmd := exec.CommandContext(t.Context(), "xdotool", args...)
		cmd.Env = []string{"DISPLAY=" + display}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out)
		}
	}
}

func TestRealKeyQuitsAndThePresentationSeesTheLastEvent(t *testing.T) {
	display := xvfb.Start(t, 320, 240)
	game := start(t, os.Args[0], display, "-json", "-config", writeFile(t, "keys.quit = ['esc']"))
	game.awaitSeed()
	pressKey(t, display, "Escape")
	if s := game.wait().summary(); !s.Result.Farewell || s.Result.Exits != 1 {
		t.Errorf("the presentation should see the last event and one exit: %+v", s.Result.seen)
	}
}

func TestInterruptClosesTheWindow(t *testing.T) {
	t.Setenv(variant, "hooked")
	game := start(t, os.Args[0], xvfb.Start(t, 320, 240))
	game.await("entered")
	run := game.interrupt().succeeded()
	run.leftOnce()
	if run.stdout != "" || !strings.Contains(run.stderr, "interrupted") {
		t.Errorf("got %q and %q", run.stdout, run.stderr)
	}
}

func init() { variants["busy"] = busyGame }

// busyGame has systems that spin and block side by side, and says when fifty of their runs have
// been on other threads. It fails if the presentation leaves the main thread. The window
// does that check for its own SDL and GL calls.
func busyGame() Game[tinySettings] {
	onMainThread := func() bool { return syscall.Gettid() == syscall.Getpid() }
	var elsewhere atomic.Int32
	return tinyWith(func(app *engine.App) {
		for range 4 {
			app.Add(engine.Update, func(*engine.System) func() {
				return func() {
					spin(200 * time.Microsecond)
					time.Sleep(200 * time.Microsecond)
					if !onMainThread() && elsewhere.Add(1) == 50 {
						fmt.Fprintln(os.Stderr, "shared")
					}
				}
			})
			for _, phase := range []engine.Phase{engine.Sample, engine.Draw} {
				app.Add(phase, func(s *engine.System) func() {
					return func() {
						time.Sleep(200 * time.Microsecond)
						if !onMainThread() {
							s.Fail(errors.New("it has left the main thread"))
						}
					}
				})
			}
		}
	})
}

func TestTheWindowStaysOnTheMainThreadAmongBusyWorkers(t *testing.T) {
	t.Setenv(variant, "busy")
	display := xvfb.Start(t, 320, 240)
	path := filepath.Join(t.TempDir(), "shot.png")
	game := start(t, os.Args[0], display, "-json", "-workers", "4", "-screenshot", path)
	game.await("shared")
	pressKey(t, display, "q")
	s := game.wait().summary()
	if !s.Result.Farewell {
		t.Errorf("the key did not arrive: %+v", s)
	}
	requirePictureOfTick(t, path, s.Result.Ticks)
}

// A process has one window at a time, so each run also shows that the last released its own.
func TestEveryEndingCallsExitHooksAndReleasesTheWindow(t *testing.T) {
	for range 2 {
		for _, end := range []struct {
			status int
			act    func(*engine.App, *engine.System)
		}{
			{1, func(*engine.App, *engine.System) { panic("no ink") }},
			{1, func(_ *engine.App, s *engine.System) { s.Fail(errors.New("no ink")) }},
			{0, func(_ *engine.App, s *engine.System) { s.Quit() }},
			{0, func(app *engine.App, _ *engine.System) { app.Quit() }}, // as closing the window does
		} {
			exits := 0
			game := tinyWith(func(app *engine.App) {
				app.Add(engine.Draw, func(s *engine.System) func() {
					s.OnExit(func() { exits++ })
					return func() { end.act(app, s) }
				})
			})
			run := runGame(t, game, "-headless", "-screenshot", os.DevNull)
			if run.status != end.status || exits != 1 || strings.Contains(run.stderr, "no ink") != (end.status == 1) {
				t.Errorf("status %d and %d exits, want %d and 1: %s", run.status, exits, end.status, run.stderr)
			}
		}
	}
}
