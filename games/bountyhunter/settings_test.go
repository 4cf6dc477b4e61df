package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

// summary is what -json prints.
type summary struct {
	Game   string
	Ticks  int
	Hash   string
	Result Result
}

func parseSummary(t *testing.T, text string) (s summary) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return s
}

func launch(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, problems strings.Builder
	status = launcher.Run(t.Context(), game(), args, &out, &problems)
	return status, out.String(), problems.String()
}

func settingsFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBadSettingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"players = 65":                            "my.toml:1: players must be from 1 to 64, not 65",
		"[collector]\nspeed = 500":                "my.toml:2: collector.speed must be from 1 to 120, not 500",
		"tick_rate = 30\ncollector.speed = 61":    "my.toml:2: collector.speed must be at most 60 while tick_rate is 30, not 61",
		"tick_rate = 0":                           "my.toml:1: tick_rate must be from 30 to 240, not 0",
		"[window]\nheight = 0":                    "my.toml:2: window.height must be from 120 to 8192, not 0",
		"match.time = nan":                        "match.time",
		"bounty.value.min = 0":                    "bounty.value.min must be from 1 to 100000, not 0",
		"bounty.lifetime = {min = 9, max = 2}":    "my.toml:1: bounty.lifetime must be a range whose min is at most its max, not 9 to 2",
		"computer.strategies = []":                "computer.strategies must be a list of one or more",
		"computer.strategies = ['first', 'best']": `unknown strategy "best"`,
		"keys.forward = ['Warp']":                 "Warp",
		"keys.forward = ['Q']":                    "my.toml:1: keys.forward must be without Q while keys.quit has it",
		"keys.quit = ['w']":                       "my.toml:1: keys.quit must be without W while keys.forward has it",
	} {
		status, stdout, stderr := launch(t, "-headless", "-config", settingsFile(t, text))
		if status != 2 || stdout != "" || !strings.Contains(stderr, want) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%q gives status %d and %q, want 2 and one line with %q", text, status, stderr, want)
		}
	}
	_, _, stderr := launch(t, "-players", "0")
	equal(t, "a bad flag", stderr, "bountyhunter: -players must be from 1 to 64, not 0\n")
}

// numbers returns every number among the settings.
func numbers(v reflect.Value) (found []reflect.Value) {
	if v.CanInt() || v.CanFloat() {
		return []reflect.Value{v}
	}
	if v.Kind() == reflect.Struct {
		for _, field := range v.Fields() {
			found = append(found, numbers(field)...)
		}
	}
	return found
}

func TestEverySettingIsChecked(t *testing.T) {
	refused := func(s *Settings) bool { return structfile.Check(s) != nil || s.validate() != nil }
	s := defaults()
	equal(t, "the defaults", refused(&s), false)
	equal(t, "bindings", len(s.Keys.bindings()), reflect.TypeFor[Keys]().NumField())
	for i, number := range numbers(reflect.ValueOf(&s).Elem()) {
		for _, bad := range []float64{-1, 1e9} {
			s = defaults()
			number.Set(reflect.ValueOf(bad).Convert(number.Type()))
			equal(t, fmt.Sprintf("number %d is refused as %v", i, bad), refused(&s), true)
		}
	}
}

func TestTheExtremesOfTheSettingsPlay(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		`players = 64
		match = {countdown = 0, time = 1, bounds = 50}
		collector = {speed = 120, turn_rate = 1440, pocket = 1, respawn = 0}
		bounty = {respawn = 0, lifetime = {min = 0.1, max = 0.1}, scale = {min = 4, max = 4}}
		computer = {radar_angle = 170, radar_range = 1000, avoider_length = 1000, stash_threshold = 0, caution = 1}`,
		`players = 1
		match = {countdown = 0, time = 1, bounds = 500, stash = 1}
		bounty = {count = 500, scale = {min = 0.25, max = 0.25}}
		computer = {radar_angle = 30, radar_range = 5, avoider_length = 1, strategies = ["NEAREST"]}
		keys = {forward = ["Q"], quit = []}`,
	} {
		status, stdout, stderr := launch(t, "-headless", "-json", "-seed", "1", "-config", settingsFile(t, text))
		if status != 0 {
			t.Fatal(stderr)
		}
		equal(t, "the reason", parseSummary(t, stdout).Result.Reason, ByTime)
	}
}

func TestTheTickRateChangesNoSpeedAndNoClock(t *testing.T) {
	t.Parallel()
	for _, rate := range []int{30, 75, 240} {
		what := fmt.Sprintf("at %d ticks a second, ", rate)
		_, stdout, stderr := launch(t, "-headless", "-json", "-config", settingsFile(t, fmt.Sprint("match.time = 2\ntick_rate = ", rate)))
		equal(t, what+"the ticks of a short match"+stderr, parseSummary(t, stdout).Ticks, 1+(3+2)*rate)

		g := presented(t, quiet(1, 0), func(r *Rules) {
			r.TickRate = rate
			r.Collector.Speed = 60
		})
		g.await(Running)
		input.DevicesOf(g.App).Press(input.KeyW)
		g.Step(1 + rate)
		near(t, what+"x after a second", g.at(0).X, 75-60, 0.01)
	}
}

func TestThePrintedSettingsReadBack(t *testing.T) {
	_, printed, _ := launch(t, "-print-config", "-players", "3", "-watch")
	_, again, stderr := launch(t, "-print-config", "-config", settingsFile(t, printed))
	equal(t, "the settings"+stderr, again, printed)
	equal(t, "the flags are in them", strings.Contains(again, "players = 3") && strings.Contains(again, "watch = true"), true)
}

func TestTheResultOfAnUnfinishedMatch(t *testing.T) {
	_, stdout, _ := launch(t, "-headless", "-json", "-players", "1", "-ticks", "0")
	_, result, _ := strings.Cut(stdout, `"result":`)
	equal(t, "the result", result, `{"winner":-1,"reason":"running","players":[{"stash":0,"pocket":0,"pickups":0,"deaths":0}]}}`+"\n")
}
