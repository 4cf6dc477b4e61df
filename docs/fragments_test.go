package docs_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	snippet     = regexp.MustCompile("(?s)```go\n(.*?)```")
	declaration = regexp.MustCompile(`(?m)^(?:func|type) (?:.*[{(](?: *//.*)?\n(?:.*\n)*?[})]|.*)\n`)
)

// A fragment is a snippet that is not a whole program. It may use what the other fragments of
// its page declare, and what testdata/PAGE.go does: the names that the page takes for granted.
func TestFragmentsCompile(t *testing.T) {
	c := compile(t)
	for path, text := range pages(t) {
		given, err := os.ReadFile(filepath.Join("testdata", strings.TrimSuffix(filepath.Base(path), ".md")+".go"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
		for _, err := range c.checkPage(path, text, string(given)) {
			t.Error(err)
		}
	}
}

func TestAStaleFragmentIsReportedWithItsLine(t *testing.T) {
	const page = "Text.\n\n```go\ntype Gun struct{}\n\nunused := w.Spawn(Gun{})\nw.Explode()\n```\n"
	errs := compile(t).checkPage("page.md", page, "package given\nvar w *archetype.World\n")
	if len(errs) != 1 || !strings.HasPrefix(errs[0].Error(), "page.md:7: w.Explode undefined") {
		t.Errorf("got %v", errs)
	}
}

// checkPage type-checks a page's fragments as one file, which imports whatever they may need.
func (c compiled) checkPage(path, text, given string) (errs []error) {
	var source strings.Builder
	source.WriteString("package given\n")
	for _, imported := range append([]string{"context", "flag", "fmt", "image", "log", "math", "os", "testing", "time"}, c.public...) {
		fmt.Fprintf(&source, "import %q\n", imported)
	}
	_, given, _ = strings.Cut(given, "package given\n")
	source.WriteString(given)

	for _, at := range snippet.FindAllStringSubmatchIndex(text, -1) {
		code := text[at[2]:at[3]]
		if strings.Contains("\n"+code, "\npackage ") {
			continue
		}
		from := func(offset int) string {
			return fmt.Sprintf("//line %s:%d\n", path, 1+strings.Count(text[:at[2]+offset], "\n"))
		}
		statements := ""
		done := 0
		for _, d := range declaration.FindAllStringIndex(code, -1) {
			statements += from(done) + code[done:d[0]]
			source.WriteString(from(d[0]) + code[d[0]:d[1]])
			done = d[1]
		}
		fmt.Fprintf(&source, "func _() {\n%s%s%s}\n", statements, from(done), code[done:])
	}

	file, err := parser.ParseFile(c.files, "what "+filepath.Base(path)+" is given", source.String(), 0)
	if err != nil {
		return []error{err}
	}
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if !strings.Contains(err.Error(), "and not used") { // a fragment may stop before the use
			errs = append(errs, err)
		}
	}}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = config.Check("given", c.files, []*ast.File{file}, info) // its errors are in errs
	for use, object := range info.Uses {
		if notice, ok := c.deprecated.of(object, c.files); ok {
			errs = append(errs, fmt.Errorf("%v: %s is deprecated, so the manual must not teach it", c.files.Position(use.Pos()), notice.name))
		}
	}
	return errs
}
