//go:build unix

package launcher

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"github.com/colonnade-engine/colonnade/engine"
)

// attempts is how often each way of ending is tried, since a race may lose the save only now and then.
const attempts = 20

const (
	forEver   = "1000000000000"
	underWay  = 5 // ticks
	announced = "under way"
)

func init() {
	variants["lasting"] = lastingGame
	variants["stuck"] = stuckGame
	variants["chatty"] = chattyGame
}

// lastingGame never ends by itself, and says when some ticks are confirmed.
func lastingGame() Game[tinySettings] {
	game := addingGame()
	simulate := game.Simulate
	game.Simulate = func(app *engine.App, s tinySettings, headless bool) {
		simulate(app, s, headless)
		app.Witness(func(inputs []engine.Input, step func([]engine.Input) error) error {
			if app.Ticks() == underWay {
				fmt.Fprintln(os.Stderr, announced)
			}
			return step(inputs)
		})
	}
	return game
}

// keepsake is a process with every file that an ending must write.
type keepsake struct {
	*process
	db, recording, cpu string
}

func startKeeping(t *testing.T, display string, args ...string) keepsake {
	t.Helper()
	t.Setenv(variant, "lasting")
	folder := t.TempDir()
	k := keepsake{db: filepath.Join(folder, "db"), recording: filepath.Join(folder, "replay"), cpu: filepath.Join(folder, "cpu")}
	k.process = start(t, os.Args[0], display, append(args, "-ticks", forEver, "-save", k.db, "-record", k.recording, "-cpuprofile", k.cpu)...)
	return k
}

// check requires a save in the usual slot with the state that the recording ends in, and a whole profile. It returns the save's tick.
func (k keepsake) check() uint64 {
	k.t.Helper()
	replayed := headless(k.t, addingGame(), "-replay %", k.recording)
	want := replayed.summary()
	got := headless(k.t, addingGame(), fmt.Sprint("-load % -slot last -ticks ", want.Ticks), k.db)
	if got.summary().Hash != want.Hash || want.Ticks < underWay || slotsOf(k.t, k.db)["last"] != want.Ticks || replayed.stderr != "" {
		k.t.Errorf("the save gives %s and the recording %s, with %q", got.stdout, replayed.stdout, replayed.stderr)
	}
	if _, err := profile.ParseData([]byte(contents(k.t, k.cpu))); err != nil {
		k.t.Errorf("the profile: %v", err)
	}
	return want.Ticks
}

func TestASignalKeepsTheSave(t *testing.T) {
	for name, c := range map[string]struct {
		signals     []os.Signal
		closeOutput bool
	}{
		"Ctrl-C, which has killed tee":    {[]os.Signal{os.Interrupt}, true},
		"Ctrl-C, passed on by a wrapper":  {[]os.Signal{os.Interrupt, os.Interrupt}, false},
		"a terminal that has been closed": {[]os.Signal{syscall.SIGHUP, syscall.SIGHUP}, true},
		"SIGHUP":                          {[]os.Signal{syscall.SIGHUP}, false},
		"SIGTERM":                         {[]os.Signal{syscall.SIGTERM}, false},
	} {
		t.Run(name, func(t *testing.T) {
			for range attempts {
				game := startKeeping(t, "", "-headless")
				game.await(announced)
				if c.closeOutput {
					_ = game.pipe.Close() // it was only read
				}
				game.signal(c.signals[0])
				for _, signal := range c.signals[1:] {
					time.Sleep(time.Millisecond)
					_ = game.cmd.Process.Signal(signal) // it may have ended
				}
				if err := game.cmd.Wait(); err != nil {
					t.Fatal(err)
				}
				game.check()
			}
		})
	}
}

func TestAGuestKeepsTheSaveWhenTheHostGoes(t *testing.T) {
	for name, signal := range map[string]os.Signal{"it quits": os.Interrupt, "it is killed": os.Kill} {
		t.Run(name, func(t *testing.T) {
			// Each guest is waited for only at the end, since a killed host is missed after ten seconds.
			var hosts, guests []keepsake
			for range attempts {
				host := startKeeping(t, "", "-headless", "-host", "127.0.0.1:0")
				code := strings.TrimPrefix(host.awaitLine("join code: "), "join code: ")
				guest := startKeeping(t, "", "-headless", "-join", code)
				guest.await(announced)
				host.signal(signal)
				hosts = append(hosts, host)
				guests = append(guests, guest)
			}
			for i, guest := range guests {
				hosts[i].wait()
				run := guest.wait()
				tick := guest.check()
				run.failed("the host is gone", fmt.Sprintf(`saved tick %d as "last"`, tick))
				if signal == os.Interrupt {
					hosts[i].check()
				}
			}
		})
	}
}

func TestAMatchThatNeverBeganLeavesTheOldSave(t *testing.T) {
	t.Setenv(variant, "lasting")
	hostDB := scratch(t, "db")
	guestDB := scratch(t, "db")
	for _, db := range []string{hostDB, guestDB} {
		headless(t, addingGame(), "-ticks 9 -save %", db).succeeded()
	}
	host := start(t, os.Args[0], "", "-headless", "-host", "127.0.0.1:0", "-peers", "2", "-save", hostDB)
	code := strings.TrimPrefix(host.awaitLine("join code: "), "join code: ")
	guest := start(t, os.Args[0], "", "-headless", "-join", code, "-save", guestDB)
	host.awaitLine("seat")
	for db, run := range map[string]outcome{hostDB: host.interrupt(), guestDB: guest.wait()} {
		if slots := slotsOf(t, db); len(slots) != 1 || slots["last"] != 9 || !strings.Contains(run.stderr, "nothing was played") {
			t.Errorf("the slots are %v, after %q", slots, run.stderr)
		}
	}
}

// chattyGame fills the pipe of its standard error at the fifth tick. It then gives the launcher
// a warning to print, and signals itself while that is stuck.
func chattyGame() Game[tinySettings] {
	idle := func(name string) func(*engine.System) func() {
		return func(*engine.System) func() { return func() { _ = name } }
	}
	game := addingGame()
	simulate := game.Simulate
	game.Simulate = func(app *engine.App, s tinySettings, headless bool) {
		simulate(app, s, headless)
		app.Add(engine.Update, idle("one"))
		app.Add(engine.Update, idle("another"))
	}
	game.Over = func(app *engine.App) bool {
		if app.Ticks() == underWay {
			fillPipe(syscall.Stderr)
			engine.SwitchOf(app.Sim(), idle("either"))
			time.AfterFunc(100*time.Millisecond, func() {
				_ = syscall.Kill(os.Getpid(), syscall.SIGTERM) // the test sees whether it worked
			})
		}
		return false
	}
	return game
}

func fillPipe(fd int) {
	_ = syscall.SetNonblock(fd, true) // a pipe can
	for err := error(nil); err == nil; {
		_, err = syscall.Write(fd, []byte{'\n'})
	}
	_ = syscall.SetNonblock(fd, false)
}

func TestFilesAreWrittenBeforeAnythingIsSaid(t *testing.T) {
	t.Setenv(variant, "chatty")
	db := scratch(t, "db")
	memory := scratch(t, "memory")
	game := start(t, os.Args[0], "", "-headless", "-seed", "1", "-stats", "-save", db, "-memprofile", memory)
	// Nobody reads the pipe meanwhile, so a word from the game would stop it. The profile is written last.
	until(t, func() bool {
		data, _ := os.ReadFile(memory)
		_, err := profile.Parse(bytes.NewReader(data))
		return err == nil
	})
	if slots := slotsOf(t, db); slots["last"] < underWay {
		t.Errorf("the slots are %v", slots)
	}
	if run := game.wait().succeeded(); !regexp.MustCompile(`ambiguous.*\n.*interrupted at tick`).MatchString(run.stderr) {
		t.Errorf("it said %q", strings.TrimSpace(run.stderr))
	}
}

// stuckGame hangs in an exit hook.
func stuckGame() Game[tinySettings] {
	return tinyWith(func(app *engine.App) {
		app.Add(engine.Update, func(s *engine.System) func() {
			s.OnEnter(func() { fmt.Fprintln(os.Stderr, announced) })
			s.OnExit(func() {
				fmt.Fprintln(os.Stderr, "stuck")
				time.Sleep(time.Hour)
			})
			return func() {}
		})
	})
}

func TestALaterCtrlCKillsAGameThatHangsAndTheSaveIsThere(t *testing.T) {
	t.Setenv(variant, "stuck")
	db := scratch(t, "db")
	game := start(t, os.Args[0], "", "-headless", "-ticks", forEver, "-save", db)
	game.await(announced)
	game.signal(os.Interrupt)
	game.await("stuck")
	ended := make(chan error, 1)
	go func() { ended <- game.cmd.Wait() }()
	until(t, func() bool {
		_ = game.cmd.Process.Signal(os.Interrupt) // it may have ended
		return len(ended) > 0
	})
	if err := <-ended; err == nil || err.Error() != "signal: interrupt" || len(slotsOf(t, db)) != 1 {
		t.Errorf("it ended with %v, and the slots are %v", err, slotsOf(t, db))
	}
}

func TestAGameUnderNohupOutlivesItsTerminal(t *testing.T) {
	t.Setenv(variant, "lasting")
	game := start(t, "nohup", "", os.Args[0], "-headless", "-json", "-inspect", "127.0.0.1:0", "-ticks", "30")
	game.await(announced)
	game.signal(syscall.SIGHUP)
	if got := game.wait().summary(); got.Ticks != 30 {
		t.Errorf("it ended at tick %d, want 30", got.Ticks)
	}
}

func TestTwoRunsCannotWriteOneFile(t *testing.T) {
	first := startKeeping(t, "", "-headless", "-inspect", "127.0.0.1:0") // which keeps it to real time
	first.await(announced)
	for _, flag := range []string{"-record", "-save", "-memprofile", "-trace"} {
		for _, path := range []string{first.recording, first.cpu} {
			tiny(t, flag+" %", path).refused(1, "another run is writing it")
		}
	}
	tiny(t, "-record %", first.db).refused(1, "another run is writing it")
	tiny(t, "-save % -slot other", first.db).succeeded()
	tiny(t, "-record %", first.db).refused(2, "is a save file")
	first.interrupt().succeeded()
	first.check()
	tiny(t, "-record %", first.recording).succeeded()
}

func TestAPipeGetsAQuickAnswer(t *testing.T) {
	skipIfShort(t)
	pipe := scratch(t, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	tiny(t, "-save %", pipe).refused(1, "not an ordinary file")
	tiny(t, "-save %", os.DevNull).refused(1, "not an ordinary file")
	tiny(t, "-load %", pipe).refused(1, "not a")
	tiny(t, "-replay %", pipe).refused(1, "not an ordinary file")
	tiny(t, "-record %", pipe).refused(1, "a pipe that no program reads")

	read := make(chan []byte)
	go func() {
		data, _ := os.ReadFile(pipe) // a short replay is reported below
		read <- data
	}()
	want := tiny(t, "-seed 1 -ticks 20000 -record %", pipe)
	tiny(t, "-replay %", writeFile(t, string(<-read))).sameAs(want)
}

func TestARecordingToAPipeThatStallsEndsAndTheGameIsSaved(t *testing.T) {
	t.Setenv(variant, "lasting")
	pipe := scratch(t, "pipe")
	db := scratch(t, "db")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	idleReader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = idleReader.Close() })

	game := start(t, os.Args[0], "", "-headless", "-ticks", forEver, "-record", pipe, "-save", db)
	game.awaitLine("has stopped reading")
	game.interrupt().failed("has stopped reading")
	if slots := slotsOf(t, db); slots["last"] < underWay {
		t.Errorf("the slots are %v", slots)
	}
}

func TestAWriteThatFailsLeavesTheOldFile(t *testing.T) {
	t.Setenv(variant, "cramped")
	old := strings.Repeat("old ", 1000) // which leaves 96 bytes: room for a replay's header, but not for its first state
	for _, flag := range []string{"-record", "-cpuprofile", "-memprofile"} {
		path := writeFile(t, old)
		newProcess(t, "-seed", "1", flag, path).failed("file too large")
		if contents(t, path) != old {
			t.Errorf("%s has changed the file", flag)
		}
	}
}
