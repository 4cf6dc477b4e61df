//go:build unix

package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock takes the system's lock on an open file, and returns false if another run holds it. The lock
// goes when the file is closed or the process dies. On a file system without locks, it returns true.
func tryLock(file *os.File, shared bool) bool {
	how := unix.LOCK_EX
	if shared {
		how = unix.LOCK_SH
	}
	err := unix.Flock(int(file.Fd()), how|unix.LOCK_NB)
	return !errors.Is(err, unix.EWOULDBLOCK)
}

func unlock(file *os.File) {
	_ = unix.Flock(int(file.Fd()), unix.LOCK_UN) // it fails only if there is no lock
}
