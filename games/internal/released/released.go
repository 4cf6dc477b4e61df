// Package released tests backward compatibility: this version must read the files that each earlier release wrote,
// and print what that release printed.
//
// testdata has a folder for each release, named by its commit. In it, each bundled game and each
// frozen program has a folder, with the files that the release wrote and a transcript, runs.txt.
// A line of the transcript that begins with "$" gives a run's arguments. The lines after it are
// what the release printed on standard output, and those that begin with "#" are comments.
//
// Nothing in a release's folder may ever change. A frozen program is source code in that folder, which stands for a
// program that a user wrote against the release.
package released

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/fmath"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

// A Program runs in the working folder, and returns what it printed and whether it succeeded.
type Program func(args []string) (stdout, stderr string, ok bool)

// CheckGame repeats every release's transcript of a game, in this process. The test must not be parallel.
func CheckGame[S any](t *testing.T, game launcher.Game[S]) {
	t.Helper()
	pattern := filepath.Join(testdata(), "*", game.Name)
	folders, err := filepath.Glob(pattern)
	if err != nil || len(folders) == 0 {
		t.Fatalf("no release has samples in %s: %v", pattern, err)
	}
	for _, folder := range folders {
		Check(t, folder, func(args []string) (string, string, bool) {
			var stdout, stderr strings.Builder
			status := launcher.Run(t.Context(), game, args, &stdout, &stderr)
			return stdout.String(), stderr.String(), status == 0
		})
	}
}

// testdata returns the path of this package's testdata. It is found from this source file, since the tests of several packages read it.
func testdata() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "testdata")
}

// Check repeats the transcript in a folder. The runs share a copy of the folder, so none can change a sample.
func Check(t *testing.T, folder string, program Program) {
	t.Helper()
	if fmath.Fuses() {
		t.Skip("this build fuses multiplications with additions; test with make, or with -gcflags=all=-d=fmahash=qn")
	}
	runs := readTranscript(t, os.DirFS(folder))
	t.Chdir(copyOf(t, folder))
	for _, run := range runs {
		run.check(t, folder, program)
	}
}

func copyOf(t *testing.T, folder string) string {
	t.Helper()
	scratch := t.TempDir()
	if err := os.CopyFS(scratch, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	return scratch
}

// run is one entry of a transcript.
type run struct{ args, printed string }

// check repeats a run of the transcript in a folder.
func (r run) check(t *testing.T, folder string, program Program) {
	t.Helper()
	stdout, stderr, ok := program(strings.Fields(r.args))
	switch {
	case !ok:
		t.Errorf("%s: %s failed:\n%s", folder, r.args, stderr)
	case strings.Contains(stderr, "not loaded"): // the launcher's warning of saved data that the game has no place for
		t.Errorf("%s: %s lost something:\n%s", folder, r.args, stderr)
	case strings.Contains(stderr, "computes differently"):
		t.Errorf("%s: %s took the replay for a foreign one:\n%s", folder, r.args, stderr)
	case !agrees(stdout, r.printed):
		t.Errorf("%s: %s printed\n%sand the release printed\n%s", folder, r.args, stdout, r.printed)
	}
}

func readTranscript(t *testing.T, folder fs.FS) (runs []run) {
	t.Helper()
	text, err := fs.ReadFile(folder, "runs.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		args, isRun := strings.CutPrefix(line, "$")
		switch {
		case isRun:
			runs = append(runs, run{args: strings.TrimSpace(args)})
		case len(runs) > 0 && !strings.HasPrefix(line, "#"):
			runs[len(runs)-1].printed += line
		}
	}
	if len(runs) == 0 {
		t.Fatal("the transcript has no runs")
	}
	return runs
}

// agrees compares output with the release's. A summary in JSON may gain fields, which breaks no reader. Other text must be the same.
func agrees(now, released string) bool {
	var nowJSON, releasedJSON any
	if json.Unmarshal([]byte(released), &releasedJSON) != nil {
		return now == released
	}
	return json.Unmarshal([]byte(now), &nowJSON) == nil && includes(nowJSON, releasedJSON)
}

// includes compares decoded JSON, and ignores the fields that only whole has.
func includes(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		fields, ok := whole.(map[string]any)
		for name, value := range part {
			field, present := fields[name]
			if !present || !includes(field, value) {
				return false
			}
		}
		return ok
	case []any:
		items, ok := whole.([]any)
		return ok && slices.EqualFunc(items, part, includes)
	}
	return whole == part
}
