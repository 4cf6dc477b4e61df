package process

import (
	"fmt"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Init prepares this process to start groups. Call it once, before the first.
//
// It joins a job, which all its descendants then belong to. Windows kills them when the job's last handle is closed,
// and that one is left open for as long as this process lives.
func Init() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return fmt.Errorf("cannot make a job for the game: %w", err)
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	// The pointer and the size are those of the struct that this class of information has.
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, windows.CurrentProcess())
	}
	if err != nil {
		return fmt.Errorf("cannot make a job for the game: %w", err)
	}
	return nil
}

// Group is a set of processes. What they start lives on until this process ends.
type Group struct{ members []*exec.Cmd }

// NewGroup returns a group that is killed when this process ends. Call [Group.Kill] once it has served.
func NewGroup() (*Group, error) { return &Group{}, nil }

// Add makes a command that has yet to start a member. If it has a context, cancelling that kills it.
func (g *Group) Add(cmd *exec.Cmd) {
	g.members = append(g.members, cmd)
	if cmd.Cancel != nil {
		cmd.Cancel = func() error { return cmd.Process.Kill() }
	}
}

// Kill ends whatever is left of the group. Call it only once.
func (g *Group) Kill() {
	for _, cmd := range g.members {
		if cmd.Process != nil {
			_ = cmd.Process.Kill() // it fails for one that has ended
		}
	}
}

// RemoveIfKilled does nothing here, where no process outlives the job. The next session removes the folder.
func RemoveIfKilled(string) (cancel func(), err error) { return func() {}, nil }
