//go:build linux

package dev

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// fakeLauncher stands in for the engine, so that a game builds in a moment. It prints its version and each order, and
// exits at an order to stop.
const fakeLauncher = `package launcher

import "os"

var Version = "1"

func Main(game string) {
	start := os.Getenv("COLONNADE_DEV")
	for i := range start {
		if start[i] == ',' { // the end of {"Folder":"..."
			os.WriteFile(start[len("{\"Folder\":\""):i-1]+"/report.json", []byte(os.Getenv("REPORT")), 0o600)
		}
	}
	println("playing", game, Version, len(os.Args)-1, start)
	if game == "exit" {
		os.Exit(0)
	}
	for line := make([]byte, 4096); ; {
		n, _ := os.Stdin.Read(line)
		print("heard ", string(line[:n]))
		for i := range n {
			if game != "hung" && i+4 < n && (string(line[i:i+4]) == "hand" || string(line[i:i+4]) == "quit") {
				return
			}
		}
	}
}
`

func mainOf(body string) string {
	return fmt.Sprintf("package main\n\nimport %q\n\nfunc main() { %s }\n", launcherPath, body)
}

// workshop is a game's module, beside the fake engine that it replaces the real one with.
type workshop struct {
	t    *testing.T
	root string
}

func newWorkshop(t *testing.T) workshop {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	w := workshop{t, t.TempDir()}
	const engine = "github.com/colonnade-engine/colonnade"
	w.write("engine/go.mod", "module "+engine+"\n\ngo 1.26\n")
	w.write("engine/games/launcher/launcher.go", fakeLauncher)
	w.write("game/go.mod", fmt.Sprintf("module toy\n\ngo 1.26\n\nrequire %s v0.0.0\n\nreplace %[1]s => ../engine\n", engine))
	w.write("game/main.go", mainOf(`launcher.Main("first")`))
	w.write("tmp/.keep", "")
	t.Setenv("GOTMPDIR", w.path("tmp"))
	t.Setenv("REPORT", `{"Stage":3}`)
	return w
}

func (w workshop) path(name string) string { return filepath.Join(w.root, name) }

// write saves a file as many editors do, by renaming a hidden one.
func (w workshop) write(name, text string) {
	w.t.Helper()
	folder := filepath.Dir(w.path(name))
	draft := filepath.Join(folder, ".draft")
	check(w.t, os.MkdirAll(folder, 0o700))
	check(w.t, os.WriteFile(draft, []byte(text), 0o700))
	check(w.t, os.Rename(draft, w.path(name)))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// running is a session in this process.
type running struct {
	t      *testing.T
	typed  io.Writer
	output *os.File
	lines  *bufio.Scanner
	stop   context.CancelFunc
	ended  chan error
}

func (w workshop) start(o Options) *running {
	output, toOutput, err := os.Pipe()
	check(w.t, err)
	typed, toTyped := io.Pipe()
	ctx, stop := context.WithCancel(w.t.Context())
	r := &running{t: w.t, typed: toTyped, output: output, lines: bufio.NewScanner(output), stop: stop, ended: make(chan error, 1)}

	o.Dir = w.path("game")
	o.Package = cmp.Or(o.Package, ".")
	o.Typed = typed
	o.Stdout = toOutput
	o.Stderr = toOutput
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		r.ended <- Run(ctx, o)
		_ = toOutput.Close()
	}()
	w.t.Cleanup(func() {
		<-finished
		_ = toTyped.Close()
		_ = output.Close()
		if left, _ := filepath.Glob(w.path("tmp/[^.]*")); len(left) > 0 {
			w.t.Errorf("the session has left %q", left)
		}
	})
	return r
}

// await reads up to a line that has a text, and returns all that it has read. For "" it reads until no process is left
// that could write.
func (r *running) await(text string) (read string) {
	r.t.Helper()
	check(r.t, r.output.SetReadDeadline(time.Now().Add(3*time.Minute)))
	for r.lines.Scan() {
		read += r.lines.Text() + "\n"
		if text != "" && strings.Contains(r.lines.Text(), text) {
			return read
		}
	}
	if text != "" || r.lines.Err() != nil {
		r.t.Fatalf("waited for %q: %v\n%s", text, r.lines.Err(), read)
	}
	return read
}

func (r *running) enter(line string) {
	_, err := io.WriteString(r.typed, line)
	check(r.t, err)
}
