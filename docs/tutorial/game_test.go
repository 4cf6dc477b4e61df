package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func start(t *testing.T) *enginetest.Game {
	app := engine.New(engine.Options{SyncTest: true})
	simulate(app)
	return enginetest.New(t, app)
}

func TestRunningTakesTheFirstCoin(t *testing.T) {
	g := start(t)
	purse := engine.ReadResource[Purse](g.Sim())
	g.Press(0, Right)
	g.StepUntil(60, func() bool { return purse.Coins == 1 })
}
