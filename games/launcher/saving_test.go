package launcher

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/engine/save"
)

func scratch(t *testing.T, name string) string { return filepath.Join(t.TempDir(), name) }

// headless runs a game without a window. Arguments are split at spaces, and each % takes the next path.
func headless[S any](t *testing.T, game Game[S], line string, paths ...string) outcome {
	args := strings.Fields("-headless -json " + line)
	for _, path := range paths {
		args[slices.Index(args, "%")] = path
	}
	return runGame(t, game, args...)
}

func tiny(t *testing.T, line string, paths ...string) outcome {
	return headless(t, tinyGame(), line, paths...)
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// sameAs checks for another run's summary, and for one line of warning for each text.
func (o outcome) sameAs(want outcome, warnings ...string) {
	o.t.Helper()
	if o.succeeded().stdout != want.succeeded().stdout || strings.Count(o.stderr, "\n") != len(warnings) ||
		slices.ContainsFunc(warnings, func(text string) bool { return !strings.Contains(o.stderr, text) }) {
		o.t.Errorf("got %s and %q, want %s and %q", o.stdout, o.stderr, want.stdout, warnings)
	}
}

func TestSavesAndReplaysCombineWithEachOtherAndTheChecks(t *testing.T) {
	const match = "-seed 5 -players 3 "
	want := tiny(t, match)
	for _, more := range []string{"", "-sync-test", "-checked -workers 1"} {
		db := scratch(t, "my game?#%.db")
		first := scratch(t, "first")
		second := scratch(t, "second")
		tiny(t, match+"-ticks 10 -save % -record % "+more, db, first).sameAs(tiny(t, match+"-ticks 10"))
		tiny(t, "-load % -save % -ticks 20 "+more, db, db).succeeded()
		tiny(t, "-load % -ticks 20 "+more, db).sameAs(tiny(t, match+"-ticks 20"))
		tiny(t, "-load % -record % "+more, db, second).sameAs(want)
		tiny(t, "-replay % "+more, second).sameAs(want)

		tiny(t, "-replay % -ticks 7 -save % -record % "+more, first, db, second).succeeded()
		tiny(t, "-replay % "+more, second).sameAs(tiny(t, match+"-ticks 7"))
		tiny(t, "-load % "+more, db).sameAs(want)
	}
}

func TestSlots(t *testing.T) {
	db := scratch(t, "db")
	early := tiny(t, "-seed 1 -ticks 3 -save % -slot z'; ", db)
	late := tiny(t, "-seed 2 -players 4 -ticks 3 -save %", db)
	tiny(t, "-load % -ticks 3", db).sameAs(late)
	tiny(t, "-load % -ticks 3 -slot last", db).sameAs(late)
	tiny(t, "-load % -ticks 3 -slot z';", db).sameAs(early)
	tiny(t, "-load % -slot other", db).refused(1, `has no slot "other"; its latest are ["last" "z';"]`)
	tiny(t, "-load % -ticks 1", db).sameAs(late, "the save is at tick 3, which is past -ticks")
}

func TestAFilesSettingsWinAndThePlayerIsTold(t *testing.T) {
	db := scratch(t, "db")
	recording := scratch(t, "replay")
	same := writeFile(t, "players = 3")
	want := tiny(t, "-seed 1 -config % -save % -record %", same, db, recording)
	for flag, path := range map[string]string{"-load": db, "-replay": recording} {
		tiny(t, flag+" % -players 3", path).sameAs(want)
		tiny(t, flag+" % -config %", path, same).sameAs(want)
		tiny(t, flag+" % -players 2 -watch=false", path).sameAs(want, "the simulation ignores -players\n")
		tiny(t, flag+" % -watch -config %", path, writeFile(t, "rules.length = 99")).sameAs(want, "ignores -config and -watch\n")
		if printed := tiny(t, flag+" % -print-config", path).succeeded().stdout; !strings.Contains(printed, "players = 3") {
			t.Errorf("%s -print-config gives %s", flag, printed)
		}
	}

	strict := tinyGame()
	strict.Validate = func(s *tinySettings) error { return InRange(&s.Players, 1, 2) }
	headless(t, strict, "-load %", db).refused(1, "the game refuses its settings: players must be from 1 to 2, not 3")

	type fewer struct{ Players int }
	smaller := Game[fewer]{Name: "tiny", Simulate: func(app *engine.App, s fewer, _ bool) { simulateTiny(app, tinySettings{}, true) }}
	if run := headless(t, smaller, "-load % -ticks 31", db).succeeded(); !strings.Contains(run.stderr, "not loaded: the setting watch") {
		t.Errorf("got %q", run.stderr)
	}
}

func TestListsAndTablesOfSettingsComeBackAsTheyWere(t *testing.T) {
	type wave struct{ Size int }
	type settings struct {
		Waves  []wave
		Names  []string
		Speed  float32
		Prices map[string]int
	}
	var built []settings
	game := Game[settings]{
		Name:     "tiny",
		Defaults: func() settings { return settings{[]wave{{1}, {2}}, []string{"a"}, 1, map[string]int{"tea": 1}} },
		Flags: func(flags *flag.FlagSet, s *settings) {
			flags.BoolFunc("bare", "", func(string) error { *s = settings{Speed: 0.1, Prices: map[string]int{"tea": 0, "jam": 2}}; return nil })
		},
		Simulate: func(_ *engine.App, s settings, _ bool) { built = append(built, s) },
	}
	db := scratch(t, "db")
	for _, args := range []string{"", "-bare"} {
		headless(t, game, "-ticks 1 -save % "+args, db).succeeded()
		headless(t, game, "-ticks 1 -load %", db).succeeded()
		if saved, loaded := built[len(built)-2], built[len(built)-1]; fmt.Sprint(saved) != fmt.Sprint(loaded) {
			t.Errorf("saved with %v, and loaded with %v", saved, loaded)
		}
	}
}

func TestAGameWithoutSettingsIsSavedAndReplayed(t *testing.T) {
	game := Game[struct{}]{Name: "tiny", Simulate: func(app *engine.App, _ struct{}, _ bool) {
		app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1})
	}}
	db := scratch(t, "db")
	recording := scratch(t, "replay")
	want := headless(t, game, "-seed 1 -ticks 9 -record %", recording)
	headless(t, game, "-seed 1 -ticks 4 -save %", db).succeeded()
	headless(t, game, "-ticks 9 -load %", db).sameAs(want)
	headless(t, game, "-replay %", recording).sameAs(want)
	headless(t, game, "-replay % -ticks 10", recording).sameAs(want, "the replay ends at tick 9, short of -ticks")
}

// quitting is a game whose player asks to quit in tick 5, and which does so in a given tick.
func quitting(tick uint64) Game[tinySettings] {
	type leave struct{}
	return tinyWith(func(app *engine.App) {
		app.Add(engine.Sample, func(s *engine.System) func() {
			return func() {
				if s.Ticks() == 4 {
					s.Command(0, leave{})
				}
			}
		})
		app.Add(engine.Update, func(s *engine.System) func() {
			engine.CommandsOf[leave](s)
			return func() {
				if s.Ticks() == tick {
					s.Quit()
				}
			}
		})
	})
}

func TestQuittingFromTheGamesMenuSavesTheGameBeforeIt(t *testing.T) {
	db := scratch(t, "db")
	for _, tick := range []uint64{5, 20} {
		game := quitting(tick)
		headless(t, game, "-seed 1 -save %", db).sameAs(headless(t, game, "-seed 1"))
		headless(t, game, "-ticks 4 -load %", db).sameAs(headless(t, game, "-seed 1 -ticks 4"))
	}
	game := quitting(100) // too late to be the player's doing
	want := headless(t, game, "-seed 1 -ticks 200 -save %", db)
	headless(t, game, "-ticks 200 -load %", db).sameAs(want, "the saved game had ended")
}

func TestBadFilesAreRefusedAndNothingIsLost(t *testing.T) {
	db := scratch(t, "db")
	recording := scratch(t, "replay")
	text := writeFile(t, "players = 3")
	tiny(t, "-save % -record %", db, recording).succeeded()
	before := []string{contents(t, db), contents(t, recording), contents(t, text)}
	damaged := []byte(before[1])
	damaged[len(damaged)/2] ^= 1
	absent := scratch(t, "absent")
	other := tinyGame()
	broken := tinyGame()
	other.Name = "other"
	theirDB := scratch(t, "db")
	theirRecording := scratch(t, "replay")
	headless(t, other, "-save % -record %", theirDB, theirRecording).succeeded()

	for _, c := range [][3]string{
		{"-load", absent, "no such file"},
		{"-load", t.TempDir(), "not a Colonnade save"},
		{"-load", writeFile(t, ""), "is empty"},
		{"-load", theirRecording, "not a Colonnade save"},
		{"-load", writeFile(t, before[0][:len(before[0])/2]), "truncated"},
		{"-load", theirDB, `belongs to the game "other"`},
		{"-replay", absent, "no such file"},
		{"-replay", t.TempDir(), "not an ordinary file"},
		{"-replay", writeFile(t, ""), "is empty"},
		{"-replay", theirDB, "not a Colonnade replay"},
		{"-replay", writeFile(t, before[1][:99]), "truncated"},
		{"-replay", writeFile(t, string(damaged)), "damaged"},
		{"-replay", writeFile(t, "Colonnade replay\n\x7f"+before[1][len("Colonnade replay\n")+1:]), "newer version"},
		{"-replay", theirRecording, `belongs to the game "other"`},
	} {
		tiny(t, c[0]+" % -save % -record %", c[1], db, recording).refused(1, c[2])
	}
	tiny(t, "-seed 1 -record % -save %", recording, text).refused(1, "not a Colonnade save")
	tiny(t, "-seed 1 -record % -save %", recording, theirDB).refused(1, `belongs to the game "other"`)
	tiny(t, "-replay % -record %", recording, recording).refused(2, "-replay and -record both name")
	tiny(t, "-load % -record %", db, db).refused(2, "-load and -record both name")
	tiny(t, "-save % -record %", absent, absent).refused(2, "-save and -record both name")

	type stranger struct{}
	unregistered := tinyWith(func(app *engine.App) { app.Sim().Spawn(stranger{}) })
	for flag, path := range map[string]string{"-save": db, "-record": recording} {
		headless(t, unregistered, "-seed 1 "+flag+" %", path).refused(1, "Register")
		headless(t, unregistered, "-seed 1 "+flag+" %", absent).refused(1, "Register")
	}
	tiny(t, "-seed 1 -config % -save %", writeFile(t, "rules.fail_at = 3"), db).refused(1, "the dice fell")

	// This replay opens, and is refused only when its first keyframe meets the game.
	broken.Simulate = func(app *engine.App, s tinySettings, headless bool) {
		simulateTiny(app, s, headless)
		app.Add(engine.Update, cheat, engine.After(litter))
	}
	headless(t, broken, "-replay % -record %", writeFile(t, before[1]), recording).refused(1, "litter")

	if after := []string{contents(t, db), contents(t, recording), contents(t, text)}; !slices.Equal(after, before) {
		t.Error("a file has changed")
	}
	if _, err := os.Stat(absent); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty file was left behind: %v", err)
	}
}

func TestFilesFromAProgramOfOnesOwnAreUsedWithTheGivenSettings(t *testing.T) {
	db := scratch(t, "db")
	recording := scratch(t, "replay")
	app := engine.New(engine.Options{Seed: 1})
	simulateTiny(app, tinyGame().Defaults(), true)
	var text strings.Builder
	recorder, err := replay.Record(app, &text, replay.Header{Game: "tiny", Settings: "{}"}, replay.Options{})
	file, openErr := save.Open(db, "tiny")
	err = errors.Join(err, openErr, app.Tick())
	if err == nil {
		_, err = file.Save(app, "own")
		err = errors.Join(err, file.Close(), recorder.Close(), os.WriteFile(recording, []byte(text.String()), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	tiny(t, "-load %", db).sameAs(tiny(t, "-seed 1"))
	tiny(t, "-replay %", recording).sameAs(tiny(t, "-seed 1 -ticks 1"))
}

func TestADivergingReplayFails(t *testing.T) {
	recording := scratch(t, "replay")
	tiny(t, "-ticks 200 -record %", recording).succeeded()
	changed := tinyWith(func(app *engine.App) {
		app.Witness(func(in []engine.Input, step func([]engine.Input) error) error {
			if app.Ticks() == 70 {
				engine.Resource[tally](app.Sim()).Dice++
			}
			return step(in)
		})
	})
	headless(t, changed, "-replay %", recording).failed(`diverged at tick 120, having matched at tick 60, in resource \S*tally;`)
}
