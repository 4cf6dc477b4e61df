package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// binaries is the folder of the programs that the tests build.
var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "shapewar"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(binaries)
}

// builder returns a function that builds the game once, and gives its path.
func builder(cgo string) func(*testing.T) string {
	path := func() string { return filepath.Join(binaries, "shapewar-cgo"+cgo) }
	build := sync.OnceValues(func() ([]byte, error) {
		cmd := exec.Command("go", "build", "-buildvcs=false", "-o", path(), ".")
		cmd.Env = append(os.Environ(), "CGO_ENABLED="+cgo)
		return cmd.CombinedOutput()
	})
	return func(t *testing.T) string {
		t.Helper()
		if out, err := build(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return path()
	}
}

var withoutCgo = builder("0")

type summary struct {
	Game, Hash string
	Ticks      int
	Result     Result
}

func parseSummary(t *testing.T, out []byte) (s summary) {
	t.Helper()
	must(t, json.Unmarshal(out, &s))
	return s
}

func headless(t *testing.T, program string, args ...string) summary {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, append(args, "-headless", "-json")...)
	cmd.Env, cmd.Stderr = []string{"HOME=" + t.TempDir()}, &stderr
	out, err := cmd.Output()
	if err != nil || strings.Contains(stderr.String(), "warning") || strings.Contains(stderr.String(), "asset") {
		t.Fatalf("%v: %v: %s", args, err, &stderr)
	}
	return parseSummary(t, out)
}

func TestAHeadlessGameIsWholeAndAlwaysTheSame(t *testing.T) {
	t.Parallel()
	want := headless(t, withoutCgo(t), "-seed", "1")
	equal(t, "the game, its lives, and a score", fmt.Sprint(want.Game, " ", want.Result.Lives, want.Result.Score > 0), "shapewar 0 true")
	saved, recorded := filepath.Join(t.TempDir(), "game.db"), filepath.Join(t.TempDir(), "game.replay")
	headless(t, withoutCgo(t), "-seed", "1", "-ticks", "5030", "-save", saved)
	for _, args := range [][]string{
		{"-seed", "1", "-workers", "1"}, {"-seed", "1", "-workers", "4"}, {"-seed", "1", "-sync-test"}, {"-seed", "1", "-checked"},
		{"-load", saved, "-record", recorded}, {"-replay", recorded},
	} {
		equal(t, fmt.Sprint(args), headless(t, withoutCgo(t), args...), want)
	}
}
