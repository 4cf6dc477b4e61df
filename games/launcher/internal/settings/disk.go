package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// lockLife is how long a lock counts. An older one was left by a run that died.
const lockLife = 5 * time.Second

// lock makes runs take turns to change a file. Where no lock can be made it does without,
// and the write that follows reports what is wrong with the folder.
func lock(path string) (unlock func()) {
	path += ".lock"
	unlock = func() { _ = os.Remove(path) } // if it stays, it expires
	for began := time.Now(); time.Since(began) < lockLife; time.Sleep(2 * time.Millisecond) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			_ = file.Close() // nothing was written
			return unlock
		} else if !errors.Is(err, fs.ErrExist) {
			return func() {}
		}
		if held, err := os.Stat(path); err == nil && time.Since(held.ModTime()) > lockLife {
			break
		}
	}
	return unlock
}

// replace leaves the old file or the new one, whatever happens. A link to a file stays a link.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, absent := os.Stat(path)
	if absent == nil && old.Mode()&0o222 == 0 { // renaming over it would not ask
		return fmt.Errorf("%s is read-only", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	if absent == nil {
		_ = file.Chmod(old.Mode()) // not every file system has modes
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
