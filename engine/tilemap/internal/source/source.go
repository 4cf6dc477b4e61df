// Package source is what the readers of maps share: it finds and reads their files, counts against the limits that
// package mapfile states, and collects faults.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// Resolve returns the path, from the root of the assets, that the file from means by a relative path. Backslashes count
// as slashes. It is an error if the path is absolute, or leads out of the assets. An empty path stays empty.
func Resolve(from, relative string) (string, error) {
	if relative == "" {
		return "", nil
	}
	slashed := strings.ReplaceAll(relative, `\`, "/")
	first, _, _ := strings.Cut(slashed, "/")
	if first == "" || strings.Contains(first, ":") { // the root, a drive or a URL's scheme
		return "", fmt.Errorf("the path %q is absolute; move the file into the assets, and choose it again", relative)
	}
	resolved := path.Join(path.Dir(from), slashed)
	if resolved == ".." || strings.HasPrefix(resolved, "../") {
		return "", fmt.Errorf("the path %q leads out of the assets; move the file into them, and choose it again", relative)
	}
	if !fs.ValidPath(resolved) {
		return "", fmt.Errorf("the path %q is not UTF-8", relative)
	}
	return resolved, nil
}

// ReadFile returns a file's content, and counts it. The error does not repeat the path.
func (b *Budget) ReadFile(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = file.Close() }() // a failed close loses nothing, since the file was only read
	info, err := file.Stat()
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device, not a file")
	}
	if err := b.Take(FileBytes, int(info.Size())); err != nil {
		return nil, err
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := content.ReadFrom(io.LimitReader(file, info.Size()+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if size > info.Size() {
		return nil, errors.New("the file grew while it was being read")
	}
	return content.Bytes(), nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
