package datafile

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/stamp"
)

// This file holds a version's source: all that its format read, as a file system in memory. Packed, a source is a
// deflated list of files, each a path, a size, and as many of its bytes as were read.

const (
	maxSourceBytes = 128 << 20
	maxSourceFiles = 4096

	// MaxPacked is the size of the largest packed source that can be sent or recorded.
	MaxPacked = 16 << 20
)

// source has files until it is packed.
type source struct {
	files  sourceFiles
	packed []byte
}

// sourceFiles is a file system, by path.
type sourceFiles map[string]*sourceFile

// sourceFile implements fs.FileInfo.
type sourceFile struct {
	path string
	size int
	data []byte // may be only the start of the file, such as an image's header
	read int    // how far any reader has come
}

func (f *sourceFile) Name() string       { return path.Base(f.path) }
func (f *sourceFile) Size() int64        { return int64(f.size) }
func (f *sourceFile) Mode() fs.FileMode  { return 0o444 }
func (f *sourceFile) ModTime() time.Time { return time.Time{} }
func (f *sourceFile) IsDir() bool        { return false }
func (f *sourceFile) Sys() any           { return nil }

// openFile implements fs.File.
type openFile struct {
	file   *sourceFile
	offset int
}

func (o *openFile) Stat() (fs.FileInfo, error) { return o.file, nil }
func (o *openFile) Close() error               { return nil }

func (o *openFile) Read(into []byte) (int, error) {
	if o.offset == len(o.file.data) {
		return 0, io.EOF
	}
	n := copy(into, o.file.data[o.offset:])
	o.offset += n
	o.file.read = max(o.file.read, o.offset)
	return n, nil
}

func (files sourceFiles) Open(name string) (fs.File, error) {
	if files[name] == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return &openFile{file: files[name]}, nil
}

// capture is a file system that copies each file that is opened from the assets.
type capture struct {
	assets fs.FS
	files  sourceFiles
	stamps map[string]stamp.File // of missing files too
	bytes  int
}

func (c *capture) Open(name string) (fs.File, error) {
	if c.files[name] == nil {
		if err := c.copy(name); err != nil {
			if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
				err = wrapped.Err
			}
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
	return c.files.Open(name)
}

var errTooLarge = fmt.Errorf("with the files read before it, it is over the limit of %d MiB", maxSourceBytes>>20)

func (c *capture) copy(name string) error {
	if len(c.stamps) >= maxSourceFiles {
		return fmt.Errorf("one data file may refer to at most %d others", maxSourceFiles-1)
	}
	if len(name) > maxPath {
		return fmt.Errorf("a path may have at most %d bytes", maxPath)
	}
	info, err := fs.Stat(c.assets, name)
	c.stamps[name] = stamp.File{FileInfo: info}
	room := int64(maxSourceBytes - c.bytes)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is a folder or a device, not a file")
	case info.Size() > room || info.Size() < 0:
		return errTooLarge
	}

	file, err := c.assets.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // a failed close loses nothing, since the file was only read
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(file, room+1))
	if err != nil {
		return err
	}
	if size > room {
		return errTooLarge
	}
	c.bytes += data.Len()
	c.files[name] = &sourceFile{path: name, size: data.Len(), data: data.Bytes()}
	return nil
}

// source returns what has been read.
func (c *capture) source() *source {
	for _, f := range c.files {
		if f.read < len(f.data) {
			f.data = slices.Clone(f.data[:f.read])
		}
	}
	return &source{files: c.files}
}

// pack compresses the source if it is not yet, and returns the result.
func (s *source) pack() []byte {
	if s.packed != nil {
		return s.packed
	}
	var list []sourceFile
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		list = append(list, *s.files[name])
	}
	var w codec.Wire
	codeFiles(&w, &list)

	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.BestSpeed) // the level is valid, and a buffer takes every write
	_, _ = deflater.Write(w.Data)
	_ = deflater.Close()
	s.packed = slices.Clone(packed.Bytes()) // without the buffer's spare room
	s.files = nil
	return s.packed
}

// unpack returns the source's files. The packed bytes may come from anyone.
func (s *source) unpack() (sourceFiles, error) {
	if s.packed == nil {
		return s.files, nil
	}
	const most = maxSourceBytes + maxSourceFiles*(maxPath+16)
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(s.packed)), most))
	if err != nil {
		return nil, err
	}
	var list []sourceFile
	w := codec.Wire{Data: data, Reading: true}
	codeFiles(&w, &list)
	if err := w.End(); err != nil {
		return nil, err
	}
	files := sourceFiles{}
	total := 0
	for i := range list {
		files[list[i].path] = &list[i]
		total += list[i].size
		if total > maxSourceBytes { // a reader may allocate the size that a file claims
			return nil, errTooLarge
		}
	}
	return files, nil
}

// codeFiles writes or reads the files, as w says.
func codeFiles(w *codec.Wire, list *[]sourceFile) {
	codec.List(w, list, maxSourceFiles, "files", func(f *sourceFile) {
		w.Name(&f.path)
		w.Number(&f.size, maxSourceBytes, "the size of a file")
		w.Bytes(&f.data)
	})
}

// parse reads a version from its source.
func (s *source) parse(format *Format, path string) (value any, id Version, err error) {
	files, err := s.unpack()
	if err != nil {
		return nil, 0, fmt.Errorf("%s: the copy that was sent or recorded is damaged: %w", path, err)
	}
	return parse(format, files, path)
}
