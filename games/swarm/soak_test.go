//go:build cgo

package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/internal/soak"
)

// A change of storage builds the swarm anew.
func TestSoak(t *testing.T) {
	soak.Run(t, game(), func(app *engine.App) { app.Command(0, SwitchStorage{}) }, "-entities", "10000")
}
