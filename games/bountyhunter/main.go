// BountyHunter is Colonnade's bundled game: collect bounties, bring them home to
// your stash, and keep clear of everyone else.
//
// It has two halves. The simulation, scheduled in simulation.go, is the rules and
// the computer players: it keeps all its state in components and resources, and
// knows nothing of keys or pixels. The presentation, scheduled in view.go, only
// reads the simulation, and reaches it through actions and commands.
package main

import (
	"flag"
	"os"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

const title = "BountyHunter Demo"

func main() { launcher.Main(game()) }

// game describes BountyHunter to the launcher, which supplies the flags, the window, saves and network play.
func game() launcher.Game[Settings] {
	return launcher.Game[Settings]{
		Name:  "bountyhunter",
		Title: title,

		Defaults: defaults,
		Validate: (*Settings).validate,
		Flags: func(flags *flag.FlagSet, s *Settings) {
			flags.IntVar(&s.Players, "players", s.Players, "how many play, from 1 to 64")
			flags.BoolVar(&s.Watch, "watch", s.Watch, "leave every seat to the computer")
		},
		Setup: func(s Settings) launcher.Setup {
			return launcher.Setup{
				Width: s.Window.Width, Height: s.Window.Height, TickRate: s.TickRate,
				QuickSave: s.Keys.QuickSave, QuickLoad: s.Keys.QuickLoad,
			}
		},

		Simulate: func(app *engine.App, s Settings, headless bool) {
			s.Watch = s.Watch || headless // with no window, the computer plays every seat
			simulate(app, s.Rules)
		},
		Present: func(app *engine.App) { present(app, os.Stderr) },

		Seats: func(s Settings) int { return s.Players },
		// Over tells a headless run when to stop.
		Over: func(app *engine.App) bool {
			// A loaded save may be paused, and a headless run has nobody to resume it.
			stuck := !engine.ReadResource[netplay.Status](app.View()).Online && engine.StateOf[GameState](app.Sim()).Current() == Paused
			return stuck || engine.ReadResource[Match](app.Sim()).Reason != Undecided
		},
		Result: func(app *engine.App) any { return resultOf(app) },
	}
}
