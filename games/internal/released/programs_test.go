//go:build cgo && linux

package released

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/colonnade-engine/colonnade/"

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// foldersWith returns the frozen folders that hold a file of the given pattern, as the go command names them.
func foldersWith(t *testing.T, pattern string) (folders []string) {
	t.Helper()
	files, err := filepath.Glob("testdata/*/*/" + pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no frozen program has %s: %v", pattern, err)
	}
	for _, file := range files {
		folders = append(folders, "./"+filepath.Dir(file))
	}
	return slices.Compact(folders)
}

func TestReleasedProgramsPrintWhatTheyDid(t *testing.T) {
	for _, folder := range foldersWith(t, "main.go") {
		t.Run(strings.TrimPrefix(folder, "./testdata/"), func(t *testing.T) {
			home := t.TempDir()
			binary := filepath.Join(home, "program")
			goCommand(t, "build", "-ldflags=-s -w", "-o", binary, folder)
			Check(t, folder, func(args []string) (string, string, bool) {
				var stderr strings.Builder
				cmd := exec.CommandContext(t.Context(), binary, args...)
				config, _ := filepath.Abs("config") // the folder that Check has entered exists
				cmd.Env = []string{"HOME=" + home, "XDG_CONFIG_HOME=" + config, "SDL_AUDIODRIVER=dummy"}
				cmd.Stderr = &stderr
				stdout, err := cmd.Output()
				return string(stdout), stderr.String(), err == nil
			})
		})
	}
}

func TestReleasedProgramsPassTheirOwnTests(t *testing.T) {
	folders := foldersWith(t, "*_test.go")
	out := goCommand(t, slices.Concat([]string{"test", "-count=1"}, folders)...)
	if strings.Count(out, "ok  \t") != len(folders) {
		t.Errorf("want each of %q to pass, got:\n%s", folders, out)
	}
}

// A release lists its public packages in packages.txt.
func TestEveryReleasedPackageHasAFrozenProgram(t *testing.T) {
	const format = `{{join .Imports "\n"}}{{"\n"}}{{join .TestImports "\n"}}`
	imported := strings.Fields(goCommand(t, slices.Concat([]string{"list", "-f", format}, foldersWith(t, "main.go"))...))
	lists, err := filepath.Glob("testdata/*/packages.txt")
	if err != nil || len(lists) == 0 {
		t.Fatalf("no release lists its packages: %v", err)
	}
	for _, list := range lists {
		text, err := os.ReadFile(list)
		if err != nil {
			t.Fatal(err)
		}
		for path := range strings.FieldsSeq(string(text)) {
			if !slices.Contains(imported, module+path) {
				t.Errorf("no frozen program imports %s", path)
			}
		}
	}
}
