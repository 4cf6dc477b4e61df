package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial"
)

// This file leads from a weapon to a shot, from a shot to a strike, and from a strike to wounds. The weapons differ only
// in their numbers. Each step searches the grid near itself, so none costs more in a larger horde.

const (
	burnTicks   = 3 * second
	freezeTicks = 3 * second / 2
	shotRadius  = 4
)

// Strike is the event that hits every enemy in a circle.
type Strike struct {
	Cause                Upgrade     // a weapon, Embers or Burst
	At, From             engine.Vec2 // it pushes enemies away from where it was fired
	Radius, Damage, Push float32
}

// Shot is a strike on its way.
type Shot struct {
	Strike  Strike
	Pierces int              // how many more enemies it passes through
	Last    archetype.Entity // the one that it is passing through
	Until   int32
}

// Fired is the event that a weapon went off.
type Fired Upgrade

// Wounded is the event that says what a strike did to an enemy.
type Wounded struct {
	Cause  Upgrade
	At     engine.Vec2
	Damage float32
}

// Killed is the event that an enemy died.
type Killed struct {
	Breed uint8
	At    engine.Vec2
}

// fireWeapons fires each weapon that is ready: along its hero's aim, or else at the nearest enemy.
func fireWeapons(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.ReadResource[Run](s)
	grid := spatial.GridOf[Enemy](s)
	analog := engine.AnalogOf(s)
	heroes := archetype.NewQuery2[Hero, engine.Position](s, archetype.Read[engine.Position]())
	shots := archetype.NewSpawner4[Shot, engine.Position, engine.Velocity, OfNight](s)
	fired := engine.NewWriter[Fired](s)
	fire := func(hero *Hero, weapon Upgrade, from engine.Position) {
		stats := &tuning.Upgrades[weapon]
		reach := hero.boost(tuning, Reach)
		aim := analog.Aim(hero.Seat)
		if aim == (engine.Vec2{}) {
			target, found := grid.Nearest(from.Vec(), stats.Range*reach, archetype.Entity{})
			if !found {
				return
			}
			aim = target.Position.Sub(from.Vec())
		}
		gained := float32(hero.Ranks[weapon] - 1)
		damage := stats.Damage * (1 + stats.Gain*gained) * hero.boost(tuning, Might)
		strike := Strike{Cause: weapon, From: from.Vec(), Radius: stats.Blast * reach, Damage: damage, Push: stats.Push}
		shot := Shot{Strike: strike, Pierces: stats.Pierces, Until: run.Now + ticks(stats.Life*reach)}
		for i := range int(stats.Count + stats.More*gained) {
			turn := stats.Fan * float32((i+1)/2*(i%2*2-1)) // straight on, and then to each side in turn
			shots.Spawn(shot, from, engine.Velocity(aim.Normalized().Rotated(turn).Mul(stats.Speed)), ofNight)
		}
		hero.FiresAt[weapon] = run.Now + ticks(stats.Reload/hero.boost(tuning, Haste))
		fired.Send(Fired(weapon))
	}
	return func() {
		for hero, at := range heroes.All() {
			for weapon := range weaponCount {
				if hero.stands() && hero.Ranks[weapon] > 0 && run.Now >= hero.FiresAt[weapon] {
					fire(hero, weapon, *at)
				}
			}
		}
	}
}

// flyShots strikes what each shot has reached. One with a blast also strikes where it runs out.
func flyShots(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.ReadResource[Run](s)
	grid := spatial.GridOf[Enemy](s)
	shots := archetype.NewQuery3[Shot, engine.Position, engine.Velocity](s, archetype.Read[engine.Position]())
	strikes := engine.NewWriter[Strike](s)
	return func() {
		for row := range shots.Rows() {
			shot, at, velocity := row.Get()
			stats := &tuning.Upgrades[shot.Strike.Cause]
			shot.Strike.At = at.Vec()
			hit, met := grid.CircleCast(at.Vec().Sub(velocity.Vec().Mul(s.Delta())), at.Vec(), shotRadius, shot.Last)
			if met {
				shot.Strike.At = hit.Position
				shot.Last = hit.Entity
				shot.Pierces--
				if next, found := grid.Nearest(hit.Position, stats.Leap, hit.Entity); found && stats.Leap > 0 {
					*velocity = engine.Velocity(next.Position.Sub(at.Vec()).Normalized().Mul(stats.Speed))
				}
			}
			*velocity = engine.Velocity(velocity.Vec().Rotated(stats.Curl * s.Delta()))
			if met || run.Now >= shot.Until && shot.Strike.Radius > 0 {
				strikes.Send(shot.Strike)
			}
			if run.Now >= shot.Until || shot.Pierces < 0 {
				s.Despawn(row.Entity())
			}
		}
	}
}

func burn(s *engine.System) func() {
	run := engine.ReadResource[Run](s)
	enemies := archetype.NewQuery2[Enemy, engine.Position](s, archetype.Read[Enemy](), archetype.Read[engine.Position]())
	strikes := engine.NewWriter[Strike](s)
	return func() {
		for enemy, at := range enemies.All() {
			if run.Now < enemy.BurnsUntil {
				strikes.Send(Strike{Cause: Embers, At: at.Vec(), Damage: enemy.Burn})
			}
		}
	}
}

// take applies a strike, and returns the damage that it did. Fire burns on, and frost doubles the damage that follows.
func (e *Enemy) take(strike Strike, breed *Breed, now int32) float32 {
	damage := strike.Damage
	if now < e.FrozenUntil {
		damage *= 2
	}
	switch {
	case strike.Cause == Firebomb:
		e.Burn = strike.Damage / 3
		e.BurnsUntil = now + burnTicks
	case strike.Cause == Frost && !breed.Boss:
		e.FrozenUntil = now + freezeTicks
	}
	e.Health -= damage
	e.FlashUntil = now + second/10
	return damage
}

func woundEnemies(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	grid := spatial.GridOf[Enemy](s)
	enemies := archetype.Of[Enemy](s)
	velocities := archetype.Of[engine.Velocity](s)
	strikes := engine.NewReader[Strike](s)
	bursts := engine.NewWriter[Strike](s)
	wounded := engine.NewWriter[Wounded](s)
	killed := engine.NewWriter[Killed](s)
	wound := func(target spatial.Entry, strike Strike) {
		enemy := enemies.Get(target.Entity)
		if enemy.Health <= 0 {
			return
		}
		breed := &tuning.Breeds[enemy.Breed]
		wounded.Send(Wounded{Cause: strike.Cause, At: target.Position, Damage: enemy.take(strike, breed, run.Now)})
		velocity := velocities.Get(target.Entity)
		push := target.Position.Sub(strike.From).Normalized().Mul(strike.Push / max(breed.Weight, 1))
		*velocity = engine.Velocity(velocity.Vec().Add(push))
		if enemy.Health > 0 {
			return
		}
		run.Kills++
		s.Despawn(target.Entity)
		killed.Send(Killed{Breed: enemy.Breed, At: target.Position})
		if breed.Burst > 0 {
			bursts.Send(Strike{Cause: Burst, At: target.Position, Radius: breed.Burst, Damage: enemy.FullHealth / 2})
		}
	}
	return func() {
		for strike := range strikes.All() {
			for target := range grid.InCircle(strike.At, strike.Radius) {
				wound(target, strike)
			}
		}
	}
}
