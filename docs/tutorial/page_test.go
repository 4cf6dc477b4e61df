package main

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A block of the page is a whole file, or a change to one.
var block = regexp.MustCompile("(?ms)^```(go|diff) ?(\\S*)\n(.*?)^```")

// TestThePageBuildsThisGame follows the page as a reader does. Steps are type-checked, since linking each would be slow.
func TestThePageBuildsThisGame(t *testing.T) {
	positions, files := token.NewFileSet(), map[string]string{}
	config := types.Config{Importer: importerOf(t, positions)}
	for _, step := range strings.Split(string(must(os.ReadFile("../tutorial.md"))(t)), "\n## ") {
		title, _, _ := strings.Cut(step, "\n")
		for _, match := range block.FindAllStringSubmatch(step, -1) {
			name, text := match[2], match[3]
			if match[1] == "diff" {
				text = patch(t, files[name], text)
			}
			files[name] = text
		}
		var parsed []*ast.File
		for _, name := range slices.Sorted(maps.Keys(files)) {
			parsed = append(parsed, must(parser.ParseFile(positions, name, files[name], 0))(t))
		}
		if _, err := config.Check("main", positions, parsed, nil); err != nil {
			t.Errorf("after %q: %v", title, err)
		}
	}

	for _, name := range must(filepath.Glob("*.go"))(t) {
		if name != "page_test.go" && name != "play_test.go" && files[name] != string(must(os.ReadFile(name))(t)) {
			t.Errorf("%s is not as the page leaves it", name)
		}
		delete(files, name)
	}
	for name := range files {
		t.Errorf("only the page has %q", name)
	}
}

// patch applies hunks, which are parted by "@@" lines, and must each match once.
func patch(t *testing.T, text, diff string) string {
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		var before, after string
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if n := strings.Count(text, before); n != 1 {
			t.Fatalf("this change fits in %d places:\n%s", n, hunk)
		}
		text = strings.Replace(text, before, after, 1)
	}
	return text
}

// importerOf reads the packages that were compiled for this test.
func importerOf(t *testing.T, positions *token.FileSet) types.Importer {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	const format = "{{.ImportPath}} {{.Export}}"
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", format, "embed", "fmt", "math", "testing",
		"../../archetype", "../../engine", "../../engine/asset", "../../engine/audio", "../../engine/enginetest", "../../engine/fmath",
		"../../engine/tilemap", "../../physics", "../../input", "../../render", "../../render/ui", "../../games/launcher")
	list.Stderr = os.Stderr
	exports := map[string]string{}
	for line := range strings.Lines(string(must(list.Output())(t))) {
		path, file, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		exports[path] = file
	}
	return importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}
