package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file leads from a kill to a gem, from gems to a level, and from a level to an upgrade.

const (
	pickupTicks = 45 * second // how long one lies
	pickupSpeed = 220
)

// Upgrade is a weapon or a perk, and an index into Tuning.Upgrades.
type Upgrade uint8

// The upgrades: five weapons, three perks for those, and three for the hero. Two more causes of damage follow them.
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
	Embers
	Burst
	weaponCount  = Might
	upgradeCount = Embers
)

// Choose is the command that takes one of the seat's offers, by its index.
type Choose uint8

// Pickup is a gem, or a heart.
type Pickup struct {
	Worth, Heals float32
	Until        int32
}

// Collected is the event that a hero took a pickup.
type Collected struct{}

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
	kills := engine.NewReader[Killed](s)
	drops := archetype.NewSpawner3[Pickup, engine.Position, OfNight](s)
	pickups := archetype.NewQuery2[Pickup, engine.Position](s)
	heroes := archetype.NewQuery2[Hero, engine.Position](s, archetype.Read[engine.Position]())
	collected := engine.NewWriter[Collected](s)
	return func() {
		for kill := range kills.All() {
			breed := &tuning.Breeds[kill.Breed]
			drops.Spawn(Pickup{Worth: breed.Worth, Heals: breed.Heals, Until: run.Now + pickupTicks}, engine.Position(kill.At), ofNight)
		}
		for row := range pickups.Rows() {
			pickup, at := row.Get()
			for hero, place := range heroes.All() {
				step := place.Vec().Sub(at.Vec())
				if !hero.stands() || step.Len() > tuning.Hero.Magnet*hero.boost(tuning, Magnet) {
					continue
				}
				*at = engine.Position(at.Vec().Add(step.Normalized().Mul(pickupSpeed * s.Delta())))
				if step.Len() < 10 {
					run.Gems += pickup.Worth
					hero.Health = min(hero.Health+pickup.Heals, tuning.Hero.Health)
					pickup.Until = run.Now
					collected.Send(Collected{})
				}
				break // or two magnets could hold it still between them
			}
			if run.Now >= pickup.Until {
				s.Despawn(row.Entity())
			}
		}
	}
}

// choose takes an offer. The index comes from a command, and so may be any number.
func (h *Hero) choose(index int) {
	if h.Choosing && index < len(h.Offers) {
		h.Ranks[h.Offers[index]]++
		h.Choosing = false
	}
}

// levelUp offers each hero a weapon and a perk of each sort at a new level, and takes their choices.
func levelUp(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	heroes := archetype.NewQuery1[Hero](s)
	choices := engine.CommandsOf[Choose](s)
	leveled := engine.NewWriter[LeveledUp](s)
	random := s.Rand()
	draw := func(first, end Upgrade) Upgrade { return first + Upgrade(random.IntN(int(end-first))) }
	return func() {
		if !run.Choosing && (!run.decided() || party.Watch) && run.Gems >= tuning.gemsNeeded(run.Level) {
			run.Gems -= tuning.gemsNeeded(run.Level)
			run.Level++
			leveled.Send(LeveledUp{})
			for hero := range heroes.All() {
				hero.Offers = [...]Upgrade{draw(Crossbow, Might), draw(Might, Boots), draw(Boots, upgradeCount)}
				hero.Choosing = true
			}
		}
		run.Choosing = false
		for hero := range heroes.All() {
			for seat, choice := range choices.All() {
				if seat == hero.Seat {
					hero.choose(int(choice))
				}
			}
			if hero.Choosing && party.computerPlays(hero.Seat) {
				hero.choose(max(random.IntN(5)-2, 0)) // mostly the weapon
			}
			run.Choosing = run.Choosing || hero.Choosing
		}
	}
}
