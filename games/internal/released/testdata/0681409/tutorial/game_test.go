package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

func start(t *testing.T) *enginetest.Game {
	return enginetest.New(t, launcher.NewApp(game(), engine.Options{SyncTest: true}))
}

func TestRunningTakesTheFirstCoin(t *testing.T) {
	g := start(t)
	purse := engine.ReadResource[Purse](g.Sim())
	g.Press(0, Right)
	g.StepUntil(60, func() bool { return purse.Coins == 1 })
}
