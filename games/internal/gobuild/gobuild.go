// Package gobuild runs the go command for people who are waiting: it shortens a first build, shows its progress, and
// links quickly after an edit.
//
// Nothing that it changes for a game's imports is part of the build cache's key. So a plain go build, go run or go test
// afterwards finds them compiled.
package gobuild

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// stopWait is how long an interrupted go command has to tidy up, before it is killed.
const stopWait = 2 * time.Second

// noFusing is what the Makefiles add to GOFLAGS where Go would fuse multiplications with additions.
const noFusing = "-gcflags=all=-d=fmahash=qn"

// stripping leaves out the symbols and the DWARF, which take much of the time of linking.
const stripping = "-ldflags=-s -w"

// Builder builds the packages of one module. Its zero value works in the working folder, and shows no progress.
// It is not for concurrent use.
type Builder struct {
	Dir      string    // where the go command runs
	Tags     string    // a list of build tags
	Progress io.Writer // hears of a long compilation; on a terminal it gets one line, which is redrawn and then erased

	// NoBuildID leaves out the program's digest of its source, so that an edit of a comment gives the same file.
	NoBuildID bool
	// Adjust, if set, may change each go command before it starts.
	Adjust func(*exec.Cmd)

	settings *settings // nil until the go command has been asked
	prepared bool      // Build has compiled the imports once
}

// Error is a failure of the go command, such as a compile error.
type Error struct {
	Output string // what the go command printed
}

func (e *Error) Error() string { return e.Output }

// settings are those of go env that decide how to build.
type settings struct {
	Arch      string `json:"GOARCH"`
	Level     string `json:"GOAMD64"`
	Flags     string `json:"GOFLAGS"`
	TempDir   string `json:"GOTMPDIR"`
	PkgConfig string `json:"PKG_CONFIG"`
}

func (s *settings) fuses() bool { return s.Arch == "arm64" || s.Level == "v3" || s.Level == "v4" }

// has reports whether GOFLAGS sets a flag. The same flag on the command line would undo the user's choice.
func (s *settings) has(flag string) bool { return strings.Contains(s.Flags, flag+"=") }

// Build compiles a main package, and links it as the file output. It leaves out what only a debugger needs. Stack
// traces and profiles keep their names and lines. A mistake in the source gives an [*Error].
//
// The first call begins with [Builder.Prepare].
func (b *Builder) Build(ctx context.Context, pkg, output string) error {
	if !b.prepared {
		if err := b.Prepare(ctx, pkg); err != nil {
			return err
		}
		b.prepared = true
	}
	flags := b.settings.quickFlags()
	if b.NoBuildID && !b.settings.has("-ldflags") {
		flags = append(flags, stripping+" -buildid=") // the later flag counts
	}
	args := slices.Concat(flags, []string{"-o", output, "--", pkg})
	cmd := b.command(ctx, "build", args...)
	collectLess(cmd)
	_, err := run(ctx, cmd)
	return err
}

// collectLess keeps the compiler and the linker from collecting garbage until they are large, unless the user has
// tuned the collector. A small game's build is over by then.
func collectLess(cmd *exec.Cmd) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		cmd.Env = append(cmd.Env, "GOGC=off", "GOMEMLIMIT=1GiB")
	}
}

// quickFlags returns the flags of go build that shorten a rebuild. They change nothing for the program's imports.
func (s *settings) quickFlags() (flags []string) {
	if !s.has("-ldflags") {
		flags = append(flags, stripping)
	}
	// Where Go can fuse, flags for one package give a game another fingerprint, and so part it from its other builds.
	if !s.has("-gcflags") && s.Arch == "amd64" && !s.fuses() {
		flags = append(flags, "-gcflags=-dwarf=false")
	}
	return flags
}

// readSettings asks the go command for its settings, once.
func (b *Builder) readSettings(ctx context.Context) error {
	if b.settings != nil {
		return nil
	}
	out, err := run(ctx, b.goCommand(ctx, "env", "-json", "GOARCH", "GOAMD64", "GOFLAGS", "GOTMPDIR", "PKG_CONFIG"))
	if err != nil {
		return err
	}
	var read settings
	if err := json.Unmarshal(out, &read); err != nil {
		return fmt.Errorf("read go env: %w", err)
	}
	b.settings = &read
	return nil
}

// command returns go build or go list, with the flags that all of a builder's commands share.
func (b *Builder) command(ctx context.Context, verb string, args ...string) *exec.Cmd {
	shared := []string{verb, "-buildvcs=false"} // stamping the commit runs git three times
	if b.Tags != "" {
		shared = append(shared, "-tags="+b.Tags)
	}
	if b.settings.fuses() && !b.settings.has("-gcflags") {
		shared = append(shared, noFusing)
	}
	return b.goCommand(ctx, append(shared, args...)...)
}

func (b *Builder) goCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = b.Dir
	cmd.Env = cmd.Environ()
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = stopWait
	if b.Adjust != nil {
		b.Adjust(cmd)
	}
	return cmd
}

// run returns a go command's standard output.
func run(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	var said strings.Builder
	cmd.Stderr = &said
	out, err := cmd.Output()
	_, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case failed && said.Len() > 0:
		return nil, &Error{Output: strings.TrimSpace(said.String())}
	}
	return nil, fmt.Errorf("go %s: %w", cmd.Args[1], err)
}
