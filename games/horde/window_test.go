//go:build cgo && linux

package main

import (
	"encoding/json"
	"image/color"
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

// A landmark is a pixel of the game's picture that has a colour only while something is on show.
type landmark struct {
	what  string
	x, y  int
	color render.Color
}

var (
	wine = render.Hex(0x70243c) // the inside of a focused button

	titleMenu    = landmark{"the title's menu", 270, 163, wine}
	continueMenu = landmark{"the title's menu, with Continue", 270, 145, wine}
	pauseMenu    = landmark{"the pause menu", 260, 131, wine}
	heroHealth   = landmark{"the hero's health", 315, 190, blood}
)

func TestANightIsPlayedSavedAndContinuedWithRealKeys(t *testing.T) {
	binary := program.WithCgo(t, "horde")
	home := t.TempDir()
	display := xvfb.Start(t, 2*viewWidth, 2*viewHeight, "-nocursor")
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Env = []string{"DISPLAY=" + display, "HOME=" + home, "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + filepath.Join(home, "sound")}
		return cmd
	}
	xdotool := func(args string) { check(t, command("xdotool", strings.Fields(args)...).Run()) }

	var stdout, stderr strings.Builder
	horde := command(binary, "-seed", "1", "-json")
	horde.Stdout = &stdout
	horde.Stderr = &stderr
	check(t, horde.Start())
	xdotool("search --sync --onlyvisible --name Horde windowfocus --sync")
	window := xvfb.Find(t, display, "Horde")
	see := func(s landmark) {
		t.Helper()
		deadline := time.Now().Add(time.Minute)
		for window.Picture(2*viewWidth, 2*viewHeight).NRGBAAt(2*s.x, 2*s.y) != color.NRGBA(s.color) {
			if time.Now().After(deadline) {
				t.Fatalf("the window never showed %s", s.what)
			}
			time.Sleep(30 * time.Millisecond)
		}
	}
	see(titleMenu)
	xdotool("key Return")
	see(heroHealth)
	xdotool("keydown d key space keyup d key Escape")
	see(pauseMenu)
	xdotool("key Down Return") // Save and leave
	see(continueMenu)
	xdotool("key Return")
	see(pauseMenu)
	window.AskToClose()
	if err := horde.Wait(); err != nil || strings.Contains(stderr.String(), "warning") {
		t.Fatal(err, stderr.String())
	}

	var end summary
	check(t, json.Unmarshal([]byte(stdout.String()), &end))
	within(t, "the horde of the night that was continued", end.Result.Enemies, 20, 120)
	heard, err := os.ReadFile(filepath.Join(home, "sound"))
	check(t, err)
	want(t, "some sound", strings.Trim(string(heard), "\x00") != "", true)
}
