package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// The kinds of collider.
const (
	hullCategory physics.Category = 2 << iota
	bountyCategory
	stashCategory
	wallCategory
	radarCategory
	avoiderCategory
)

// simulate builds the whole game, less its presentation.
func simulate(app *engine.App, rules Rules) {
	register(app.Sim().World)
	*engine.Resource[Rules](app.Sim()) = rules
	physics.Install(app, physics.Settings{
		VelocityIterations: rules.Solver.VelocityIterations,
		PositionIterations: rules.Solver.PositionIterations,
		NoContinuous:       true, // nothing solid stands still
	})

	// The first step of the match builds the arena, in time for the first frame.
	app.Add(engine.Startup, runMatch)

	// Physics has just moved everything, and reported the contacts.
	app.Add(engine.PreUpdate, respawn)
	app.Add(engine.PreUpdate, returnCollectors)
	app.Add(engine.PreUpdate, renewBounties)
	app.Add(engine.PreUpdate, changeSeats)
	app.Add(engine.PreUpdate, equipComputers)

	app.Add(engine.Update, collectBounties)
	app.Add(engine.Update, deposit)
	app.Add(engine.Update, crash)
	app.Add(engine.Update, wrapAround)
	app.Add(engine.Update, age)
	app.Add(engine.Update, killOnCommand)
	app.Add(engine.Update, sense)
	app.Add(engine.Update, driveComputers)
	app.Add(engine.Update, driveHumans)

	app.Add(engine.PostUpdate, applyKills)
	app.Add(engine.PostUpdate, judge)
	app.Add(engine.PostUpdate, runMatch)
}

// register names the components, so that saved games outlive a change of package or type name.
func register(w *archetype.World) {
	archetype.Register[GameObject](w, "GameObject")
	archetype.Register[Player](w, "Player")
	archetype.Register[Home](w, "Home")
	archetype.Register[Controller](w, "Controller")
	archetype.Register[Pocket](w, "Pocket")
	archetype.Register[Stash](w, "Stash")
	archetype.Register[Bounty](w, "Bounty")
	archetype.Register[Wall](w, "Wall")
	archetype.Register[Lifetime](w, "Lifetime")
	archetype.Register[Respawn](w, "Respawn")
	archetype.Register[Brain](w, "Brain")
	archetype.Register[Radar](w, "Radar")
	archetype.Register[Avoider](w, "Avoider")
}
