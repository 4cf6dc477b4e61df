package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// lockedByte returns the offset of the byte to lock. Windows blocks reads of a locked range, so it is far beyond any file's end.
func lockedByte() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: 1 << 30} }

// tryLock takes the system's lock on an open file, and returns false if another process holds it. The lock is released
// when the file is closed or the process dies.
func tryLock(file *os.File, shared bool) bool {
	how := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	if !shared {
		how |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err := windows.LockFileEx(windows.Handle(file.Fd()), how, 0, 1, 0, lockedByte())
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

func unlock(file *os.File) {
	_ = windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, lockedByte()) // it fails only if there is no lock
}
