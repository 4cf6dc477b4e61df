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

// exportFormat makes go list say where each package's export data is.
const exportFormat = "{{if .GoFiles}}{{.ImportPath}} {{.Name}} {{.Export}}{{end}}"

// browserOnly lists the public packages that have names only in a build for the browser.
var browserOnly = []string{module + "input/webinput", module + "render/webaudio", module + "render/webgl"}

func compile(t *testing.T) compiled {
	t.Helper()
	c := readExports(goCommand(t, "1", "list", "-export", "-deps", "-f", exportFormat, "./..."))
	c.deprecated = findDeprecations(t, c.public)
	return c
}

// compileForBrowser uses -trimpath, as the other tests' builds for the browser do, to share their cache.
func compileForBrowser(t *testing.T) compiled {
	t.Helper()
	args := append([]string{"list", "-trimpath", "-export", "-deps", "-f", exportFormat}, browserOnly...)
	c := readExports(goCommandWith(t, []string{"CGO_ENABLED=0", "GOOS=js", "GOARCH=wasm"}, args...))
	c.public = browserOnly
	return c
}

func readExports(list string) compiled {
	c := compiled{files: token.NewFileSet()}
	exports := map[string]string{}
	for line := range strings.Lines(list) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		path := fields[0]
		name := fields[1]
		exports[path] = fields[2]
		if strings.HasPrefix(path, module) && name != "main" && !internal(path) {
			c.public = append(c.public, path)
		}
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	return c
}

func internal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
