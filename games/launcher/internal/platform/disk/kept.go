package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// This file reads and writes kept files: the small files, such as the player's settings and best scores, that last from
// one run of a game to the next. Several runs may be going at once, so an update takes a lock and replaces the file
// atomically.

// ReadKept returns a kept file's contents. It first removes any temporary files that a killed run has left beside it.
func (f Files) ReadKept(path string) ([]byte, error) {
	tidy(path)
	return f.readKept(path)
}

// UpdateKept replaces a kept file's contents with the result of change. It makes the file's folder if need be, and
// waits for any other run that is writing the file.
func (f Files) UpdateKept(path string, change func(old []byte) ([]byte, error)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	unlock, err := lock(path)
	if err != nil {
		return err
	}
	defer unlock()

	old, err := f.readKept(path)
	if err != nil {
		return err
	}
	changed, err := change(old)
	if err != nil {
		return err
	}
	return replace(path, changed)
}

// readKept reads a kept file, which is empty until it is first written. A pipe or a
// device is refused, because a write would put a file in its place.
func (f Files) readKept(path string) (raw []byte, err error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}

	beingReplaced := func(err error) bool { return inUse(err) && !errors.Is(err, fs.ErrPermission) }
	err = retry(beingReplaced, func() error {
		raw, err = f.ReadSettings(path)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return raw, err
}

// replace writes a temporary file and renames it, so whatever happens, the path holds the old data or the new.
func replace(path string, data []byte) error {
	path = resolve(path)
	old, err := os.Stat(path)
	existed := err == nil
	if existed && old.Mode()&0o222 == 0 { // renaming would replace even a read-only file
		return fmt.Errorf("%s is read-only", path)
	}

	file, err := os.CreateTemp(filepath.Dir(path), temporaryPrefix(path))
	if err != nil {
		return err
	}
	if existed {
		_ = file.Chmod(old.Mode()) // not every file system has modes
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())

	if err == nil {
		err = retry(inUse, func() error { return os.Rename(file.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(file.Name()) // if this fails, the next holder of the lock removes it
	}
	return err
}

// resolve returns the file that a path leads to, so that a link to a file stays a link.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// temporaryPrefix begins the names of a file's temporary copies. Random digits end them.
func temporaryPrefix(path string) string { return "." + filepath.Base(path) }

const retryInterval = 2 * time.Millisecond

// retry repeats an attempt for as long as its error is a temporary one, up to maxWait.
func retry(temporary func(error) bool, attempt func() error) error {
	deadline := time.Now().Add(maxWait)
	for {
		err := attempt()
		if err == nil || !temporary(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(retryInterval)
	}
}

// inUse reports whether Windows has refused a file because it is open elsewhere,
// as in another run, a virus scanner or a backup program.
func inUse(err error) bool {
	const (
		accessDenied     = syscall.Errno(5)
		sharingViolation = syscall.Errno(32)
	)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}
