package liveassets

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

//go:embed testdata/art
var embedded embed.FS

const directive = "package game\n\n//go:embed testdata/art\nvar files embed.FS\n"

// checkout writes a module, in which the ship has been edited. It returns the folder, and the Go file of package main.
func checkout(t *testing.T, assetsPackage, source string, more ...string) (root, main string) {
	files := fstest.MapFS{"go.mod": {}, "main.go": {}}
	for name, text := range map[string]string{"assets.go": source, "testdata/art/ship.txt": "new ship", "testdata/art/rock.txt": "rock"} {
		for folder := range strings.SplitSeq(assetsPackage, ",") {
			files[filepath.ToSlash(filepath.Join(folder, name))] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	for _, name := range more {
		files[name] = &fstest.MapFile{}
	}
	root = filepath.Join(t.TempDir(), "my jéu")
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return root, filepath.Join(root, "main.go")
}

func TestATestFindsItsOwnFolder(t *testing.T) {
	want, _ := os.Getwd()
	t.Chdir(t.TempDir())
	chosen, folder := Choose(embedded, func() {})
	if folder != want {
		t.Errorf("the folder is %q, want %q", folder, want)
	}
	if folder, patterns := Embedding(chosen); folder != want || strings.Join(patterns, " ") != "testdata/art" {
		t.Errorf("they are embedded in %q, by %q", folder, patterns)
	}
}

func TestTheSourceIsReadAsABuildWouldEmbedIt(t *testing.T) {
	root, main := checkout(t, ".", directive, "testdata/art/deep/new.txt", "testdata/art/_draft.txt", "testdata/notes.txt")
	sub, _ := fs.Sub(embedded, "testdata")
	subSub, _ := fs.Sub(sub, "art")
	for prefix, assets := range map[string]fs.FS{"testdata/art/": &embedded, "art/": sub, "": subSub} {
		files, folder := choose(assets, []string{main})
		if text, err := fs.ReadFile(files, prefix+"ship.txt"); string(text) != "new ship" || !strings.HasPrefix(folder, root) {
			t.Fatalf("%q has %q and %v", folder, text, err)
		}
		if err := fstest.TestFS(files, prefix+"deep/new.txt"); err != nil {
			t.Error(err)
		}
	}

	files, _ := choose(embedded, []string{main})
	for _, name := range []string{"main.go", "testdata/art/_draft.txt", "testdata/notes.txt"} {
		if _, err := files.Open(name); !errors.Is(err, errNotEmbedded) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestDirectivesInEveryForm(t *testing.T) {
	for source, live := range map[string]bool{
		"//go:embed all:testdata\r\nvar files embed.FS\r\n":                                              true,
		"var (\n\t//go:embed \"a b\" `testdata/*/s*`\n\n\t//go:embed */art/rock.txt\n\tf embed.FS\n)":    true,
		"//go:embed testdata/art/ship.txt\nvar a []byte\n//go:embed testdata/art/rock.txt\nvar b []byte": false,
		"//go:embed other\nvar files embed.FS":                                                           false,
		"package game":                                                                                   false,
	} {
		_, main := checkout(t, ".", source)
		if _, folder := choose(embedded, []string{main}); (folder != "") != live {
			t.Errorf("%q gives the folder %q", source, folder)
		}
	}
}

func TestAssetsInAnotherPackageAreFoundUnlessThatIsAmbiguous(t *testing.T) {
	root, main := checkout(t, "internal/assets", directive)
	if _, folder := choose(embedded, []string{main}); folder != filepath.Join(root, "internal", "assets") {
		t.Errorf("the folder is %q", folder)
	}
	_, main = checkout(t, "one,other", directive)
	if _, folder := choose(embedded, []string{main}); folder != "" {
		t.Errorf("the folder is %q", folder)
	}
}

func TestAReleaseTakesNoFolder(t *testing.T) {
	root, main := checkout(t, ".", directive)
	cached, _ := checkout(t, "game@v1.2.3", directive)
	t.Chdir(root)
	for name, source := range map[string]string{
		"with -trimpath":        "main.go",
		"on another machine":    filepath.Join(root, "gone.go"),
		"from the module cache": filepath.Join(cached, "game@v1.2.3", "assets.go"),
	} {
		if files, folder := choose(embedded, []string{source}); folder != "" || files != fs.FS(embedded) {
			t.Errorf("%s, the folder is %q", name, folder)
		}
	}
	for _, other := range []fs.FS{nil, os.DirFS(root), struct{ embed.FS }{embedded}} {
		if files, folder := choose(other, []string{main}); folder != "" || files != other {
			t.Errorf("%T is replaced by %q", other, folder)
		}
	}
}

func TestGosOwnSourceIsNotSearched(t *testing.T) {
	own, _ := os.Getwd()
	for _, source := range sourceFiles(func() {}) {
		if filepath.Dir(source) != own {
			t.Errorf("%s counts as a file of the game", source)
		}
	}
}
