package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheCommandLine(t *testing.T) {
	for line, want := range map[string]struct {
		status         int
		stdout, stderr string
	}{
		"":                        {exitUsage, "", "  dist  Pack a game"},
		"help":                    {exitSuccess, "  new   Start a game", ""},
		"help dist":               {exitSuccess, "-systems list", ""},
		"new -h":                  {exitSuccess, "usage: colonnade new FOLDER", ""},
		"ship":                    {exitUsage, "", `no command "ship"`},
		"help ship":               {exitUsage, "", `no command "ship"`},
		"new":                     {exitUsage, "", "name one folder"},
		"new my game":             {exitUsage, "", "name one folder"},
		"dev -tags a -h":          {exitSuccess, "-tags list", ""},
		"dev -tags":               {exitUsage, "", "needs an argument: -tags"},
		"dist -system web":        {exitUsage, "", "not defined: -system; colonnade help dist"},
		"dist . -systems web":     {exitUsage, "", "put -systems before the packages"},
		"dist -systems web,amiga": {exitFailure, "", `cannot build for "amiga"`},
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), strings.Fields(line), &stdout, &stderr)
		if status != want.status || !says(&stdout, want.stdout) || !says(&stderr, want.stderr) {
			t.Errorf("%q: status %d, printing %q and saying %q", line, status, &stdout, &stderr)
		}
	}
}

// says reports whether a stream has a text, or for no text is empty.
func says(stream *strings.Builder, text string) bool {
	return strings.Contains(stream.String(), text) && (text != "" || stream.Len() == 0)
}

func TestTheCommandImportsNeitherTheEngineNorItsLibraries(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}")
	list.Env = append(list.Environ(), "CGO_ENABLED=1")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(out)) {
		isForDev := path == "github.com/gofrs/flock" || strings.Contains(path, "/fsnotify/") || strings.Contains(path, "/x/sys/")
		if !isForDev && !strings.Contains(path, "/games/internal/") && !strings.HasSuffix(path, "/games/colonnade") {
			t.Errorf("it imports %s", path)
		}
	}
}
