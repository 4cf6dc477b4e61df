//go:build cgo

package main

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/internal/soak"
)

// A restart leads to the tables, where the gauges can count the motes. From there the storages take
// ever longer turns. A switch builds the swarm anew, and would hide a lost mote, so every tick counts them.
func TestSoak(t *testing.T) {
	const entities, firstTurn = 10_000, 8
	var ticks uint // since the restart
	g := game()
	g.Simulate = func(app *engine.App, settings Settings, headless bool) {
		game().Simulate(app, settings, headless)
		storage := engine.StateOf[Storage](app.Sim())
		app.AddDriver(func(inputs []engine.Input, step func([]engine.Input) error) error {
			if err := step(inputs); err != nil {
				return err
			}
			ticks++
			if storage.Current() != Storage(bits.Len(ticks/firstTurn)%2 == 1) {
				app.Command(0, SwitchStorage{})
			}
			motes := app.Sim().Len()
			if storage.Current() == Sparse {
				motes += setsOf(app).world.Len()
			}
			if motes != entities {
				return fmt.Errorf("there are %d motes in %v storage at tick %d", motes, storage.Current(), app.Ticks())
			}
			return nil
		})
	}
	soak.Run(t, g, func(*engine.App) { ticks = 0 }, "-entities", fmt.Sprint(entities))
}
