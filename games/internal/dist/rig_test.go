package dist

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tree gives the contents of files by their paths.
type tree map[string]string

func (files tree) writeTo(t *testing.T, folder string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

const emptyProgram = "package main\n\nfunc main() {}\n"

// enterModule makes the module example.com/pong/v2, in a folder with an awkward name, and works there.
// The files are added to those of an empty program, or replace them.
func enterModule(t *testing.T, files tree) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	folder := filepath.Join(t.TempDir(), `My "Game" (it's $HOME)`)
	tree{"go.mod": "module example.com/pong/v2\n\ngo 1.26\n", "main.go": emptyProgram}.writeTo(t, folder)
	files.writeTo(t, folder)
	t.Chdir(folder)
	t.Setenv("GOPROXY", "off")
}

// packingFor is for the package in the working folder.
func packingFor(t *testing.T, systems ...string) *packing {
	o := Options{Packages: []string{"."}, Systems: systems, Output: "out put", Results: io.Discard, Progress: io.Discard}
	return &packing{Options: o, runner: runner{ctx: t.Context(), progress: io.Discard}}
}

// wantError checks that an error says each of some things. For none, it checks that there is no error.
func wantError(t *testing.T, err error, says ...string) {
	t.Helper()
	if (err == nil) != (len(says) == 0) {
		t.Fatalf("the error is %v, want one with %q", err, says)
	}
	for _, text := range says {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("the error lacks %q: %v", text, err)
		}
	}
}

// filesIn reads an archive of either kind.
func filesIn(path string) tree {
	content := must(os.ReadFile(path))
	files := tree{}
	if strings.HasSuffix(path, ".zip") {
		archive := must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
		for _, f := range archive.File {
			files[f.Name] = string(must(fs.ReadFile(archive, f.Name)))
		}
		return files
	}
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(content))))
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		files[header.Name] = string(must(io.ReadAll(archive)))
	}
	return files
}
