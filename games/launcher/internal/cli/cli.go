// Package cli holds what every part of the launcher needs for the command line: kinds of flag, and
// errors that name the flag at fault.
package cli

import (
	"errors"
	"fmt"
	"io/fs"
)

// UsageError is a mistake in the command line or in the settings. It makes the exit status 2.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

// Usagef is [fmt.Errorf] for a [UsageError].
func Usagef(format string, args ...any) error { return UsageError{Err: fmt.Errorf(format, args...)} }

// InFlag puts the name of a flag in front of an error. It returns nil for nil.
func InFlag(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("-%s: %w", name, err)
}

// CannotWrite explains why the file that a flag names was not written. It returns nil for nil.
func CannotWrite(flag, path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("-%s: cannot write %s: %w", flag, path, Cause(err))
}

// Cause drops the operation and the path from a file error, for a message that names the path itself.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
