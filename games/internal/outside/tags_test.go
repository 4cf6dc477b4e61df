//go:build cgo && linux

package outside

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const allTags = "nonetplay,noinspector,nosqlite"

func TestEachTagLeavesOutItsOwnLibraries(t *testing.T) {
	libraries := map[string][]string{
		"nonetplay":   {"github.com/quic-go/quic-go"},
		"noinspector": {"net/http", "github.com/google/pprof/profile"},
		"nosqlite":    {"modernc.org/sqlite", "modernc.org/libc", "database/sql"},
	}
	for _, tags := range []string{"", "nonetplay", "noinspector", "nosqlite", allTags} {
		// -export compiles what it lists. BountyHunter imports netplay and inspect itself.
		in(t, clone).run("go", "list", "-export", "-tags="+tags, "./games/launcher")
		imports := in(t, clone).run("go", "list", "-deps", "-tags="+tags, "./games/bountyhunter")
		for tag, paths := range libraries {
			for _, path := range paths {
				imported := strings.Contains(imports, "\n"+path+"\n")
				if imported == strings.Contains(tags, tag) {
					t.Errorf("with the tags %q, that %s is imported is %v", tags, path, imported)
				}
			}
		}
	}
}

// buildLean builds a game with all the tags, and returns a shell in the program's folder.
func buildLean(t *testing.T, pkg string) (player shell, program string) {
	player = in(t, t.TempDir(), "XDG_CONFIG_HOME="+t.TempDir())
	program = filepath.Join(player.folder, "game")
	in(t, clone).run("go", "build", "-tags="+allTags, "-ldflags=-s -w", "-o", program, pkg)
	return player, program
}

func wantSaid(t *testing.T, player shell, want, program string, args ...string) {
	t.Helper()
	said, _ := player.command(program, args...).CombinedOutput() // a refusal has a status of its own
	if !strings.Contains(string(said), want) {
		t.Errorf("%q: it did not say %q:\n%s", args, want, said)
	}
}

func TestALeanGameNamesTheTagOfWhatItLacks(t *testing.T) {
	const (
		noNetwork   = "network play is left out of this build by the tag nonetplay"
		noInspector = "the inspector is left out of this build by the tag noinspector"
	)
	player, program := buildLean(t, "./games/internal/outside/testdata/menu")
	for args, want := range map[string]string{
		"-host 127.0.0.1:0":    "-host: " + noNetwork,
		"-join CODE":           "-join: " + noNetwork,
		"-spectate":            "-spectate: " + noNetwork,
		"-inspect 127.0.0.1:0": "-inspect: " + noInspector,
		"-help":                "by the tag nosqlite",
		"-headless -ticks 1":   "Available: false Listen: cannot host on 127.0.0.1:0: " + noNetwork + "\nOpen: " + noInspector,
	} {
		wantSaid(t, player, want, program, strings.Fields(args)...)
	}
	wantSaid(t, player, "menu: "+noNetwork, program, "-headless", "-ticks", "3", "-screenshot", "menu.png")
}

func TestALeanGameGoesOnFromAReleasedSave(t *testing.T) {
	const released = "../released/testdata/0681409/starter"
	const finalHash = "9b577de0b9deb009" // from runs.txt
	player, program := buildLean(t, "./games/starter")
	player.write("game.db", must(os.ReadFile(released+"/game.db")))

	player.run(program, "-headless", "-load", "game.db", "-save", "game.db", "-slot", "last", "-ticks", "900")
	if saved := must(os.ReadFile(filepath.Join(player.folder, "game.db"))); !strings.HasPrefix(string(saved), "Colonnade saves\n") {
		t.Errorf("the save begins with %.16q", saved)
	}
	if end := parse[summary](t, player.run(program, "-headless", "-load", "game.db", "-json")); end.Hash != finalHash {
		t.Errorf("it ended with %+v", end)
	}
}
