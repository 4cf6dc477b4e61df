package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

// configs holds a configuration folder for each test.
var configs string

func TestMain(m *testing.M) {
	var err error
	if configs, err = os.MkdirTemp("", "bountyhunter"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(configs)
}

func withoutCgo(t *testing.T) string { return program.WithoutCgo(t, "bountyhunter") }

// configFolder stands in for the user's, in all of one test's programs.
func configFolder(t *testing.T) string { return filepath.Join(configs, t.Name()) }

// command is a program that sees no display but the one given, if any.
func command(t *testing.T, display, binary string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "DISPLAY" || name == "WAYLAND_DISPLAY" || name == "SDL_VIDEODRIVER"
	})
	cmd.Env = append(cmd.Env, "SDL_AUDIODRIVER=dummy", "XDG_CONFIG_HOME="+configFolder(t))
	if display != "" {
		cmd.Env = append(cmd.Env, "DISPLAY="+display, "SDL_VIDEODRIVER=x11")
	}
	return cmd
}

// playHeadless plays the match of seed 1.
func playHeadless(t *testing.T, binary string, args ...string) summary {
	t.Helper()
	return runHeadless(t, binary, append(args, "-seed", "1")...)
}

func runHeadless(t *testing.T, binary string, args ...string) summary {
	t.Helper()
	var stderr strings.Builder
	cmd := command(t, "", binary, append(args, "-headless", "-json")...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || strings.Contains(stderr.String(), "warning") {
		t.Fatalf("%v: %v: %s", args, err, &stderr)
	}
	return parseSummary(t, string(out))
}

func TestAHeadlessMatchIsWholeAndAlwaysTheSame(t *testing.T) {
	t.Parallel()
	first := playHeadless(t, withoutCgo(t))
	equal(t, "the game", first.Game, "bountyhunter")
	equal(t, "the reason", first.Result.Reason, ByStash)
	equal(t, "the players", len(first.Result.Players), 8)
	equal(t, "the winner's stash", first.Result.Players[first.Result.Winner].Stash, 250)
	equal(t, "the computer plays seat 0", first.Result.Players[0].Pickups > 0, true)
	for _, args := range [][]string{nil, {"-workers", "1"}, {"-workers", "2"}, {"-sync-test"}, {"-checked"}} {
		equal(t, fmt.Sprint("the hash with ", args), playHeadless(t, withoutCgo(t), args...).Hash, first.Hash)
	}
}

func TestASavedMatchGoesOnTheSameInANewProcess(t *testing.T) {
	t.Parallel()
	binary := withoutCgo(t)
	folder := t.TempDir()
	saved := filepath.Join(folder, "match.db")
	recorded := filepath.Join(folder, "match.replay")
	for _, players := range []string{"8", "20"} {
		want := playHeadless(t, binary, "-ticks", "1800", "-players", players)
		playHeadless(t, binary, "-ticks", "600", "-players", players, "-save", saved)
		equal(t, "the hash after a load", runHeadless(t, binary, "-ticks", "1800", "-load", saved, "-record", recorded).Hash, want.Hash)
		equal(t, "the hash of its replay", runHeadless(t, binary, "-replay", recorded, "-workers", "1").Hash, want.Hash)
	}
}
