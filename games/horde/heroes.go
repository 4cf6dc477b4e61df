package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// The players' actions.
const (
	Up engine.Action = iota
	Down
	Left
	Right
	Dash
)

const (
	dashTicks  = second / 5
	graceTicks = second / 2 // after a bite, nothing hurts; after a dash, for half as long
	leash      = 140        // a hero who is further than this from the middle is pulled back, so that one view holds both
)

// Hero is a player's figure. Its times are values of Run.Now.
type Hero struct {
	Seat     int
	Health   float32
	Ranks    [upgradeCount]int
	Offers   [3]Upgrade
	Choosing bool
	Move     engine.Vec2 // what its player wants
	Dashes   bool

	FiresAt                                  [weaponCount]int32
	DashesUntil, DashesAt, SafeUntil, GetsUp int32
}

// Dashed is the event that a hero began a dash.
type Dashed struct{}

// Bitten is the event that a hero was hurt.
type Bitten struct{}

func (h *Hero) stands() bool { return h.Health > 0 }

// boost returns the factor that the hero's rank in a perk gives.
func (h *Hero) boost(t *Tuning, perk Upgrade) float32 {
	return 1 + t.Upgrades[perk].Gain*float32(h.Ranks[perk])
}

func moveHeroes(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	heroes := archetype.NewQuery4[Hero, engine.Position, engine.Velocity, physics.CrowdBody](s, archetype.Read[engine.Position]())
	dashed := engine.NewWriter[Dashed](s)
	return func() {
		var middle engine.Vec2
		for row := range heroes.Rows() {
			hero, at, velocity, body := row.Get()
			middle = middle.Add(at.Vec().Mul(1 / float32(heroes.Count())))
			if !party.computerPlays(hero.Seat) {
				hero.Move = s.Input(hero.Seat).Direction(Left, Right, Down, Up)
				hero.Dashes = s.Input(hero.Seat).Pressed.Has(Dash)
			}
			if !hero.stands() {
				hero.Move = engine.Vec2{}
			}
			if hero.Dashes && hero.Move != (engine.Vec2{}) && run.Now >= hero.DashesAt {
				hero.DashesUntil = run.Now + dashTicks
				hero.DashesAt = run.Now + ticks(tuning.Hero.DashEvery/hero.boost(tuning, Boots))
				dashed.Send(Dashed{})
			}

			speed := tuning.Hero.Speed * hero.boost(tuning, Boots)
			body.Mask = Walls | Walkers
			if run.Now < hero.DashesUntil {
				speed *= tuning.Hero.Dash
				body.Mask = Walls // a dash passes through the horde
			}
			inwards := run.Middle.Sub(at.Vec())
			pull := inwards.Normalized().Mul(10 * max(inwards.Len()-leash, 0))
			*velocity = engine.Velocity(hero.Move.Mul(speed).Add(pull))
		}
		run.Middle = middle
	}
}

// woundHeroes applies bites, and raises the fallen when their time has come.
func woundHeroes(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.ReadResource[Run](s)
	heroes := archetype.Of[Hero](s)
	everyone := archetype.NewQuery1[Hero](s)
	enemies := archetype.ReadOf[Enemy](s)
	contacts := engine.NewReader[physics.CrowdContact](s)
	bitten := engine.NewWriter[Bitten](s)
	return func() {
		for contact := range contacts.All() {
			hero := heroes.Get(contact.Entity)
			enemy, alive := enemies.Value(contact.Other.Entity)
			if alive && run.Now >= enemy.FrozenUntil && hero != nil && hero.stands() && run.Now >= max(hero.SafeUntil, hero.DashesUntil+graceTicks/2) {
				hero.Health = max(hero.Health-tuning.Breeds[enemy.Breed].Bite/hero.boost(tuning, Vigour), 0)
				hero.SafeUntil = run.Now + graceTicks
				hero.GetsUp = run.Now + ticks(tuning.Hero.Revival)
				bitten.Send(Bitten{})
			}
		}
		for hero := range everyone.All() {
			// After a defeat, only a game that the computer plays goes on.
			if !hero.stands() && (run.Now > hero.GetsUp || run.decided()) {
				hero.Health = tuning.Hero.Health / 2
				hero.SafeUntil = run.Now + 2*second
			}
		}
	}
}
