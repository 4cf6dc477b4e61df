//go:build unix

package launcher

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

func init() {
	variants["pile"], variants["cramped"], variants["unprivileged"] = pileGame, crampedGame, unprivilegedGame
}

func newProcess(t *testing.T, args ...string) outcome {
	t.Helper()
	return start(t, os.Args[0], "", append(args, "-headless", "-json")...).wait()
}

// pileGame drops boxes into a pit, from heights that keep it unsettled past tick 600.
func pileGame() Game[tinySettings] {
	return tinyWith(func(app *engine.App) {
		physics.Install(app, physics.Settings{Gravity: engine.Vec2{Y: -10}})
		app.Sim().Spawn(engine.Position{Y: -5}, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(400, 10)})
		for i := range 40 {
			n := float32(i)
			app.Sim().Spawn(engine.Position{X: float32(i%5) * 0.7, Y: 1 + 1.5*n + n*n/3}, engine.Rotation{Angle: n},
				physics.Body{}, physics.Collider{Shape: physics.Box(1, 1), Friction: 0.5})
		}
	})
}

func TestASettlingPileOfBoxesIsSavedAndReplayedInNewProcesses(t *testing.T) {
	t.Setenv(variant, "pile")
	db := scratch(t, "db")
	recording := scratch(t, "replay")
	want := newProcess(t, "-seed", "1", "-ticks", "1800", "-record", recording)
	newProcess(t, "-replay", recording).sameAs(want)
	newProcess(t, "-seed", "1", "-ticks", "600", "-save", db).succeeded()
	newProcess(t, "-load", db, "-ticks", "1800").sameAs(want)
}

func TestInterruptKeepsTheSaveAndTheRecording(t *testing.T) {
	t.Setenv(variant, "hooked")
	db := scratch(t, "db")
	recording := scratch(t, "replay")
	game := start(t, os.Args[0], "", "-headless", "-json", "-ticks", "1000000000000", "-save", db, "-record", recording)
	game.await("entered")
	want := game.interrupt().summary()
	for flag, path := range map[string]string{"-load": db, "-replay": recording} {
		run := newProcess(t, flag, path, "-ticks", fmt.Sprint(want.Ticks))
		if got := run.summary(); got != want || strings.Contains(run.stderr, "warning") {
			t.Errorf("%s gives %+v and %q, want %+v", flag, got, run.stderr, want)
		}
	}
}

func TestAKilledRecordingPlaysUpToWhereItEnds(t *testing.T) {
	for _, size := range []int64{5000, 20_000, 50_000} {
		recording := scratch(t, "replay")
		game := start(t, os.Args[0], "", "-headless", "-seed", "1", "-ticks", "1000000000000", "-record", recording)
		until(t, func() bool { info, err := os.Stat(recording); return err == nil && info.Size() > size })
		if err := game.cmd.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		game.wait()
		run := tiny(t, "-replay %", recording)
		ticks := run.summary().Ticks
		run.sameAs(tiny(t, fmt.Sprint("-seed 1 -ticks ", ticks)), fmt.Sprintf("cut off; playing the %d ticks", ticks))
		if ticks < 100 {
			t.Errorf("%d bytes hold only %d ticks", size, ticks)
		}
	}
}

func until(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting")
		}
	}
}

// crampedGame cannot make a file of over 4 KiB, and says how far it got.
func crampedGame() Game[tinySettings] {
	signal.Ignore(syscall.SIGXFSZ)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4096, Max: 4096}); err != nil {
		panic(err)
	}
	return tinyWith(func(app *engine.App) {
		app.Add(engine.Sample, func(s *engine.System) func() {
			s.OnExit(func() { fmt.Fprintln(os.Stderr, "reached", s.Ticks()) })
			return func() {}
		})
	})
}

func TestARecordingThatRunsOutOfRoomIsReportedAndTheGameGoesOn(t *testing.T) {
	t.Setenv(variant, "cramped")
	recording := scratch(t, "replay")
	run := newProcess(t, "-seed", "1", "-ticks", "3000", "-record", recording)
	ticks := tiny(t, "-replay %", recording).summary().Ticks
	run.failed(fmt.Sprintf(`(?s)^tiny: the recording stopped after %d ticks: .*file too large\n.*reached 3000\n`, ticks))
}

// unprivilegedGame gives up being root, whom no folder refuses.
func unprivilegedGame() Game[tinySettings] {
	if os.Getuid() == 0 {
		if err := syscall.Setuid(65534); err != nil {
			panic(err)
		}
	}
	return hookedGame()
}

func TestASaveInAReadOnlyFolderIsRefusedBeforeTheFirstTick(t *testing.T) {
	t.Setenv(variant, "unprivileged")
	db := scratch(t, "db")
	folder := filepath.Dir(db)
	tiny(t, "-save %", db).succeeded()
	if err := errors.Join(os.Chmod(db, 0o666), os.Chmod(filepath.Dir(folder), 0o755), os.Chmod(folder, 0o555)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.Chmod(folder, 0o755) }() // or removing it will fail, and say so
	newProcess(t, "-seed", "1", "-save", db).refused(1, "cannot write in the folder")
}
