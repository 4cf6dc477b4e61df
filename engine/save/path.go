//go:build !js && !nosqlite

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
