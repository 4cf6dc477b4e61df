//go:build cgo && linux

package menus_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// The tests here run the whole launcher, in checked mode, with a window that is drawn offscreen.

// asGame is the variable that makes this program the rig's game. Only launcher.Main remembers anything.
const asGame = "MENUS_TEST_GAME"

func TestMain(m *testing.M) {
	if os.Getenv(asGame) == "" {
		os.Exit(m.Run())
	}
	game := new(rig).game()
	game.Result = func(app *engine.App) any {
		mixer := audio.Install(app)
		return []float32{mixer.Volume(audio.Master), mixer.Volume(audio.Effects), mixer.Volume(audio.Music)}
	}
	launcher.Main(game)
}

// newPlayer gives the test a configuration folder of its own, and returns the game's folder in that.
func newPlayer(t *testing.T) (folder string) {
	if testing.Short() {
		t.Skip("needs a window")
	}
	home := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("SDL_VIDEODRIVER", "offscreen")
	return filepath.Join(home, "colonnade", "tally")
}

// step is something that the player does or waits for. It is called after each frame until it returns true.
type step func() bool

// play runs the game through its steps, and returns what it printed on standard error.
func (r *rig) play(args []string, steps ...step) string {
	r.t.Helper()
	next := 0
	advance := func(app *engine.App) error {
		if next == len(steps) {
			app.Quit()
		} else if !app.Done() && steps[next]() {
			next++
		}
		return nil
	}
	r.player = func(s *engine.System) func() {
		return func() { s.Afterwards(advance) }
	}
	ctx, cancel := context.WithTimeout(r.t.Context(), time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	args = append(args, "-checked", "-input-script", "wait 30000") // a scripted run needs no display
	status := launcher.Run(ctx, r.game(), args, &stdout, &stderr)
	if status != 0 || next < len(steps) || strings.Contains(stderr.String(), "warning") {
		r.t.Fatalf("status %d after %d of %d steps:\n%s", status, next, len(steps), &stderr)
	}
	return stderr.String()
}

func do(action func()) step {
	return func() bool {
		action()
		return true
	}
}

// click waits for a control, and clicks it once its panel has claimed the pointer for a tick.
func (r *rig) click(label string) step {
	frames := 0
	return func() bool {
		rect, ok := ui.Of(r.app.View()).Find(label)
		if ok {
			frames++
		}
		if frames < 4 {
			return false
		}
		input.DevicesOf(r.app).MovePointer(rect.Center())
		input.DevicesOf(r.app).Tap(input.MouseLeft)
		return true
	}
}

func (r *rig) untilShown(label string) step { return func() bool { return r.shows(label) } }
func (r *rig) untilGone(label string) step  { return func() bool { return !r.shows(label) } }
func (r *rig) untilSum(sum int) step        { return func() bool { return r.sum() == sum } }

func TestAGameIsSavedAndContinuedInTheNextRun(t *testing.T) {
	folder := newPlayer(t)
	r := &rig{t: t, slot: "night"}
	r.play(nil,
		do(func() {
			expect(t, "Continue without a save", r.shows("Continue"), false)
			_, err := os.Stat(folder)
			expect(t, "listing has made no folder", os.IsNotExist(err), true)
		}),
		r.click("Add"), r.untilSum(1),
		r.click("Save and leave"), func() bool { return r.exits > 0 },
		r.untilShown("Continue"),
	)
	r.play(nil,
		do(func() { expect(t, "the first frame's focus", r.focus(), "Continue") }),
		r.click("Continue"), r.untilSum(1),
		do(func() { engine.NewWriter[launcher.DeleteSlot](r.app.View()).Send(launcher.DeleteSlot{Slot: "night"}) }),
		r.untilGone("Continue"),
	)
	expect(t, "reports of the save", r.exits, 1)
}

func TestWithoutASaveFileOnlySavingFails(t *testing.T) {
	newPlayer(t)
	r := &rig{t: t, slot: "night"}
	var answers func() []launcher.Saved
	said := r.play([]string{"-headless"},
		do(func() { answers = enginetest.Record[launcher.Saved](r.app.View()) }),
		r.click("Save"), func() bool { return len(answers()) > 0 },
		r.click("Add"), r.untilSum(1),
	)
	expect(t, "reports of the save", r.saves, 0)
	expect(t, "Continue", r.shows("Continue"), false)
	expect(t, "complaints in "+said, strings.Count(said, "only in the file of -save"), 1)
}

func TestAVolumeIsRemembered(t *testing.T) {
	folder := newPlayer(t)
	expectVolumes := func(script, want string) {
		t.Helper()
		game := exec.CommandContext(t.Context(), os.Args[0], "-checked", "-json", "-input-script", script)
		game.Env = append(os.Environ(), asGame+"=1")
		out, err := game.CombinedOutput()
		if err != nil || !strings.Contains(string(out), `"result":`+want) {
			t.Fatalf("after %q, want the volumes %s; got %v:\n%s", script, want, err, out)
		}
	}
	expectVolumes("End; Up; Home", "[1,0.8,0]")
	expectVolumes("wait 1", "[1,0.8,0]")

	err := os.WriteFile(filepath.Join(folder, "volumes.toml"), []byte("master = 9\neffects = -1\n"), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	expectVolumes("wait 1", "[1,0,0.5]")
}
