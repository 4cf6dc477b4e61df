package main

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file schedules the simulation. The swarm's particles, called motes, are in one of two storages at a time: the
// simulation's archetype tables, where the systems of tables.go run, or sparse sets outside the simulation (sets.go),
// which the driver below advances.

// SwitchStorage is the command that moves the swarm to the other storage.
type SwitchStorage struct{}

// Outside is the presentation's resource for what is never hashed, saved or rewound.
type Outside struct {
	sets  *sets  `colonnade:"transient"` // the sparse-set storage
	ticks *meter `colonnade:"transient"` // how long the latest ticks took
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

	// Structural changes are applied in the order of these systems. So each row that a mote leaves is filled by a mote
	// that has just joined that table.
	inTables := engine.In(Archetype)
	app.Add(engine.Update, propelYoung, inTables)
	app.Add(engine.Update, driftAll, inTables)
	app.Add(engine.Update, giveBirth, inTables)
	app.Add(engine.Update, comeOfAge, inTables)
	app.Add(engine.Update, die, inTables)
	app.Add(engine.PostUpdate, switchStorage, engine.Notified()) // runs only when a command is waiting

	// The sparse sets are advanced, and the ticks timed, in a driver, which wraps the app's step. It runs once for each tick, even one
	// that is rolled back and repeated, and it runs without a window too.
	outside := Outside{sets: newSets(app), ticks: &meter{}}
	*engine.Resource[Outside](app.View()) = outside
	storage := engine.StateOf[Storage](w)
	rules := engine.ReadResource[Rules](w)
	app.AddDriver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		if !rules.valid() {
			return fmt.Errorf("the saved swarm has %d entities; it must have from 1 to %d", rules.Entities, maxEntities)
		}
		began := time.Now()
		if err := step(inputs); err != nil {
			return err
		}
		if storage.Current() == Sparse {
			outside.sets.catchUp() // to the simulation's tick
		}
		outside.ticks.add(time.Since(began), storage.Current())
		return nil
	})
}

// switchStorage changes to the other storage on each SwitchStorage command.
func switchStorage(s *engine.System) func() {
	commands := engine.CommandsOf[SwitchStorage](s)
	storage := engine.StateOf[Storage](s)
	return func() {
		for range commands.All() {
			storage.Go(!storage.Current())
		}
	}
}
