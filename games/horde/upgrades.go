package main

import (
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file leads from a kill to a gem, from gems to a level, and from a level to an upgrade.

const (
	pickupTicks = 45 * second // how long one lies
	pickupSpeed = 220
	heartEvery  = 25 * second // the next kill after so long drops a heart
	patience    = 20 * second // online, the computer chooses for a player who takes longer
)

// Upgrade is a weapon or a perk, and an index into Tuning.Upgrades.
type Upgrade uint8

// The upgrades. The weapons come first.
const (
	Crossbow Upgrade = iota
	Blades
	Firebomb
	Frost
	Storm
	Might
	Haste
	Reach
	Boots
	Vigour
	Magnet
	upgradeCount
	weaponCount = Might
)

// Offers are the upgrades from which a hero has yet to choose.
type Offers struct {
	Items [3]Upgrade
	Count int
}

// Choose is the command that takes one of the seat's offers, by its index.
type Choose int

// Pickup is a gem, or a heart.
type Pickup struct {
	Worth float32
	Heart bool
	Until int32
}

// Collected is the event that a hero took a pickup.
type Collected struct{ Heart bool }

// LeveledUp is the event that the heroes reached a new level.
type LeveledUp struct{}

// gemsNeeded returns the worth that leads from a level to the next.
func (t *Tuning) gemsNeeded(level int) float32 {
	return t.FirstLevel + t.LevelStep*float32(level*(level-1))/2
}

// collect drops pickups where enemies die, and draws them to the heroes. The heroes share their gems and their level.
func collect(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	wounded := engine.NewReader[Wounded](s)
	drops := archetype.NewSpawner3[Pickup, engine.Position, OfNight](s)
	pickups := archetype.NewQuery2[Pickup, engine.Position](s)
	heroes := archetype.NewQuery2[Hero, engine.Position](s, archetype.Read[engine.Position]())
	collected := engine.NewWriter[Collected](s)
	// attract moves a pickup towards the first hero whose magnet reaches it, and returns that hero if it has arrived.
	attract := func(at *engine.Position) *Hero {
		for hero, place := range heroes.All() {
			step := place.Vec().Sub(at.Vec())
			reach := tuning.Hero.Magnet * hero.boost(tuning, Magnet)
			if !hero.stands() || step.LenSq() > reach*reach {
				continue
			}
			if step.Len() < 2*heroBody.Radius {
				return hero
			}
			*at = engine.Position(at.Vec().Add(step.Normalized().Mul(pickupSpeed * s.Delta())))
			break
		}
		return nil
	}
	return func() {
		for wound := range wounded.All() {
			if !wound.Died {
				continue
			}
			pickup := Pickup{Worth: tuning.Breeds[wound.Breed].Worth, Until: run.Now + pickupTicks}
			if run.Now-run.HeartAt >= heartEvery && !tuning.Breeds[wound.Breed].Boss {
				run.HeartAt = run.Now
				pickup.Heart = true
			}
			drops.Spawn(pickup, engine.Position(wound.At), ofNight)
		}
		for row := range pickups.Rows() {
			pickup, at := row.Get()
			hero := attract(at)
			if hero != nil {
				run.Gems += pickup.Worth
				if pickup.Heart {
					hero.heal(tuning, 0.25)
				}
				collected.Send(Collected{Heart: pickup.Heart})
			}
			if hero != nil || run.Now >= pickup.Until {
				s.Despawn(row.Entity())
			}
		}
	}
}

// drawOffers picks among the upgrades that a hero can still take. The first is a weapon, if any is left.
func (h *Hero) drawOffers(t *Tuning, random *rand.Rand) (offers Offers) {
	carried := 0
	for _, rank := range h.Ranks[:weaponCount] {
		carried += min(rank, 1)
	}
	var all [upgradeCount]Upgrade
	open := all[:0]
	weapons := 0
	for u := range upgradeCount {
		noRoom := u < weaponCount && h.Ranks[u] == 0 && carried >= t.Hero.Weapons
		if h.Ranks[u] < t.Upgrades[u].Ranks && !noRoom {
			open = append(open, u)
		}
		if u < weaponCount {
			weapons = len(open)
		}
	}
	for i := range min(len(open), len(offers.Items)) {
		among := len(open)
		if i == 0 && weapons > 0 {
			among = weapons
		}
		picked := i + random.IntN(among-i)
		open[i], open[picked] = open[picked], open[i]
		offers.Items[i] = open[i]
		offers.Count++
	}
	return offers
}

// choose takes an offer. The index comes from a command, and so may be any number.
func (h *Hero) choose(t *Tuning, index int) {
	if index < 0 || index >= h.Offers.Count {
		return
	}
	upgrade := h.Offers.Items[index]
	h.Offers = Offers{}
	h.Ranks[upgrade]++
	if upgrade == Vigour && h.stands() {
		h.heal(t, 0.5)
	}
}

// levelUp makes each hero an offer at a new level, and counts the ticks until all have chosen.
func levelUp(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	heroes := archetype.NewQuery1[Hero](s)
	choices := engine.CommandsOf[Choose](s)
	leveled := engine.NewWriter[LeveledUp](s)
	random := s.Rand()
	return func() {
		needed := tuning.gemsNeeded(run.Level)
		risen := run.Choosing == 0 && run.Gems >= needed && (run.Outcome == Undecided || party.Watch)
		if risen {
			run.Gems -= needed
			run.Level++
			leveled.Send(LeveledUp{})
		}
		waiting := false
		for hero := range heroes.All() {
			for seat, choice := range choices.All() {
				if seat == hero.Seat {
					hero.choose(tuning, int(choice))
				}
			}
			if risen {
				hero.Offers = hero.drawOffers(tuning, random)
			}
			if hero.Offers.Count > 0 && (party.computerPlays(hero.Seat) || party.Online && run.Choosing >= patience) {
				hero.choose(tuning, max(random.IntN(2*hero.Offers.Count)-hero.Offers.Count, 0)) // mostly the first, which is a weapon
			}
			waiting = waiting || hero.Offers.Count > 0
		}
		run.Choosing++
		if !waiting {
			run.Choosing = 0
		}
	}
}
