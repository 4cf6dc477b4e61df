//go:build cgo && linux

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return picture
}

func colorAt(picture image.Image, x, y int) render.Color {
	return render.Color(color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA))
}

func TestBothStoragesDrawTheSameSwarmAndTheirOwnGraphs(t *testing.T) {
	var pictures []image.Image
	for _, storage := range []Storage{Archetype, Sparse} {
		path := filepath.Join(t.TempDir(), "shot.png")
		launch(t, game(), "-seed", "1", "-ticks", "3", "-entities", "20000", "-storage", storage.String(), "-screenshot", path)
		picture := readPicture(t, path)
		pictures = append(pictures, picture)

		// A graph's scale follows its readings, so some bar reaches well above the bottom row.
		for name, bottom := range map[string]int{"tick": 171, "frame": 233} {
			bars := 0
			for x := range graphWidth {
				if colorAt(picture, margin+padding+x, bottom) == storage.color() {
					bars++
				}
			}
			equal(t, "the "+name+" graph has a few bars in the storage's colour", bars >= 1 && bars <= 5, true)
		}
	}
	lit := 0
	for y := range 720 {
		for x := 300; x < 1280; x++ { // beside the panel
			shown := colorAt(pictures[0], x, y)
			if shown != colorAt(pictures[1], x, y) {
				t.Fatalf("the pictures differ at %d, %d", x, y)
			}
			if shown != night {
				lit++
			}
		}
	}
	if lit < 30_000 || lit > 300_000 {
		t.Errorf("motes cover %d pixels", lit)
	}
}

func TestAPersonCanSwitchStorageBothWaysAndQuit(t *testing.T) {
	folder := t.TempDir()
	recorded := filepath.Join(folder, "swarm.replay")
	binary := program.WithCgo(t, "swarm")
	display := xvfb.Start(t, 1280, 720)
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Env = append(os.Environ(), "DISPLAY="+display, "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy", "XDG_CONFIG_HOME="+folder)
		return cmd
	}

	var stdout, stderr strings.Builder
	swarm := command(binary, "-entities", "2000", "-seed", "1", "-json", "-sync-test", "-checked", "-record", recorded)
	swarm.Stdout, swarm.Stderr = &stdout, &stderr
	must(t, swarm.Start())
	exited := make(chan error, 1)
	go func() { exited <- swarm.Wait() }()

	until := func(what string, done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("gave up waiting for %s", what)
			}
		}
	}
	pressOn := func(storage Storage, key string) {
		t.Helper()
		var window string
		until("the title to say "+storage.String(), func() bool {
			if len(exited) > 0 {
				t.Fatalf("the program ended: %s", &stderr)
			}
			out, _ := command("xdotool", "search", "--onlyvisible", "--name", "^"+title+" - "+storage.String()).Output()
			window = strings.TrimSpace(string(out))
			return window != ""
		})
		must(t, command("xdotool", "windowfocus", "--sync", window, "key", key).Run())
	}
	pressOn(Archetype, "Tab")
	pressOn(Sparse, "Tab")
	pressOn(Archetype, "Escape")
	until("the program to end", func() bool { return len(exited) > 0 })
	if err := <-exited; err != nil || strings.Contains(stderr.String(), "warning") {
		t.Fatalf("%v: %s", err, &stderr)
	}

	played := parseSummary(t, stdout.String())
	equal(t, "the replay", launch(t, game(), "-replay", recorded), played)
	unswitched := newApp(t, options(1), 2000, Archetype)
	tick(t, unswitched, played.Ticks)
	equal(t, "the swarm", played.Result, resultOf(unswitched))
}
