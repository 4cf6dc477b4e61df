//go:build linux

package dev

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/colonnade-engine/colonnade/games/internal/devproto"
)

func TestASessionFollowsTheEdits(t *testing.T) {
	w := newWorkshop(t)
	w.write("game/main.go", "package main\n\nimport (")
	w.write("game/tagged.go", "//go:build extra\n\npackage main\n\nconst tagged = \"second\"\n")
	r := w.start(Options{Tags: "extra", Args: []string{"-players", "2"}})
	r.await("the build failed; waiting for an edit")
	r.enter("restart\n")
	r.await("no program has been built yet")

	w.write("game/main.go", mainOf(`launcher.Main(tagged)`))
	r.await("playing second 1 2")
	w.write("game/main.go", mainOf(`launcher.Main(tagged)`)+"// A comment.\n")
	r.await("the program is the same")
	w.write("engine/games/launcher/launcher.go", strings.Replace(fakeLauncher, `"1"`, `"2"`, 1))
	r.await("playing second 2")

	// An import of a package that is not there yet, and then its new folders.
	w.write("game/main.go", strings.Replace(mainOf(`launcher.Main(deep.Name)`), "import", "import \"toy/new/deep\"\nimport", 1))
	r.await("the old game plays on")
	r.await(`"Text":"main.go:3`)
	w.write("game/new/deep/name.txt", "third")
	w.write("game/new/deep/deep.go", "package deep\n\nimport _ \"embed\"\n\n//go:embed name.txt\nvar Name string\n")
	r.await("playing third")
	w.write("game/new/deep/name.txt", "fourth")
	r.await("playing fourth")

	r.enter("Back\r\n")
	r.await(`{"Verb":"back"}`)
	r.enter("jump\n")
	r.await(`"jump" means nothing here`)
	r.enter(" r \n")
	r.await(`"First":"afresh"`)
	if programs, _ := filepath.Glob(w.path("tmp/*/program-*")); len(programs) != 1 {
		t.Errorf("these programs are kept: %q", programs)
	}
	r.enter("quit\n")
	r.await(`{"Verb":"quit"}`)
	r.await("")
	check(t, <-r.ended)
}

func TestAnEditRestartsTheBuild(t *testing.T) {
	w := newWorkshop(t)
	realGo, err := exec.LookPath("go")
	check(t, err)
	// While the file "slow" is there, a build never ends. It has a child, as a real one has a compiler.
	const script = "#!/bin/sh\nif [ $1 = build ] && rm %[1]s/slow 2>/dev/null; then sleep 600 & echo $! >%[1]s/child; wait; fi\nexec %[2]s \"$@\"\n"
	w.write("bin/go", fmt.Sprintf(script, w.root, realGo))
	t.Setenv("PATH", w.path("bin")+":"+os.Getenv("PATH"))
	r := w.start(Options{})
	r.await("playing first")

	w.write("slow", "")
	w.write("game/main.go", mainOf(`launcher.Main("second")`))
	var child []byte
	for len(child) == 0 {
		time.Sleep(5 * time.Millisecond)
		child, _ = os.ReadFile(w.path("child"))
	}
	w.write("game/main.go", mainOf(`launcher.Main("third")`))
	if said := r.await("playing third"); strings.Contains(said, "second") || strings.Contains(said, "failed") {
		t.Errorf("it said:\n%s", said)
	}
	stat, err := os.ReadFile("/proc/" + strings.TrimSpace(string(child)) + "/stat")
	if err == nil && !strings.Contains(string(stat), ") Z") {
		t.Errorf("the build's child lives on: %s", stat)
	}
}

func TestTheSourceIsListedAgainOnlyAfterAnEditOfAHeader(t *testing.T) {
	w := newWorkshop(t)
	realGo, err := exec.LookPath("go")
	check(t, err)
	w.write("bin/go", fmt.Sprintf("#!/bin/sh\necho $1 >>%s/verbs\nexec %s \"$@\"\n", w.root, realGo))
	t.Setenv("PATH", w.path("bin")+":"+os.Getenv("PATH"))
	r := w.start(Options{})
	r.await("playing first")
	w.write("game/main.go", mainOf(`launcher.Main("second")`))
	r.await("playing second")

	w.write("verbs", "")
	w.write("game/main.go", mainOf(`launcher.Main("third")`))
	r.await("playing third")
	if verbs, _ := os.ReadFile(w.path("verbs")); string(verbs) != "build\n" {
		t.Errorf("after an edit of a function, the go command was asked for %q", verbs)
	}

	w.write("game/main.go", "package main\n\nfunc main() {}\n")
	r.await("does not use the launcher")
	w.write("game/main.go", "package main\n\nfunc main() { println() }\n")
	r.await("does not use the launcher")
}

func TestAHeaderHasWhatGoListReads(t *testing.T) {
	file := filepath.Join(t.TempDir(), "main.go")
	source := "//go:build a\n\npackage main\n\nimport \"embed\"\n\nconst speed = 1\n\n//go:embed art\nvar files embed.FS\n"
	known := headers{}
	changes := func(text string) bool {
		check(t, os.WriteFile(file, []byte(text), 0o600))
		return known.update(map[string]bool{file: true})
	}
	for word, want := range map[string]bool{"build a": true, "main": true, `"embed`: true, "art": true, "import": true, "speed": false} {
		changes(source)
		if got := changes(strings.Replace(source, word, word+"x", 1)); got != want {
			t.Errorf("an edit of %q gave %v", word, got)
		}
	}
}

func TestAHungGameIsKilledAndAFailedOneAwaited(t *testing.T) {
	w := newWorkshop(t)
	w.write("game/main.go", mainOf(`launcher.Main("hung")`))
	r := w.start(Options{patience: 50 * time.Millisecond})
	r.await("playing hung")
	w.write("game/main.go", mainOf(`panic(launcher.Version)`))
	r.await("did not answer, so it was killed")
	r.await("the game failed (exit status 2); the last good world is kept")
	r.enter("back\n")
	r.await("the game failed")
	w.write("game/main.go", mainOf(`launcher.Main("exit")`))
	r.await("the game called os.Exit; the latest world that it had stored is kept")

	w.write("game/main.go", mainOf(`launcher.Main("hung")`))
	r.await("playing hung")
	r.stop()
	r.await("")
	check(t, <-r.ended)
}

func TestWhatIsNoGameIsRefused(t *testing.T) {
	w := newWorkshop(t)
	w.write("game/library/library.go", "package library\n")
	w.write("game/plain/plain.go", "package main\n\nfunc main() {}\n")
	w.write("game/idle/idle.go", mainOf(`println(launcher.Version)`))
	for pkg, want := range map[string]string{
		"./library": "toy/library is not a main package",
		"./plain":   "toy/plain does not use the launcher",
		"./idle":    "idle ended without calling launcher.Main",
		"./absent":  "run dev in a game's folder",
		"./...":     "dev runs one package",
		"fmt":       "in no module that can be edited",
	} {
		if err := <-w.start(Options{Package: pkg}).ended; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", pkg, err, want)
		}
	}
}

func TestWhichChangesCallForABuild(t *testing.T) {
	root := t.TempDir()
	w, err := newWatcher(filepath.Join(root, "session"))
	check(t, err)
	defer w.close()
	w.project = &project{roots: []string{root}, packages: []listedPackage{
		{Dir: root, EmbedPatterns: []string{"assets", "assets/credits.txt", "*.sql", "all:web"}},
		{Dir: filepath.Join(root, "rules", "ai")},
	}}
	live := func() devproto.LiveAssets {
		return devproto.LiveAssets{Package: root, Folder: filepath.Join(root, "assets", "game"), Patterns: []string{"assets"}}
	}
	for name, want := range map[string]bool{
		"main.go": true, "go.mod": true, "go.sum": true, "rules/ai/fast.s": true, "rules": true,
		"main_test.go": false, ".#main.go": false, "main.go~": false, ".main.go.swp": false, "notes.md": false, "game.db": false,
		"schema.sql": true, "rules/schema.sql": false, "web/.htaccess": true, "assets/credits.txt": true, "assets/icon.png": true,
		"assets/game/hero.png": false, "assets/_draft.png": false,
	} {
		got, err := w.handle(fsnotify.Event{Name: filepath.Join(root, name), Op: fsnotify.Remove}, live)
		if got != want || err != nil {
			t.Errorf("%s gave %v and %v", name, got, err)
		}
	}
}

func TestOnlyAbandonedFoldersAreRemoved(t *testing.T) {
	w := newWorkshop(t)
	inUse, err := newFolder()
	check(t, err)
	defer inUse.remove()
	abandoned := "tmp/" + folderPrefix + "1/" + lockName
	w.write(abandoned, "")
	yesterday := time.Now().Add(-24 * time.Hour)
	check(t, errors.Join(os.Chtimes(w.path(abandoned), yesterday, yesterday), os.Chtimes(inUse.lock.Path(), yesterday, yesterday)))

	removeAbandoned(w.path("tmp"))
	if left, _ := filepath.Glob(w.path("tmp/[^.]*")); len(left) != 1 || left[0] != inUse.path {
		t.Errorf("left %q, want only %s", left, inUse.path)
	}
}
