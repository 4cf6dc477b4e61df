// A platformer, as Colonnade's tutorial builds it.
package main

import (
	"embed"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/physics"
)

//go:embed assets
var assets embed.FS

func main() { launcher.Main(game()) }

func game() launcher.Game[struct{}] { // it has no settings
	return launcher.Game[struct{}]{
		Name:     "platformer",
		Assets:   assets,
		Simulate: func(app *engine.App, _ struct{}, _ bool) { simulate(app) },
		Present:  present,
	}
}

func simulate(app *engine.App) {
	physics.Install(app, physics.Settings{UnitsPerMetre: tile, Gravity: engine.Vec2{Y: -800}})
	simulateLevel(app)
	simulateHero(app)
	simulateLifts(app)
	simulateCoins(app)
	simulateRestart(app)
}

func present(app *engine.App) {
	presentLevel(app)
	presentHero(app)
	presentCoins(app)
	presentMenu(app)
}
