package docs_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const deprecatedMark = ": deprecated "

var (
	anyNotice = regexp.MustCompile(`(?i)\bdeprecated:`)
	// Editors, linters and go doc see a notice only at the start of a paragraph.
	soundNotice = regexp.MustCompile(`(?:^|\n\n)Deprecated: \S`)
)

// A deprecation is a name whose comment has a notice. Its other facts stay in the record for ever.
type deprecation struct {
	pkg, name string // the name is like "F" or "T.M"
	at        token.Position
	sound     bool
}

type deprecations []deprecation

func (d deprecations) facts() (facts []string) {
	for _, each := range d {
		facts = append(facts, strings.TrimPrefix(each.pkg, module)+deprecatedMark+each.name)
	}
	return facts
}

// of finds an object by its place, which is all that export data and the source have in common.
func (d deprecations) of(object types.Object, files *token.FileSet) (deprecation, bool) {
	at := files.Position(object.Pos())
	for _, each := range d {
		samePlace := each.at.Line == at.Line && filepath.Base(each.at.Filename) == filepath.Base(at.Filename)
		if samePlace && object.Pkg().Path() == each.pkg && strings.HasSuffix("."+each.name, "."+object.Name()) {
			return each, true
		}
	}
	return deprecation{}, false
}

func findDeprecations(t *testing.T, packages []string) (found deprecations) {
	t.Helper()
	files := token.NewFileSet()
	for _, pkg := range packages {
		for _, file := range parseFolder(t, files, "../"+strings.TrimPrefix(pkg, module)) {
			found = append(found, deprecationsIn(pkg, files, file)...)
		}
	}
	for _, each := range found {
		if !each.sound {
			t.Errorf("%v: begin a paragraph with \"Deprecated: \", and say what to use in place of %s", each.at, each.name)
		}
	}
	return found
}

// parseFolder leaves out the tests.
func parseFolder(t *testing.T, files *token.FileSet, folder string) (parsed []*ast.File) {
	t.Helper()
	paths, _ := filepath.Glob(folder + "/*.go") // the pattern is sound
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, file)
	}
	return parsed
}

func deprecationsIn(pkg string, files *token.FileSet, file *ast.File) (found deprecations) {
	// note looks at the comment of some names, which belong to a type unless owner is empty.
	note := func(comment *ast.CommentGroup, owner string, names ...*ast.Ident) {
		for _, name := range names {
			if text := comment.Text(); name.IsExported() && anyNotice.MatchString(text) {
				qualified := strings.TrimPrefix(owner+"."+name.Name, ".")
				found = append(found, deprecation{pkg, qualified, files.Position(name.Pos()), soundNotice.MatchString(text)})
			}
		}
	}
	var group *ast.CommentGroup // of the declaration that is being read
	var owner string
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			note(node.Doc, receiverOf(node), node.Name)
			return false
		case *ast.GenDecl:
			group = node.Doc
		case *ast.ValueSpec:
			note(group, "", node.Names...)
			note(node.Doc, "", node.Names...)
		case *ast.TypeSpec:
			owner = node.Name.Name
			note(group, "", node.Name)
			note(node.Doc, "", node.Name)
		case *ast.Field:
			note(node.Doc, owner, node.Names...)
		}
		return true
	})
	return found
}

func receiverOf(f *ast.FuncDecl) string {
	if f.Recv == nil {
		return ""
	}
	name, _, _ := strings.Cut(types.ExprString(f.Recv.List[0].Type), "[")
	return strings.TrimPrefix(name, "*")
}

func TestDeprecatedNamesAreFound(t *testing.T) {
	const source = `package p

// F is old.
//
// Deprecated: use G.
func F() {}

func G() {}

type T[X any] struct {
	// Deprecated: use B.
	A int
	B int
}

// M is old. Deprecated: no tool sees this.
func (*T[X]) M() {}

// Deprecated: use numbers.
const C, D = 1, 2

type (
	// Deprecated:
	U = int
	V = int
)
`
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	found := deprecationsIn(module+"p", files, file)
	var got []string
	for _, each := range found {
		got = append(got, fmt.Sprint(each.name, " ", each.sound))
	}
	if want := []string{"F true", "T.A true", "T.M false", "C true", "D true", "U false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if fact := found.facts()[1]; fact != "p: deprecated T.A" {
		t.Errorf("the fact is %q", fact)
	}
}

func TestTheManualMayNotTeachADeprecatedName(t *testing.T) {
	c := compile(t)
	files := token.NewFileSet()
	for _, file := range parseFolder(t, files, "../archetype") {
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Name.Name == "NewWorld" {
				f.Doc.List[0].Text = "// Deprecated: as a trial."
			}
		}
		c.deprecated = append(c.deprecated, deprecationsIn(module+"archetype", files, file)...)
	}
	errs := c.checkPage("page.md", "```go\nw := archetype.NewWorld()\nw.Spawn()\n```\n", "")
	if len(errs) != 1 || !strings.HasPrefix(errs[0].Error(), "page.md:2: NewWorld is deprecated") {
		t.Errorf("got %v", errs)
	}
}
