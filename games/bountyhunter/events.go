package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Requests. The presentation raises them as events, and hands them to the simulation as commands.
type (
	// PauseGame asks to stop the countdown or the match.
	PauseGame struct{}
	// ResumeGame asks to go on after a pause.
	ResumeGame struct{}
	// RestartGame asks for a new match, when paused or over.
	RestartGame struct{}
	// QuitGame asks to end the program, when paused or over.
	QuitGame struct{}
)

// Changes of the game's state.
type (
	// GameInitialized comes once, first of all.
	GameInitialized struct{}
	// GameRestarted comes before each match, the first too.
	GameRestarted struct{}
	// GameStarted comes as a match's countdown begins.
	GameStarted struct{}
	// GamePaused comes as a pause begins.
	GamePaused struct{}
	// GameResumed comes as a pause ends, by a restart or a quit too.
	GameResumed struct{}
	// Gameover comes when a match has been decided.
	Gameover struct{ Outcome }
	// GameQuit comes once, last of all. It alone is raised in the presentation,
	// because the simulation never learns that its window was closed.
	GameQuit struct{}
)

// The lives of players and of the things in the arena.
type (
	// PlayerJoined comes for each seat of a new match.
	PlayerJoined struct{ Seat int }
	// PlayerLeft comes for each seat of the match that a restart ends.
	PlayerLeft struct{ Seat int }

	// GameObjectCreated comes for each wall, stash, collector and bounty of a new match.
	GameObjectCreated struct{ Entity archetype.Entity }
	// GameObjectDestroyed comes for each of those entities at the next restart.
	GameObjectDestroyed struct{ Entity archetype.Entity }
	// GameObjectKilled comes when a collector or a bounty leaves play.
	GameObjectKilled struct{ Entity archetype.Entity }
	// GameObjectSpawned comes when a collector or a bounty returns to play.
	GameObjectSpawned struct{ Entity archetype.Entity }

	// StashFull comes with the deposit that wins.
	StashFull struct{ Seat int }
)

// What players do. These events carry positions, since the world has moved on by the time that they are drawn.
type (
	// Collected says that a collector has taken a bounty, and gained as much as its pocket had room for.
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
	// Crashed says that a collector has died, and what it lost.
	Crashed struct {
		Seat int
		At   engine.Vec2
		Loss float32
	}
	// Wrapped says that a collector has gone through a wall.
	Wrapped struct {
		Seat     int
		From, To engine.Vec2
	}
	// Possessed says that a human has taken over a computer's collector.
	Possessed struct{ Seat int }
)
