//go:build cgo && linux

package outside

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const odd = `My "Game" (it's $HOME) $(error no) #1; é=@%`

func TestANewGameBuildsPassesItsTestsAndPlays(t *testing.T) {
	const name, gold = "my-game-it-s-home-error-no-1", 0xffc83d
	game := in(t, filepath.Join(t.TempDir(), "not there yet", odd))
	said := in(t, clone).run("make", "new", "DIR="+must(filepath.Rel(must(filepath.EvalSymlinks(clone)), game.folder)))

	// The commands that it suggests can be pasted.
	_, cd, _ := strings.Cut(said, "\n  cd ")
	cd, _, _ = strings.Cut(cd, "\n")
	if out := in(t, "/", game.env...).run("sh", "-c", "cd "+cd+" && go test && go build"); !strings.Contains(out, "PASS") {
		t.Errorf("go test said: %s", out)
	}
	if help := game.run("go", "tool", "colonnade", "help", "dist"); !strings.Contains(help, "-systems") {
		t.Errorf("its tool said: %s", help)
	}
	if end, colors := play(t, filepath.Join(game.folder, name), "Escape"); end.Game != name || colors[gold] < 1000 {
		t.Errorf("it ended with %+v, showing %d golden pixels", end, colors[gold])
	}
}

// The game is only listed, since the engine would be compiled again for its new path.
func TestTheCloneCanHaveAnOddName(t *testing.T) {
	link := filepath.Join(t.TempDir(), odd)
	home := t.TempDir()
	if err := os.Symlink(clone, link); err != nil {
		t.Fatal(err)
	}
	tool := filepath.Join(t.TempDir(), "colonnade")
	in(t, clone).run("go", "build", "-o", tool, "./games/colonnade")
	in(t, link, "HOME="+home).run(tool, "new", "~/game")
	if folders := in(t, home+"/game").run("go", "list", "-deps", "-test", "-f", "{{.Dir}}"); !strings.Contains(folders, link+"/engine\n") {
		t.Errorf("the game is built from:\n%s", folders)
	}
}

func TestNewOverwritesNothing(t *testing.T) {
	taken := in(t, t.TempDir())
	taken.write("main.go", []byte("mine"))
	for folder, want := range map[string]string{
		"":                            "make new DIR=../mygame",
		taken.folder:                  "is not empty",
		taken.folder + "/main.go":     "is a file",
		taken.folder + "/main.go/sub": "not a directory",
	} {
		if out, err := in(t, clone).command("make", "new", "DIR="+folder).CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%q: %v: %s", folder, err, out)
		}
	}
	if got := taken.run("sh", "-c", "ls -A; cat main.go"); got != "main.go\nmine" {
		t.Errorf("the folder holds %q", got)
	}
}

func TestAnEmptyRepositoryTakesAGame(t *testing.T) {
	repository := in(t, t.TempDir())
	if err := os.Mkdir(filepath.Join(repository.folder, ".git"), 0o700); err != nil {
		t.Fatal(err)
	}
	in(t, clone).run("make", "new", "DIR="+repository.folder)
	if got := repository.run("env", "LC_ALL=C", "sh", "-c", "echo *"); got != "Makefile go.mod go.sum main.go rules.go rules_test.go\n" {
		t.Errorf("the folder holds %q", got)
	}
}
