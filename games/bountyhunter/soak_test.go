//go:build cgo

package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/internal/soak"
)

func TestSoak(t *testing.T) {
	soak.Run(t, game(), func(app *engine.App) {
		app.Command(0, PauseGame{})
		app.Command(0, RestartGame{})
	})
}
