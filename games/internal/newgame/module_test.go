package newgame

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnyFolderGivesAModuleThatGoAccepts(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	clone, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]string{
		"mygame": "mygame", "My Game (2)!": "my-game-2", "-x_test": "x-test", ".hidden.": "hidden", "2048": "2048",
		"日本語": "game", "fmt": "fmt", "all": "all", "v2": "v2-game", "v1": "v1-game", "CON": "con-game", "vendor": "vendor-game",
	} {
		name := nameOf(folder)
		if name != want {
			t.Errorf("%q gives %q, want %q", folder, name, want)
		}
		files, err := filesOf(source{Dir: clone}, name)
		if err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), "go", "list", "-find", ".")
		cmd.Dir = t.TempDir()
		if err := write(cmd.Dir, files); err != nil {
			t.Fatal(err)
		}
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != "example.com/"+want+"\n" {
			t.Errorf("%q: %v: %s", folder, err, out)
		}
	}
}

func TestACloneThatGoCannotNameIsRefused(t *testing.T) {
	if _, err := filesOf(source{Dir: `/a\b`}, "game"); err == nil || !strings.Contains(err.Error(), "backslash") {
		t.Errorf("the error is %v", err)
	}
}
