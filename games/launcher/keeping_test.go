//go:build cgo && linux

package launcher

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

type visits struct {
	Count int `toml:"count"`
}

func (v *visits) Merge(stored visits) { v.Count = max(v.Count, stored.Count) }

// player has a configuration folder, and a game that counts its runs and reports what it began with.
type player struct {
	t      *testing.T
	folder string
	menu   func(*engine.System, *tinySettings) // called in each frame; may be nil
}

func newPlayer(t *testing.T) *player {
	skipIfShort(t)
	home := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("SDL_VIDEODRIVER", "offscreen")
	return &player{t: t, folder: filepath.Join(home, "colonnade", "tiny")}
}

func (p *player) game(began *string) Game[tinySettings] {
	game := tinyGame()
	game.Present = func(app *engine.App) {
		given := *engine.Resource[tinySettings](app.View())
		Remember[visits](app, "visits")
		app.Add(engine.Draw, func(s *engine.System) func() {
			runs := engine.Resource[visits](s)
			settings := engine.Resource[tinySettings](s)
			keep := engine.NewWriter[Keep](s)
			*began = fmt.Sprintf("visits %d, players %d, keys %v, inert %v", runs.Count, given.Players, given.Keys.Quit, ui.Of(s).Inert)
			runs.Count++
			return func() {
				if p.menu != nil {
					p.menu(s, settings)
					keep.Send(Keep{})
				}
			}
		})
	}
	return game
}

// play runs the game as Main does, and checks how it began.
func (p *player) play(want string, args ...string) outcome {
	p.t.Helper()
	var began string
	var stdout, stderr strings.Builder
	game := p.game(&began)
	program := newProgram(untyped(game, "Run"), append(args, "-ticks", "5", "-screenshot", os.DevNull), &stdout, &stderr)
	program.Personal = true
	status := program.Launch(p.t.Context())
	if !strings.HasPrefix(began, want) {
		p.t.Errorf("with %v the game began with %q, want %q; it said %q", args, began, want, &stderr)
	}
	return outcome{p.t, status, stdout.String(), stderr.String()}
}

func (p *player) write(name, text string) string {
	p.t.Helper()
	path := filepath.Join(p.folder, name)
	if err := os.MkdirAll(p.folder, 0o700); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		p.t.Fatal(err)
	}
	return path
}

func TestOnlyWhatThePlayerChangesIsKeptAndItLiesBeneathFileAndFlags(t *testing.T) {
	p := newPlayer(t)
	p.menu = func(_ *engine.System, s *tinySettings) { s.Keys.Quit[0] = input.KeyX }
	p.play("visits 0, players 3, keys [Q]", "-players", "3").succeeded()
	p.menu = func(_ *engine.System, s *tinySettings) { s.Players = 4 }
	p.play("visits 1, players 2, keys [X]").succeeded()
	p.menu = nil
	p.play("visits 2, players 4, keys [Z]", "-config", writeFile(t, "keys.quit = ['z']")).succeeded()
	p.play("visits 3, players 1, keys [X]", "-players", "1").succeeded()
	p.play("visits 4, players 4, keys [X], inert false").succeeded()
}

func TestKeepWritesAtOnceAndAFailedRunKeepsTheRest(t *testing.T) {
	p := newPlayer(t)
	p.menu = func(s *engine.System, settings *tinySettings) {
		settings.Players = 4
		if s.Ticks() == 2 && !strings.Contains(contents(t, filepath.Join(p.folder, "settings.toml")), "players = 4") {
			t.Error("the change is not in the file")
		}
	}
	p.play("visits 0").succeeded()
	p.menu = nil
	if run := p.play("visits 1", "-config", writeFile(t, "rules.fail_at = 2")); run.status != 1 {
		t.Errorf("the status is %d", run.status)
	}
	p.play("visits 2").succeeded()
}

func TestMergeSettlesWhatAnotherRunWroteMeanwhile(t *testing.T) {
	p := newPlayer(t)
	p.menu = func(*engine.System, *tinySettings) {
		if _, err := os.Stat(p.folder); err != nil {
			p.write("visits.toml", "count = 50")
		}
	}
	p.play("visits 0").succeeded()
	p.play("visits 50").succeeded()
	p.play("visits 51").succeeded()
}

func TestHeadlessRunsReplaysAndTestsKeepNothing(t *testing.T) {
	p := newPlayer(t)
	recording := scratch(t, "replay")
	settings := p.write("settings.toml", "players = 4")
	runs := p.write("visits.toml", "count = 7")
	p.menu = func(_ *engine.System, s *tinySettings) { s.Players = 3 }
	p.play("visits 0, players 2", "-headless", "-record", recording).succeeded()
	p.play("visits 0, players 2, keys [Q], inert true", "-replay", recording).succeeded()
	var began string
	runGame(t, p.game(&began), "-ticks", "5", "-screenshot", os.DevNull).succeeded()
	if got := contents(t, settings) + ", " + contents(t, runs); got != "players = 4, count = 7" || !strings.HasPrefix(began, "visits 0, players 2") {
		t.Errorf("the files hold %q, and Run began with %q", got, began)
	}
}

func TestDamagedKeptFilesAreReportedOnceAndLeftAlone(t *testing.T) {
	p := newPlayer(t)
	settings := p.write("settings.toml", "\nplayers = 9")
	runs := p.write("visits.toml", "count = 7\nstreak = 2")
	p.menu = func(_ *engine.System, s *tinySettings) { s.Players = 3 }
	said := p.play("visits 0, players 2").succeeded().stderr
	for _, want := range []string{
		settings + ":2: players must be from 1 to 4, not 9; the file is ignored", "the settings were not kept",
		runs + `:2: unknown setting "streak"; the top of the file allows count; the file is ignored`, "the visits were not kept",
	} {
		if strings.Count(said, want) != 1 {
			t.Errorf("want %q once in %q", want, said)
		}
	}
	if got := contents(t, settings) + contents(t, runs); got != "\nplayers = 9count = 7\nstreak = 2" {
		t.Errorf("the files hold %q", got)
	}
}

func TestKeptSettingsGiveWayWhenTheyDoNotGoWithTheFlags(t *testing.T) {
	p := newPlayer(t)
	p.write("settings.toml", "players = 1")
	if said := p.play("visits 0, players 2", "-watch").succeeded().stderr; !strings.Contains(said, "watching needs two players") {
		t.Errorf("got %q", said)
	}
	p.play("visits 1, players 1").succeeded()
}

func TestAGameWithNowhereToKeepThingsStillRuns(t *testing.T) {
	p := newPlayer(t)
	t.Setenv("XDG_CONFIG_HOME", writeFile(t, "")) // not a folder
	if said := p.play("visits 0").succeeded().stderr; !strings.Contains(said, "the visits were not kept") {
		t.Errorf("got %q", said)
	}
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("HOME", "")
	if said := p.play("visits 0").succeeded().stderr; !strings.Contains(said, "will not be kept") {
		t.Errorf("got %q", said)
	}
}

func TestAReboundQuickKeyWorksOnceItIsKept(t *testing.T) {
	p := newPlayer(t)
	game := tinyGame()
	game.Setup = func(s tinySettings) Setup { return Setup{Width: 64, Height: 48, QuickLoad: s.Keys.Quit} }
	game.Present = func(app *engine.App) {
		devices := input.DevicesOf(app)
		app.Add(engine.Draw, func(s *engine.System) func() {
			settings := engine.Resource[tinySettings](s)
			keep := engine.NewWriter[Keep](s)
			return func() {
				if s.Ticks() == 2 {
					settings.Keys.Quit = []input.Key{input.KeyL}
					keep.Send(Keep{})
					devices.Tap(input.KeyL)
				}
			}
		})
	}
	if said := runGame(t, game, "-ticks", "5", "-screenshot", os.DevNull).succeeded().stderr; !strings.Contains(said, "nothing has been saved as \"quick\" in "+p.folder) {
		t.Errorf("got %q, want an attempt to load", said)
	}
}
