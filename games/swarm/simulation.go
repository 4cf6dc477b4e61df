package main

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// SwitchStorage is the command that moves the swarm to the other storage.
type SwitchStorage struct{}

// Outside is the presentation's resource for what is never hashed, saved or rewound.
type Outside struct {
	sets  *sets  `colonnade:"transient"`
	ticks *meter `colonnade:"transient"`
}

// simulate builds the whole game, less its presentation.
func simulate(app *engine.App, entities int, start Storage) {
	w := app.Sim()
	archetype.Register[Place](w.World, "Place")
	archetype.Register[Velocity](w.World, "Velocity")
	archetype.Register[Thrust](w.World, "Thrust")
	archetype.Register[Brood](w.World, "Brood")
	*engine.Resource[Rules](w) = Rules{Entities: entities, Seed: app.Seed()}

	engine.AddState(w, start)
	engine.OnEnter(app, Archetype, fillTables)
	engine.OnExit(app, Archetype, emptyTables)

	// The changes are applied in this order, so each hole is filled by a mote that has just arrived.
	inTables := engine.In(Archetype)
	app.Add(engine.Update, propelYoung, inTables)
	app.Add(engine.Update, driftAll, inTables)
	app.Add(engine.Update, giveBirth, inTables)
	app.Add(engine.Update, comeOfAge, inTables)
	app.Add(engine.Update, die, inTables)
	app.Add(engine.PostUpdate, switchStorage, engine.Notified())

	// A driver runs once for each tick, even one that is rolled back and repeated, and with no window too.
	outside := Outside{sets: newSets(app), ticks: &meter{}}
	*engine.Resource[Outside](app.View()) = outside
	storage := engine.StateOf[Storage](w)
	rules := engine.ReadResource[Rules](w)
	app.Drive(func(inputs []engine.Input, step func([]engine.Input) error) error {
		if !rules.valid() {
			return fmt.Errorf("the saved swarm has %d entities; it must have from 1 to %d", rules.Entities, maxEntities)
		}
		began := time.Now()
		if err := step(inputs); err != nil {
			return err
		}
		if storage.Current() == Sparse {
			outside.sets.catchUp()
		}
		outside.ticks.add(time.Since(began), storage.Current())
		return nil
	})
}

// switchStorage obeys SwitchStorage.
func switchStorage(s *engine.System) func() {
	commands := engine.CommandsOf[SwitchStorage](s)
	storage := engine.StateOf[Storage](s)
	return func() {
		for range commands.All() {
			storage.Go(!storage.Current())
		}
	}
}
