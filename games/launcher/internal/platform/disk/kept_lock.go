package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// This file locks a kept file, such as the player's settings, so that two runs of a game cannot update it at once. It
// also removes leftovers: the temporary files and lock files of a run that was killed during an update.

// legacyLockLife is how long a legacy lock is respected. Colonnade's first release locked a file just by creating
// NAME.lock, so only that file's age says whether its owner is still running.
const legacyLockLife = 5 * time.Second

var errLocked = errors.New("another run is still writing")

// randomSuffix matches what os.CreateTemp adds to a name, and not the number of a player's own backup.
var randomSuffix = regexp.MustCompile(`^[0-9]{5,10}$`)

// fileLock is the lock of one kept file. It is an operating system lock, which is released if its process dies. It is
// taken on a separate file beside the kept one, which is removed on release.
type fileLock struct {
	target string       // the kept file, after any links
	legacy string       // the path of the legacy lock, NAME.lock
	system *flock.Flock // the operating system's lock, on the file .NAME.lock
}

// lockFor returns the lock of the kept file at path, without taking it.
func lockFor(path string) fileLock {
	target := resolve(path)
	name := filepath.Join(filepath.Dir(target), temporaryPrefix(target)+".lock")
	// NFS locks only a file that is open for writing.
	return fileLock{target: target, legacy: path + ".lock", system: flock.New(name, flock.SetFlag(os.O_CREATE|os.O_RDWR))}
}

// lock waits for a kept file's lock, takes it, and removes leftovers. It succeeds without a lock where none can be had:
// on a file system without locks, or in a folder where the write will fail anyway.
func lock(path string) (unlock func(), err error) {
	l := lockFor(path)
	err = retry(func(err error) bool { return errors.Is(err, errLocked) || inUse(err) }, l.try)
	if errors.Is(err, errLocked) {
		return nil, fmt.Errorf("%w %s", err, path)
	}
	if l.system.Locked() {
		l.removeLeftovers()
	}
	return l.release, nil
}

// tidy removes the leftovers beside a kept file, unless a live run is writing it.
func tidy(path string) {
	l := lockFor(path)
	if len(l.leftovers()) == 0 && !exists(l.system.Path()) {
		return
	}
	if l.try() == nil {
		l.removeLeftovers()
		l.release()
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// try takes the lock without waiting. It returns errLocked if another run holds it, or the error from the lock's file.
func (l fileLock) try() error {
	info, err := os.Stat(l.legacy)
	if err == nil && time.Since(info.ModTime()).Abs() < legacyLockLife {
		return errLocked
	}

	taken, err := l.system.TryLock()
	if err != nil {
		return err
	}
	if !taken {
		return errLocked
	}

	// The last holder may have removed the file after this run opened it. A lock on that file excludes nobody.
	held, heldErr := l.system.Stat()
	named, namedErr := os.Stat(l.system.Path())
	if heldErr != nil || namedErr != nil || !os.SameFile(held, named) {
		_ = l.system.Unlock() // the lock ends with the process at the latest
		return errLocked
	}
	return nil
}

// release unlocks, and removes the lock's file. The two steps are ordered so that the file is never removed while
// another run holds it. If the removal fails, the next holder tries again.
func (l fileLock) release() {
	if !l.system.Locked() {
		return
	}
	if runtime.GOOS == "windows" { // which refuses to remove a file that any run has open
		_ = l.system.Unlock()
		_ = os.Remove(l.system.Path())
		return
	}
	_ = os.Remove(l.system.Path())
	_ = l.system.Unlock()
}

// leftovers lists the files that are in use only during a write: temporary copies, and the first release's lock.
func (l fileLock) leftovers() (paths []string) {
	if exists(l.legacy) {
		paths = append(paths, l.legacy)
	}
	folder := filepath.Dir(l.target)
	entries, _ := os.ReadDir(folder) // what cannot be listed stays
	for _, entry := range entries {
		suffix, ok := strings.CutPrefix(entry.Name(), temporaryPrefix(l.target))
		if ok && randomSuffix.MatchString(suffix) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// removeLeftovers deletes the leftovers. The caller must hold the lock, which proves that no live run is using them.
func (l fileLock) removeLeftovers() {
	for _, path := range l.leftovers() {
		_ = os.Remove(path) // a file that stays does no harm, and the next run tries again
	}
}
