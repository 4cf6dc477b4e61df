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
	graceTicks = second / 2 // after a wound or a dash, nothing hurts
	// The heroes may be this far apart along each axis, so that one view holds both.
	leashX, leashY = viewWidth - 60, viewHeight - 70
)

var heroBody = physics.CrowdBody{Radius: 5, Weight: 4, Category: Heroes, Report: Walkers | Flyers}

// Hero is a player's figure. Its times are values of Run.Now.
type Hero struct {
	Seat    int
	Health  float32
	Ranks   [upgradeCount]int
	Offers  Offers
	Plan    Plan
	Heading engine.Vec2 // the way that it last went

	FiresAt                                  [weaponCount]int32
	DashesUntil, DashesAt, SafeUntil, GetsUp int32
}

// Plan is what a person or the computer wants a hero to do.
type Plan struct {
	Move engine.Vec2
	Dash bool
}

type (
	// Harm is the event that something strikes a hero.
	Harm struct {
		Hero   archetype.Entity
		Damage float32
	}
	// Harmed is the event that it hurt.
	Harmed struct {
		Seat int
		At   engine.Vec2
	}
	// Dashed is the event that a hero began a dash.
	Dashed struct{ At engine.Vec2 }
)

func (h *Hero) stands() bool { return h.Health > 0 }

// boost returns the factor that the hero's rank in a perk gives.
func (h *Hero) boost(t *Tuning, perk Upgrade) float32 {
	return 1 + t.Upgrades[perk].Gain*float32(h.Ranks[perk])
}

func (h *Hero) fullHealth(t *Tuning) float32 { return t.Hero.Health * h.boost(t, Vigour) }

func (h *Hero) heal(t *Tuning, fraction float32) {
	h.Health = min(h.Health+fraction*h.fullHealth(t), h.fullHealth(t))
}

// newHeroQuery is for the systems that only read the heroes.
func newHeroQuery(in archetype.Scope) *archetype.Query2[Hero, engine.Position] {
	return archetype.NewQuery2[Hero, engine.Position](in, archetype.Read[Hero](), archetype.Read[engine.Position]())
}

func planOf(in engine.Input) Plan {
	var keys engine.Vec2
	for action, way := range [...]engine.Vec2{Up: {Y: 1}, Down: {Y: -1}, Left: {X: -1}, Right: {X: 1}} {
		if in.Held.Has(engine.Action(action)) {
			keys = keys.Add(way)
		}
	}
	if keys == (engine.Vec2{}) {
		return Plan{Move: in.Stick, Dash: in.Pressed.Has(Dash)}
	}
	return Plan{Move: keys.Normalized(), Dash: in.Pressed.Has(Dash)}
}

func moveHeroes(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	heroes := archetype.NewQuery4[Hero, engine.Position, engine.Velocity, physics.CrowdBody](s, archetype.Read[engine.Position]())
	dashed := engine.NewWriter[Dashed](s)
	return func() {
		var sum engine.Vec2
		for row := range heroes.Rows() {
			hero, at, velocity, body := row.Get()
			sum = sum.Add(at.Vec())
			if !party.computerPlays(hero.Seat) {
				hero.Plan = planOf(s.Input(hero.Seat))
			}
			if !hero.stands() {
				hero.Plan = Plan{}
			}
			if hero.Plan.Move != (engine.Vec2{}) {
				hero.Heading = hero.Plan.Move.Normalized()
			}
			boots := hero.boost(tuning, Boots)
			if hero.Plan.Dash && run.Now >= hero.DashesAt {
				hero.DashesUntil = run.Now + dashTicks
				hero.DashesAt = run.Now + ticks(tuning.Hero.DashEvery/boots)
				hero.SafeUntil = max(hero.SafeUntil, run.Now+graceTicks)
				dashed.Send(Dashed{At: at.Vec()})
			}

			move := hero.Plan.Move
			body.Mask = Walls | Walkers
			if run.Now < hero.DashesUntil {
				move = hero.Heading.Mul(tuning.Hero.Dash)
				body.Mask = Walls // a dash passes through the horde
			}
			move = move.Mul(tuning.Hero.Speed * boots)
			out := at.Vec().Sub(run.Middle)
			*velocity = engine.Velocity{X: leashed(move.X, out.X, leashX/2), Y: leashed(move.Y, out.Y, leashY/2)}
		}
		run.Middle = sum.Mul(1 / float32(max(heroes.Count(), 1)))
	}
}

// leashed stops a speed that leads further out, for a hero who is past the limit.
func leashed(speed, out, limit float32) float32 {
	if out > limit && speed > 0 || out < -limit && speed < 0 {
		return 0
	}
	return speed
}

// woundHeroes applies bites and other harm, and raises the fallen when their time has come.
func woundHeroes(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.ReadResource[Run](s)
	heroes := archetype.Of[Hero](s)
	everyone := archetype.NewQuery1[Hero](s)
	positions := archetype.ReadOf[engine.Position](s)
	enemies := archetype.ReadOf[Enemy](s)
	contacts := engine.NewReader[physics.CrowdContact](s)
	harms := engine.NewReader[Harm](s)
	harmed := engine.NewWriter[Harmed](s)
	wound := func(e archetype.Entity, damage float32) {
		hero := heroes.Get(e)
		if hero == nil || !hero.stands() || run.Now < hero.SafeUntil {
			return
		}
		hero.Health = max(hero.Health-damage, 0)
		hero.SafeUntil = run.Now + graceTicks
		hero.GetsUp = run.Now + ticks(tuning.Hero.Revival)
		at, _ := positions.Value(e)
		harmed.Send(Harmed{Seat: hero.Seat, At: at.Vec()})
	}
	return func() {
		for contact := range contacts.All() {
			if enemy, ok := enemies.Value(contact.Other.Entity); ok && run.Now >= enemy.FrozenUntil {
				wound(contact.Entity, tuning.Breeds[enemy.Breed].Bite)
			}
		}
		for harm := range harms.All() {
			wound(harm.Hero, harm.Damage)
		}
		for hero := range everyone.All() {
			// After a defeat, only a game that the computer plays goes on.
			if !hero.stands() && (run.Now >= hero.GetsUp || run.Outcome != Undecided) {
				hero.heal(tuning, 0.5)
				hero.SafeUntil = run.Now + 2*second
			}
		}
	}
}
