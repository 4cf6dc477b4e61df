package docs_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// compiled gives the compiler's view of the module's packages and of the standard library.
type compiled struct {
	files      *token.FileSet
	importer   types.Importer
	public     []string // the paths that another module can import
	deprecated deprecations
}

func compile(t *testing.T) compiled {
	t.Helper()
	c := compiled{files: token.NewFileSet()}
	exports := map[string]string{}
	const format = "{{if .GoFiles}}{{.ImportPath}} {{.Name}} {{.Export}}{{end}}"
	for line := range strings.Lines(goCommand(t, "1", "list", "-export", "-deps", "-f", format, "./...")) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		path := fields[0]
		name := fields[1]
		exports[path] = fields[2]
		if strings.HasPrefix(path, module) && name != "main" && !internal(path) {
			c.public = append(c.public, path)
		}
	}
	c.deprecated = findDeprecations(t, c.public)
	c.importer = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	return c
}

func internal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
