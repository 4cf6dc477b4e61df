package launcher

import (
	"errors"
	"maps"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

func TestExitHooksComeAfterTheSummary(t *testing.T) {
	run := func(dice int) (stdout string) {
		exits := 0
		game := tinyWith(func(app *engine.App) {
			app.Add(engine.Update, func(s *engine.System) func() {
				score := engine.Resource[tally](s)
				s.OnExit(func() { exits++; score.Dice = dice })
				return func() {}
			})
		})
		game.Result = func(app *engine.App) any { return engine.ReadResource[tally](app.Sim()) }
		stdout = runGame(t, game, "-headless", "-json", "-seed", "1").succeeded().stdout
		if exits != 1 {
			t.Errorf("%d exits", exits)
		}
		return stdout
	}
	if a, b := run(1), run(2); a != b {
		t.Errorf("an exit hook changes %s to %s", a, b)
	}
}

func TestAPanicInAnExitHookIsReportedWithTheFailureBeforeIt(t *testing.T) {
	game := tinyWith(func(app *engine.App) {
		app.Add(engine.PreUpdate, func(s *engine.System) func() {
			s.OnExit(func() { panic("the door stuck") })
			return func() {}
		})
	})
	runGame(t, game, "-headless").failed("the door stuck")
	runGame(t, game, "-headless", "-config", writeFile(t, "rules.fail_at = 3")).failed("the door stuck", "the dice fell")
}

// failed checks for status 1, no result, and errors that match the patterns.
func (o outcome) failed(patterns ...string) {
	o.t.Helper()
	for _, pattern := range patterns {
		if o.status != 1 || o.stdout != "" || !regexp.MustCompile(pattern).MatchString(o.stderr) {
			o.t.Errorf("got status %d, output %q and errors\n%s\nwant status 1 and %q", o.status, o.stdout, o.stderr, pattern)
		}
	}
}

// juggler panics once two of its systems are at work together, so on a worker too.
type juggler struct {
	working, exits atomic.Int32
	met            atomic.Bool
}

func (j *juggler) juggle(s *engine.System) func() {
	s.OnExit(func() { j.exits.Add(1) })
	return func() {
		if j.working.Add(1) == 2 {
			j.met.Store(true)
		}
		defer j.working.Add(-1)
		time.Sleep(time.Millisecond)
		if j.met.Load() {
			dropTheBall()
		}
	}
}

func dropTheBall() { panic("dropped") }

func TestAPanicOnAWorkerIsNamedAndEndsTheRunInOrder(t *testing.T) {
	var j juggler
	game := tinyWith(func(app *engine.App) {
		app.Add(engine.Update, j.juggle)
		app.Add(engine.Update, j.juggle)
	})
	args, check := allProfiles(t)
	runGame(t, game, append(args, "-headless", "-json", "-stats", "-workers", "2", "-ticks", "20000")...).failed(
		`tiny: engine: launcher\.\(\*juggler\)\.juggle panicked in Update of tick \d+: dropped\n`,
		`launcher\.dropTheBall\(.*\n.*ending_test\.go:\d+`,
		`%.* Update +launcher\.\(\*juggler\)\.juggle\n`)
	if j.exits.Load() != 2 {
		t.Errorf("%d exit hooks ran, want 2", j.exits.Load())
	}
	check()
}

type callback struct{ Call func() }

func TestWhatCannotBeHashedIsRefusedBeforeTheFirstTick(t *testing.T) {
	var played *engine.App
	game := tinyWith(func(app *engine.App) {
		played = app
		app.Sim().Spawn(callback{func() {}})
	})
	for _, args := range []string{"-headless -seed 1", "-headless -seed 1 -json -ticks 100"} {
		runGame(t, game, strings.Fields(args)...).refused(1, "callback")
		if played.Ticks() != 0 {
			t.Errorf("%s: it ran %d ticks first", args, played.Ticks())
		}
	}
}

// slotsOf gives each slot's tick.
func slotsOf(t *testing.T, path string) map[string]uint64 {
	t.Helper()
	file, err := save.Open(path, "tiny")
	if err != nil {
		t.Fatal(err)
	}
	slots, err := file.Slots()
	if err != nil {
		t.Fatal(err)
	}
	ticks := map[string]uint64{}
	for _, slot := range slots {
		ticks[slot.Name] = slot.Ticks
	}
	return ticks
}

func requireSlots(t *testing.T, path string, want map[string]uint64) {
	t.Helper()
	if got := slotsOf(t, path); !maps.Equal(got, want) {
		t.Errorf("the slots are %v, want %v", got, want)
	}
}

// failingAt is a game whose presentation fails after a given tick.
func failingAt(tick uint64) Game[tinySettings] {
	return tinyWith(func(app *engine.App) {
		app.Add(engine.Sample, func(s *engine.System) func() {
			return func() {
				if s.Ticks() == tick {
					s.Fail(errors.New("the menu broke"))
				}
			}
		})
	})
}

func TestAFailureOutsideTheSimulationIsSavedBesideTheOldGame(t *testing.T) {
	db := scratch(t, "db")
	tiny(t, "-seed 1 -ticks 3 -save %", db).succeeded()
	headless(t, failingAt(3), "-load % -save %", db, db).failed("the menu broke", "nothing was played")
	tiny(t, "-seed 1 -config % -save %", writeFile(t, "rules.fail_at = 5"), db).refused(1, "the dice fell")
	requireSlots(t, db, map[string]uint64{"last": 3})

	headless(t, failingAt(9), "-load % -save %", db, db).failed("the menu broke", `saved tick 9 as "rescued"`)
	requireSlots(t, db, map[string]uint64{"last": 3, "rescued": 9})
	tiny(t, "-load %", db).sameAs(tiny(t, "-seed 1"))
}

func TestAPanicOutsideAnySystemIsSavedToo(t *testing.T) {
	db := scratch(t, "db")
	game := tinyGame()
	game.Over = func(app *engine.App) bool {
		if app.Ticks() == 7 {
			dropTheBall()
		}
		return false
	}
	defer func() {
		if value := recover(); value != "dropped" {
			t.Errorf("the panic was %v", value)
		}
		requireSlots(t, db, map[string]uint64{"rescued": 7})
	}()
	headless(t, game, "-save %", db)
}
