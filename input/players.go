package input

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file lets fewer people play than there are bound seats. The players have the lowest seats. Any other seat is
// spare, and lends its keys and its devices to a player's.

// SetPlayers says how many people play at this machine. They have the seats from 0 to n-1. Every higher seat s gets no
// input, and its keys and devices drive seat s mod n. So a game binds each seat once, and a lone player has the keys of
// all of them, and any gamepad. A key that is in several of those maps does what the lowest seat's says.
//
// With 0, which is the default, no seat is spare. In network play, where the local player is fed as seat 0, use 1.
// Repeating the number costs nothing, so a system may call SetPlayers in every tick.
func (b *Bindings) SetPlayers(n int) {
	if n < 0 || n > engine.MaxSeats {
		misuse("SetPlayers", n, "the number is out of range", fmt.Sprintf("use 0 to %d", engine.MaxSeats))
	}
	if n == b.players {
		return
	}
	b.players = n
	for number := range n {
		b.seat("SetPlayers", number) // a player's seat may have nothing but what the spare seats lend it
	}
	b.shareKeys()
}

// Map returns the keys that now drive a seat: those that were bound to it, and then those that [Bindings.SetPlayers]
// lends it. The result is nil for a spare seat, or if there is no map. It does not depend on who has which device.
//
// Map allocates nothing, because it returns the same map until the bindings change. Clone that map before changing it.
func (b *Bindings) Map(seat int) Map {
	mustBeBelow("Map", "seat", seat, engine.MaxSeats)
	for i := range b.seats {
		if b.seats[i].number == seat {
			return b.seats[i].keys
		}
	}
	return nil
}

// playerOf returns the seat that a seat's keys and devices drive. It returns NoSeat and AllSeats as they are.
func (b *Bindings) playerOf(seat int) int {
	if b.players == 0 || seat < 0 {
		return seat
	}
	return seat % b.players
}

func (b *Bindings) isSpare(seat int) bool { return b.playerOf(seat) != seat }

// shareKeys works out which keys drive each seat, after a change of a map, a stick or the number of players.
func (b *Bindings) shareKeys() {
	for i := range b.seats {
		player := &b.seats[i]
		player.seatKeys = seatKeys{}
		for j := range b.seats {
			if lender := &b.seats[j]; b.playerOf(lender.number) == player.number {
				player.add(lender.bound)
				player.arrows = player.arrows || lender.stick == ArrowKeys
			}
		}
	}
}

// seatKeys is the keys that drive a seat: its own, and those that spare seats lend it.
type seatKeys struct {
	keys    Map                      // nil if none of those seats has a map
	actions [keyCount]engine.Actions // the same, by key
	arrows  bool                     // the arrow keys drive the stick
}

// add adds the keys of m, except those that an earlier map has. Otherwise a button that two players have bound to
// different actions would do both for a lone player.
func (k *seatKeys) add(m Map) {
	if m != nil && k.keys == nil {
		k.keys = Map{}
	}
	earlier := k.actions
	for action, keys := range m {
		for _, key := range keys {
			if earlier[key] == 0 {
				k.actions[key] = k.actions[key].With(action)
				k.keys[action] = slices.Clip(append(k.keys[action], key)) // so that a caller's append makes a copy
			}
		}
	}
}
