//go:build linux

package released

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

// games are the programs whose transcripts are repeated on other targets, by their paths in the folder games.
var games = []string{
	"bountyhunter", "shapewar", "swarm", "starter",
	"internal/released/testdata/0681409/tutorial", "internal/released/testdata/pile",
}

// A runner prepares a run of one of the games.
type runner func(t *testing.T, game string, args []string) *exec.Cmd

// checkTarget repeats every release's transcripts of some games, but for the runs that draw.
func checkTarget(t *testing.T, games []string, command runner) {
	t.Parallel()
	for _, game := range games {
		t.Run(path.Base(game), func(t *testing.T) {
			t.Parallel()
			folders, err := filepath.Glob("testdata/*/" + path.Base(game))
			if err != nil || len(folders) == 0 {
				t.Fatalf("no release has samples of %s: %v", game, err)
			}
			for _, folder := range folders {
				repeatHeadless(t, folder, func(args []string) *exec.Cmd { return command(t, game, args) })
			}
		})
	}
}

func repeatHeadless(t *testing.T, folder string, command func(args []string) *exec.Cmd) {
	t.Helper()
	scratch := copyOf(t, folder)
	for _, run := range readTranscript(t, os.DirFS(folder)) {
		if strings.Contains(run.args, "-screenshot") {
			continue
		}
		run.check(t, folder, func(args []string) (string, string, bool) {
			var stderr strings.Builder
			cmd := command(args)
			cmd.Dir = scratch
			cmd.Stderr = &stderr
			stdout, err := cmd.Output()
			if err != nil {
				stderr.WriteString(err.Error())
			}
			return string(stdout), stderr.String(), err == nil
		})
	}
}

func TestNodeGivesTheReleasedHashes(t *testing.T) {
	checkTarget(t, games, func(t *testing.T, game string, args []string) *exec.Cmd {
		cmd := program.UnderNode(t, program.ForBrowser(t, game), args...)
		cmd.Args = slices.Insert(cmd.Args, 1, "--liftoff-only") // optimising would take longer than these short runs
		return cmd
	})
}

func TestARM64GivesTheReleasedHashes(t *testing.T) {
	checkTarget(t, games, func(t *testing.T, game string, args []string) *exec.Cmd {
		return program.OnARM64(t, program.For(t, program.ARM64, game), args...)
	})
}

// Without FMA, math takes other paths. Without AVX2, so do the vector kernels and the crowd solver.
func TestAnOldProcessorWithMoreCoresGivesTheReleasedHashes(t *testing.T) {
	checkTarget(t, games, func(t *testing.T, game string, args []string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), program.WithoutCgo(t, game), args...)
		cmd.Env = append(cmd.Environ(), "GOMAXPROCS=7")
		if runtime.GOARCH == "amd64" {
			cmd.Env = append(cmd.Env, "GODEBUG=cpu.fma=off,cpu.avx2=off,cpu.sse41=off")
		}
		return cmd
	})
}
