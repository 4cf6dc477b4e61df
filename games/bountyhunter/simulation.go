package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file schedules the simulation's systems and states. Each player drives a collector, picks up prizes called
// bounties, and deposits their value in a stash. The systems themselves are in the files named after those things.

// The kinds of collider, a bit each. They start at 2, because physics gives 1 to any collider that has no category.
const (
	hullCategory physics.Category = 2 << iota // a collector's body
	bountyCategory
	stashCategory
	wallCategory
	radarCategory   // a computer player's sensor for bounties
	avoiderCategory // and its sensor for other collectors
)

// simulate builds the whole game, less its presentation.
func simulate(app *engine.App, rules Rules) {
	register(app.Sim())
	*engine.Resource[Rules](app.Sim()) = rules
	physics.Install(app, physics.Settings{
		VelocityIterations: rules.Solver.VelocityIterations,
		PositionIterations: rules.Solver.PositionIterations,
		NoContinuous:       true, // there are no solid static bodies to tunnel through
	})
	addStates(app)
	offerJackpot(app, &rules) // a large bounty that a developer can spawn from the inspector

	// A system stops in a pause unless it is marked always, and a notified one waits for its events or commands.
	always := engine.WhilePaused()
	notified := engine.Notified()

	// Physics has just moved everything, and reported the contacts.
	app.Add(engine.PreUpdate, respawn)
	app.Add(engine.PreUpdate, returnCollectors, notified)
	app.Add(engine.PreUpdate, renewBounties, notified)
	app.Add(engine.PreUpdate, changeSeats, notified, always, engine.InSet(cheats))
	app.Add(engine.PreUpdate, seatPeople, notified, always)
	app.Add(engine.PreUpdate, equipComputers, notified, always)

	app.Add(engine.Update, collectBounties, notified)
	app.Add(engine.Update, deposit, notified)
	app.Add(engine.Update, crash, notified)
	app.Add(engine.Update, wrapAround, notified)
	app.Add(engine.Update, age)
	app.Add(engine.Update, killOnCommand, notified, engine.InSet(cheats))
	app.Add(engine.Update, sense, notified, always)
	app.Add(engine.Update, driveComputers)
	app.Add(engine.Update, driveHumans, always)
	app.Add(engine.Update, applyKills)
	app.Add(engine.Update, judge)
	app.Add(engine.Update, countDown, always, engine.In(Restarted, Started))

	app.Add(engine.PostUpdate, obeyRequests, notified, always)
}

// addStates says what happens as the game goes from one state to another. There are two state machines.
// GameState is the flow of a match: freeze pauses the engine in every state but Running, and announce sends an event.
// Place, which is Outside or InArena, owns the match's entities.
func addStates(app *engine.App) {
	engine.AddState(app.Sim(), Initialized)
	app.Add(engine.Startup, begin)
	app.Add(engine.Startup, freeze)
	engine.OnExit(app, Initialized, announce[GameInitialized])
	engine.OnEnter(app, Restarted, announce[GameRestarted])
	engine.OnEnter(app, Restarted, resetMatch)
	engine.OnExit(app, Restarted, announce[GameStarted])
	engine.OnEnter(app, Running, thaw)
	engine.OnExit(app, Running, freeze)
	engine.OnEnter(app, Paused, announce[GamePaused])
	engine.OnExit(app, Paused, announce[GameResumed])
	engine.OnEnter(app, Terminated, quit)

	engine.AddState(app.Sim(), Outside)
	engine.OnEnter(app, InArena, buildArena)
	engine.OnExit(app, InArena, announceLeaving)
}

// register names the components, so that saved games outlive a change of package or type name.
func register(w *engine.World) {
	archetype.Register[GameObject](w, "GameObject")
	archetype.Register[engine.Scene[Place]](w, "Scene")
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

	// Systems read these commands through interfaces, so a replay could not find them otherwise.
	archetype.Register[PauseGame](w, "PauseGame")
	archetype.Register[ResumeGame](w, "ResumeGame")
	archetype.Register[RestartGame](w, "RestartGame")
	archetype.Register[QuitGame](w, "QuitGame")
	archetype.Register[TakeControl](w, "TakeControl")
	archetype.Register[ReleaseControl](w, "ReleaseControl")
	archetype.Register[ShiftControl](w, "ShiftControl")
}
