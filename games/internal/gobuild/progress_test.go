package gobuild

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// watch shows a build of two packages, in which only the second has begun, at several times. Then it ends the build.
func watch(terminal bool, times ...time.Duration) string {
	var out strings.Builder
	p := newProgress(&out, []string{"fmt", "github.com/veandco/go-sdl2/sdl"})
	p.terminal = terminal
	p.record(event{"fmt", "mkdir -p $WORK/b002/\n"})
	p.record(event{"github.com/veandco/go-sdl2/sdl", "pkg-config --cflags -- sdl2\n"})
	for _, elapsed := range times {
		p.show(elapsed)
	}
	clear(p.pending)
	p.finish(times[len(times)-1])
	return out.String()
}

func TestProgress(t *testing.T) {
	const line = "colonnade: compiled 0 of 2 packages in 2s; now go-sdl2/sdl"
	if got := watch(false, time.Second) + watch(true, time.Second); got != "" {
		t.Errorf("a short build said %q", got)
	}

	want := line + "\n" + strings.Replace(line, "2s", "12s", 1) + "\ncolonnade: compiled 2 packages in 13s\n"
	if got := watch(false, 2*time.Second, 11*time.Second, 12*time.Second, 13*time.Second); got != want {
		t.Errorf("a log got %q", got)
	}

	blank := strings.Repeat(" ", lineWidth)
	drawn := "\r" + line + blank[len(line):]
	if got := watch(true, 2*time.Second, 2*time.Second+redrawInterval); got != drawn+drawn+"\r"+blank+"\r" {
		t.Errorf("a terminal got %q", got)
	}
}

func TestProgressFollowsTheRealGoCommand(t *testing.T) {
	folder := module(t, map[string]string{"good/good.go": "package good\n", "bad/bad.go": "package bad\n\nvar _ = missing\n"})
	build := exec.CommandContext(t.Context(), "go", "build", "-json", "-x", "./...")
	build.Dir = folder
	events, _ := build.Output() // one package fails

	p := newProgress(nil, []string{"example.com/game/good", "example.com/game/bad"})
	p.follow(bytes.NewReader(events))
	if len(p.pending) != 1 || len(p.running) != 1 || p.running[0] != "example.com/game/bad" {
		t.Errorf("%v are pending and %q are running, after:\n%s", p.pending, p.running, events)
	}
}
