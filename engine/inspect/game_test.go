//go:build !js && !noinspector

package inspect_test

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// The orchard is a small game with input, commands, random numbers, events, links and births.
type (
	Basket struct {
		Apples uint64
		Friend archetype.Entity
		seen   map[string][]archetype.Entity
	}
	Follows struct {
		Leader archetype.Entity `colonnade:"link"`
	}
	Apple   struct{}
	Harvest struct {
		Total  int
		Picker archetype.Entity
	}
	Shake  struct{ Apples int }
	Fallen struct{ Height float32 }
)

const walk engine.Action = 0

const abyss = -1000 // where a picker makes the tick fail

func pick(s *engine.System) func() {
	baskets := archetype.NewQuery2[Basket, engine.Position](s)
	harvest := engine.Resource[Harvest](s)
	return func() {
		for basket, position := range baskets.All() {
			if position.X == abyss {
				panic("the picker is nowhere")
			}
			if in := s.Input(0); in.Held.Has(walk) {
				position.X += 1 + in.Stick.X
			}
			basket.Apples++
			harvest.Total++
		}
	}
}

func drop(s *engine.System) func() {
	apples := archetype.NewSpawner2[Apple, engine.Position](s)
	fallen := engine.NewWriter[Fallen](s)
	shakes := engine.CommandsOf[Shake](s)
	random := s.Rand()
	return func() {
		for _, shake := range shakes.All() {
			for range shake.Apples {
				height := random.Float32()
				apples.Spawn(Apple{}, engine.Position{Y: height})
				fallen.Send(Fallen{height})
			}
		}
	}
}

func orchard() (app *engine.App, picker archetype.Entity) {
	app = engine.New(engine.Options{Seed: 1})
	archetype.Register[Follows](app.Sim().World, "Follows")
	app.Add(engine.Update, pick)
	app.Add(engine.Update, drop)
	picker = app.Sim().Spawn(engine.Name("Picker"), Basket{}, engine.Position{})
	engine.Resource[Harvest](app.Sim()).Picker = picker
	return app, picker
}
