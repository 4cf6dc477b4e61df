package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

// switchingAt returns the game with a player who presses the key in the given ticks.
func switchingAt(ticks ...uint64) launcher.Game[Settings] {
	g := game()
	g.Simulate = func(app *engine.App, s Settings, headless bool) {
		game().Simulate(app, s, headless)
		app.Add(engine.Sample, func(s *engine.System) func() {
			return func() {
				for _, tick := range ticks {
					if s.Ticks()+1 == tick {
						s.Command(0, SwitchStorage{})
					}
				}
			}
		})
	}
	return g
}

func TestEveryWayOfRunningGivesOneHash(t *testing.T) {
	for _, storage := range []string{"archetype", "sparse"} {
		run := func(entities string, args ...string) summary {
			return launch(t, switchingAt(130, 135), append(args, "-storage", storage, "-entities", entities, "-seed", "1", "-ticks", "140")...)
		}
		small := run("2000")
		equal(t, "the result", small.Result, Result{storage == "sparse", 2000, 21, small.Result.Checksum})
		equal(t, "with -sync-test", run("2000", "-sync-test"), small)
		equal(t, "with -checked", run("2000", "-checked"), small)
		if storage == "archetype" { // large enough to be shared
			equal(t, "with more workers", run("100000", "-workers", "5"), run("100000", "-workers", "1"))
		}
	}
}

func TestTheSeedChoosesTheSwarm(t *testing.T) {
	checksum := func(seed string) string {
		return launch(t, game(), "-entities", "500", "-ticks", "1", "-seed", seed).Result.Checksum
	}
	equal(t, "two seeds agree", checksum("1") == checksum("18446744073709551615"), false)
}

func TestTheSizeIsDecimal(t *testing.T) {
	for text, want := range map[string]int{"1": 1, "7": 7, "010": 10, "1_000": 1000} {
		equal(t, text, launch(t, game(), "-entities", text, "-ticks", "1").Entities, want)
	}
}

func TestSavesAndReplaysCoverBothStoragesAndTheSwitches(t *testing.T) {
	for _, switches := range [][]uint64{nil, {5}, {5, 12}, {5, 20}} {
		folder := t.TempDir()
		saved := filepath.Join(folder, "swarm.db")
		recorded := filepath.Join(folder, "swarm.replay")
		run := func(args ...string) summary {
			return launch(t, switchingAt(switches...), append(args, "-entities", "2000", "-seed", "1")...)
		}
		first := run("-ticks", "20", "-save", saved)
		equal(t, "the storage", first.Result.Storage, len(switches)%2 == 1)
		want := run("-ticks", "70", "-record", recorded)
		equal(t, fmt.Sprint("loaded, with switches at ", switches), launch(t, game(), "-load", saved, "-ticks", "70"), want)
		equal(t, fmt.Sprint("replayed, with switches at ", switches), launch(t, game(), "-replay", recorded), want)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "swarm.toml")
	must(t, os.WriteFile(file, []byte("entities = 5\nstorage = 'heap'\n"), 0o600))
	keys := filepath.Join(t.TempDir(), "keys.toml")
	must(t, os.WriteFile(keys, []byte("[keys]\nquit = ['f4']\n"), 0o600))
	for want, args := range map[string][]string{
		"from 1 to 8000000, not 0":                    {"-entities", "0"},
		"from 1 to 8000000, not 8000001":              {"-entities", "8000001"},
		`archetype or sparse, not "tables"`:           {"-storage", "tables"},
		"keys.toml:2: keys.quit must be without F4":   {"-config", keys},
		"-entities must be from 1 to 8000000, not -3": {"-entities", "-3"},
		"a whole number, in plain digits":             {"-entities", "1,000,000"},
		"too many digits":                             {"-entities", "99999999999999999999"},
		"swarm.toml:2":                                {"-config", file},
	} {
		var output strings.Builder
		status := launcher.Run(t.Context(), game(), append(args, "-headless", "-ticks", "1"), &output, &output)
		if status != 2 || !strings.Contains(output.String(), want) {
			t.Errorf("%v: status %d: %s", args, status, &output)
		}
	}
}
