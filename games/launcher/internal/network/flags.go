//go:build !js && !nonetplay

package network

import (
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file declares and checks the flags of network play. A seat is one player's place in a match, and a spectator
// has none. A cli.Number is a flag with a range, which also records whether it was given.

// usualDelay is the default of -input-delay, in ticks.
const usualDelay = 2

func (f *feature) flags(flags *core.Flags) {
	f.peers = cli.Number{Value: 1, Least: 1, Most: netplay.MaxPlayers}
	f.delay = cli.Number{Value: usualDelay, Most: netplay.MaxDelay}
	f.window = cli.Number{Least: 1, Most: netplay.MaxWindow}

	flags.Func("host", "host a network game on the UDP address `ADDR`, such as :7777, and print its join code", func(text string) error {
		f.address = text
		return checkAddress(text)
	})
	flags.Var(&f.peers, "peers", "with -host, wait for `N` other players (default 1)")
	flags.Func("join", "join the network game of the join `CODE`, with its seed and settings", func(text string) error {
		f.code = text
		return nil // checked later, since package flag would print the code's secret with the mistake
	})
	flags.BoolVar(&f.spectate, "spectate", false, "with -host or -join, take no seat")
	flags.Var(&f.delay, "input-delay", "in a network game, put your input off by `N` ticks (default 2)")
	flags.Var(&f.window, "rollback-window", "as the host, let everyone guess up to `N` ticks ahead (default: a quarter of a second)")
}

// check rejects flags that do not go together. f.address is the value of -host, and f.code that of -join.
func (f *feature) check(r *core.Run) error {
	hosting := f.address != ""
	joining := f.code != ""
	switch {
	case hosting && joining:
		return cli.Usagef("give -host or -join, and not both")
	case f.online() && r.Given("replay"):
		return cli.Usagef("a network game starts afresh or from a save, so it cannot have -replay")
	case joining && r.Given("load"):
		return cli.Usagef("-join brings the host's game; give -load to the host, and drop it here")
	case joining && r.Seed.Given:
		return cli.Usagef("-join brings the host's seed; drop -seed")
	case joining && f.window.Given:
		return cli.Usagef("-join brings the host's rollback window; drop -rollback-window")
	case f.peers.Given && !hosting:
		return cli.Usagef("-peers needs -host")
	case f.spectate && !f.online():
		return cli.Usagef("-spectate needs -host or -join")
	case !joining:
		return nil
	}
	if err := netplay.CheckCode(f.code); err != nil {
		return cli.Usagef("-join: %w", err)
	}
	return nil
}

func checkAddress(address string) error {
	if !cli.HasPort(address) {
		return cli.Usagef("must be an address with a port, such as :7777 or 192.168.1.5:7777")
	}
	return nil
}

// checkSeats refuses a match of more players than the game or the network has room for. peers is the number of
// players apart from the host, who plays too unless spectate is set.
func checkSeats(r *core.Run, settings core.Settings, peers int, spectate bool) error {
	players := peers
	if !spectate {
		players++
	}
	seats := netplay.MaxPlayers
	if r.Game.Seats != nil {
		seats = min(seats, r.Game.Seats(settings))
	}
	if peers < 1 || players > seats {
		return cli.Usagef("a match of %d others would have %d players, and this game has seats for %d", peers, players, seats)
	}
	return nil
}
