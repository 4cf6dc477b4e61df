package engine_test

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

type Landed struct{ Tick uint64 }

func Fall(s *engine.System) func() {
	bodies := archetype.NewQuery2[engine.Position, engine.Velocity](s, archetype.Read[engine.Position]())
	landed := engine.NewWriter[Landed](s)
	return func() {
		for row := range bodies.Rows() {
			p, v := row.Get()
			v.Y -= 9.8 * s.Delta()
			if p.Y <= 0 && s.Despawn(row.Entity()) {
				landed.Send(Landed{s.Ticks()})
			}
		}
	}
}

func Announce(s *engine.System) func() {
	landed := engine.NewReader[Landed](s.Sim())
	return func() {
		for event := range landed.All() {
			fmt.Println("landed in tick", event.Tick)
			s.Quit()
		}
	}
}

func Example() {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, Fall)
	app.Add(engine.Draw, Announce)
	app.Sim().Spawn(engine.Position{Y: 4.9}, engine.Velocity{})

	for !app.Done() {
		if err := app.Frame(app.Period()); err != nil {
			panic(err)
		}
	}
	// Output: landed in tick 61
}
