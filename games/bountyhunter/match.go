package main

import "github.com/colonnade-engine/colonnade/engine"

// This file holds the flow of a match: its states, the players' requests to change them, and its end. A match ends when
// time is up, or when a player's stash (their score) is full.

// GameState is how far the game has come. In every state but Running the engine is
// paused: ticks go on, so that commands arrive, but nothing moves or ages.
type GameState uint8

const (
	Initialized GameState = iota // before the first match
	Restarted                    // a new arena has been built
	Started                      // the countdown
	Running
	Paused
	Over       // the match has been decided
	Terminated // a player has asked to end the program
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

// Match is the resource that holds the clocks and the outcome.
type Match struct {
	Countdown, Clock engine.Timer // the wait before play, and the time of play
	Outcome
}

// request is a command that asks for another GameState. It is ignored in states that do not allow it.
type request interface {
	// grant returns the state to go to, given the present and the previous one, and whether that is allowed.
	grant(now, before GameState) (next GameState, ok bool)
}

func (PauseGame) grant(now, _ GameState) (GameState, bool) {
	return Paused, now == Started || now == Running
}
func (ResumeGame) grant(now, before GameState) (GameState, bool) { return before, now == Paused }
func (RestartGame) grant(now, _ GameState) (GameState, bool) {
	return Restarted, now == Paused || now == Over
}
func (QuitGame) grant(now, _ GameState) (GameState, bool) {
	return Terminated, now == Paused || now == Over
}

// obeyRequests changes the GameState as players ask. It is the game's last system in a tick, so a pause falls
// between two ticks and changes nothing in the match. Of several requests in a tick, each starts from the state
// that the one before led to.
func obeyRequests(s *engine.System) func() {
	state := engine.StateOf[GameState](s)
	requests := engine.CommandsOf[request](s)
	people := engine.ReadResource[People](s)
	unseated := engine.CommandsOf[engine.Unseated](s)
	return func() {
		now := state.Current()
		before := state.Previous()
		// Unseated says that a player has left a network game. Players leave from the pause menu, so resume for the others.
		for range unseated.All() {
			if next, ok := (ResumeGame{}).grant(now, before); ok {
				before = now
				now = next
			}
		}
		for _, r := range requests.All() {
			if _, quits := r.(QuitGame); quits && people.Online {
				continue // one player cannot end the others' programs
			}
			if next, ok := r.grant(now, before); ok {
				before = now
				now = next
			}
		}
		if now != state.Current() {
			state.Go(now)
		}
	}
}

// begin turns the cheats on or off as the rules say, and asks for the first match, in time for the first frame.
func begin(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	state := engine.StateOf[GameState](s)
	cheating := engine.SwitchOf(s, cheats) // turns the set of cheat systems on and off
	return func() {
		cheating.Turn(rules.Cheats)
		state.Go(Restarted)
	}
}

// announce is the system that sends one empty event of type T.
func announce[T any](s *engine.System) func() {
	events := engine.NewWriter[T](s)
	return func() { events.Send(*new(T)) }
}

// freeze pauses the engine.
func freeze(s *engine.System) func() {
	pause := engine.PauseOf(s)
	return func() { pause.Turn(true) }
}

// thaw ends the engine's pause.
func thaw(s *engine.System) func() {
	pause := engine.PauseOf(s)
	return func() { pause.Turn(false) }
}

func quit(s *engine.System) func() { return s.Quit }

// resetMatch resets the clocks and the outcome, and enters the arena again, which rebuilds it.
func resetMatch(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	match := engine.Resource[Match](s)
	place := engine.StateOf[Place](s) // a second state machine, whose state InArena owns the match's entities
	return func() {
		*match = Match{
			Countdown: s.Timer(rules.Match.Countdown),
			Clock:     s.Timer(rules.Match.Time),
			Outcome:   Outcome{Winner: nobody, Reason: Undecided},
		}
		place.Go(InArena)
	}
}

// countDown starts the countdown in a new arena, and starts play when it runs out.
func countDown(s *engine.System) func() {
	match := engine.Resource[Match](s)
	state := engine.StateOf[GameState](s)
	return func() {
		if state.Current() == Restarted {
			state.Go(Started)
			return
		}
		match.Countdown.Tick()
		if match.Countdown.Done() {
			state.Go(Running)
		}
	}
}

// judge runs the clock, and ends the match when time is up or a stash is full.
func judge(s *engine.System) func() {
	match := engine.Resource[Match](s)
	state := engine.StateOf[GameState](s)
	stashes := newStashes(s)
	full := engine.NewReader[StashFull](s)
	over := engine.NewWriter[Gameover](s)
	return func() {
		if match.Clock.Tick() {
			match.Reason = ByTime
		}
		for range full.All() {
			match.Reason = ByStash
		}
		if match.Reason != Undecided {
			match.Winner = stashes.leader() // the seat with the largest stash, or nobody in a tie
			over.Send(Gameover{match.Outcome})
			state.Go(Over)
		}
	}
}
