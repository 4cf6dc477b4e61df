// Horde is a survival game for one or two: last until dawn in a churchyard, against up to 200,000 enemies.
//
// It shows a large crowd in which everything interacts. The simulation is scheduled in rules.go, and takes its
// numbers from assets/tuning.toml. The presentation, scheduled in view.go, only reads it, and reaches it through the
// players' actions and the menus' commands.
package main

import (
	"cmp"
	"flag"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

// Settings is the settings file.
type Settings struct {
	Enemies int     `toml:"enemies" comment:"Keep so many alive, up to 200000; with 0, the waves grow"`
	Players int     `toml:"players" comment:"1 or 2, for a game that skips the title"`
	Watch   bool    `toml:"watch" comment:"Let the computer play"`
	Address string  `toml:"address" comment:"The UDP address at which the menu hosts a match"`
	Effects float32 `toml:"effects" comment:"The volumes, from 0 to 1"`
	Music   float32 `toml:"music"`
}

// Result is how the latest night stands.
type Result struct {
	Outcome string `json:"outcome"`
	Seconds int    `json:"seconds"` // until the outcome
	Level   int    `json:"level"`
	Kills   int    `json:"kills"`
	Enemies int    `json:"enemies"` // alive
}

func (r Result) String() string {
	return fmt.Sprintf("%s after %d s, level %d, %d kills, %d enemies alive", r.Outcome, r.Seconds, r.Level, r.Kills, r.Enemies)
}

func main() { launcher.Main(game()) }

func game() launcher.Game[Settings] {
	return launcher.Game[Settings]{
		Name:   "horde",
		Title:  "Horde",
		Assets: files,

		Defaults: func() Settings { return Settings{Players: 1, Address: ":7777", Effects: 0.8, Music: 0.5} },
		Validate: func(s *Settings) error {
			return cmp.Or(
				launcher.InRange(&s.Enemies, 0, maxEnemies),
				launcher.InRange(&s.Players, 1, seats),
				allInRange(0, 1, &s.Effects, &s.Music),
			)
		},
		Flags: func(flags *flag.FlagSet, s *Settings) {
			flags.IntVar(&s.Enemies, "enemies", s.Enemies, "keep `N` enemies alive, up to 200000; with 0, the waves grow")
			flags.IntVar(&s.Players, "players", s.Players, "1 or 2, for a game that skips the title")
			flags.BoolVar(&s.Watch, "watch", s.Watch, "let the computer play")
		},
		Simulate: func(app *engine.App, s Settings, headless bool) {
			simulate(app, Party{Players: s.Players, Enemies: s.Enemies, Watch: s.Watch || headless})
		},
		Present: present,

		Seats:  func(Settings) int { return seats },
		Over:   over,
		Result: func(app *engine.App) any { return resultOf(app) },
	}
}

// over ends a headless run. A loaded save may wait for a person, and such a run has none.
func over(app *engine.App) bool {
	sim := app.Sim()
	waiting := engine.PauseOf(sim).On() || engine.StateOf[Stage](sim).Current() == Title
	return engine.ReadResource[Run](sim).Outcome != Undecided || waiting && !app.Shared()
}

func resultOf(app *engine.App) Result {
	run := engine.ReadResource[Run](app.Sim())
	return Result{
		Outcome: [...]string{Undecided: "undecided", Won: "won", Lost: "lost"}[run.Outcome],
		Seconds: int(run.Lasted / second),
		Level:   run.Level,
		Kills:   run.Kills,
		Enemies: archetype.NewQuery1[Enemy](app.Sim()).Count(),
	}
}
