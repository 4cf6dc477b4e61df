//go:build unix

package launcher

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// With this variable set, the test binary is the tiny game.
const playTiny = "LAUNCHER_TEST_PLAY"

// This variable picks another of the variants.
const variant = "LAUNCHER_TEST_VARIANT"

var variants = map[string]func() Game[tinySettings]{"": tinyGame, "hooked": hookedGame}

func TestMain(m *testing.M) {
	if os.Getenv(playTiny) != "" {
		Main(variants[os.Getenv(variant)]())
	}
	m.Run()
}

// process is the tiny game as a real program.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	home   string
	stdout strings.Builder
	stderr *bufio.Reader
	pipe   *os.File // that stderr reads
}

// start runs a test binary on an X display, or on none if that is empty.
func start(t *testing.T, binary, display string, args ...string) *process {
	t.Helper()
	skipIfShort(t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	p := &process{t: t, cmd: exec.CommandContext(ctx, binary, args...), home: t.TempDir()}
	p.cmd.Env = []string{playTiny + "=1", variant + "=" + os.Getenv(variant), "HOME=" + p.home, "SDL_AUDIODRIVER=dummy"}
	if display != "" {
		p.cmd.Env = append(p.cmd.Env, "DISPLAY="+display)
	}
	p.cmd.Stdout = &p.stdout
	stderr, err := p.cmd.StderrPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	p.pipe = stderr.(*os.File)
	p.stderr = bufio.NewReader(stderr)
	return p
}

// awaitSeed waits for the line that comes just before the first tick.
func (p *process) awaitSeed() {
	p.t.Helper()
	if line, err := p.stderr.ReadString('\n'); !strings.HasPrefix(line, "tiny: seed ") {
		p.t.Fatalf("got %q, %v; want the seed", line, err)
	}
}

// await waits for a line of standard error.
func (p *process) await(want string) {
	p.t.Helper()
	var seen strings.Builder
	for !strings.HasSuffix(seen.String(), want+"\n") {
		line, err := p.stderr.ReadString('\n')
		seen.WriteString(line)
		if err != nil {
			p.t.Fatalf("got %q, %v; want %q", &seen, err, want)
		}
	}
}

// awaitLine waits for a line of standard error that has some text, and returns it.
func (p *process) awaitLine(want string) string {
	p.t.Helper()
	for seen := ""; ; {
		line, err := p.stderr.ReadString('\n')
		if strings.Contains(line, want) {
			return line
		}
		seen += line
		if err != nil {
			p.t.Fatalf("got %q, %v; want %q", seen, err, want)
		}
	}
}

func (o outcome) leftOnce() {
	o.t.Helper()
	if strings.Count(o.stderr, "left\n") != 1 {
		o.t.Errorf("want one call of the exit hook, got %q", o.stderr)
	}
}

func (p *process) interrupt() outcome {
	p.t.Helper()
	p.signal(os.Interrupt)
	return p.wait()
}

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) wait() outcome {
	p.t.Helper()
	stderr, err := io.ReadAll(p.stderr)
	if err != nil {
		p.t.Fatal(err)
	}
	_ = p.cmd.Wait() // the status tells
	return outcome{p.t, p.cmd.ProcessState.ExitCode(), p.stdout.String(), string(stderr)}
}

func TestInterruptEndsTheRunCleanly(t *testing.T) {
	t.Setenv(variant, "hooked")
	args, check := allProfiles(t)
	game := start(t, os.Args[0], "", append(args, "-headless", "-json", "-ticks", "1000000000000")...)
	game.await("entered")
	run := game.interrupt()
	run.leftOnce()
	if s := run.summary(); s.Hash == "" || !strings.Contains(run.stderr, "tiny: interrupted at tick ") {
		t.Errorf("got %q and %q", run.stdout, run.stderr)
	}
	check()
}

func TestWithoutCgoOnlyGLFails(t *testing.T) {
	skipIfShort(t)
	binary := filepath.Join(t.TempDir(), "tiny")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", binary)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	args := []string{"-headless", "-json", "-seed", "1"}
	if got, want := start(t, binary, "", args...).wait().summary(), runTiny(t, args...).summary(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	start(t, binary, "").wait().refused(1, "cgo")
	start(t, binary, "", "-headless", "-screenshot", filepath.Join(t.TempDir(), "x.png")).wait().refused(1, "cgo")
}
