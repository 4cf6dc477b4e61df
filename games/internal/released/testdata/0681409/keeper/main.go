// Keeper reports the settings and the scores that it began with. With -play it then changes and keeps both.
package main

import (
	"flag"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

type Settings struct {
	Play   bool    `toml:"play"`
	Name   string  `toml:"name"`
	Volume float32 `toml:"volume"`
	Keys   struct {
		Jump []input.Key `toml:"jump"`
	} `toml:"keys"`
}

type Records struct {
	Best   int            `toml:"best"`
	Levels map[string]int `toml:"levels"`
	Runs   []Run          `toml:"runs"`
}

type Run struct {
	Score   int
	Seconds float64
}

// began is what the presentation found.
var began string

func main() {
	launcher.Main(launcher.Game[Settings]{
		Name:     "keeper",
		Defaults: func() Settings { return Settings{Name: "nobody", Volume: 1} },
		Flags:    func(flags *flag.FlagSet, s *Settings) { flags.BoolVar(&s.Play, "play", false, "change what is kept") },
		Setup:    func(Settings) launcher.Setup { return launcher.Setup{Width: 32, Height: 32} },
		Simulate: func(*engine.App, Settings, bool) {},
		Present: func(app *engine.App) {
			launcher.Remember[Records](app, "scores")
			app.Add(engine.Draw, play)
		},
		Result: func(*engine.App) any { return began },
	})
}

func play(s *engine.System) func() {
	settings, records := engine.Resource[Settings](s), engine.Resource[Records](s)
	keep := engine.NewWriter[launcher.Keep](s)
	return func() {
		if began != "" {
			return
		}
		began = fmt.Sprintf("%+v %+v", *settings, *records)
		if !settings.Play {
			return
		}
		settings.Name += ` "é"`
		settings.Volume /= 2
		settings.Keys.Jump = []input.Key{input.KeySpace, input.GamepadA}
		records.Best += 120
		records.Levels = map[string]int{"cave 1": 3, "sky.2": records.Best}
		records.Runs = append(records.Runs, Run{records.Best, 61.25})
		keep.Send(launcher.Keep{})
	}
}
