// Swarm is Colonnade's showcase for cache performance: a flow of up to eight million particles, called motes.
// In every tick a hundredth of them change: they are born, lose a component as they come of age, or die.
//
// The rules, in rules.go and flow.go, work on slices and know nothing of storage.
// tables.go runs them as systems on the simulation's archetype tables, and sets.go runs
// them on sparse sets, outside the simulation. The player switches between these two storages, and only one is in use at a time.
//
// No input reaches a mote, so the swarm depends only on its size, the seed and the tick.
// So after a switch of storage, the other one can compute the same swarm afresh, bit for bit.
package main

import (
	"flag"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

const title = "Swarm"

func main() { launcher.Main(game()) }

func game() launcher.Game[Settings] {
	return launcher.Game[Settings]{
		Name:  "swarm",
		Title: title,

		Defaults: defaults,
		Validate: (*Settings).validate,
		Flags: func(flags *flag.FlagSet, s *Settings) {
			flags.IntVar(&s.Entities, "entities", s.Entities, "simulate `N` motes, from 1 to 8000000")
			flags.TextVar(&s.Storage, "storage", s.Storage, "the `storage` to start on: archetype or sparse")
		},
		Setup: func(s Settings) launcher.Setup {
			return launcher.Setup{TickRate: tickRate, QuickSave: s.Keys.QuickSave, QuickLoad: s.Keys.QuickLoad}
		},

		Simulate: func(app *engine.App, s Settings, _ bool) { simulate(app, s.Entities, s.Storage) },
		Present:  present,
		Result:   func(app *engine.App) any { return resultOf(app) },
	}
}
