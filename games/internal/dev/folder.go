package dev

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/colonnade-engine/colonnade/games/internal/dev/internal/process"
)

const (
	folderPrefix = "colonnade-dev-"
	lockName     = "lock"
	// lockDelay is more than any session takes from making its lock's file to locking it.
	lockDelay = time.Minute
)

// folder is a session's temporary folder. It holds the programs, the builds' scratch files and the stored worlds.
type folder struct {
	path          string
	lock          *flock.Flock // tells other sessions that the folder is in use
	cancelRemoval func()
}

func newFolder() (*folder, error) {
	// GOTMPDIR is how a user whose temporary folder forbids programs makes go run work.
	parent, err := filepath.Abs(cmp.Or(os.Getenv("GOTMPDIR"), os.TempDir()))
	if err != nil {
		return nil, err
	}
	removeAbandoned(parent)
	path, err := os.MkdirTemp(parent, folderPrefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for the builds: %w", err)
	}

	f := &folder{path: path, lock: flock.New(filepath.Join(path, lockName))}
	_, _ = f.lock.TryLock() // where locks do not work, no other session gets this one either
	f.cancelRemoval, err = process.RemoveIfKilled(path)
	if err != nil {
		return nil, errors.Join(err, f.lock.Close(), os.RemoveAll(path))
	}
	return f, nil
}

func (f *folder) remove() {
	_ = f.lock.Close() // Windows cannot remove an open file
	removeQuietly(f.path)
	f.cancelRemoval()
}

// removeAbandoned removes the folders of sessions that had no chance to, as after a power cut.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent) // making the new folder reports a parent that is of no use
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), folderPrefix) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		if isAbandoned(filepath.Join(path, lockName)) {
			removeQuietly(path)
		}
	}
}

func isAbandoned(lockPath string) bool {
	info, err := os.Lstat(lockPath)
	if err != nil || !info.Mode().IsRegular() || time.Since(info.ModTime()) < lockDelay {
		return false
	}
	lock := flock.New(lockPath)
	free, _ := lock.TryLock() // an error leaves it false
	return lock.Close() == nil && free
}
