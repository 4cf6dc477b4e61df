//go:build cgo && linux && dist

package outside

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/wine"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

// windowsPC is Wine on an X server of its own.
type windowsPC struct {
	*wine.Prefix
	display string
}

func newWindowsPC(t *testing.T) windowsPC {
	t.Helper()
	t.Setenv("SDL_AUDIODRIVER", "dummy")
	display := xvfb.Start(t, 1600, 1000)
	pc := windowsPC{Prefix: wine.Start(t, display), display: display}
	// With no window manager to defer to, Wine draws title bars itself, and moves windows in a loop as Windows does.
	pc.Run(t, "reg", "add", `HKCU\Software\Wine\X11 Driver`, "/v", "Managed", "/d", "N", "/f")
	return pc
}

func (pc windowsPC) xdotool(t *testing.T, args ...string) string {
	t.Helper()
	return strings.TrimSpace(in(t, "", "DISPLAY="+pc.display).run("xdotool", args...))
}

// window waits for a window of the given title, and returns its number.
func (pc windowsPC) window(t *testing.T, title string) string {
	t.Helper()
	return strings.Fields(pc.xdotool(t, "search", "--sync", "--onlyvisible", "--name", title))[0]
}

// keptFolder returns the folder of a game's saves and settings, under %AppData%.
func (pc windowsPC) keptFolder(game string) string {
	return filepath.Join(pc.DriveC(), "users", must(user.Current()).Username, "AppData/Roaming/colonnade", game)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// running is a game that has been started.
type running struct {
	cmd    *exec.Cmd
	stdout strings.Builder
	stderr *bufio.Reader
}

func start(t *testing.T, cmd *exec.Cmd) *running {
	t.Helper()
	game := &running{cmd: cmd, stderr: bufio.NewReader(must(cmd.StderrPipe()))}
	cmd.Stdout = &game.stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return game
}

// await returns the rest of the next line of standard error that has a text.
func (r *running) await(t *testing.T, text string) string {
	t.Helper()
	for said := ""; ; {
		line, err := r.stderr.ReadString('\n')
		said += line
		if _, rest, ok := strings.Cut(line, text); ok {
			return strings.TrimSpace(rest)
		}
		if err != nil {
			t.Fatalf("the game did not say %q, but:\n%s", text, said)
		}
	}
}

// end waits for the game to succeed, and returns its standard output.
func (r *running) end(t *testing.T) string {
	t.Helper()
	said := must(io.ReadAll(r.stderr))
	if err := r.cmd.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return r.stdout.String()
}

// repeatUntil does something again and again, until a condition holds.
func repeatUntil(t *testing.T, what string, holds func() bool, do func()) {
	t.Helper()
	deadline := time.Now().Add(3 * time.Minute)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
		do()
		time.Sleep(100 * time.Millisecond)
	}
}

func TestArchivesForWindowsPlayUnderWine(t *testing.T) {
	pc := newWindowsPC(t)
	for _, game := range games {
		t.Run(game+" has the released hashes", func(t *testing.T) {
			program := unpackForWindows(t, archives, game)
			checkReleases(t, game, func(args ...string) *exec.Cmd { return pc.Command(t, program, args...) })
		})
	}
	t.Run("saves go between Windows and Linux", pc.testSaves)
	t.Run("keys play, save and quit", pc.testKeys)
	t.Run("a host's match goes on while its title bar is held", func(t *testing.T) { pc.testDrag(t, 200, 10) })
	t.Run("a host's match goes on while its edge is held", func(t *testing.T) { pc.testDrag(t, 1, 200) })
}

func (pc windowsPC) testSaves(t *testing.T) {
	onWindows := unpackForWindows(t, archives, "bountyhunter")
	onLinux := unpackForLinux(t, archives, "bountyhunter")
	folder := filepath.Join(pc.DriveC(), awkward)
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	linux := in(t, folder)
	inWindows := func(name string) string { return `C:\` + awkward + `\` + name }

	linux.run(onLinux, "-headless", "-seed", "1", "-ticks", "100", "-save", "game.db")
	pc.Run(t, onWindows, "-headless", "-ticks", "200", "-load", inWindows("game.db"), "-save", inWindows("GAME.DB"),
		"-record", inWindows("game.replay"), "-screenshot", inWindows("last.png"))
	want := linux.run(onLinux, "-headless", "-json", "-seed", "1", "-ticks", "200")
	for _, args := range [][]string{{"-load", "game.db", "-ticks", "200"}, {"-replay", "game.replay"}} {
		if got := linux.run(onLinux, append(args, "-headless", "-json")...); got != want {
			t.Errorf("%s ended with %s, want %s", args, got, want)
		}
	}
	if colors := colorsOf(readPicture(filepath.Join(folder, "last.png"))); len(colors) < 100 {
		t.Errorf("the screenshot has %d colours", len(colors))
	}
	if files := linux.run("ls"); files != "game.db\ngame.replay\nlast.png\n" {
		t.Errorf("the folder holds %q", files)
	}

	// One run holds a file's lock, and another is refused the file.
	holder := pc.Command(t, onWindows, "-headless", "-host", "127.0.0.1:0", "-record", inWindows("game.replay"))
	start(t, holder).await(t, "join code: ")
	said, err := pc.Command(t, onWindows, "-headless", "-record", inWindows("game.replay")).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "another run is writing it") {
		t.Errorf("a second recording: %v: %s", err, said)
	}
}

// testKeys plays BountyHunter, saves it and quits it, all by keys. Linux must then agree with the recording and the save.
func (pc windowsPC) testKeys(t *testing.T) {
	folder := t.TempDir()
	cmd := pc.Command(t, unpackForWindows(t, archives, "bountyhunter"), "-seed", "1", "-json", "-record", "keys.replay", "-screenshot", "last.png")
	cmd.Dir = folder
	game := start(t, cmd)
	window := pc.window(t, "BountyHunter")
	pc.xdotool(t, "mousemove", "--window", window, "200", "200", "click", "1") // for the focus

	saves := filepath.Join(pc.keptFolder("bountyhunter"), "saves.db")
	saved := func() bool { return exists(saves) }
	repeatUntil(t, "F3 saved the game", saved, func() { pc.xdotool(t, "key", "Up", "F3") })
	pc.xdotool(t, "key", "alt+F4")
	played := game.end(t)

	linux := in(t, folder)
	onLinux := unpackForLinux(t, archives, "bountyhunter")
	if got := linux.run(onLinux, "-headless", "-json", "-replay", "keys.replay"); got != played {
		t.Errorf("it ended with %s, and its replay on Linux with %s", played, got)
	}
	linux.run(onLinux, "-headless", "-load", saves, "-slot", "quick", "-print-config")
	if colors := colorsOf(readPicture(filepath.Join(folder, "last.png"))); len(colors) < 100 {
		t.Errorf("the last frame has %d colours", len(colors))
	}
}

// testDrag holds the host's window by a point of its frame, for the whole of a match with a guest.
func (pc windowsPC) testDrag(t *testing.T, x, y int) {
	const ticks = "120"
	program := unpackForWindows(t, archives, "bountyhunter")
	host := start(t, pc.Command(t, program, "-host", "127.0.0.1:0", "-ticks", ticks, "-json"))
	code := host.await(t, "join code: ")
	window := pc.window(t, "BountyHunter")

	before := pc.xdotool(t, "getwindowgeometry", window)
	pc.xdotool(t, "mousemove", "--window", window, strconv.Itoa(x), strconv.Itoa(y), "mousedown", "1")
	defer pc.xdotool(t, "mouseup", "1") // or a failure here would spoil the next test
	moved := func() bool { return pc.xdotool(t, "getwindowgeometry", window) != before }
	repeatUntil(t, "the window followed the mouse", moved, func() { pc.xdotool(t, "mousemove_relative", "3", "1") })

	guest := pc.Run(t, program, "-headless", "-join", code, "-ticks", ticks, "-json")
	pc.xdotool(t, "mouseup", "1")
	if got, want := parse[summary](t, host.end(t)), parse[summary](t, guest); got != want || strconv.Itoa(got.Ticks) != ticks {
		t.Errorf("the host ended with %+v, and its guest with %+v", got, want)
	}
}
