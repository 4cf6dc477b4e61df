package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
)

// This file finds and reads assets' files in the mounted file systems. A name is the content of an asset
// handle. It holds a hash of the asset's path and not the path itself, so the path has to be looked up first.

// maxIndexed is the most files and folders that pathOf indexes in one file system.
const maxIndexed = 100_000

// files is the list of mounted file systems. Any goroutine may use it: mounts is never modified, because
// Library.Mount makes a new files value, and index is filled only once, under indexing.
type files struct {
	mounts []fs.FS

	indexing sync.Once
	index    map[uint64]string // the paths in all mounts, by their hashes; built when pathOf first needs it
}

// fileStamp is a file's metadata, which is compared to detect a change without reading the file. FileInfo is
// nil if there is no such file.
type fileStamp struct{ fs.FileInfo }

// equal reports whether the file seems not to have changed between two stamps.
func (s fileStamp) equal(t fileStamp) bool {
	if s.FileInfo == nil || t.FileInfo == nil {
		return s.FileInfo == nil && t.FileInfo == nil
	}
	// A file that is renamed into place may keep an old modification time, so also check that it is the same
	// file. os.SameFile is always false for a file that does not come from the operating system, such as an
	// embedded one. Comparing s with itself detects that case.
	replaced := os.SameFile(s.FileInfo, s.FileInfo) && !os.SameFile(s.FileInfo, t.FileInfo)
	return !replaced && s.Size() == t.Size() && s.Mode() == t.Mode() && s.ModTime().Equal(t.ModTime())
}

// pathOf returns the path that n was made from. This process may never have seen that path, if the handle came
// from a save or a network peer. In that case pathOf searches the file systems for a path with n's hash.
func (f *files) pathOf(n name) (string, bool) {
	if p, ok := n.path(); ok {
		return p, true
	}
	f.indexing.Do(func() {
		f.index = map[uint64]string{}
		for _, fsys := range f.mounts {
			left := maxIndexed
			// A folder that cannot be listed only hides its own files.
			_ = fs.WalkDir(fsys, ".", func(p string, _ fs.DirEntry, _ error) error {
				f.index[hashOf(p)] = p
				left--
				if left == 0 {
					return fs.SkipAll
				}
				return nil
			})
		}
	})
	p, ok := f.index[n.hash]
	if ok {
		nameOf(p) // records the path, so that the handle's String method returns it from now on
	}
	return p, ok
}

// find returns the last-mounted file system that contains the file named by n, with the file's path and stamp.
func (f *files) find(n name) (fsys fs.FS, path string, s fileStamp, err error) {
	if len(f.mounts) == 0 {
		return nil, "", s, fmt.Errorf("%w: the library has no file system; give it one with Mount", fs.ErrNotExist)
	}
	path, ok := f.pathOf(n)
	if !ok {
		return nil, "", s, fmt.Errorf("%w: the handle is from another process, and matches no path here", fs.ErrNotExist)
	}
	if !fs.ValidPath(path) {
		return nil, "", s, fmt.Errorf("%w: a path must be UTF-8, and stay inside the file system", fs.ErrInvalid)
	}
	for i := len(f.mounts) - 1; i >= 0; i-- {
		info, err := fs.Stat(f.mounts[i], path)
		if err == nil {
			return f.mounts[i], path, fileStamp{info}, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, "", s, err
		}
	}
	return nil, "", s, fs.ErrNotExist
}

// stamp returns the current stamp of the file named by n, or the zero stamp if the file cannot be found.
func (f *files) stamp(n name) fileStamp {
	_, _, s, _ := f.find(n)
	return s
}

// read returns the content and the stamp of the file named by n. It is an error if the file is empty, or is
// larger than limit bytes.
func (f *files) read(n name, limit int64) ([]byte, fileStamp, error) {
	fsys, path, s, err := f.find(n)
	switch {
	case err != nil:
		return nil, s, err
	case !s.Mode().IsRegular():
		return nil, s, errors.New("it is a folder or a device, not a file")
	case s.Size() > limit || s.Size() < 0:
		return nil, s, tooLarge(limit)
	}

	file, err := fsys.Open(path)
	if err != nil {
		return nil, s, err
	}
	defer func() { _ = file.Close() }() // a failed close loses nothing, since the file was only read
	data := bytes.NewBuffer(make([]byte, 0, s.Size()+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(file, limit+1))
	switch {
	case err != nil:
		return nil, s, err
	case size > limit:
		return nil, s, tooLarge(limit)
	case size == 0:
		return nil, s, errors.New("the file is empty")
	}
	return data.Bytes(), s, nil
}

func tooLarge(limit int64) error { return fmt.Errorf("it is over the limit of %d MiB", limit>>20) }
