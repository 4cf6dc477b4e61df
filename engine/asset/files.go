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

// maxIndexed bounds the search for a path that is known only by its hash.
const maxIndexed = 100_000

// files is a list of file systems. It never changes, so any goroutine may use it.
type files struct {
	mounts []fs.FS

	indexing sync.Once
	index    map[uint64]string // paths by their hashes
}

// stamp is what can be told of a file without reading it. It is nil inside if there is none.
type stamp struct{ fs.FileInfo }

func (s stamp) equal(t stamp) bool {
	if s.FileInfo == nil || t.FileInfo == nil {
		return s.FileInfo == nil && t.FileInfo == nil
	}
	// A file that is renamed into place may bring an old time with it. SameFile
	// knows only the operating system's files, and is false for any other.
	replaced := os.SameFile(s.FileInfo, s.FileInfo) && !os.SameFile(s.FileInfo, t.FileInfo)
	return !replaced && s.Size() == t.Size() && s.Mode() == t.Mode() && s.ModTime().Equal(t.ModTime())
}

// pathOf searches the file systems for a handle that came from another process.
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
		nameOf(p) // so that the handle prints as its path
	}
	return p, ok
}

func (f *files) find(n name) (fsys fs.FS, path string, s stamp, err error) {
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
			return f.mounts[i], path, stamp{info}, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, "", s, err
		}
	}
	return nil, "", s, fs.ErrNotExist
}

func (f *files) stamp(n name) stamp {
	_, _, s, _ := f.find(n)
	return s
}

func (f *files) read(n name, limit int64) ([]byte, stamp, error) {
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
	defer func() { _ = file.Close() }() // it was only read
	data := bytes.NewBuffer(make([]byte, 0, s.Size()+bytes.MinRead))
	switch size, err := data.ReadFrom(io.LimitReader(file, limit+1)); {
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
