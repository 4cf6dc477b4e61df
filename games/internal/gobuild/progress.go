package gobuild

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

const (
	// quietTime is how long a compilation lasts before it is worth a word.
	quietTime = 2 * time.Second
	// redrawInterval is the time between updates on a terminal, and logInterval that between lines anywhere else.
	redrawInterval = 250 * time.Millisecond
	logInterval    = 10 * time.Second
	// lineWidth fits the narrowest usual terminal. A line that wraps cannot be redrawn.
	lineWidth = 79
)

// event is a piece of the output of go build -json.
type event struct{ ImportPath, Output string }

// progress shows how many packages have been compiled, and which one is being waited for.
type progress struct {
	out      io.Writer
	terminal bool

	total   int
	pending map[string]bool // the packages that are not done
	running []string        // those of them that have begun, oldest first

	shownAt time.Duration // zero until something has been shown
}

func newProgress(out io.Writer, packages []string) *progress {
	if out == nil {
		out = io.Discard
	}
	p := &progress{out: out, terminal: isTerminal(out), total: len(packages), pending: map[string]bool{}}
	for _, name := range packages {
		p.pending[name] = true
	}
	return p
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// follow reads the output of go build -json -x to its end.
func (p *progress) follow(output io.Reader) {
	events := make(chan event)
	go decodeEvents(output, events)

	began := time.Now()
	ticker := time.NewTicker(redrawInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			p.show(time.Since(began))
		case e, ok := <-events:
			if !ok {
				p.finish(time.Since(began))
				return
			}
			p.record(e)
		}
	}
}

func decodeEvents(output io.Reader, events chan<- event) {
	defer close(events)
	decoder := json.NewDecoder(output)
	for {
		var e event
		if decoder.Decode(&e) != nil {
			_, _ = io.Copy(io.Discard, output) // the go command must never wait for its reader
			return
		}
		events <- e
	}
}

// record notes a command that go build has printed.
func (p *progress) record(e event) {
	switch {
	case !p.pending[e.ImportPath]:
	case strings.HasPrefix(e.Output, "mkdir "): // the package may still wait long for a core
	case strings.Contains(e.Output, "buildid -w "): // the last step of a package
		delete(p.pending, e.ImportPath)
		p.running = slices.DeleteFunc(p.running, func(name string) bool { return name == e.ImportPath })
	case !slices.Contains(p.running, e.ImportPath):
		p.running = append(p.running, e.ImportPath)
	}
}

// show says how things stand, if it is time to.
func (p *progress) show(elapsed time.Duration) {
	first := p.shownAt == 0
	if elapsed < quietTime || !first && !p.terminal && elapsed < p.shownAt+logInterval {
		return
	}
	p.shownAt = elapsed

	line := fmt.Sprintf("colonnade: compiled %d of %d packages in %v", p.total-len(p.pending), p.total, elapsed.Round(time.Second))
	if len(p.running) > 0 {
		line += "; now " + shortName(p.running[0])
	}
	if p.terminal {
		fmt.Fprintf(p.out, "\r%-*.*s", lineWidth, lineWidth, line)
	} else {
		fmt.Fprintln(p.out, line)
	}
}

// finish erases the line on a terminal, and gives a log its last line.
func (p *progress) finish(elapsed time.Duration) {
	switch {
	case p.shownAt == 0:
	case p.terminal:
		fmt.Fprintf(p.out, "\r%*s\r", lineWidth, "")
	default:
		fmt.Fprintf(p.out, "colonnade: compiled %d packages in %v\n", p.total-len(p.pending), elapsed.Round(time.Second))
	}
}

// shortName returns the last two parts of an import path, such as go-sdl2/sdl.
func shortName(importPath string) string {
	parts := strings.Split(importPath, "/")
	return strings.Join(parts[max(0, len(parts)-2):], "/")
}
