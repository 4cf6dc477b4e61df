//go:build cgo

package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/internal/soak"
)

// A whole night outlasts a leg of the soak, so the nights here pass ten times as fast. Every wave still comes.
func TestSoak(t *testing.T) {
	g := game()
	g.Over = func(app *engine.App) bool {
		shortenNight(engine.Resource[Tuning](app.Sim()), 60)
		return over(app)
	}
	soak.Run(t, g, func(app *engine.App) { app.Command(0, Start{Players: seats}) })
}
