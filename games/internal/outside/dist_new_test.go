//go:build cgo && linux && dist

package outside

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestArchivesOfANewGamePlayEverywhere(t *testing.T) {
	// The game is the starter under the same name, and so has its released hashes.
	const name, gold = "starter", 0xffc83d
	game := in(t, filepath.Join(t.TempDir(), odd, name))
	in(t, clone).run("make", "new", "DIR="+game.folder)

	printed := game.run("go", "tool", "colonnade", "dist", "-systems", "linux,windows,web")
	if want := "dist/starter-linux-amd64.tar.gz\ndist/starter-windows-amd64.zip\ndist/starter-web.zip\n"; printed != want {
		t.Fatalf("it printed %q", printed)
	}
	packed := filepath.Join(game.folder, "dist")

	onLinux := unpackForLinux(t, packed, name)
	checkNotices(t, filepath.Dir(onLinux), desktopNotices...)
	if end, colors := play(t, onLinux, "Escape"); end.Game != name || colors[gold] < 1000 {
		t.Errorf("on Linux it ended with %+v, showing %d golden pixels", end, colors[gold])
	}

	pc := newWindowsPC(t)
	onWindows := unpackForWindows(t, packed, name)
	checkReleases(t, name, func(args ...string) *exec.Cmd { return pc.Command(t, onWindows, args...) })

	playInChromium(t, filepath.Join(packed, name+"-web.zip"), name)
}
