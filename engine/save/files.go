package save

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// This file finds and reads files, for every kind of [store] that is kept in one.

const (
	journalSuffix = "-journal" // of the file that SQLite keeps beside a database during a write
	maxLinks      = 255        // the most symbolic links that are followed in a row
)

var (
	errNoFolder   = errors.New("the folder is missing")
	errNotRegular = fmt.Errorf("%w, and not an ordinary file", errForeign) // errForeign says that it is not a save file
)

// makeAbsolute makes a path absolute, so that a later change of the working folder does not move it. Unlike
// [filepath.Abs], it leaves each ".." for the system, which goes up from where a symbolic link leads.
func makeAbsolute(path string) (string, error) {
	if path == "" || filepath.IsAbs(path) {
		return path, nil
	}
	if runtime.GOOS == "windows" { // Windows itself removes ".." before it follows links
		return filepath.Abs(path)
	}
	folder, err := os.Getwd()
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return "", fmt.Errorf("the working folder cannot be found: %w", systemError(err))
	}
	return folder + "/" + path, nil
}

// followLinks is [filepath.EvalSymlinks] for a file that may be missing, even at the end of a link.
func followLinks(path string) (string, error) {
	if runtime.GOOS == "windows" { // there SQLite follows no links, and keeps the journal beside the given path
		if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%w: %s", errNoFolder, filepath.Dir(path))
		}
		return path, nil
	}
	for range maxLinks {
		folder, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(folder)
		if folder == "" || errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%w: %s", errNoFolder, folder)
		}
		if err != nil {
			return "", err
		}
		path = filepath.Join(resolved, name)
		if !isLink(path) {
			return path, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = resolved + string(filepath.Separator) + path // Join would remove ".."
		}
	}
	return "", syscall.ELOOP
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().Type() == fs.ModeSymlink
}

// readOrdinary is [os.ReadFile] for ordinary files only. A missing file is [errMissing].
func readOrdinary(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errMissing
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	}
	return os.ReadFile(path)
}

// readRegular is [fs.ReadFile] for ordinary files only, since a pipe or a device may never end.
func readRegular(files fs.FS, path string) ([]byte, error) {
	info, err := fs.Lstat(files, path) // first, since for some file systems fs.Stat opens the file
	if err == nil && info.Mode().Type() == fs.ModeSymlink {
		info, err = fs.Stat(files, path)
	}
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return fs.ReadFile(files, path)
}

// systemError drops the operation and the path from an error, for a message that has its own.
func systemError(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
