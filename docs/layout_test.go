// The tests here hold the project to what its documentation says.
package docs_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/colonnade-engine/colonnade/"

func goCommand(t *testing.T, cgo string, args ...string) string {
	t.Helper()
	return goCommandWith(t, []string{"CGO_ENABLED=" + cgo}, args...)
}

// goCommandWith runs the go command with some more variables in its environment.
func goCommandWith(t *testing.T, variables []string, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = ".."
	cmd.Env = append(os.Environ(), variables...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out)
}

// imports returns a list from go list, such as Imports, for each package of the module.
func imports(t *testing.T, list string) map[string][]string {
	t.Helper()
	packages := map[string][]string{}
	for line := range strings.Lines(goCommand(t, "1", "list", "-f", `{{.ImportPath}} {{join .`+list+` " "}}`, "./...")) {
		fields := strings.Fields(line)
		packages[strings.TrimPrefix(fields[0], module)] = fields[1:]
	}
	return packages
}

func TestFoldersImportOnlyThoseBeforeThem(t *testing.T) {
	order := []string{"storage", "archetype", "engine", "physics", "input", "render", "games", "docs"}
	rank := func(path string) int {
		folder, _, _ := strings.Cut(path, "/")
		if !slices.Contains(order, folder) {
			t.Fatalf("%s is outside the layout", path)
		}
		return slices.Index(order, folder)
	}
	for _, list := range []string{"Imports", "TestImports", "XTestImports"} {
		for path, imported := range imports(t, list) {
			for _, other := range imported {
				if own, ok := strings.CutPrefix(other, module); ok && rank(own) > rank(path) {
					t.Errorf("%s imports %s", path, own)
				}
			}
		}
	}
}

func TestOnlyTheWindowsPackagesNeedCgo(t *testing.T) {
	for path, deps := range imports(t, "Deps") {
		allowed := path == "input/sdlinput" || path == "render/opengl" || path == "render/sdlaudio" || strings.HasPrefix(path, "docs/") || strings.HasPrefix(path, "games/")
		if slices.Contains(deps, "github.com/veandco/go-sdl2/sdl") || slices.Contains(deps, "github.com/go-gl/gl/v3.3-core/gl") {
			if !allowed {
				t.Errorf("%s depends on SDL or GL", path)
			}
		}
	}
}

func TestTheECSNeedsOnlyTheStandardLibrary(t *testing.T) {
	for _, path := range strings.Fields(goCommand(t, "0", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "./archetype")) {
		if !strings.HasPrefix(path, module) {
			t.Errorf("archetype depends on %s", path)
		}
	}
}
