//go:build cgo && linux

package main

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

const patience = time.Minute

func withCgo(t *testing.T) string { return program.WithCgo(t, "bountyhunter") }

// desktop is an X server of a test's own, just the size of the game's window.
type desktop struct {
	t               *testing.T
	display, folder string
	window          string
	stderr          string // the file that takes the game's
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	folder := t.TempDir()
	return &desktop{t: t, folder: folder, display: xvfb.Start(t, 1024, 768, "-fbdir", folder, "-nocursor")}
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	out, err := command(d.t, d.display, "xdotool", args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (d *desktop) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// await waits for the window's title to show a state.
func (d *desktop) await(state GameState) {
	d.t.Helper()
	d.until(state.String(), func() bool {
		out, _ := command(d.t, d.display, "xdotool", "search", "--onlyvisible", "--name", fmt.Sprintf("^%s - %v - ", title, state)).Output()
		d.window = strings.TrimSpace(string(out))
		return d.window != ""
	})
}

// play starts the real program, and returns a function that waits for it to succeed.
func (d *desktop) play(settings string, args ...string) func() summary {
	d.t.Helper()
	var stdout strings.Builder
	d.stderr = filepath.Join(d.folder, "stderr")
	stderr, err := os.Create(d.stderr)
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = stderr.Close() }() // the program has its own copy
	cmd := command(d.t, d.display, withCgo(d.t), append(args, "-seed", "1", "-json", "-config", settingsFile(d.t, settings))...)
	cmd.Stdout, cmd.Stderr = &stdout, stderr
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	d.await(Running)
	d.xdotool("windowfocus", "--sync", d.window)
	return func() summary {
		d.t.Helper()
		d.until("the program to end", func() bool { return len(exited) > 0 })
		if err := <-exited; err != nil || strings.Contains(d.said(), "warning") {
			d.t.Fatalf("%v: %s", err, d.said())
		}
		return parseSummary(d.t, stdout.String())
	}
}

// said returns the game's standard error so far.
func (d *desktop) said() string {
	d.t.Helper()
	text, err := os.ReadFile(d.stderr)
	if err != nil {
		d.t.Fatal(err)
	}
	return string(text)
}

// picture returns what the server shows, from the XWD file that it draws into.
func (d *desktop) picture() image.Image {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}
	header := func(field int) int { return int(binary.BigEndian.Uint32(data[4*field:])) }
	const size, width, height, stride, colors, colorSize = 0, 4, 5, 12, 19, 12
	pixels := data[header(size)+colorSize*header(colors):]
	for i := 0; i+3 < len(pixels); i += 4 {
		pixels[i], pixels[i+2], pixels[i+3] = pixels[i+2], pixels[i], 255
	}
	return &image.NRGBA{Pix: pixels, Stride: header(stride), Rect: image.Rect(0, 0, header(width), header(height))}
}

// find returns how many pixels of a square of the arena have a colour, and their centre in the world.
func find(picture image.Image, want render.Color, around engine.Vec2, reach float32) (n int, center engine.Vec2) {
	const zoom = designSize / (2 * (75 + viewMargin))
	for y := range designSize {
		for x := range designSize {
			at := engine.Vec2{X: float32(x) + 0.5 - designSize/2, Y: designSize/2 - float32(y) - 0.5}.Mul(1 / zoom)
			if off := at.Sub(around); max(off.X, -off.X, off.Y, -off.Y) <= reach && colorAt(picture, x, y) == want {
				n++
				center = center.Add(at)
			}
		}
	}
	return n, center.Mul(1 / float32(max(n, 1)))
}

func colorAt(picture image.Image, x, y int) render.Color {
	return render.Color(color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA))
}
