// ShapeWar is a pixel-art shooter: cubes fall, and the player shoots them before they land.
//
// It shows entities moving between archetypes. A ball flies because it gains a velocity, and
// a cube explodes because it loses its velocity and its collider. The whole simulation is
// in rules.go, but for the computer player. The presentation, scheduled in view.go, only
// reads it, and reaches it through the player's held actions and the menus' orders, such as Start and Pause.
package main

import (
	"flag"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

const title = "ShapeWar"

func main() { launcher.Main(game()) }

func game() launcher.Game[Settings] {
	return launcher.Game[Settings]{
		Name:   "shapewar",
		Title:  title,
		Assets: files,

		Defaults: defaults,
		Validate: (*Settings).validate,
		Flags: func(flags *flag.FlagSet, s *Settings) {
			flags.BoolVar(&s.Watch, "watch", s.Watch, "let the computer play")
			flags.IntVar(&s.Scale, "scale", s.Scale, "open the window at `N` times 320×480")
		},
		Setup: func(s Settings) launcher.Setup {
			return launcher.Setup{
				Width: s.Scale * fieldWidth, Height: s.Scale * fieldHeight, TickRate: second, // the ticks in a second
				QuickSave: s.Keys.QuickSave, QuickLoad: s.Keys.QuickLoad,
			}
		},

		Simulate: func(app *engine.App, s Settings, headless bool) { simulate(app, s.Watch || headless) },
		Present:  present,

		// A lost round pauses the engine. A loaded save may also be paused, or on the title scene, and a headless run
		// has nobody to start it.
		Over: func(app *engine.App) bool {
			return engine.PauseOf(app.Sim()).On() || engine.StateOf[Stage](app.Sim()).Current() == Title
		},
		Result: func(app *engine.App) any {
			round := engine.ReadResource[Round](app.Sim())
			return Result{Score: round.Score, Lives: round.Lives}
		},
	}
}

// Result is how the latest round stands.
type Result struct {
	Score int `json:"score"`
	Lives int `json:"lives"`
}

func (r Result) String() string { return fmt.Sprintf("score %d, lives %d", r.Score, r.Lives) }
