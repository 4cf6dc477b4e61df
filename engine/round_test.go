package engine_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// The manual warns of this, and recommends the round's number as the cure.
func TestEventsFromClearingASceneArriveInTheNextRoundWithTheOldNumber(t *testing.T) {
	type (
		place     string
		round     struct{ Number int }
		collected struct{ Round int }
	)
	const arena place = "arena"
	app := engine.New(engine.Options{})
	engine.AddState(app.Sim(), arena)
	current := engine.Resource[round](app.Sim())
	events := engine.NewWriter[collected](app.Sim())
	archetype.OnRemove(app.Sim(), func(archetype.Entity, Coin) { events.Send(collected{current.Number}) })
	engine.OnEnter(app, arena, func(s *engine.System) func() {
		current := engine.Resource[round](s)
		coins := archetype.NewSpawner(s)
		return func() {
			current.Number++
			coins.Spawn(Coin{}, engine.Scene[place]{State: arena})
		}
	})
	var heard [][2]int
	app.Add(engine.Update, func(s *engine.System) func() {
		current := engine.ReadResource[round](s)
		events := engine.NewReader[collected](s)
		return func() {
			for e := range events.All() {
				heard = append(heard, [2]int{e.Round, current.Number})
			}
		}
	}, engine.In(arena))

	must(t, app.Tick())
	engine.StateOf[place](app.Sim()).Go(arena)
	must(t, app.Tick())
	equal(t, "the rounds in which an event was sent and heard", heard, [][2]int{{1, 2}})
}
