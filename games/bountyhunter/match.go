package main

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/fsm"
	"github.com/colonnade-engine/colonnade/physics"
)

// GameState is how far the game has come. Ticks go on in every state, so that
// commands arrive, but only in Running does anything move or age.
type GameState uint8

const (
	Initialized GameState = iota
	Restarted             // a new arena has been built
	Started               // the countdown
	Running
	Paused
	Over
	Terminated
)

func (g GameState) String() string {
	return [...]string{"initialized", "restarted", "countdown", "running", "paused", "game over", "terminated"}[g]
}

// Reason is why a match has ended.
type Reason string

const (
	Undecided Reason = "running"
	ByStash   Reason = "stash"
	ByTime    Reason = "time"
)

// nobody stands for a seat where there is none.
const nobody = -1

// Outcome is how a match has ended. In a draw, nobody wins.
type Outcome struct {
	Winner int    `json:"winner"`
	Reason Reason `json:"reason"`
}

// Match is the resource that holds the game's state and clocks.
type Match struct {
	State            fsm.State[GameState]
	Countdown, Clock engine.Timer
	Outcome
}

// Running reports whether play is under way.
func (m *Match) Running() bool { return m.State.Current == Running }

// InMenu reports whether the game is waiting for a player's choice.
func (m *Match) InMenu() bool { return m.State.Current == Paused || m.State.Current == Over }

// request is a command that asks for another state, which the present one may refuse.
type request interface {
	grant(m *Match) (next GameState, ok bool)
}

func (PauseGame) grant(m *Match) (GameState, bool) {
	return Paused, m.State.Current == Started || m.Running()
}
func (ResumeGame) grant(m *Match) (GameState, bool) {
	return m.State.Previous, m.State.Current == Paused
}
func (RestartGame) grant(m *Match) (GameState, bool) { return Restarted, m.InMenu() }
func (QuitGame) grant(m *Match) (GameState, bool)    { return Terminated, m.InMenu() }

// runMatch takes the game through its states. It runs last, so a pause falls
// between two ticks and changes nothing in the match.
func runMatch(s *engine.System) func() {
	match, world := engine.Resource[Match](s), engine.Resource[physics.Settings](s)
	requests := engine.CommandsOf[request](s)
	machine := gameStates(s)
	return func() {
		machine.Step(&match.State, match)
		for _, r := range requests.All() {
			if next, ok := r.grant(match); ok {
				machine.Go(&match.State, next, match)
			}
		}
		world.Paused = !match.Running()
	}
}

func gameStates(s *engine.System) fsm.Machine[GameState, *Match] {
	rules, arena := engine.ReadResource[Rules](s), newArena(s)
	initialized, over := engine.NewWriter[GameInitialized](s), engine.NewWriter[Gameover](s)
	restarted, started := engine.NewWriter[GameRestarted](s), engine.NewWriter[GameStarted](s)
	paused, resumed := engine.NewWriter[GamePaused](s), engine.NewWriter[GameResumed](s)

	return fsm.Machine[GameState, *Match]{
		Initialized: {
			Update: func(*Match) GameState { return Restarted },
			Exit:   func(*Match) { initialized.Send(GameInitialized{}) },
		},
		Restarted: {
			Enter: func(m *Match) {
				restarted.Send(GameRestarted{})
				m.Countdown, m.Clock = s.Timer(rules.Match.Countdown), s.Timer(rules.Match.Time)
				m.Outcome = Outcome{nobody, Undecided}
				arena.clear()
				arena.build()
			},
			Update: func(*Match) GameState { return Started },
			Exit:   func(*Match) { started.Send(GameStarted{}) },
		},
		Started: {
			Update: func(m *Match) GameState {
				if m.Countdown.Tick(); m.Countdown.Done() {
					return Running
				}
				return Started
			},
		},
		Running: {
			Update: func(m *Match) GameState {
				if m.Reason != Undecided {
					return Over
				}
				return Running
			},
		},
		Paused: {
			Enter: func(*Match) { paused.Send(GamePaused{}) },
			Exit:  func(*Match) { resumed.Send(GameResumed{}) },
		},
		Over: {
			Enter: func(m *Match) { over.Send(Gameover{m.Outcome}) },
		},
		Terminated: {
			Enter: func(*Match) { s.Quit() },
		},
	}
}

// judge runs the clock, and decides the match when time is up or a stash is full.
func judge(s *engine.System) func() {
	match, full := engine.Resource[Match](s), engine.NewReader[StashFull](s)
	stashes := newStashes(s)
	return func() {
		if match.Running() && match.Clock.Tick() {
			match.Outcome = Outcome{stashes.leader(), ByTime}
		}
		for range full.All() {
			match.Outcome = Outcome{stashes.leader(), ByStash}
		}
	}
}
