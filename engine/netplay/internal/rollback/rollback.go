// Package rollback is network play without the network: it has no socket, clock or goroutine, so that
// tests can simulate the network.
//
// A frame is one seat's input for one tick, and a track is a seat's list of frames. A track is only ever
// appended to. The host writes every track: from its own input, from the frames that the guests offer, or
// with empty frames while a seat has no player. Guests hold copies.
//
// A tick is confirmed once every track covers it, so all peers confirm the same input, changes of
// seat included. Beyond the tracks' ends, a peer guesses, and rolls back if it was wrong.
package rollback

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// MaxDelay is the longest input delay, in ticks.
const MaxDelay = 30

// Link is a connection to one other peer. No method blocks.
type Link interface {
	// Send is reliable and ordered. The message must not change afterwards.
	Send(m wire.Message)
	// Post sends a datagram, which may be lost or overtaken.
	Post(datagram []byte)
	// Receive returns a message or a datagram, or nil if none is waiting. Once a closed link has
	// no more, Receive returns why it was closed: a [wire.Farewell] if the other side gave a reason,
	// and a [wire.Expired] if this side was silent for too long.
	Receive() (wire.Message, error)
	// Heard is a count that grows for as long as the other process can be reached, even if its game stands still.
	Heard() uint64
	// Close ends the link. The reason arrives after all that has been sent.
	Close(reason string)
}

// maxReceived is how many of a link's messages are handled in one tick.
const maxReceived = 256

// Config holds the fields of netplay.Match and netplay.Options, which describe them.
// Fingerprint says how this build computes. Log, Window and Patience must be set.
type Config struct {
	Game, Settings string
	Fingerprint    fingerprint.Fingerprint

	Delay, Window int
	Patience      time.Duration
	LastTick      uint64
	Over          func(*engine.App) bool
	StopWhenOver  bool
	FromSave      bool
	Source        func(seat int, tick uint64) engine.Input
	Log           func(text string)

	// Clock, if set, returns the time since any fixed moment. It is used only to compare the costs of ticks and
	// snapshots. Without it, every predicted tick gets a snapshot.
	Clock func() time.Duration
}

func (c *Config) now() time.Duration {
	if c.Clock == nil {
		return 0
	}
	return c.Clock()
}

func (c *Config) logf(format string, args ...any) { c.Log(fmt.Sprintf(format, args...)) }

// State is a peer's status.
type State struct {
	Seat     int           // the player's place in the game, or wire.NoSeat
	Waiting  int           // how many players are still missing
	Playing  bool          // the match has begun for this peer
	Finished bool          // the last tick is confirmed
	Stalled  time.Duration // time since a tick last ran

	Disconnected bool // the network has ended a guest's match, and its simulation is intact

	Rollbacks, Repeated, Stalls int // how many wrong guesses, ticks that were run again, and ticks that had to wait
}
