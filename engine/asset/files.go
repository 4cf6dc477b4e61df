package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
	"github.com/colonnade-engine/colonnade/engine/internal/stamp"
)

// This file finds and reads assets' files in the mounted file systems. A name is the content of an asset
// handle. It holds a hash of the asset's path and not the path itself, so the path has to be looked up first.

// maxIndexed is the most files and folders that pathOf indexes in one file system.
const maxIndexed = 100_000

// files is the list of mounted file systems. Any goroutine may use it: mounts is never modified, because
// Library.Mount makes a new files value, and index is filled only once, under indexing.
type files struct {
	mounts     []fs.FS
	changeable bool // some mount's root has a modification time, which embedded files and archives lack

	indexing sync.Once
	index    map[uint64]string // the paths in all mounts, by their hashes; built when pathOf first needs it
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
func (f *files) find(n name) (fsys fs.FS, path string, s stamp.File, err error) {
	path, ok := f.pathOf(n)
	if !ok && len(f.mounts) > 0 {
		return nil, "", s, fmt.Errorf("%w: the handle is from another process, and matches no path here", fs.ErrNotExist)
	}
	fsys, s.FileInfo, err = f.mountOf(path)
	return fsys, path, s, err
}

// mountOf returns the last-mounted file system that contains a path, and the file's metadata.
func (f *files) mountOf(path string) (fs.FS, fs.FileInfo, error) {
	if len(f.mounts) == 0 {
		return nil, nil, fmt.Errorf("%w: the library has no file system; give it one with Mount", fs.ErrNotExist)
	}
	if !fs.ValidPath(path) {
		return nil, nil, fmt.Errorf("%w: a path must be UTF-8, and stay inside the file system", fs.ErrInvalid)
	}
	missing := fs.ErrNotExist
	for _, fsys := range slices.Backward(f.mounts) {
		info, err := fs.Stat(fsys, path)
		if err == nil {
			return fsys, info, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, nil, err
		}
		// A mount may say why it lacks the file, as the launcher's does for one that a release would leave out.
		if reason := errors.Unwrap(err); errors.Is(errors.Unwrap(reason), fs.ErrNotExist) {
			missing = reason
		}
	}
	return nil, nil, missing
}

// Mounts returns the file systems, the first-mounted first. The inspector finds this method in what [Library.Files]
// returns, to list the files of every mount.
func (f *files) Mounts() []fs.FS { return slices.Clone(f.mounts) }

// Open implements [fs.FS].
func (f *files) Open(path string) (fs.File, error) {
	fsys, _, err := f.mountOf(path)
	if err != nil {
		return nil, err
	}
	return fsys.Open(path)
}

// Stat implements [fs.StatFS]. Unlike Open, it does not wait for the writer of a pipe.
func (f *files) Stat(path string) (fs.FileInfo, error) {
	_, info, err := f.mountOf(path)
	return info, err
}

// stamp returns the current stamp of the file named by n, or the zero stamp if the file cannot be found.
func (f *files) stamp(n name) stamp.File {
	_, _, s, _ := f.find(n)
	return s
}

// read returns the content and the stamp of the file named by n. It is an error if the file is empty, or is
// larger than limit bytes. See pause.go for pause.
func (f *files) read(n name, limit int64, pause func()) ([]byte, stamp.File, error) {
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
	size, err := data.ReadFrom(decode.PausingReader(io.LimitReader(file, limit+1), 1<<20, pause))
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
