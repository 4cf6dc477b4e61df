package process

import (
	"context"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// pollInterval is the time between two looks at the starters. No system reports the end of a grandparent.
const pollInterval = 200 * time.Millisecond

// MakeVariable is the environment variable in which a Makefile gives make's process ID. Without it, a make that was
// killed before this process began would go unnoticed.
const MakeVariable = "COLONNADE_MAKE"

var (
	// starterNames are the programs that only wait for this one. Whoever kills one of them means to stop this one too.
	starterNames = []string{"go", "make", "gmake", "gnumake", "mingw32-make"}
	// shellNames are the programs that make may run a recipe with.
	shellNames = []string{"sh", "dash", "bash", "cmd"}
)

// info describes a living process. The function describe, which each system has, reports false for any other.
type info struct {
	parent int
	name   string // of its program, without a folder
}

// WhileStartersLive returns a context that is cancelled once a go or make command that has started this process is gone.
func WhileStartersLive(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	watched := findStarters()
	// On Windows, make's shell may have numbers of its own for processes.
	if id, err := strconv.Atoi(os.Getenv(MakeVariable)); err == nil && runtime.GOOS != "windows" {
		watched = append(watched, id)
	}
	if _, ok := describe(os.Getpid()); !ok || len(watched) == 0 {
		return ctx, cancel
	}

	go func() {
		defer cancel()
		for ctx.Err() == nil && !slices.ContainsFunc(watched, isGone) {
			time.Sleep(pollInterval)
		}
	}()
	return ctx, cancel
}

func isGone(id int) bool {
	_, alive := describe(id)
	return !alive
}

// findStarters returns this process's ancestors, up to the last go or make that only such commands and shells lead to.
func findStarters() (starters []int) {
	var ancestors []int
	for id := os.Getppid(); !slices.Contains(ancestors, id); {
		ancestor, alive := describe(id)
		name := strings.TrimSuffix(strings.ToLower(ancestor.name), ".exe")
		isStarter := slices.Contains(starterNames, name)
		if !alive || !isStarter && !slices.Contains(shellNames, name) {
			break
		}
		ancestors = append(ancestors, id)
		if isStarter {
			starters = ancestors
		}
		id = ancestor.parent
	}
	return slices.Clip(starters)
}
