//go:build cgo && linux

package outside

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const version = "v0.0.0-trial"

// TestFetchedFromGit has a module cache of its own. The user's is only read, as a proxy for the dependencies.
func TestFetchedFromGit(t *testing.T) {
	repository := publish(t)
	cache := t.TempDir()
	usersCache := strings.TrimSpace(in(t, clone).run("go", "env", "GOMODCACHE"))
	fetching := []string{
		"GOMODCACHE=" + cache, "GOPROXY=file://" + usersCache + "/cache/download", "GONOPROXY=" + module, "GOSUMDB=off",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}

	// The go command refuses to install from a module that has a replace directive.
	tools := t.TempDir()
	anywhere := in(t, t.TempDir(), append(fetching, "GOFLAGS=-modcacherw", "GOBIN="+tools)...)
	anywhere.run("go", "install", module+"/games/colonnade@"+version)

	// With no clone, a new game depends on the command's own version.
	anywhere.run(filepath.Join(tools, "colonnade"), "new", "game")
	game := in(t, filepath.Join(anywhere.folder, "game"), anywhere.env...)
	if got := game.run("go", "list", "-f", "{{.Module}}", "tool"); got != module+" "+version+"\n" {
		t.Errorf("a new game's tool is from %s", got)
	}

	user, want := embed(t, "A headless simulation", fetching...)
	user.run("go", "mod", "edit", "-require", module+"@"+version)
	reuseDependencies(user)
	if got := user.run("go", "run", "."); got != want {
		t.Errorf("as a dependency, it printed %q, want %q", got, want)
	}

	program := filepath.Join(t.TempDir(), "bountyhunter")
	user.run("go", "build", "-ldflags=-s -w", "-o", program, module+"/games/bountyhunter")
	if err := os.RemoveAll(cache); err != nil { // so that the program has no source to lean on
		t.Fatal(err)
	}
	if end := parse[summary](t, in(t, "/").run(program, "-headless", "-seed", "1", "-ticks", "100", "-json")); end.Ticks != 100 {
		t.Errorf("headless, it ended with %+v", end)
	}
	if end, colors := play(t, program, ""); end.Game != "bountyhunter" || len(colors) < 100 {
		t.Errorf("in a window, it ended with %+v, showing %d colours", end, len(colors))
	}
}

// reuseDependencies points a module at the sources that the clone is built from. Compiled packages are
// cached by their folder, and SDL, GL and SQLite would take minutes to compile in another.
func reuseDependencies(user shell) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}={{.Dir}}{{end}}{{end}}`
	listed := in(user.t, clone).run("go", "list", "-deps", "-f", format, "./games/bountyhunter")
	edit := []string{"mod", "edit"}
	for line := range strings.Lines(listed) {
		replacement := strings.TrimSpace(line)
		_, folder, _ := strings.Cut(replacement, "=")
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil && folder != "" { // a replacement must have one
			edit = append(edit, "-replace", replacement)
		}
	}
	user.run("go", edit...)
}

// publish commits the working tree to a new repository, and tags it.
func publish(t *testing.T) (repository string) {
	repository = t.TempDir()
	git := in(t, clone, "GIT_DIR="+repository, "GIT_INDEX_FILE="+repository+"/index", "GIT_CONFIG_GLOBAL="+os.DevNull)
	git.run("git", "init", "--bare")
	git.run("git", "--work-tree=.", "add", "--all")
	git.run("git", "--work-tree=.", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "The working tree")
	git.run("git", "tag", version)
	return repository
}
