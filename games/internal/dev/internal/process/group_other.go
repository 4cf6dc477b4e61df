//go:build !unix && !windows

package process

import (
	"errors"
	"os/exec"
)

// Init fails, since this system cannot start processes.
func Init() error { return errors.ErrUnsupported }

// Group cannot be made here. Its methods exist so that callers build.
type Group struct{}

// NewGroup fails as [Init] does.
func NewGroup() (*Group, error) { return nil, errors.ErrUnsupported }

// Add does nothing.
func (*Group) Add(*exec.Cmd) {}

// Kill does nothing.
func (*Group) Kill() {}

// RemoveIfKilled fails as [Init] does.
func RemoveIfKilled(string) (cancel func(), err error) { return nil, errors.ErrUnsupported }
