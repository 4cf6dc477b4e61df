//go:build unix

// Rebuild measures how long the starter game takes to build after a one-line edit, beside the starter of a git revision.
//
//	go run ./games/internal/gobuild/rebuild [-rounds N] REVISION
//
// It runs in the root of a clone, and works on copies under .tools. The ways to build take turns, so that a busy
// machine slows them alike.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/gobuild"
)

const (
	starter = "games/starter"
	// copied is where a tree's starter is edited.
	copied = "./.tools/starter"
	// program is the result of a build, from the root of its tree.
	program = ".tools/starter.exe"

	allTags = "nonetplay,noinspector,nosqlite"
)

// way is one way to build a starter, with what it has cost so far.
type way struct {
	name    string
	builder gobuild.Builder
	flags   []string // of a plain go build, besides the tags
	quick   bool     // as colonnade dev builds, and not by a plain go build

	cpu, wall []time.Duration
	size      int64
}

func main() {
	rounds := flag.Int("rounds", 7, "build `N` times in each way, and take the median")
	flag.Parse()
	if flag.NArg() != 1 || *rounds < 1 {
		fmt.Fprintln(os.Stderr, "usage: rebuild [-rounds N] REVISION")
		os.Exit(2)
	}
	if err := compare(context.Background(), flag.Arg(0), *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "rebuild:", err)
		os.Exit(1)
	}
}

func compare(ctx context.Context, revision string, rounds int) error {
	other, err := export(ctx, revision)
	if err != nil {
		return err
	}
	ways := []*way{{name: "go build, at " + revision, builder: gobuild.Builder{Dir: other}}, {name: "go build"}}
	for _, tags := range append(strings.Split(allTags, ","), allTags) {
		ways = append(ways, &way{name: "go build -tags " + tags, builder: gobuild.Builder{Tags: tags}})
	}
	ways = append(ways, &way{name: "go build -ldflags=-w", flags: []string{"-ldflags=-w"}})
	ways = append(ways, &way{name: "dev", quick: true})
	ways = append(ways, &way{name: "dev -tags " + allTags, quick: true, builder: gobuild.Builder{Tags: allTags}})

	for _, w := range ways {
		if err := w.warmUp(ctx); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	for range rounds {
		for _, w := range ways {
			if err := w.measure(ctx); err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
		}
	}
	return report(ways)
}

// export writes out a revision's files, and returns their folder. The folder is named by the commit, so a later run
// finds its packages in the build cache.
func export(ctx context.Context, revision string) (string, error) {
	commit, err := exec.CommandContext(ctx, "git", "rev-parse", "--verify", "--end-of-options", revision+"^{commit}").Output()
	if err != nil {
		return "", fmt.Errorf("git knows no commit %q: %w", revision, err)
	}
	hash := strings.TrimSpace(string(commit))
	folder := filepath.Join(".tools", "revisions", hash)
	const script = `mkdir -p "$1" && git archive "$2" | tar -x -C "$1"`
	if out, err := exec.CommandContext(ctx, "sh", "-c", script, "sh", folder, hash).CombinedOutput(); err != nil {
		return "", fmt.Errorf("export %s: %w\n%s", revision, err, out)
	}
	return folder, nil
}

// warmUp copies the starter, and builds it once without counting.
func (w *way) warmUp(ctx context.Context) error {
	folder := filepath.Join(w.builder.Dir, copied)
	if err := errors.Join(os.RemoveAll(folder), os.CopyFS(folder, os.DirFS(filepath.Join(w.builder.Dir, starter)))); err != nil {
		return err
	}
	w.builder.Progress = os.Stderr
	if err := w.builder.Prepare(ctx, copied); err != nil {
		return err
	}
	return w.build(ctx)
}

// measure changes one line of the starter to something that the build cache has never seen, and builds.
func (w *way) measure(ctx context.Context) error {
	edit := fmt.Appendf(nil, "package main\n\nfunc init() { println(%d) }\n", time.Now().UnixNano())
	if err := os.WriteFile(filepath.Join(w.builder.Dir, copied, "edit.go"), edit, 0o666); err != nil {
		return err
	}

	cpuBefore := childrensCPU()
	began := time.Now()
	if err := w.build(ctx); err != nil {
		return err
	}
	w.wall = append(w.wall, time.Since(began))
	w.cpu = append(w.cpu, childrensCPU()-cpuBefore)

	info, err := os.Stat(filepath.Join(w.builder.Dir, program))
	if err != nil {
		return err
	}
	w.size = info.Size()
	return nil
}

func (w *way) build(ctx context.Context) error {
	if w.quick {
		return w.builder.Build(ctx, copied, program)
	}
	args := slices.Concat([]string{"build", "-tags=" + w.builder.Tags, "-o", program}, w.flags, []string{copied})
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = w.builder.Dir
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// childrensCPU returns the user and system time of all the programs that have ended, and of theirs.
func childrensCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // it fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// report prints the medians, and each way's CPU time as a share of the first's.
func report(ways []*way) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tCPU s\tshare\twall s\tMB")
	for _, w := range ways {
		cpu := median(w.cpu)
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f\t%.1f\n", w.name, cpu, cpu/median(ways[0].cpu), median(w.wall), float64(w.size)/1e6)
	}
	return table.Flush()
}

func median(times []time.Duration) (seconds float64) {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
}
