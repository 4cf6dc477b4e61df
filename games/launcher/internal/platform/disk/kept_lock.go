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

// legacyLockLife is how long the first release's lock counts. That lock is only a file,
// NAME.lock, so nothing but its age says whether its run is alive.
const legacyLockLife = 5 * time.Second

var errLocked = errors.New("another run is still writing")

// randomSuffix matches what os.CreateTemp adds to a name, and not the number of a player's own backup.
var randomSuffix = regexp.MustCompile(`^[0-9]{5,10}$`)

// fileLock makes runs take turns to change a kept file. It is the system's lock, which ends with
// its process, on a file beside the kept one. That file lasts only as long as it is needed.
type fileLock struct {
	target string // the kept file, after any links
	legacy string // the first release's lock
	system *flock.Flock
}

func lockFor(path string) fileLock {
	target := resolve(path)
	name := filepath.Join(filepath.Dir(target), temporaryPrefix(target)+".lock")
	// NFS locks only a file that is open for writing.
	return fileLock{target: target, legacy: path + ".lock", system: flock.New(name, flock.SetFlag(os.O_CREATE|os.O_RDWR))}
}

// lock waits for its turn to change a file, and clears what killed runs have left. It does without a
// lock where none can be had: on a file system that has none, or in a folder that the write will fail in.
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

// tidy clears what killed runs have left beside a file, unless a live run is writing it.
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

// try takes the lock, or else returns errLocked or what is wrong with the lock's file.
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

// release removes the lock's file at a moment when no other run can hold it. If the removal fails, the next holder tries.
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

// removeLeftovers needs the lock, which shows that the leftovers belong to no live run.
func (l fileLock) removeLeftovers() {
	for _, path := range l.leftovers() {
		_ = os.Remove(path) // it does no harm, and the next run tries again
	}
}
