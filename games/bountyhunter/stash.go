package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file holds the rules of stashes. A stash is a player's base. The player's vehicle, the collector, carries the
// value of the prizes that it has picked up in its Pocket, and scores by touching its own stash.

const stashSize = 3.75 // the side of a stash's square, in world units

// Stash is a seat's score.
type Stash struct {
	Owner  int // the seat
	Amount float32
}

// deposit empties the pocket of a collector that reaches its own stash.
func deposit(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	contacts := engine.NewReader[physics.CollisionBegin](s)
	pockets := archetype.Of[Pocket](s)
	stashes := archetype.Of[Stash](s)
	players := archetype.ReadOf[Player](s)
	homes := archetype.ReadOf[Home](s)
	deposited := engine.NewWriter[Deposited](s)
	full := engine.NewWriter[StashFull](s)
	return func() {
		for contact := range contacts.All() {
			for collector, other := range contact.Between(hullCategory, stashCategory) {
				player, _ := players.Value(collector.Entity)
				pocket := pockets.Get(collector.Entity)
				stash := stashes.Get(other.Entity)
				if stash.Owner != player.Seat || pocket.Amount == 0 {
					continue
				}
				home, _ := homes.Value(collector.Entity)
				deposited.Send(Deposited{Seat: player.Seat, At: home.At, Amount: pocket.Amount})

				// rules.Match.Stash is the score at which a stash is full, which wins the match.
				stash.Amount = min(stash.Amount+pocket.Amount, rules.Match.Stash)
				pocket.Amount = 0
				if stash.Amount == rules.Match.Stash {
					full.Send(StashFull{player.Seat})
				}
			}
		}
	}
}

// stashes reads every seat's score.
type stashes struct{ *archetype.Query1[Stash] }

func newStashes(in archetype.Scope) stashes {
	return stashes{archetype.NewQuery1[Stash](in, archetype.Read[Stash]())}
}

// leader returns the seat that has stashed more than any other. In a tie, or if none has scored, it returns the
// constant nobody.
func (q stashes) leader() int {
	best := Stash{Owner: nobody}
	for stash := range q.All() {
		if stash.Amount > best.Amount {
			best = *stash
		} else if stash.Amount == best.Amount {
			best.Owner = nobody
		}
	}
	return best.Owner
}
