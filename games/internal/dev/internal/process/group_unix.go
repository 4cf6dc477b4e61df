//go:build unix

package process

import (
	"fmt"
	"io"
	"os/exec"
	"os/signal"
	"syscall"
)

// A killed process runs no code, so the tidying is left to small shells. Each waits for the end of a pipe whose other
// end only this process holds, and has a process group of its own, which a signal to this one's does not reach.
const (
	// guardScript ends its own process group. A game has two seconds in which to save.
	guardScript = `trap '' HUP INT TERM; read -r _; kill -TERM 0; sleep 2; kill -KILL 0`
	// removeScript waits until the guards have struck, since their groups may be writing in the folder.
	removeScript = `trap '' HUP INT TERM; read -r _; sleep 3; rm -rf -- "$1"`
)

// Init prepares this process to start groups. Call it once, before the first.
func Init() error {
	// A group is in the background of the terminal. With these signals ignored, which its members inherit, writing there
	// works, and reading fails. Either would otherwise stop the process, and that goes for this one under "&" too.
	signal.Ignore(syscall.SIGTTOU, syscall.SIGTTIN)
	return nil
}

// Group is a set of processes, with all that they start.
type Group struct {
	leader *exec.Cmd
	pipe   io.Closer // held so that the garbage collector does not close it
}

// NewGroup returns a group that is killed when this process ends. Call [Group.Kill] once it has served.
func NewGroup() (*Group, error) { return startShell(guardScript) }

func startShell(script string, args ...string) (*Group, error) {
	shell := exec.Command("/bin/sh", append([]string{"-c", script, "colonnade-dev"}, args...)...)
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a shell to tidy up: %w", err)
	}
	return &Group{leader: shell, pipe: pipe}, nil
}

// Add makes a command that has yet to start a member. If it has a context, cancelling that kills the whole group.
func (g *Group) Add(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.leader.Process.Pid}
	if cmd.Cancel != nil {
		cmd.Cancel = g.signal
	}
}

// signal kills the members. The group's number cannot be reused until Kill has waited for the leader.
func (g *Group) signal() error { return syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL) }

// Kill ends whatever is left of the group. Call it only once.
func (g *Group) Kill() {
	_ = g.signal()      // it fails only if nothing is left
	_ = g.leader.Wait() // it reports being killed
}

// RemoveIfKilled has a folder removed soon after this process ends, unless cancel is called first.
func RemoveIfKilled(folder string) (cancel func(), err error) {
	remover, err := startShell(removeScript, folder)
	if err != nil {
		return nil, err
	}
	return remover.Kill, nil
}
