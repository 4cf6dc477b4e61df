//go:build cgo

package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/internal/soak"
)

// The computer lasts longer than a leg of the soak, so every other round skips its easy minutes.
func TestSoak(t *testing.T) {
	const skipped = 210 * second
	g := game()
	rounds := 0
	over := g.Over
	g.Over = func(app *engine.App) bool {
		if round := engine.Resource[Round](app.Sim()); round.Ticks == 1 {
			rounds++
			if rounds%2 == 0 {
				round.Ticks = skipped
			}
		}
		return over(app)
	}
	soak.Run(t, g, func(app *engine.App) { app.Command(0, Start) })
}
