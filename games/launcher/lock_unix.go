//go:build unix

package launcher

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lockedByAnother takes the system's lock on an open file, unless another run is in the way. The lock
// goes when the file is closed or the process dies. On a file system without locks, nobody is in the way.
func lockedByAnother(file *os.File, shared bool) bool {
	how := unix.LOCK_EX
	if shared {
		how = unix.LOCK_SH
	}
	return errors.Is(unix.Flock(int(file.Fd()), how|unix.LOCK_NB), unix.EWOULDBLOCK)
}

func unlock(file *os.File) {
	_ = unix.Flock(int(file.Fd()), unix.LOCK_UN) // it fails only if there is no lock
}
