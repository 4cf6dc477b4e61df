package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

func withoutCgo(t *testing.T) string { return program.WithoutCgo(t, "shapewar") }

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

func headless(t *testing.T, binary string, args ...string) summary {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), binary, append(args, "-headless", "-json")...)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	cmd.Stderr = &stderr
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
	saved := filepath.Join(t.TempDir(), "game.db")
	recorded := filepath.Join(t.TempDir(), "game.replay")
	headless(t, withoutCgo(t), "-seed", "1", "-ticks", "5030", "-save", saved)
	for _, args := range [][]string{
		{"-seed", "1", "-workers", "1"}, {"-seed", "1", "-workers", "4"}, {"-seed", "1", "-sync-test"}, {"-seed", "1", "-checked"},
		{"-load", saved, "-record", recorded}, {"-replay", recorded},
	} {
		equal(t, fmt.Sprint(args), headless(t, withoutCgo(t), args...), want)
	}
}
