//go:build cgo && linux

package main

import (
	"bufio"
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
	onlinePage   = landmark{"the online page", 220, 155, wine}
	pauseMenu    = landmark{"the pause menu", 260, 131, wine}
	heroHealth   = landmark{"the hero's health", 315, 190, blood}
)

// await waits until the landmark's pixel has its colour.
func (s landmark) await(t *testing.T, pixel func() color.NRGBA) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); pixel() != color.NRGBA(s.color); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the window never showed %s", s.what)
		}
	}
}

// commandOn returns a command that uses a display, and has a home folder, to which its sound goes too.
func commandOn(t *testing.T, display, home, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Env = []string{"DISPLAY=" + display, "HOME=" + home, "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + filepath.Join(home, "sound")}
	return cmd
}

func TestANightIsPlayedSavedAndContinuedWithRealKeys(t *testing.T) {
	binary := program.WithCgo(t, "horde")
	home := t.TempDir()
	display := xvfb.Start(t, 2*viewWidth, 2*viewHeight, "-nocursor")
	xdotool := func(args string) { check(t, commandOn(t, display, home, "xdotool", strings.Fields(args)...).Run()) }

	var stdout, stderr strings.Builder
	horde := commandOn(t, display, home, binary, "-seed", "1", "-json")
	horde.Stdout = &stdout
	horde.Stderr = &stderr
	check(t, horde.Start())
	xdotool("search --sync --onlyvisible --name Horde windowfocus --sync")
	window := xvfb.Find(t, display, "Horde")
	see := func(s landmark) {
		t.Helper()
		s.await(t, func() color.NRGBA { return window.Picture(2*viewWidth, 2*viewHeight).NRGBAAt(2*s.x, 2*s.y) })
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

func TestTheWindowKeepsItsPlaceWhenAMenuHostsAMatch(t *testing.T) {
	binary := program.WithCgo(t, "horde")
	home := t.TempDir()
	config := filepath.Join(home, "horde.toml")
	check(t, os.WriteFile(config, []byte(`address = "127.0.0.1:0"`), 0o666))
	display := xvfb.Start(t, 2*viewWidth, 2*viewHeight)
	xdotool := func(args string) string {
		out, err := commandOn(t, display, home, "xdotool", strings.Fields(args)...).Output()
		check(t, err)
		return string(out)
	}
	const find = "search --sync --onlyvisible --name Horde "

	horde := commandOn(t, display, home, binary, "-config", config)
	stderr, err := horde.StderrPipe()
	check(t, err)
	check(t, horde.Start())
	xdotool(find + "windowfocus --sync")
	xdotool(find + "windowsize --sync 700 400")
	xdotool(find + "windowmove --sync 30 20")
	window := xvfb.Find(t, display, "Horde")
	const left, top = (700 - viewWidth) / 2, (400 - viewHeight) / 2 // the black bars
	await := func(s landmark) {
		t.Helper()
		s.await(t, func() color.NRGBA { return window.Picture(700, 400).NRGBAAt(left+s.x, top+s.y) })
	}
	await(titleMenu)
	xdotool("key Down Down Return")
	await(onlinePage)
	xdotool("key Return")
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if strings.Contains(lines.Text(), "join code") {
			break
		}
	}
	geometry := xdotool(find + "getwindowgeometry --shell")
	want(t, "its place in "+geometry, strings.Contains(geometry, "X=30\nY=20\nWIDTH=700\nHEIGHT=400"), true)
	xvfb.Find(t, display, "Horde").AskToClose()
	_ = horde.Wait() // a host that has waited in vain may report that
}
