//go:build cgo && linux

package outside

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// devPatience covers a build on a busy machine.
const devPatience = 3 * time.Minute

// devSession is a command that runs colonnade dev.
type devSession struct {
	shell
	cmd   *exec.Cmd
	typed io.Writer
	temp  string // its temporary folder

	mutex   sync.Mutex
	printed strings.Builder // standard output and error
	seen    int             // how much of that await has passed
}

// startDev starts a command in a process group of its own, as a terminal does.
func startDev(game shell, program string, args ...string) *devSession {
	t := game.t
	d := &devSession{shell: game, temp: t.TempDir()}
	d.cmd = game.command(program, args...)
	// The first variable also marks the session's processes.
	d.cmd.Env = append(d.cmd.Env, "GOTMPDIR="+d.temp, "TMPDIR="+d.temp)
	d.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, toOutput, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	d.cmd.Stdout = toOutput
	d.cmd.Stderr = toOutput
	d.typed = must(d.cmd.StdinPipe())
	if err := errors.Join(d.cmd.Start(), toOutput.Close()); err != nil {
		t.Fatal(err)
	}
	go func() {
		_, _ = io.Copy(d, output) // it ends with the session's last process
		_ = output.Close()
	}()
	return d
}

func (d *devSession) Write(p []byte) (int, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.printed.Write(p)
}

func (d *devSession) output() string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.printed.String()
}

func (d *devSession) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(devPatience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			output := d.output()
			d.t.Fatalf("gave up waiting for %s, after:\n%s", what, output[max(0, len(output)-4000):])
		}
	}
}

// await returns the next match of a pattern in the output, with its groups.
func (d *devSession) await(pattern string) []string {
	d.t.Helper()
	wanted := regexp.MustCompile(pattern)
	d.until(pattern, func() bool { return wanted.MatchString(d.output()[d.seen:]) })
	unseen := d.output()[d.seen:]
	d.seen += wanted.FindStringIndex(unseen)[1]
	return wanted.FindStringSubmatch(unseen)
}

func (d *devSession) enter(line string) { must(io.WriteString(d.typed, line+"\n")) }

// edit replaces each old text in a file with the new one that follows it, and saves by renaming.
func (s shell) edit(name string, oldAndNew ...string) {
	s.t.Helper()
	path := filepath.Join(s.folder, name)
	before := string(must(os.ReadFile(path)))
	after := strings.NewReplacer(oldAndNew...).Replace(before)
	s.write(name+"~", []byte(after))
	if err := os.Rename(path+"~", path); err != nil || after == before {
		s.t.Fatalf("cannot edit %s with %q: %v", name, oldAndNew, err)
	}
}

// processes returns the names of the session's living processes, by their IDs.
func (d *devSession) processes() map[int]string {
	names := map[int]string{}
	for _, path := range must(filepath.Glob("/proc/[0-9]*/environ")) {
		variables, _ := os.ReadFile(path) // it is empty for a process that has ended
		if strings.Contains(string(variables), "GOTMPDIR="+d.temp) {
			folder := filepath.Dir(path)
			name, _ := os.ReadFile(filepath.Join(folder, "comm"))
			names[must(strconv.Atoi(filepath.Base(folder)))] = strings.TrimSpace(string(name))
		}
	}
	return names
}

// leavesNothing waits until the session has neither a process nor a folder, and returns the command's own error.
func (d *devSession) leavesNothing() error {
	d.t.Helper()
	d.until("its processes to end", func() bool { return len(d.processes()) == 0 })
	if left := must(filepath.Glob(filepath.Join(d.temp, "colonnade-*"))); len(left) > 0 {
		d.t.Errorf("it has left %q", left)
	}
	return d.cmd.Wait()
}
