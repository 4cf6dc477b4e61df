package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/games/internal/released"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

var pin = flag.Bool("pin", false, "write today's hashes to testdata/runs.txt")

// pinned are the runs of testdata/runs.txt. The second has every breed but the bosses, in more than one chunk.
var pinned = []string{
	"-headless -json -seed 1 -ticks 1500",
	"-headless -json -seed 2 -ticks 900 -players 2 -enemies 1100",
}

type summary struct {
	Hash    string
	Ticks   int
	Result  Result
	Network struct{ Rollbacks, Stalls int }
}

// launch runs the game in this process.
func launch(t testing.TB, g launcher.Game[Settings], args ...string) (stdout, stderr string, ok bool) {
	var out, errs strings.Builder
	ok = launcher.Run(t.Context(), g, args, &out, &errs) == 0
	return out.String(), errs.String(), ok
}

func headless(t *testing.T, args ...string) (s summary) {
	t.Helper()
	stdout, stderr, ok := launch(t, game(), append(args, "-headless", "-json")...)
	if !ok || strings.Contains(stderr, "warning") {
		t.Fatalf("%v: %s", args, stderr)
	}
	check(t, json.Unmarshal([]byte(stdout), &s))
	return s
}

func TestPinnedHashes(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for a while")
	}
	if *pin {
		transcript := "# To write this file again: go test ./games/horde -run PinnedHashes -pin\n"
		for _, args := range pinned {
			stdout, _, _ := launch(t, game(), strings.Fields(args)...)
			transcript += fmt.Sprintf("$ %s\n%s", args, stdout)
		}
		check(t, os.WriteFile("testdata/runs.txt", []byte(transcript), 0o666))
	}
	released.Check(t, "testdata", func(args []string) (string, string, bool) { return launch(t, game(), args...) })
}

func TestOtherTargetsGiveTheSame(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs qemu's user mode")
	}
	wasm := program.ForBrowser(t, "horde")
	arm64 := program.For(t, program.ARM64, "horde")
	for target, command := range map[string]func(args []string) *exec.Cmd{
		"node":  func(args []string) *exec.Cmd { return program.UnderNode(t, wasm, args...) },
		"arm64": func(args []string) *exec.Cmd { return program.OnARM64(t, arm64, args...) },
	} {
		t.Run(target, func(t *testing.T) {
			released.Check(t, "testdata", func(args []string) (string, string, bool) {
				stdout, err := command(args).Output()
				return string(stdout), fmt.Sprint(err), err == nil
			})
		})
	}
}

func TestOneHashHoweverItIsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for a while")
	}
	saved := filepath.Join(t.TempDir(), "game.db")
	recorded := filepath.Join(t.TempDir(), "game.replay")
	fight := []string{"-seed", "3", "-players", "2", "-enemies", "250", "-ticks", "800"}
	wanted := headless(t, fight...)
	within(t, "the level", wanted.Result.Level, 3, 30)
	headless(t, append(fight, "-ticks", "600", "-save", saved)...)
	for _, args := range [][]string{
		slices.Concat(fight, []string{"-sync-test"}), slices.Concat(fight, []string{"-checked"}),
		{"-load", saved, "-ticks", "800", "-record", recorded}, {"-replay", recorded},
	} {
		want(t, fmt.Sprint("the end of ", args), headless(t, args...), wanted)
	}

	// A horde must be large for the workers to share it.
	large := func(workers string) summary {
		return headless(t, "-seed", "1", "-enemies", "20000", "-ticks", "60", "-workers", workers)
	}
	want(t, "the end with five workers", large("5"), large("1"))
}

func TestBadSettingsAreRefused(t *testing.T) {
	for args, words := range map[string]string{
		"-enemies -1": "from 0 to 200000", "-enemies 200001": "from 0 to 200000", "-players 3": "from 1 to 2",
	} {
		_, stderr, ok := launch(t, game(), strings.Fields(args+" -headless")...)
		if ok || !strings.Contains(stderr, words) {
			t.Errorf("%s: %s", args, stderr)
		}
	}
}

func TestABadDataFileIsNamedWithItsFault(t *testing.T) {
	good, err := fs.ReadFile(files, "assets/tuning.toml")
	check(t, err)
	churchyard, err := fs.ReadFile(files, "assets/churchyard.tmx")
	check(t, err)
	for _, edit := range []struct{ from, to, words string }{
		{"radius = 14", "radius = 0", "from 2 to 16"},
		{"radius = 14", "radius = nan", "must be a finite number"},
		{"magnet = ", "magnet = 0 #", "from 10 to 1000"},
		{"every = 20, ", "", "from 0.1 to 36000"},
		{"every = 20", "every = 0", "from 0.1 to 36000"},
		{"[[upgrade]]", "[[breed]]\n[[upgrade]]", "8"},
	} {
		g := game()
		g.Assets = fstest.MapFS{
			"assets/tuning.toml":    {Data: []byte(strings.Replace(string(good), edit.from, edit.to, 1))},
			"assets/churchyard.tmx": {Data: churchyard},
		}
		_, stderr, ok := launch(t, g, "-headless")
		if ok || !strings.Contains(stderr, edit.words) || !strings.Contains(stderr, "assets/tuning.toml") {
			t.Errorf("%s: %s", edit.to, stderr)
		}
	}
}
