//go:build cgo && linux

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func TestAMatchPlayedWithRealKeysReplaysInANewProcess(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	folder := t.TempDir()
	saved := filepath.Join(folder, "match.db")
	recorded := filepath.Join(folder, "match.replay")
	finish := d.play("match = {countdown = 0.1, time = 3600, stash = 10000}\nkeys.quick_load = ['L']", "-record", recorded, "-save", saved)
	press := func(key, answer string) {
		d.xdotool("key", key)
		d.until(answer, func() bool { return strings.Contains(d.said(), answer) })
	}
	d.xdotool("keydown", "w")
	d.seeCollector("away from home", func(at engine.Vec2) bool { return at.X < 60 })
	press("F3", "saved tick")
	d.xdotool("keydown", "a", "key", "F10", "F7", "F8", "F9", "p")
	d.await(Paused)
	press("l", "loaded tick") // with keys held that were not when it was saved
	d.await(Running)
	d.xdotool("keyup", "a", "keydown", "d", "key", "F9", "F7", "p")
	d.await(Paused)
	d.xdotool("keyup", "w", "keyup", "d", "key", "1")
	d.await(Running)
	d.xdotool("key", "p")
	d.await(Paused)
	d.xdotool("key", "q")
	played := finish()
	equal(t, "the cheat was obeyed", played.Result.Players[3].Deaths+played.Result.Players[5].Deaths > 0, true)
	for _, args := range [][]string{nil, {"-sync-test"}} {
		equal(t, "the replay's hash", runHeadless(t, withoutCgo(t), append(args, "-replay", recorded)...).Hash, played.Hash)
	}

	// The save is of the pause menu, and not of a game that has quit. Nobody would resume it.
	out, err := command(t, "", withoutCgo(t), "-headless", "-json", "-load", saved).Output()
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the tick of the save", parseSummary(t, string(out)).Ticks, played.Ticks-1)
}

func TestALoadedMatchLooksAsItDid(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	saved := filepath.Join(folder, "match.db")
	path := filepath.Join(folder, "shot.png")
	playHeadless(t, withCgo(t), "-ticks", "30", "-players", "5", "-save", saved)
	runHeadless(t, withCgo(t), "-ticks", "40", "-load", saved, "-screenshot", path)
	_, want := screenshot(t, "-ticks", "40", "-players", "5")
	got := readPicture(t, path)
	differing := 0
	for y := range designSize {
		for x := range designSize {
			if colorAt(got, x, y) != colorAt(want, x, y) {
				differing++
			}
		}
	}
	equal(t, "pixels of the arena that differ", differing, 0)
}
