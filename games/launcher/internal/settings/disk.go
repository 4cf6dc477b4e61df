package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// maxWait is how long another program is waited for: to give up a lock, to close a file,
// or to open a named pipe. It outlasts legacyLockLife. Tests shorten it.
var maxWait = 6 * time.Second

const retryInterval = 2 * time.Millisecond

// retry repeats an attempt for as long as its error is one that passes, up to maxWait.
func retry(passes func(error) bool, attempt func() error) error {
	deadline := time.Now().Add(maxWait)
	for {
		err := attempt()
		if err == nil || !passes(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(retryInterval)
	}
}

// inUse reports whether Windows has refused a file because it is open elsewhere,
// as in another run, a virus scanner or a backup program.
func inUse(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// Read returns a file's contents for [Decode]. The file may be a pipe, which gives them only once.
func Read(path string) ([]byte, error) {
	open := os.Open
	if info, err := os.Stat(path); err == nil && info.Mode().Type() == fs.ModeNamedPipe {
		open = openPipe
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	return raw, errors.Join(err, file.Close())
}

// openPipe gives up if no program opens the other end. Opening without blocking would not do:
// that cannot tell a pipe whose writer has yet to come from one whose writer had nothing to say.
func openPipe(path string) (*os.File, error) {
	type result struct {
		file *os.File
		err  error
	}
	opened := make(chan result)
	abandoned := make(chan struct{})
	go func() {
		file, err := os.Open(path)
		select {
		case opened <- result{file, err}:
		case <-abandoned:
			_ = file.Close() // nothing was read, and a nil file only gives an error
		}
	}()
	select {
	case r := <-opened:
		return r.file, r.err
	case <-time.After(maxWait):
		close(abandoned)
		return nil, &fs.PathError{Op: "open", Path: path, Err: errors.New("it is a named pipe that nothing writes to")}
	}
}

// readKept reads a kept file, which is empty until it is first written. A pipe or a
// device is refused, because a write would put a file in its place.
func readKept(path string) (raw []byte, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	beingReplaced := func(err error) bool { return inUse(err) && !errors.Is(err, fs.ErrPermission) }
	err = retry(beingReplaced, func() error {
		raw, err = Read(path)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return raw, err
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

// replace leaves the old file or the new one, whatever happens.
func replace(path string, data []byte) error {
	path = resolve(path)
	old, absent := os.Stat(path)
	if absent == nil && old.Mode()&0o222 == 0 { // renaming over it would not ask
		return fmt.Errorf("%s is read-only", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), temporaryPrefix(path))
	if err != nil {
		return err
	}
	if absent == nil {
		_ = file.Chmod(old.Mode()) // not every file system has modes
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = retry(inUse, func() error { return os.Rename(file.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(file.Name()) // or else the next lock's holder does
	}
	return err
}
