package launcher

import (
	"flag"
	"reflect"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/liveassets"
)

// untyped converts the game to a [core.Game], which has no type parameter and holds the settings as a *S in an
// interface. This keeps most of the launcher non-generic: Go compiles generic code again for every game, and spells out
// S in function names.
//
// It panics if Name or Simulate is missing, or if limits of the settings are malformed. operation is the exported
// function to name in that message.
func untyped[S any](g Game[S], operation string) *core.Game {
	if g.Name == "" || g.Simulate == nil {
		panic("launcher: " + operation + ": the game lacks a Name or a Simulate function; set both")
	}
	if err := structfile.CheckTags(reflect.TypeFor[S]()); err != nil {
		panic("launcher: " + operation + ": the settings' " + err.Error())
	}
	game := &core.Game{
		Name:    g.Name,
		Title:   g.Title,
		Present: g.Present,
		Over:    g.Over,
		Result:  g.Result,
		Exiting: exitingEvents,

		Defaults: func() core.Settings {
			if g.Defaults == nil {
				return new(S)
			}
			return new(g.Defaults())
		},
		Flags: func(flags *flag.FlagSet, settings core.Settings) {
			if g.Flags != nil {
				g.Flags(flags, settings.(*S))
			}
		},
		Validate: func(settings core.Settings) error {
			if outside := structfile.OutsideLimits(settings); len(outside) > 0 {
				return outside[0]
			}
			if g.Validate == nil {
				return nil
			}
			return g.Validate(settings.(*S))
		},
		Setup: func(settings core.Settings) core.Setup {
			if g.Setup == nil {
				return core.Setup{}
			}
			return core.Setup(g.Setup(*settings.(*S)))
		},
		Simulate: func(app *engine.App, settings core.Settings, headless bool) {
			g.Simulate(app, *settings.(*S), headless)
		},
		// The player's own settings, which a menu may change, are a resource of the presentation's world.
		Resource: func(app *engine.App) core.Settings { return engine.Resource[S](app.View()) },
	}
	game.Assets, game.AssetFolder = liveassets.Choose(g.Assets, g.Simulate)
	if g.Seats != nil {
		game.Seats = func(settings core.Settings) int { return g.Seats(*settings.(*S)) }
	}
	return game
}

// exitingEvents lets package core, which cannot import this package, send [Exiting].
var exitingEvents = core.SinkOf(func(struct{}) Exiting { return Exiting{} })
