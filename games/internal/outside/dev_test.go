//go:build cgo && linux

package outside

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine/testdata/chromium"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

// meterSource is added to the starter. It prints each tick, under the name of its rule.
const meterSource = `package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

type Meter struct{ Total int }

func addMeter(app *engine.App) {
	app.Sim().Spawn(Meter{})
	app.Add(engine.Update, measure)
	app.Add(engine.Sample, func(s *engine.System) func() {
		keys := engine.ReadResource[input.State](s)
		hosts := engine.NewWriter[launcher.Host](s)
		return func() {
			if keys.Pressed(input.KeyH) {
				hosts.Send(launcher.Host{Address: "127.0.0.1:0", Peers: 1})
			}
		}
	})
}

func measure(s *engine.System) func() {
	meters := archetype.NewQuery1[Meter](s)
	runs := engine.Local[uint64](s)
	return func() {
		*runs++
		for meter := range meters.All() {
			meter.Total += 1
			fmt.Printf("one: tick %d, run %d, %+v\n", s.Ticks(), *runs, *meter)
		}
	}
}
`

func newMeteredGame(t *testing.T, env ...string) shell {
	game := in(t, filepath.Join(t.TempDir(), "metered"), env...)
	in(t, clone).run("make", "new", "DIR="+game.folder)
	game.write("meter.go", []byte(meterSource))
	game.edit("rules.go", "\tapp.Add(engine.Startup, buildRink)\n", "\tapp.Add(engine.Startup, buildRink)\n\taddMeter(app)\n")
	return game
}

// carriesOn checks that the first tick under a rule follows the latest under the rule before, adds step to the
// total, and has the further fields.
func (d *devSession) carriesOn(before, rule string, step int, fields string) {
	d.t.Helper()
	got := d.await(rule + `: (tick .*)\n`)[1]
	earlier := regexp.MustCompile(before+`: tick (\d+), run \d+, \{Total:(\d+)`).FindAllStringSubmatch(d.output()[:d.seen], -1)
	last := earlier[len(earlier)-1]
	tick := must(strconv.Atoi(last[1])) + 1
	want := fmt.Sprintf("tick %d, run %[1]d, {Total:%d%s}", tick, must(strconv.Atoi(last[2]))+step, fields)
	if got != want {
		d.t.Errorf("after %q, the rule %s began with %q, want %q", last[0], rule, got, want)
	}
}

// inPage waits until an expression is true in the inspector's page, which may be loading itself again meanwhile.
func (d *devSession) inPage(tab context.Context, expression string) {
	d.t.Helper()
	d.until(expression, func() bool {
		holds, err := chromedp.Run(tab, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		return err == nil && holds
	})
}

func countDark(picture image.Image) (pixels int) {
	for color, count := range colorsOf(picture) {
		if color&0xff < 0x14 {
			pixels += count
		}
	}
	return pixels
}

func TestEditsActOnTheRunningWorld(t *testing.T) {
	display := xvfb.StartManaged(t, 1280, 1024)
	game := newMeteredGame(t, "DISPLAY="+display, "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy")
	game.env = append(game.env, "GOENV="+strings.TrimSpace(game.run("go", "env", "GOENV")), "XDG_CONFIG_HOME="+t.TempDir())
	game.edit("main.go", "Present:  present,", "Present: present, Setup: func(struct{}) launcher.Setup { return launcher.Setup{Width: 320, Height: 200} },")
	d := startDev(game, "go", "tool", "colonnade", "dev", "-inspect", "127.0.0.1:0")
	address := d.await(`inspector at (\S+)`)[1]
	window := func(args ...string) string {
		return game.run("xdotool", append([]string{"search", "--sync", "--onlyvisible", "--name", "^metered$"}, args...)...)
	}
	geometry := func() string {
		_, place, _ := strings.Cut(window("getwindowgeometry"), "\n") // the first line has the window's number
		return place
	}
	hasFocus := func() bool {
		focused, _ := game.command("xdotool", "getwindowfocus", "-f").Output() // it fails while no window has the focus
		return string(focused) == window()
	}
	window("windowsize", "--sync", "480", "270", "windowmove", "--sync", "100", "150")
	placed := geometry()

	// A rule, with the inspector's page open.
	tab, closeBrowser := chromium.Start(t)
	defer closeBrowser()
	if err := chromedp.Do(tab, chromedp.Navigate(address)); err != nil {
		t.Fatal(err)
	}
	d.inPage(tab, `document.querySelector('#game').textContent === 'metered' && (window.isFirstPage = true)`)
	game.edit("meter.go", "+= 1", "+= 1000", "one:", "thousand:")
	if again := d.await(`inspector at (\S+)`)[1]; again != address {
		t.Errorf("the inspector has moved from %s to %s", address, again)
	}
	d.carriesOn("one", "thousand", 1000, "")
	d.inPage(tab, `!window.isFirstPage && document.querySelector('#game')?.textContent === 'metered' && document.querySelector('#away').hidden`)
	closeBrowser()

	// A compile error. Its box is darker than anything that the game draws, which plays on.
	boxIs := func(wanted bool) func() bool {
		shown := xvfb.Find(t, display, "metered")
		return func() bool { return countDark(shown.Picture(480, 270)) > 2000 == wanted }
	}
	game.edit("meter.go", "+= 1000", "+= bonus")
	d.await(`the old game plays on\n.*\n.*meter.go:\d+:\d+: undefined: bonus`)
	d.await(`thousand: tick`)
	d.until("the error in the window", boxIs(true))
	game.edit("meter.go", "+= bonus", "+= 1000")
	d.await("the program is the same")
	d.until("the error to go", boxIs(false))

	// An added field, and a renamed system, which keeps its count of runs.
	game.edit("meter.go", "Total int }", "Total, Best int }", "measure", "gauge", "thousand:", "renamed:")
	d.await("main.gauge takes over the state of main.measure")
	d.carriesOn("thousand", "renamed", 1000, " Best:0")

	// The keys reach the new window, which has been given the old one's focus.
	d.until("the focus", hasFocus)
	game.run("xdotool", "key", "h")
	d.await("network play does not work under colonnade dev")
	game.run("xdotool", "key", "F12")
	tick := must(strconv.Atoi(d.await(`back from tick \d+ to tick (\d+)`)[1]))
	if got := d.await(`renamed: tick (\d+)`)[1]; got != strconv.Itoa(tick+1) {
		t.Errorf("it went back to tick %d, and on with tick %s", tick, got)
	}

	// A panic, in a tick that has already spoilt the world.
	game.edit("meter.go", "+= 1000", `= -1; panic("a wrong rule")`)
	d.await(`gauge panicked .* a wrong rule`)
	d.await("the last good world is kept")
	game.edit("meter.go", `= -1; panic("a wrong rule")`, "+= 7", "renamed:", "mended:")
	d.carriesOn("renamed", "mended", 7, " Best:0")
	d.until("the window to be at\n"+placed, func() bool { return geometry() == placed })
	if hasFocus() {
		t.Error("after a failure, the new window has taken the focus")
	}

	d.enter("back")
	d.await(fmt.Sprintf(`back from tick \d+ to tick %d,`, tick)) // the same as before the edits

	window("windowactivate", "--sync")
	d.until("the focus", hasFocus)
	game.run("xdotool", "key", "shift+F12")
	d.await(`started afresh\n(.*\n)*?mended: tick 1, run 1, \{Total:7 Best:0\}`)
	xvfb.Find(t, display, "metered").AskToClose()
	if err := d.leavesNothing(); err != nil {
		t.Errorf("closing the window gave %v", err)
	}
}

// The sessions share one module. Each is stopped before the next begins, and they are all awaited at the end.
func TestDevLeavesNoProcess(t *testing.T) {
	game := newMeteredGame(t)
	game.edit("meter.go", "*runs++", `*runs++; for os.Getenv("HANG") != "" && *runs > 1 {}`, `"fmt"`, `"fmt"; "os"`)
	game.run("go", "tool", "colonnade", "help") // so that it is built only once
	goTool := []string{"go", "tool", "colonnade", "dev", "-headless", "-ticks", "1000000"}
	makeDev := []string{"make", "dev", "ARGS=-headless -ticks 1000000"}

	// This stands in for a build that takes minutes: the go command runs it in place of the linker, and of nothing else.
	game.write("slow", []byte("#!/bin/sh\ncase \"$*\" in *link*'-buildid= '*) exec sleep 600;; esac\nexec \"$@\"\n"))
	game.run("chmod", "+x", "slow")
	building := "GOFLAGS=" + strings.TrimSpace(game.run("go", "env", "GOFLAGS")) + " -toolexec=" + filepath.Join(game.folder, "slow")

	cases := []struct {
		name    string
		command []string
		env     string
		target  string // the name of the process that gets the signal, or "" for the terminal's group
		signal  syscall.Signal
	}{
		{"Ctrl-C", makeDev, "", "", syscall.SIGINT},
		{"SIGKILL of dev, with a hung game", goTool, "HANG=1", "colonnade", syscall.SIGKILL},
		{"SIGKILL of make in a build", makeDev, building, "make", syscall.SIGKILL},
		{"SIGTERM in a build", goTool, building, "colonnade", syscall.SIGTERM},
		{"SIGHUP in a build", goTool, building, "", syscall.SIGHUP},
		{"SIGKILL of dev in a build", goTool, building, "colonnade", syscall.SIGKILL},
		{"SIGKILL of go tool in a build", goTool, building, "go", syscall.SIGKILL},
	}
	var sessions []*devSession
	for _, c := range cases {
		d := startDev(in(t, game.folder, cmp.Or(c.env, "HANG=")), c.command[0], c.command[1:]...)
		if c.env == building {
			d.until("the linker", func() bool { return slices.Contains(slices.Collect(maps.Values(d.processes())), "sleep") })
		} else {
			d.await("one: tick 1,")
		}

		target := d.cmd.Process.Pid
		for id, name := range d.processes() {
			if name == "colonnade" && c.target == name {
				target = id
			}
		}
		if c.target == "" {
			target = -target
		}
		if err := syscall.Kill(target, c.signal); err != nil {
			t.Fatal(err)
		}
		sessions = append(sessions, d)
	}
	for i, d := range sessions {
		t.Log(cases[i].name)
		_ = d.leavesNothing() // most of the commands report their signal
	}
	if said := sessions[0].output(); !strings.Contains(said, "entities, hash") {
		t.Errorf("after Ctrl-C, the game printed no summary:\n%s", said)
	}

	refused := startDev(game, "go", "tool", "colonnade", "dev", "-host", "127.0.0.1:0")
	refused.await("-host does not work under colonnade dev")
	if failure, ok := errors.AsType[*exec.ExitError](refused.leavesNothing()); !ok || failure.ExitCode() != 2 {
		t.Errorf("a refused flag gave %v", failure)
	}
}
