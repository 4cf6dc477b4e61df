// Package program builds the bundled games for tests. All test processes share the programs, so each is linked once.
package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// WithCgo returns the path of a bundled game, such as "swarm". It skips the test in a short run.
func WithCgo(t testing.TB, game string) string {
	t.Helper()
	return pathOf(t, target{game: game, cgo: "1"})
}

// WithoutCgo is [WithCgo] for a build that can only run headless.
func WithoutCgo(t testing.TB, game string) string {
	t.Helper()
	return pathOf(t, target{game: game, cgo: "0"})
}

type target struct {
	game, cgo string
	wasm      bool
	cross     *Cross // nil for this machine and for the browser
}

var (
	mutex sync.Mutex
	built = map[target]string{}
)

func pathOf(t testing.TB, wanted target) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	mutex.Lock()
	defer mutex.Unlock()
	if built[wanted] == "" {
		path, err := wanted.build()
		if err != nil {
			t.Fatal(err)
		}
		built[wanted] = path
	}
	return built[wanted]
}

// build leaves a program that is up to date as it is, so other tests may be running it.
func (wanted target) build() (path string, err error) {
	_, thisFile, _, _ := runtime.Caller(0)
	root := filepath.Join(thisFile, "../../../..")
	path = filepath.Join(root, ".tools", "games-cgo"+wanted.cgo, wanted.game)
	if wanted.wasm {
		path = filepath.Join(root, ".tools", "games-wasm", filepath.Base(wanted.game)+".wasm")
	}
	if wanted.cross != nil {
		path = filepath.Join(root, ".tools", "games-"+wanted.cross.name, filepath.Base(wanted.game)+wanted.cross.suffix)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./games/"+wanted.game)
	cmd.Dir = root
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED="+wanted.cgo)
	if wanted.wasm || wanted.cross != nil {
		// Without the clone's path in them, compiled packages are shared with other clones, make cross and make dist.
		cmd.Args = slices.Insert(cmd.Args, 2, "-trimpath")
	}
	if wanted.wasm {
		cmd.Env = append(cmd.Env, "GOOS=js", "GOARCH=wasm")
	}
	if wanted.cross != nil {
		wanted.cross.apply(cmd)
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", wanted.game, err, out)
	}
	return path, nil
}
