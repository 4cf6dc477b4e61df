// Package disk gives the launcher its files on an ordinary file system. It takes care that no run
// destroys a file by mistake: not one of its own inputs, not a save, and not another run's output.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// Files implements [platform.Files].
type Files struct{}

// errNotOrdinary refuses a pipe or a device where a file must be read or written in any order.
var errNotOrdinary = errors.New("it is not an ordinary file")

// maxWait is how long to wait for another program to release a lock, to close a file, or to open a named pipe. It is
// longer than legacyLockLife, the age at which a lock file of the engine's first release counts as stale, so that such
// a file expires during the wait. Tests shorten it.
var maxWait = 6 * time.Second

// Folder is colonnade/GAME in the user's configuration folder.
func (Files) Folder(game string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "colonnade", game), err
}

// OpenInput opens an ordinary file for reading, and returns its size. It rejects a pipe or a device.
func (Files) OpenInput(path string) (platform.Input, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errNotOrdinary
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	return file, info.Size(), nil
}

// ReadSettings reads an ordinary file or a pipe. It stops one byte past [platform.MaxSettingsSize], so that the caller
// can tell that a file is too large.
func (Files) ReadSettings(path string) ([]byte, error) {
	open := os.Open
	info, err := os.Stat(path)
	if err == nil && info.Mode().Type() == fs.ModeNamedPipe {
		open = openPipeToRead
	}

	file, err := open(path)
	if err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(file, platform.MaxSettingsSize+1))
	return raw, errors.Join(err, file.Close())
}

// openPipeToRead opens a named pipe, and gives up if no program opens the other end within maxWait. A non-blocking open
// would not do, since it cannot tell a pipe that has no writer yet from one whose writer wrote nothing.
func openPipeToRead(path string) (*os.File, error) {
	type result struct {
		file *os.File
		err  error
	}
	opened := make(chan result)
	abandoned := make(chan struct{})
	go func() {
		file, err := os.Open(path)
		select {
		case opened <- result{file: file, err: err}:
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
