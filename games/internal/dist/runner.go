package dist

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	progressInterval = 10 * time.Second
	// failureLines is how many lines of a failed program's output are shown. The last ones name the cause.
	failureLines = 25
	// stopWait is how long an interrupted program has to tidy up, before it is killed.
	stopWait = 5 * time.Second
)

// runner runs other programs, and tells the user how they are getting on.
type runner struct {
	ctx      context.Context
	progress io.Writer
}

func (r runner) say(format string, args ...any) {
	fmt.Fprintf(r.progress, "colonnade: %s\n", fmt.Sprintf(format, args...))
}

func (r runner) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = stopWait
	return cmd
}

// output runs a quick program, and returns its standard output.
func (r runner) output(cmd *exec.Cmd) (string, error) {
	var said transcript
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		return "", r.failure(cmd, err, &said)
	}
	return string(out), nil
}

// step runs a slow program. It shows the program's latest line now and then, and its last lines if it fails.
func (r runner) step(what string, cmd *exec.Cmd) error {
	r.say("  %s", what)
	var said transcript
	cmd.Stdout = &said
	cmd.Stderr = &said
	ended := make(chan error)
	go func() { ended <- cmd.Run() }()

	began := time.Now()
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			lines := said.lines()
			r.say("    %v %.100s", time.Since(began).Round(time.Second), strings.TrimSpace(lines[len(lines)-1]))
		case err := <-ended:
			if err != nil {
				return r.failure(cmd, err, &said)
			}
			return nil
		}
	}
}

func (r runner) failure(cmd *exec.Cmd, err error, said *transcript) error {
	if r.ctx.Err() != nil {
		return context.Cause(r.ctx)
	}
	program := filepath.Base(cmd.Args[0])
	// A line of one word is progress: the name of a package that go build has begun.
	lines := slices.DeleteFunc(said.lines(), func(line string) bool { return !strings.Contains(line, " ") })
	if len(lines) == 0 {
		return fmt.Errorf("%s failed: %w", program, err)
	}
	return fmt.Errorf("%s failed:\n%s", program, strings.Join(lines[max(0, len(lines)-failureLines):], "\n"))
}

// transcript keeps what a program prints. It may be read while the program runs.
type transcript struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(p)
}

// lines returns at least one line, which may be empty.
func (t *transcript) lines() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.Split(strings.TrimSpace(t.text.String()), "\n")
}
