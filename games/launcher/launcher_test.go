package launcher

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// outcome is how a run ended.
type outcome struct {
	t              *testing.T
	status         int
	stdout, stderr string
}

type tinySummary struct {
	core.Summary
	Result tinyResult `json:"result"`
}

func runGame[S any](t *testing.T, game Game[S], args ...string) outcome {
	var stdout, stderr strings.Builder
	status := Run(t.Context(), game, args, &stdout, &stderr)
	return outcome{t, status, stdout.String(), stderr.String()}
}

func runTiny(t *testing.T, args ...string) outcome { return runGame(t, tinyGame(), args...) }

func (o outcome) succeeded() outcome {
	o.t.Helper()
	if o.status != 0 {
		o.t.Fatalf("exit status %d: %s", o.status, o.stderr)
	}
	return o
}

func (o outcome) summary() (s tinySummary) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.succeeded().stdout), &s); err != nil {
		o.t.Fatalf("%v in %q", err, o.stdout)
	}
	return s
}

// refused checks for one line of error, and no result.
func (o outcome) refused(status int, want string) {
	o.t.Helper()
	if o.status != status || o.stdout != "" || strings.Count(o.stderr, "\n") != 1 ||
		!strings.HasPrefix(o.stderr, "tiny: ") || !strings.Contains(o.stderr, want) {
		o.t.Errorf("got status %d, output %q and errors %q; want status %d and one line with %q",
			o.status, o.stdout, o.stderr, status, want)
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process or a window")
	}
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tiny.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestHeadlessRunEndsWithTheMatch(t *testing.T) {
	run := runTiny(t, "-headless", "-seed", "010", "-json")
	s := run.summary()
	if s.Game != "tiny" || s.Seed != 10 || s.Ticks != 30 || s.Entities != 2 || s.Hash == "" || run.stderr != "" {
		t.Errorf("got %s and %q", run.stdout, run.stderr)
	}
	if !s.Result.Headless || s.Result.Frames != 0 {
		t.Errorf("got %s, want a headless game without a presentation", run.stdout)
	}
	var fields map[string]any
	if err := json.Unmarshal([]byte(run.stdout), &fields); err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(maps.Keys(fields)); !slices.Equal(got, []string{"entities", "game", "hash", "result", "seed", "ticks"}) {
		t.Errorf("the summary has %v", got)
	}

	want := "tiny: seed 10, 30 ticks, 2 entities, hash " + s.Hash + "\nthe dice came to " + strconv.Itoa(s.Result.Dice) + "\n"
	if got := runTiny(t, "-headless", "-seed", "10").succeeded().stdout; got != want {
		t.Errorf("without -json, got %q, want %q", got, want)
	}
}

func TestTicksIsExactEvenPastTheEndOfTheMatch(t *testing.T) {
	for _, ticks := range []int{0, 1, 45} {
		s := runTiny(t, "-headless", "-json", "-ticks", strconv.Itoa(ticks)).summary()
		if s.Ticks != uint64(ticks) || s.Result.Ticks != ticks {
			t.Errorf("-ticks %d gives %+v", ticks, s)
		}
	}
}

func TestHashFollowsTheSeedAlone(t *testing.T) {
	hash := func(args ...string) string { return runTiny(t, append(args, "-headless", "-json")...).summary().Hash }
	want := hash("-seed", "0")
	for _, args := range [][]string{{}, {"-workers", "1"}, {"-workers", "2"}, {"-sync-test"}, {"-checked"}, {"-stats"}} {
		if got := hash(append(args, "-seed", "0")...); got != want {
			t.Errorf("%v changes the hash from %s to %s", args, want, got)
		}
	}
	if hash("-seed", "18446744073709551615") == want {
		t.Error("another seed gives the same hash")
	}
}

func TestFreshSeedIsReportedAndRepeatsTheRun(t *testing.T) {
	seeds := map[uint64]bool{}
	for range 3 {
		run := runTiny(t, "-headless", "-json")
		s := run.summary()
		seed := strconv.FormatUint(s.Seed, 10)
		if run.stderr != "tiny: seed "+seed+"\n" || s.Seed >= 1<<53 {
			t.Errorf("seed %s is reported as %q", seed, run.stderr)
		}
		if again := runTiny(t, "-headless", "-json", "-seed", seed); again.stdout != run.stdout {
			t.Errorf("got %s, then %s", run.stdout, again.stdout)
		}
		seeds[s.Seed] = true
	}
	if len(seeds) == 1 {
		t.Errorf("the seed is always %v", seeds)
	}
}

func TestBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"-fast":                     "not defined: -fast; -h lists the flags",
		"-ticks":                    "needs an argument: -ticks",
		"-ticks -1":                 "-ticks: must be a whole number from 0 to",
		"-seed abc":                 `"abc" for flag -seed`,
		"-workers 0":                "-workers: must be a whole number from 1 to 1024",
		"-workers 1025":             "-workers: must be a whole number from 1 to 1024",
		"-screenshot -json":         "-screenshot: must be the name of a file",
		"-config=":                  "-config: must be the name of a file",
		"-load a -replay b":         "-load and -replay each bring a game",
		"-load a -seed 1":           "-load brings its own seed",
		"-replay a -seed 1":         "-replay brings its own seed",
		"-slot a":                   "-slot needs -save or -load",
		"-replay a -slot a":         "-slot needs -save or -load",
		"-load a -slot \xff":        "-slot: a slot's name must be",
		"-save -json":               "-save: must be the name of a file",
		"-json yes":                 `unexpected argument "yes"`,
		"-players x":                `"x" for flag -players: must be a whole number`,
		"-players 010":              "tiny: -players must be from 1 to 4, not 10",
		"-players 5":                "tiny: -players must be from 1 to 4, not 5",
		"-players 1 -watch":         "tiny: watching needs two players",
		"-print-config -players -3": "tiny: -players must be from 1 to 4, not -3",
	} {
		runTiny(t, strings.Fields("-headless "+args)...).refused(2, want)
	}
}

func TestHelpListsEveryFlag(t *testing.T) {
	run := runTiny(t, "-h").succeeded()
	for name := range strings.FieldsSeq("headless ticks seed workers json screenshot cpuprofile memprofile trace config print-config sync-test checked stats print-schedule save load slot record replay host peers join spectate input-delay rollback-window inspect players watch") {
		if !strings.Contains(run.stdout, "\n  -"+name) {
			t.Errorf("-%s is missing from\n%s", name, run.stdout)
		}
	}
}

func TestFlagsOverrideTheFileWhichOverridesTheDefaults(t *testing.T) {
	path := writeFile(t, "players = 3\nwatch = true\n")
	for _, c := range []struct {
		args []string
		want string
	}{
		{nil, "players = 2\nwatch = false\n"},
		{[]string{"-config", path}, "players = 3\nwatch = true\n"},
		{[]string{"-players", "2", "-config", path}, "players = 2\nwatch = true\n"},
		{[]string{"-config", path, "-watch=false"}, "players = 3\nwatch = false\n"},
	} {
		printed := runTiny(t, append(c.args, "-print-config")...).succeeded().stdout
		if !strings.Contains(printed, c.want) || !strings.Contains(printed, "length = 30") {
			t.Errorf("%v prints\n%s\nwant %q", c.args, printed, c.want)
		}
		if again := runTiny(t, "-config", writeFile(t, printed), "-print-config").stdout; again != printed {
			t.Errorf("printed\n%s\nwhich loads as\n%s", printed, again)
		}
	}
	if s := runTiny(t, "-config", path, "-headless", "-json").summary(); s.Result.Players != 3 {
		t.Errorf("the game has %d players, want the file's 3", s.Result.Players)
	}
}

func TestBadSettingsFile(t *testing.T) {
	for text, want := range map[string]string{
		"[rules]\n\nlength = 0":     "tiny.toml:3: rules.length must be from 1 to 1000, not 0",
		"\nplayers = 9":             "tiny.toml:2: players must be from 1 to 4, not 9",
		"[rules]\nlong = 5":         `tiny.toml:2: unknown setting "long"; [rules] allows length, fail_at`,
		"players = 1\nwatch = true": "tiny.toml: watching needs two players",
	} {
		runTiny(t, "-headless", "-config", writeFile(t, text)).refused(2, want)
	}
	absent := filepath.Join(t.TempDir(), "absent.toml")
	runTiny(t, "-headless", "-config", absent).refused(1, "-config: cannot read "+absent+": no such file")
	runTiny(t, "-headless", "-config", t.TempDir()).refused(1, "is a directory")
}

func TestSyncTestCatchesStateOutsideTheWorld(t *testing.T) {
	game := tinyGame()
	game.Simulate = func(app *engine.App, _ tinySettings, _ bool) {
		app.Add(engine.Update, func(s *engine.System) func() {
			t := engine.Resource[tally](s)
			outside := 0
			return func() { outside++; t.Dice = outside }
		})
	}
	runGame(t, game, "-headless", "-ticks", "5").succeeded()
	runGame(t, game, "-headless", "-ticks", "5", "-seed", "1", "-sync-test").refused(1, "tally")
}

func TestSmallestGame(t *testing.T) {
	game := Game[struct{}]{Name: "tiny", Simulate: func(*engine.App, struct{}, bool) {}}
	runGame(t, game, "-headless").refused(2, "-headless needs -ticks")
	runGame(t, game, "-config", writeFile(t, "x = 1")).refused(2, "allows none")
	if got := runGame(t, game, "-headless", "-ticks", "2", "-json").succeeded().stdout; !strings.Contains(got, `"result":null`) {
		t.Errorf("got %s", got)
	}
}
