// Package rollback is network play without the network: it has no socket, clock or goroutine, so that
// a simulation can test it.
//
// Each seat has a track: its frames, one for each tick, which only grows. The host writes every track,
// from its own input, from what the guests offer, or with empty frames while a seat has no player. Guests
// hold copies. A tick is confirmed once every track covers it, so all peers confirm the same input,
// changes of seat included. Beyond that, a peer guesses, and rolls back if it was wrong.
package rollback

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// MaxDelay is the longest input delay, in ticks.
const MaxDelay = 30

// Link leads to one other peer. No method blocks.
type Link interface {
	// Send is reliable and ordered. The message must not change afterwards.
	Send(m wire.Message)
	// Post sends a datagram, which may be lost or overtaken.
	Post(datagram []byte)
	// Receive returns a message of either kind, or nil if none is waiting. After the
	// last of a closed link it returns why, as a [wire.Farewell] if the other side said so, and
	// as a [wire.Expired] if this side was silent for too long.
	Receive() (wire.Message, error)
	// Heard grows for as long as the other process can be reached, even if its game stands still.
	Heard() uint64
	// Close gives a reason, after all that has been sent.
	Close(reason string)
}

// maxReceived is how many of a link's messages are handled in one tick.
const maxReceived = 256

// Config is what a peer is told. Log, Window and Patience must be set.
type Config struct {
	Game, Target, Settings string

	Delay, Window int
	Patience      time.Duration
	LastTick      uint64
	Over          func(*engine.App) bool
	StopWhenOver  bool
	Source        func(seat int, tick uint64) engine.Input
	Log           func(text string)
}

func (c *Config) logf(format string, args ...any) { c.Log(fmt.Sprintf(format, args...)) }

// State is how a peer is doing.
type State struct {
	Seat     int
	Waiting  int // for how many players
	Playing  bool
	Finished bool          // the last tick is confirmed
	Stalled  time.Duration // since a tick last ran

	Disconnected bool // the network has ended a guest's match, and its state is whole

	Rollbacks, Repeated, Stalls int
}
