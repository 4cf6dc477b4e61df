//go:build cgo && linux

package outside

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

const module = "github.com/colonnade-engine/colonnade"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var clone = must(filepath.Abs("../../.."))

// shell runs programs in a folder, with further variables.
type shell struct {
	t      *testing.T
	folder string
	env    []string
}

func in(t *testing.T, folder string, env ...string) shell { return shell{t, folder, env} }

func (s shell) command(program string, args ...string) *exec.Cmd {
	if testing.Short() {
		s.t.Skip("needs a second process")
	}
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir = s.folder
	// With no proxy, the go command adds nothing to the user's module cache.
	cmd.Env = append(cmd.Environ(), "MAKEFLAGS=", "MAKELEVEL=", "SKIP_PACKAGES=1", "GOPROXY=off")
	cmd.Env = append(cmd.Env, s.env...)
	return cmd
}

// run returns the standard output of a program that must succeed.
func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	var stderr strings.Builder
	cmd := s.command(program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, &stderr)
	}
	return string(out)
}

func (s shell) write(name string, content []byte) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.folder, name), content, 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// summary is what a game prints for -json.
type summary struct {
	Game, Hash string
	Ticks      int
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

// play is playForPicture, and counts the picture's pixels by colour.
func play(t *testing.T, program, key string, args ...string) (summary, map[uint32]int) {
	t.Helper()
	end, picture := playForPicture(t, program, key, args...)
	return end, colorsOf(picture)
}

func colorsOf(picture image.Image) map[uint32]int {
	colors := map[uint32]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			colors[r>>8<<16|g>>8<<8|b>>8]++
		}
	}
	return colors
}

func readPicture(path string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
}

// playForPicture runs a game in an empty folder and on an X server of its own. Once the window is up it presses a key
// until the game ends, or for no key sends Ctrl-C. It returns the last frame.
func playForPicture(t *testing.T, program, key string, args ...string) (summary, image.Image) {
	t.Helper()
	desktop := in(t, t.TempDir(), "DISPLAY="+xvfb.Start(t, 1280, 1024), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy", "XDG_CONFIG_HOME="+t.TempDir())
	var stdout, stderr strings.Builder
	game := desktop.command(program, append(args, "-json", "-screenshot", "last.png")...)
	game.Stdout, game.Stderr = &stdout, &stderr
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan error, 1)
	go func() { exited <- game.Wait() }()

	for seen, deadline := false, time.Now().Add(3*time.Minute); len(exited) == 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s did not end; its window was seen: %v", program, seen)
		}
		window, err := desktop.command("xdotool", "search", "--onlyvisible", "--name", ".").Output()
		switch {
		case err != nil: // there is none yet, or none any more
		case key != "":
			_ = desktop.command("xdotool", "windowfocus", strings.Fields(string(window))[0], "key", key).Run() // it may just have closed
		case !seen:
			_ = game.Process.Signal(os.Interrupt) // an early end is reported below
		}
		seen = seen || err == nil
	}
	if err := <-exited; err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}

	return parse[summary](t, stdout.String()), readPicture(filepath.Join(desktop.folder, "last.png"))
}
