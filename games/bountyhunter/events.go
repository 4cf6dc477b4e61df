package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file lists the game's events. Each seat (player) drives a vehicle, called a collector, and picks up prizes,
// called bounties. The collector carries their value in its pocket, and deposits that in its stash, the player's base.
// The first to fill their stash wins the match. Unless noted, the simulation sends the events.

// Requests. Keys and menus send these as events in the presentation, and sendRequests passes them on to the simulation
// as commands.
type (
	// PauseGame asks to stop the countdown or the match.
	PauseGame struct{}
	// ResumeGame asks to go on after a pause.
	ResumeGame struct{}
	// RestartGame asks for a new match. It is ignored unless the match is paused or over.
	RestartGame struct{}
	// QuitGame asks to end the program. It is ignored unless the match is paused or over.
	QuitGame struct{}
)

// Changes of the game's state.
type (
	// GameInitialized is sent once, before the first match.
	GameInitialized struct{}
	// GameRestarted is sent before each match, including the first.
	GameRestarted struct{}
	// GameStarted is sent when a match's countdown begins.
	GameStarted struct{}
	// GamePaused is sent when a pause begins.
	GamePaused struct{}
	// GameResumed is sent when a pause ends, even if a restart or a quit ends it.
	GameResumed struct{}
	// Gameover is sent when a match has been decided.
	Gameover struct{ Outcome }
	// GameQuit is sent once, as the game exits. It is sent in the presentation, because the simulation never learns
	// that the window was closed.
	GameQuit struct{}
)

// Players and entities coming and going. Entities are created and destroyed only when a match starts. During a
// match, a collector or a bounty is "killed" instead: the entity stays, out of play, until it respawns.
type (
	// PlayerJoined is sent for each seat of a new match.
	PlayerJoined struct{ Seat int }
	// PlayerLeft is sent for each seat of the old match, on a restart.
	PlayerLeft struct{ Seat int }

	// GameObjectCreated is sent for each wall, stash, collector and bounty of a new match.
	GameObjectCreated struct{ Entity archetype.Entity }
	// GameObjectDestroyed is sent for each of those entities at the next restart.
	GameObjectDestroyed struct{ Entity archetype.Entity }
	// GameObjectKilled is sent when a collector or a bounty leaves play.
	GameObjectKilled struct{ Entity archetype.Entity }
	// GameObjectSpawned is sent when a collector or a bounty returns to play.
	GameObjectSpawned struct{ Entity archetype.Entity }

	// StashFull is sent when a deposit fills a seat's stash, which ends the match.
	StashFull struct{ Seat int }
)

// What players do. The presentation draws effects for these events. They carry positions, because the entities may have
// moved by the time that the effects are drawn.
type (
	// Collected says that a collector has taken a bounty. Gain is the part of its value that fitted in the pocket.
	Collected struct {
		Seat int
		At   engine.Vec2
		Bounty
		Gain float32
	}
	// Deposited says that a collector has emptied its pocket into its stash.
	Deposited struct {
		Seat   int
		At     engine.Vec2
		Amount float32
	}
	// Crashed says that a collector has died. Loss is the value that it lost from its pocket.
	Crashed struct {
		Seat int
		At   engine.Vec2
		Loss float32
	}
	// Wrapped says that a collector has touched a wall, and been moved to the opposite side of the arena.
	Wrapped struct {
		Seat     int
		From, To engine.Vec2
	}
	// Possessed says that a human has used a cheat to take over a computer's collector.
	Possessed struct{ Seat int }
)
