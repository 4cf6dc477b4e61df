package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

const second = 60 // ticks

// start also has every tick rolled back and repeated, which finds state that is kept outside the world.
func start(t *testing.T, computer bool) (*enginetest.Game, *Round) {
	app := engine.New(engine.Options{Seed: 1, SyncTest: true})
	simulate(app, computer)
	return enginetest.New(t, app), engine.ReadResource[Round](app.Sim())
}

func TestAPuckThatIsPushedIntoTheHoleScores(t *testing.T) {
	g, round := start(t, false)
	g.Step(1)
	// One puck goes between the player and the hole, and the others along the far wall.
	pucks := archetype.NewQuery1[engine.Position](g.Sim(), archetype.With[Puck]())
	next := engine.Position{X: -3}
	for at := range pucks.All() {
		*at = next
		next = engine.Position{X: next.X + 1, Y: 3}
	}

	g.Press(0, Right)
	g.StepUntil(2*second, func() bool { return round.Score == 1 })
	g.Step(1)
	if pucks.Count() != pucksAtOnce {
		t.Errorf("there are %d pucks, want %d", pucks.Count(), pucksAtOnce)
	}
}

func TestARoundEndsOnTimeAndCanBePlayedAgain(t *testing.T) {
	g, round := start(t, true)
	stage := engine.StateOf[Stage](g.Sim())
	ticks := g.StepUntil(2*roundSeconds*second, func() bool { return stage.Current() == Over })
	if ticks != roundSeconds*second || round.Score == 0 {
		t.Errorf("the computer scored %d in %d ticks, want some points in %d", round.Score, ticks, roundSeconds*second)
	}

	g.Tap(0, Again)
	g.Step(1)
	if stage.Current() != Playing || round.Score != 0 {
		t.Errorf("the next round is in stage %v with a score of %d", stage.Current(), round.Score)
	}
}

// This one has the presentation too. Checked mode fails a system that uses what it did not declare.
func TestTheKeysSteerAndQuit(t *testing.T) {
	app := launcher.NewApp(game(), engine.Options{Seed: 1})
	app.SetChecked(true)
	g := enginetest.New(t, app)
	keys := input.DevicesOf(app)
	players := archetype.NewQuery1[engine.Position](g.Sim(), archetype.With[Player]())

	keys.Press(input.KeyArrowUp)
	g.StepUntil(second, func() bool {
		player, ok := players.Single()
		return ok && player.Get().Y > 1
	})
	keys.Tap(input.KeyEscape)
	g.StepUntil(2, g.Done)
}
