package launcher

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

func spin(d time.Duration) {
	for began := time.Now(); time.Since(began) < d; {
		continue
	}
}

var garbage []byte

func litter(*engine.System) func() { return func() { garbage = make([]byte, 64+len(garbage)%2) } }

func cheat(s *engine.System) func() {
	t := engine.ReadResource[tally](s)
	return func() { t.Dice++ }
}

func updating(systems ...func(*engine.System) func()) Game[tinySettings] {
	return tinyWith(func(app *engine.App) {
		for _, system := range systems {
			app.Add(engine.Update, system)
		}
	})
}

func mustMatch(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("%q is missing from\n%.3000s", pattern, text)
		}
	}
}

func TestCheckedFailsAWriteThatWasNotDeclared(t *testing.T) {
	runGame(t, updating(cheat), "-headless").succeeded()
	runGame(t, updating(cheat), "-headless", "-checked").failed(`launcher\.cheat failed in Update of tick 1: .*tally, which it declared read-only`)
}

func TestWarningsArePrintedAsTheyCome(t *testing.T) {
	var stdout, stderr strings.Builder
	var early string
	game := updating(litter)
	game.Over = func(app *engine.App) bool {
		early = stderr.String()
		return app.Ticks() == 300
	}
	status := Run(t.Context(), game, []string{"-headless", "-seed", "1", "-checked"}, &stdout, &stderr)
	if status != 0 || strings.Count(stderr.String(), "warning") != 1 {
		t.Errorf("got status %d and %q, want 0 and one warning", status, &stderr)
	}
	mustMatch(t, early, `tiny: warning: engine: launcher\.litter allocated`)
	if run := runGame(t, updating(litter), "-headless", "-ticks", "300"); strings.Contains(run.stderr, "warning") {
		t.Errorf("without -checked, got %q", run.stderr)
	}
}

func TestWarningsThatNeedNoCheckedModeArePrintedInEveryRun(t *testing.T) {
	game := tinyWith(func(app *engine.App) { app.Renamed("main.Old", "main.Absent") })
	for _, args := range []string{"-headless", "-headless -ticks 0", "-print-schedule"} {
		run := runGame(t, game, strings.Fields(args)...).succeeded()
		if strings.Count(run.stderr, "tiny: warning: engine: Renamed") != 1 {
			t.Errorf("%s: it said %q", args, run.stderr)
		}
	}
}

func TestStatsListEverySystemOnStandardError(t *testing.T) {
	run := runGame(t, updating(litter), "-headless", "-json", "-stats", "-seed", "1")
	run.summary()
	mustMatch(t, run.stderr, `^tiny: time by system, at tick 30\n share `, `% +[\d.]+ +30 .* Update +launcher\.litter\n`, `PreUpdate +engine\.move\n`)
	runTiny(t, "-headless", "-stats", "-config", writeFile(t, "rules.fail_at = 3")).failed(`(?s)at tick 3\n.*engine\.move\n.*the dice fell`)
}

func TestPrintScheduleRunsNothingAndNeedsNoDisplay(t *testing.T) {
	game := updating(cheat, func(*engine.System) func() { return func() { t.Error("a system ran") } })
	for args, drawn := range map[string]bool{"-print-schedule": true, "-print-schedule -headless": false} {
		run := runGame(t, game, strings.Fields(args)...).succeeded()
		mustMatch(t, run.stdout, `\nUpdate\n`, `writes .*resource launcher\.tally`, `2 launcher\.cheat\n +reads +resource launcher\.tally\n`)
		if strings.Contains(run.stdout, "\nDraw\n") != drawn || run.stderr != "" {
			t.Errorf("%s prints\n%s\nand %q", args, run.stdout, run.stderr)
		}
	}
	broken := tinyWith(func(app *engine.App) { app.Add(engine.Update, cheat, engine.After(litter)) })
	runGame(t, broken, "-print-schedule").refused(1, "launcher.litter, which is not in Update")
	runGame(t, broken, "-headless", "-seed", "1", "-stats").refused(1, "launcher.litter, which is not in Update")
}

var churned [2]uint64

// churn does a fixed amount of work, so that it gets its samples on a busy machine too.
func churn(x *uint64) {
	v := *x | 1
	for range 4_000_000 {
		v ^= v << 13
		v ^= v >> 7
		v ^= v << 17
	}
	*x = v
}

func grind(*engine.System) func()  { return func() { churn(&churned[0]) } }
func polish(*engine.System) func() { return func() { churn(&churned[1]) } }

func TestGoToolsSplitProfilesAndTracesBySystem(t *testing.T) {
	for _, workers := range []string{"1", "2"} {
		cpu := filepath.Join(t.TempDir(), "cpu")
		trace := filepath.Join(t.TempDir(), "trace")
		runGame(t, updating(grind, polish), "-headless", "-workers", workers, "-cpuprofile", cpu, "-trace", trace).succeeded()
		mustMatch(t, goTool(t, "pprof", "-tags", cpu), `system: Total`, `%\): launcher\.grind\n`, `%\): launcher\.polish\n`, `%\): Update\n`)
		if top := goTool(t, "pprof", "-top", "-nodefraction=0", "-tagfocus=system=grind", cpu); !strings.Contains(top, "grind.func") || strings.Contains(top, "polish") {
			t.Errorf("the samples of grind are\n%s", top)
		}
		events := goTool(t, "trace", "-d=parsed", trace)
		for _, system := range []string{"engine.move", "launcher.grind", "launcher.polish"} {
			for _, edge := range []string{"RegionBegin", "RegionEnd"} {
				if n := len(regexp.MustCompile(edge+`.*Type="`+system+`"`).FindAllString(events, -1)); n != 30 {
					t.Errorf("%s workers: %s has %d of %s in 30 ticks", workers, system, n, edge)
				}
			}
		}
	}
}

func TestProfilesDoNotSpellOutTypeArguments(t *testing.T) {
	cpu := scratch(t, "cpu")
	memory := scratch(t, "mem")
	runGame(t, updating(grind), "-headless", "-workers", "1", "-cpuprofile", cpu, "-memprofile", memory).succeeded()
	mustMatch(t, goTool(t, "pprof", "-top", "-nodefraction=0", cpu), `games/launcher\.Run\[\.\.\.\]`, `launcher\.churn`)
	for _, profile := range []string{cpu, memory} {
		if long := regexp.MustCompile(`.*go\.shape.*`).FindString(goTool(t, "pprof", "-raw", profile)); long != "" {
			t.Errorf("%s has %s", profile, long)
		}
	}
}
