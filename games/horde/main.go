// Horde is a survival game for one or two: last until dawn in a churchyard, against up to 200,000 enemies.
//
// It shows a large crowd in which everything interacts. The simulation is scheduled in rules.go, and takes its
// numbers from assets/tuning.toml. The presentation, scheduled in view.go, only reads it, and reaches it through the
// players' actions and the menus' commands.
package main

import (
	"flag"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

// Settings is the settings file.
type Settings struct {
	Enemies int    `toml:"enemies" colonnade:"limits=0,200000" comment:"Keep so many alive, up to 200000; with 0, the waves grow"`
	Players int    `toml:"players" colonnade:"limits=1,2" comment:"1 or 2, for a game that skips the title"`
	Watch   bool   `toml:"watch" comment:"Let the computer play"`
	Address string `toml:"address" comment:"The UDP address at which the menu hosts a match"`
}

// Result is how the latest night stands.
type Result struct {
	Won     bool `json:"won"`
	Lost    bool `json:"lost"`
	Seconds int  `json:"seconds"` // until it was won or lost
	Level   int  `json:"level"`
	Kills   int  `json:"kills"`
	Enemies int  `json:"enemies"` // alive
}

func (r Result) String() string {
	return fmt.Sprintf("lasted %d s, level %d, %d kills, %d enemies alive", r.Seconds, r.Level, r.Kills, r.Enemies)
}

func main() { launcher.Main(game()) }

func game() launcher.Game[Settings] {
	return launcher.Game[Settings]{
		Name:     "horde",
		Title:    "Horde",
		Assets:   files,
		Defaults: func() Settings { return Settings{Players: 1, Address: ":7777"} },
		Flags: func(flags *flag.FlagSet, s *Settings) {
			flags.IntVar(&s.Enemies, "enemies", s.Enemies, "keep `N` enemies alive, up to 200000; with 0, the waves grow")
			flags.IntVar(&s.Players, "players", s.Players, "1 or 2, for a game that skips the title")
			flags.BoolVar(&s.Watch, "watch", s.Watch, "let the computer play")
		},
		Simulate: func(app *engine.App, s Settings, headless bool) {
			simulate(app, Party{Players: s.Players, Enemies: s.Enemies, Watch: s.Watch || headless})
		},
		Present: present,
		Seats:   func(Settings) int { return seats },
		Over:    over,
		Result:  func(app *engine.App) any { return resultOf(app) },
	}
}

// over ends a headless run. A loaded save may wait for a person, and such a run has none.
func over(app *engine.App) bool {
	waiting := engine.PauseOf(app.Sim()).On() || engine.StateOf[Stage](app.Sim()).Current() == Title
	return engine.ReadResource[Run](app.Sim()).decided() || waiting && !app.Shared()
}

func resultOf(app *engine.App) Result {
	run := engine.ReadResource[Run](app.Sim())
	enemies := archetype.NewQuery1[Enemy](app.Sim())
	return Result{Won: run.Won, Lost: run.Lost, Seconds: int(run.Lasted / second), Level: run.Level, Kills: run.Kills, Enemies: enemies.Count()}
}
