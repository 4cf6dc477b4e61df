//go:build cgo && linux

package launcher

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/games/internal/xvfb"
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
	got, want := color.NRGBAModel.Convert(picture.At(32, 24)), color.NRGBA{R: uint8(tick), G: 200, A: 255}
	if picture.Bounds() != image.Rect(0, 0, 64, 48) || got != want {
		t.Errorf("the picture is %v with %v in the middle, want 64×48 with %v", picture.Bounds(), got, want)
	}
}

func TestScreenshotWithoutADisplay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shot.png")
	for _, ticks := range []int{0, 25} {
		args := []string{"-headless", "-json", "-seed", "1", "-ticks", strconv.Itoa(ticks)}
		run := start(t, os.Args[0], "", append(args, "-screenshot", path)...).wait()
		drawn, plain := run.summary(), runTiny(t, args...).summary()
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

func TestRealKeyQuitsAndThePresentationSeesTheLastEvent(t *testing.T) {
	display := xvfb.Start(t, 320, 240)
	game := start(t, os.Args[0], display, "-json", "-config", writeFile(t, "keys.quit = ['esc']"))
	game.awaitSeed()
	press := exec.CommandContext(t.Context(), "xdotool",
		"search", "--sync", "--onlyvisible", "--name", "^tiny$", "windowfocus", "--sync", "%1")
	for _, cmd := range []*exec.Cmd{press, exec.CommandContext(t.Context(), "xdotool", "key", "Escape")} {
		cmd.Env = []string{"DISPLAY=" + display}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out)
		}
	}
	if s := game.wait().summary(); !s.Result.Farewell || s.Result.Exits != 1 {
		t.Errorf("the presentation should see the last event and one exit: %+v", s.Result.seen)
	}
}

func TestInterruptClosesTheWindow(t *testing.T) {
	game := start(t, os.Args[0], xvfb.Start(t, 320, 240))
	game.awaitSeed()
	if run := game.interrupt().succeeded(); run.stdout != "" || !strings.Contains(run.stderr, "interrupted") {
		t.Errorf("got %q and %q", run.stdout, run.stderr)
	}
}
