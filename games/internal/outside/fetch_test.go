//go:build cgo && linux

package outside

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// trial starts the versions that this test makes up.
const trial = "v0.0.0-trial.t"

// Compiled packages are cached by their path, so SDL and GL are reused only with the user's own module cache.
// The module is therefore fetched from git into an empty cache, which then serves it to the user's.
func TestFetchedFromGit(t *testing.T) {
	repository, version := publish(t)
	cache := t.TempDir()
	in(t, t.TempDir(), "GOMODCACHE="+cache, "GOFLAGS=-modcacherw", "GOPROXY=off", "GOPRIVATE="+module, "GONOPROXY="+module, "GONOSUMDB="+module,
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
	).run("go", "mod", "download", module+"@"+version)

	in(t, clone).run("go", "mod", "download")
	usersCache := strings.TrimSpace(in(t, clone).run("go", "env", "GOMODCACHE"))
	t.Cleanup(func() { forget(t, usersCache, version) })
	served := []string{"GOPROXY=file://" + cache + "/cache/download", "GONOPROXY=none", "GOSUMDB=off"}

	t.Run("as a dependency", func(t *testing.T) {
		user, want := embed(t, "A headless simulation", served...)
		user.run("go", "mod", "edit", "-require", module+"@"+version)
		if got := user.run("go", "run", "."); got != want {
			t.Errorf("it printed %q, want %q", got, want)
		}
	})

	bin := t.TempDir()
	in(t, t.TempDir(), append(served, "GOBIN="+bin)...).run("go", "install", module+"/games/bountyhunter@"+version)
	forget(t, usersCache, version) // so that the program has no source to lean on
	program := filepath.Join(bin, "bountyhunter")
	if end := parse[summary](t, in(t, "/").run(program, "-headless", "-seed", "1", "-ticks", "100", "-json")); end.Ticks != 100 {
		t.Errorf("headless, it ended with %+v", end)
	}
	if end, colors := play(t, program, ""); end.Game != "bountyhunter" || len(colors) < 100 {
		t.Errorf("in a window, it ended with %+v, showing %d colours", end, len(colors))
	}
}

// publish commits the working tree to a new repository. The version follows from the
// content, so that a second run finds the engine in the build cache.
func publish(t *testing.T) (repository, version string) {
	repository = t.TempDir()
	git := in(t, clone, "GIT_DIR="+repository, "GIT_INDEX_FILE="+repository+"/index", "GIT_CONFIG_GLOBAL="+os.DevNull)
	git.run("git", "init", "--bare")
	git.run("git", "--work-tree=.", "add", "--all")
	git.run("git", "--work-tree=.", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "The working tree")
	version = trial + git.run("git", "write-tree")[:12]
	git.run("git", "tag", version)
	return repository, version
}

// forget removes a version from a module cache, and any that an interrupted run left there.
func forget(t *testing.T, cache, version string) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Error(err)
		}
	}
	downloads := "cache/download/" + module + "/@v"
	for _, prefix := range []string{module + "@", downloads + "/"} {
		for _, name := range must(fs.Glob(os.DirFS(cache), prefix+trial+"*")) {
			path := filepath.Join(cache, name)
			if info, err := os.Stat(path); err != nil || !strings.Contains(name, version) && time.Since(info.ModTime()) < time.Hour {
				continue // another run's
			}
			check(filepath.WalkDir(path, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o700) }))
			check(os.RemoveAll(path))
		}
	}

	list := filepath.Join(cache, downloads, "list")
	if text, err := os.ReadFile(list); err == nil {
		if text = regexp.MustCompile(regexp.QuoteMeta(trial)+".*\n").ReplaceAll(text, nil); len(text) == 0 {
			check(os.Remove(list))
		} else {
			check(os.WriteFile(list, text, 0o600))
		}
	}
	for _, folder := range []string{downloads, filepath.Dir(module)} {
		for os.Remove(filepath.Join(cache, folder)) == nil { // while they are empty
			folder = filepath.Dir(folder)
		}
	}
}
