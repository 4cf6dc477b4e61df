package save

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
)

// This file checks a save file's path before SQLite opens it, and explains why opening has failed. SQLite keeps side
// files next to a database, named by adding -journal, -wal or -shm, so those names are checked too.

const (
	journalSuffix = "-journal"
	maxLinks      = 255 // the most symbolic links that are followed in a row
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

// locate returns the path that SQLite is to be given, or the reason why SQLite could not use the file.
// The file need not exist, but its folder must.
func locate(absolute string) (string, error) {
	path, err := followLinks(absolute)
	if errors.Is(err, errNoFolder) && len(absolute) > maxPath() {
		return "", tooLong(absolute)
	}
	if err != nil {
		return "", err
	}
	if len(path) > maxPath() {
		return "", tooLong(path)
	}
	for _, suffix := range []string{journalSuffix, "-wal", "-shm"} {
		if err := checkSideFile(path, suffix); err != nil {
			return "", err
		}
	}
	return path, nil
}

// sideFileHeaders holds the first three bytes of a rollback journal, a write-ahead log, and an unsynced journal.
// A journal's header is zero until the journal has been synced.
var sideFileHeaders = []string{"\xd9\xd5\x05", "\x37\x7f\x06", "\x00\x00\x00"}

// checkSideFile fails if something else has the name of a file that SQLite keeps beside a database.
// SQLite would wait for ever on a pipe, and would delete an ordinary file.
func checkSideFile(database, suffix string) error {
	path := database + suffix
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is in the way, and is not an ordinary file", path)
	}
	if suffix == "-shm" { // it has no header, and closing it here would drop SQLite's locks on it
		return nil
	}
	if header := headerOf(path); header != "" && !slices.Contains(sideFileHeaders, header) {
		return fmt.Errorf("%s is in the way, and SQLite would delete it; move it, or save under another name", path)
	}
	return nil
}

// headerOf returns the first three bytes of a file, or "" if they cannot be read.
func headerOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // nothing was written
	header := make([]byte, 3)
	if _, err := io.ReadFull(file, header); err != nil {
		return ""
	}
	return string(header)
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

// maxPath is the most bytes in the full path of a database. SQLite's limit, which is fixed
// when it is compiled, must hold the journal's path too.
func maxPath() int {
	if runtime.GOOS == "windows" {
		return 1040 - len(journalSuffix)
	}
	return 512 - len(journalSuffix)
}

func tooLong(path string) error {
	return fmt.Errorf("its full path has %d bytes, over SQLite's limit of %d; use a folder with a shorter path", len(path), maxPath())
}

// checkJournalName fails if the file system would refuse the name of the file's journal as too long. Such a file
// can be read, but never written.
func checkJournalName(path string) error {
	if _, err := os.Lstat(path + journalSuffix); errors.Is(err, syscall.ENAMETOOLONG) {
		return fmt.Errorf("with %q added, as saving needs, its name is too long", journalSuffix)
	}
	return nil
}

// whyUnopened finds out why SQLite could not open a file, since SQLite does not pass on the system's reason.
// It tries to open the file, and to make another beside it. It returns nil if both work.
func whyUnopened(path string) error {
	file, err := os.Open(path)
	if err == nil {
		_ = file.Close() // nothing was written
	} else if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the file cannot be read: %w", systemError(err))
	}
	folder := filepath.Dir(path)
	probe, err := os.CreateTemp(folder, ".colonnade")
	if err != nil {
		return fmt.Errorf("no file can be made in the folder %s: %w", folder, systemError(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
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
