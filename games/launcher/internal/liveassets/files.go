package liveassets

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// files is the part of a package's folder that a build would embed now. So a file that works in development is in the release.
type files struct {
	folder   string
	prefix   string // the subfolder that is the root, or "."
	patterns patterns
}

var errNotEmbedded = fmt.Errorf("%w in a release, since go:embed leaves it out", fs.ErrNotExist)

// Embedding returns the folder of the package that embeds what [Choose] has returned, and the patterns that it does so
// with. For assets that are not live, it returns nothing.
func Embedding(chosen fs.FS) (folder string, patterns []string) {
	if live, ok := chosen.(*files); ok {
		return live.folder, live.patterns
	}
	return "", nil
}

// Stat implements [fs.StatFS].
func (f *files) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrInvalid}
	}
	full := path.Join(f.prefix, name)
	info, err := fs.Lstat(os.DirFS(f.folder), full)
	if err == nil && !f.shows(full, info.Mode()) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: errNotEmbedded}
	}
	return info, err
}

func (f *files) shows(full string, mode fs.FileMode) bool {
	return mode.IsDir() && f.patterns.leadThrough(full) || mode.IsRegular() && f.patterns.embed(full)
}

// Open implements [fs.FS].
func (f *files) Open(name string) (fs.File, error) {
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	}
	full := path.Join(f.prefix, name)
	file, err := os.Open(filepath.Join(f.folder, filepath.FromSlash(full)))
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return &listing{File: file, files: f, full: full}, nil
	}
	return file, nil
}

// listing is an open folder.
type listing struct {
	*os.File
	files *files
	full  string // its path in the package's folder
}

// ReadDir implements [fs.ReadDirFile].
func (l *listing) ReadDir(n int) ([]fs.DirEntry, error) {
	for {
		entries, err := l.File.ReadDir(n)
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
			return !l.files.shows(path.Join(l.full, entry.Name()), entry.Type())
		})
		if len(entries) > 0 || err != nil || n <= 0 {
			return entries, err
		}
	}
}
