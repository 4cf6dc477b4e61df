package launcher

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data"
)

type limitedSettings struct {
	Players int `toml:"players" colonnade:"limits=1,4"`
	Volume  int `limits:"the game's own"`
}

func TestTheLimitsOfSettingsNameTheirLineOrFlag(t *testing.T) {
	game := Game[limitedSettings]{
		Name:     "dice",
		Flags:    func(flags *flag.FlagSet, s *limitedSettings) { flags.IntVar(&s.Players, "players", s.Players, "") },
		Validate: func(s *limitedSettings) error { return InRange(&s.Volume, 0, 12/s.Players) },
		Simulate: func(*engine.App, limitedSettings, bool) {},
	}
	runGame(t, game, "-headless", "-ticks", "1", "-players", "4").succeeded()
	for want, args := range map[string][]string{
		"dice: -players must be from 1 to 4, not 0":                   {"-players", "0"},
		":2: players must be from 1 to 4, not 5\n":                    {"-config", writeFile(t, "\nplayers = 5")},
		"not 0; the file leaves it out, so add players at the top of": {"-config", writeFile(t, "volume = 1")},
	} {
		if o := runGame(t, game, append(args, "-headless", "-ticks", "1")...); o.status != 2 || !strings.Contains(o.stderr, want) {
			t.Errorf("got status %d and %q, want %q", o.status, o.stderr, want)
		}
	}
}

func TestTheMistakeInANeededFileIsPrintedOnce(t *testing.T) {
	game := Game[struct{}]{
		Name:     "dice",
		Assets:   fstest.MapFS{"t.toml": {Data: []byte("players = 5")}},
		Simulate: func(app *engine.App, _ struct{}, _ bool) { data.Resource[limitedSettings](app, "t.toml") },
	}
	o := runGame(t, game, "-headless", "-ticks", "1")
	mistakes := strings.Count(o.stderr, "t.toml:1: players must be from 1 to 4, not 5")
	if o.status != 1 || mistakes != 1 || !strings.Contains(o.stderr, "the game needs a good t.toml to start\n") {
		t.Errorf("got status %d and %q", o.status, o.stderr)
	}
}

func TestMalformedLimitsOfSettingsPanic(t *testing.T) {
	type settings struct {
		Players int `colonnade:"limits=1-4"`
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, `NewApp: the settings' field Players has the limits "1-4"`) {
			t.Errorf("the panic is %s", got)
		}
	}()
	NewApp(Game[settings]{Name: "dice", Simulate: func(*engine.App, settings, bool) {}}, engine.Options{})
}
