package launcher

import (
	"flag"
	"net"
	"strconv"

	"github.com/colonnade-engine/colonnade/engine/netplay"
)

const usualDelay = 2

type networkFlags struct {
	host, join           string
	peers, delay, behind number
	spectate             bool
}

func (o *options) declareNetwork(flags *flag.FlagSet) {
	o.peers = number{value: 1, least: 1, most: netplay.MaxPlayers}
	o.delay = number{value: usualDelay, most: netplay.MaxDelay}
	o.behind = number{least: 1, most: netplay.MaxWindow}

	flags.Func("host", "host a network game on the UDP address `ADDR`, such as :7777, and print its join code", func(text string) error {
		o.host = text
		return checkAddress(text)
	})
	flags.Var(&o.peers, "peers", "with -host, wait for `N` other players (default 1)")
	flags.Func("join", "join the network game of the join `CODE`, with its seed and settings", func(text string) error {
		o.join = text
		return nil // checked later, since package flag would print the secret with the mistake
	})
	flags.BoolVar(&o.spectate, "spectate", false, "with -host or -join, take no seat")
	flags.Var(&o.delay, "input-delay", "in a network game, put your input off by `N` ticks (default 2)")
	flags.Var(&o.behind, "rollback-window", "as the host, let everyone guess up to `N` ticks ahead (default: a quarter of a second)")
}

func checkAddress(address string) error {
	_, port, err := net.SplitHostPort(address)
	if _, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil {
		return usagef("must be an address with a port, such as :7777 or 192.168.1.5:7777")
	}
	return nil
}

func (o *options) online() bool { return o.host != "" || o.join != "" }

func (o *options) checkNetwork() error {
	switch {
	case o.host != "" && o.join != "":
		return usagef("give -host or -join, and not both")
	case o.online() && (o.load != "" || o.replay != ""):
		return usagef("a network game starts afresh, so it cannot have -load or -replay")
	case o.join != "" && o.seed.given:
		return usagef("-join brings the host's seed; drop -seed")
	case o.join != "" && o.behind.given:
		return usagef("-join brings the host's rollback window; drop -rollback-window")
	case o.peers.given && o.host == "":
		return usagef("-peers needs -host")
	case o.spectate && !o.online():
		return usagef("-spectate needs -host or -join")
	}
	if err := netplay.CheckCode(o.join); o.join != "" && err != nil {
		return usagef("-join: %w", err)
	}
	return nil
}

// checkSeats refuses a match of more players than the game or the network has room for.
func (s *session[S]) checkSeats(peers int, spectate bool) error {
	players := peers
	most := netplay.MaxPlayers
	if !spectate {
		players++
	}
	if s.game.Seats != nil {
		most = min(most, s.game.Seats(s.settings))
	}
	if peers < 1 || players > most {
		return usagef("a match of %d others would have %d players, and this game has seats for %d", peers, players, most)
	}
	return nil
}
