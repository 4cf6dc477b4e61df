package netplay

import (
	"cmp"
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/rollback"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// Limits.
const (
	MaxPlayers = wire.MaxSeats     // 8
	MaxDelay   = rollback.MaxDelay // 30 ticks
	MaxWindow  = wire.MaxWindow    // 120 ticks
)

const (
	defaultWindow   = 270 * time.Millisecond // 16 ticks at 60 a second
	defaultPatience = 3 * time.Second
)

// Match is what the host decides for everyone.
type Match struct {
	// Game is the game's name. A guest with another is refused.
	Game string

	// Settings, in a form of the game's choice and up to 64 KiB, tell a guest how to build its app.
	// TOML is compared by key and value, so its comments and order do not count. Other text is compared by line.
	Settings string

	// Peers is the number of players to wait for, besides the host.
	Peers int

	// Spectate leaves the host without a seat, which is a player's place in the game. The guests' seats then start at 0.
	Spectate bool

	// Window is how many ticks a peer may run beyond the input that it has, up to [MaxWindow].
	// Zero means about a quarter of a second's worth.
	Window int

	// Patience is how long a guest may stall the match before the match goes on without that guest. Zero means three seconds.
	Patience time.Duration
}

// Options are each peer's own. The zero value is valid.
type Options struct {
	// Delay is the number of ticks by which the local player's input is delayed, up to [MaxDelay]. Each tick of delay is one
	// tick less for which the other peers must guess that input.
	Delay int

	// LastTick, unless it is zero, ends the session when that tick is confirmed: run with everyone's real input.
	LastTick uint64

	// Over, if set, reports whether the match has ended. A tick that ends it waits for everyone's input, so
	// nobody sees a false ending. With StopWhenOver, the session ends at that tick.
	// If the host sets StopWhenOver, the match ends there for everyone.
	Over         func(*engine.App) bool
	StopWhenOver bool

	// Source, if set, gives the local input in place of the player's devices. It is called once for each tick, ahead of time.
	Source func(seat int, tick uint64) engine.Input

	// Log, if set, receives a line of text when a peer joins or leaves, and when a command cannot be sent.
	// It is called during the app's ticks, and by [Session.Close].
	Log func(text string)

	// FromSave, which only the host may set, starts the match from the state that the host's app is in, such as a loaded
	// save or a restored snapshot. Guests build their apps as usual, and are sent that state before they get a seat.
	// The tick counter goes on from the save's, and each player's [engine.Seated] comes in the first tick.
	// The match needs at least as many seats as had input in the saved tick.
	FromSave bool
}

// config combines the options with the fields of the match, for package rollback. It panics if Delay is out of range.
func (o *Options) config(game, settings string, window int, patience time.Duration, log func(string)) rollback.Config {
	if o.Delay < 0 || o.Delay > MaxDelay {
		misuse("play with Delay", o.Delay, fmt.Sprintf("use 0 to %d", MaxDelay))
	}
	start := time.Now()
	return rollback.Config{
		Game:         game,
		Fingerprint:  fingerprint.Here(),
		Settings:     settings,
		Delay:        o.Delay,
		Window:       window,
		Patience:     cmp.Or(patience, defaultPatience),
		LastTick:     o.LastTick,
		Over:         o.Over,
		StopWhenOver: o.StopWhenOver,
		FromSave:     o.FromSave,
		Source:       o.Source,
		Log:          log,
		Clock:        func() time.Duration { return time.Since(start) },
	}
}

// check panics if a field is out of range.
func (m *Match) check() {
	least := 1
	most := MaxPlayers - 1
	if m.Spectate {
		most++
	}
	switch {
	case m.Peers < least || m.Peers > most:
		misuse("Host with Peers", m.Peers, fmt.Sprintf("use %d to %d", least, most))
	case m.Window < 0 || m.Window > MaxWindow:
		misuse("Host with Window", m.Window, fmt.Sprintf("use 1 to %d, or 0 for the default", MaxWindow))
	case m.Patience < 0:
		misuse("Host with Patience", m.Patience, "use 0 for the default")
	}
}

func misuse(operation string, subject any, remedy string) {
	panic(fmt.Sprintf("netplay: %s %v: it is out of range; %s", operation, subject, remedy))
}
