package launcher_test

import (
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

func ExampleRun() {
	type Settings struct {
		Players int `toml:"players" comment:"From 1 to 4"`
	}
	game := launcher.Game[Settings]{
		Name:     "dice",
		Defaults: func() Settings { return Settings{Players: 2} },
		Flags: func(flags *flag.FlagSet, s *Settings) {
			flags.IntVar(&s.Players, "players", s.Players, "how many play")
		},
		Validate: func(s *Settings) error { return launcher.InRange(&s.Players, 1, 4) },
		Simulate: func(app *engine.App, s Settings, headless bool) { /* add the simulation's systems */ },
	}

	// A program would call launcher.Main(game).
	for _, args := range [][]string{{"-players", "3", "-print-config"}, {"-players", "9"}} {
		fmt.Println("status", launcher.Run(context.Background(), game, args, os.Stdout, os.Stdout))
	}
	// Output:
	// # From 1 to 4
	// players = 3
	// status 0
	// dice: -players must be from 1 to 4, not 9
	// status 2
}
