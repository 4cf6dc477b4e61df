package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/spatial"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
)

// This file carries damage to the enemies: shots, blasts and flames all send hits, and one system applies them.

const (
	burnTicks   = 3 * second
	freezeTicks = 3 * second / 2
)

// Element is a kind of damage.
type Element uint8

// The elements.
const (
	Steel  Element = iota
	Fire           // sets its target burning
	Ice            // freezes it, unless it is a boss. A frozen enemy neither moves nor bites, and takes double damage
	Spark          // lightning
	Venom          // the horde's own: its spit hurts heroes, and a bloater's burst hurts the horde
	Embers         // the damage of burning
)

// Shot is a bolt of Steel, a bomb of Fire or a gob of Venom.
type Shot struct {
	Element        Element
	Damage, Radius float32
	Pierces        int              // how many more enemies a bolt can hit
	Last           archetype.Entity // the one that it is passing through
	Until          int32
}

type shotSpawner = archetype.Spawner4[Shot, engine.Position, engine.Velocity, OfNight]

var newShotSpawner = archetype.NewSpawner4[Shot, engine.Position, engine.Velocity, OfNight]

type (
	// Blast is the event that hits every enemy in a circle.
	Blast struct {
		At             engine.Vec2
		Radius, Damage float32
		Element        Element
	}
	// Hit is the event that something strikes an enemy.
	Hit struct {
		Target  archetype.Entity
		Damage  float32
		Element Element
		Push    engine.Vec2 // added to the velocity of an enemy of weight 1
	}
	// Wounded is the event that says what a hit did.
	Wounded struct {
		At      engine.Vec2
		Damage  float32
		Element Element
		Breed   uint8
		Died    bool
	}
)

// flyShots finds what each shot has reached. Only the horde's shots stop at walls, so walls are cover.
func flyShots(s *engine.System) func() {
	run := engine.ReadResource[Run](s)
	grid := spatial.GridOf[Enemy](s)
	maps := tilemap.ReadOf(s)
	shots := archetype.NewQuery3[Shot, engine.Position, engine.Velocity](s, archetype.Read[engine.Position](), archetype.Read[engine.Velocity]())
	heroes := newHeroQuery(s)
	hits := engine.NewWriter[Hit](s)
	harms := engine.NewWriter[Harm](s)
	blasts := engine.NewWriter[Blast](s)
	return func() {
		ground := maps.First().Costs()
		for row := range shots.Rows() {
			shot, position, velocity := row.Get()
			at := position.Vec()
			spent := run.Now >= shot.Until
			switch shot.Element {
			case Fire:
				if spent {
					blasts.Send(Blast{At: at, Radius: shot.Radius, Damage: shot.Damage, Element: Fire})
				}
			case Venom:
				spent = spent || ground.Cost(ground.CellAt(at)) == path.Blocked
				for target := range heroes.Rows() {
					if _, place := target.Get(); place.Vec().Sub(at).Len() < heroBody.Radius+shot.Radius {
						harms.Send(Harm{Hero: target.Entity(), Damage: shot.Damage})
						spent = true
					}
				}
			default:
				if hit, ok := grid.CircleCast(at.Sub(velocity.Vec().Mul(s.Delta())), at, shot.Radius, shot.Last); ok {
					hits.Send(Hit{Target: hit.Entity, Damage: shot.Damage, Element: Steel, Push: velocity.Vec().Mul(0.2)})
					shot.Last = hit.Entity
					shot.Pierces--
				}
				spent = spent || shot.Pierces <= 0
			}
			if spent {
				s.Despawn(row.Entity())
			}
		}
	}
}

func explode(s *engine.System) func() {
	grid := spatial.GridOf[Enemy](s)
	blasts := engine.NewReader[Blast](s)
	hits := engine.NewWriter[Hit](s)
	return func() {
		for blast := range blasts.All() {
			for near := range grid.InCircle(blast.At, blast.Radius) {
				push := near.Position.Sub(blast.At).Normalized().Mul(90)
				hits.Send(Hit{Target: near.Entity, Damage: blast.Damage, Element: blast.Element, Push: push})
			}
		}
	}
}

func burn(s *engine.System) func() {
	run := engine.ReadResource[Run](s)
	enemies := archetype.NewQuery1[Enemy](s, archetype.Read[Enemy]())
	hits := engine.NewWriter[Hit](s)
	return func() {
		for row := range enemies.Rows() {
			if enemy := row.Get(); run.Now < enemy.BurnsUntil {
				hits.Send(Hit{Target: row.Entity(), Damage: enemy.Burn, Element: Embers})
			}
		}
	}
}

// take applies a hit, and returns the damage that it did.
func (e *Enemy) take(hit Hit, breed *Breed, now int32) float32 {
	damage := hit.Damage
	if now < e.FrozenUntil {
		damage *= 2
	}
	switch {
	case hit.Element == Fire:
		e.Burn = hit.Damage / 3
		e.BurnsUntil = now + burnTicks
	case hit.Element == Ice && !breed.Boss:
		e.FrozenUntil = now + freezeTicks
	}
	e.Health -= damage
	e.WoundedAt = now
	return damage
}

func woundEnemies(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	enemies := archetype.Of[Enemy](s)
	positions := archetype.ReadOf[engine.Position](s)
	velocities := archetype.Of[engine.Velocity](s)
	hits := engine.NewReader[Hit](s)
	wounded := engine.NewWriter[Wounded](s)
	blasts := engine.NewWriter[Blast](s)
	return func() {
		for hit := range hits.All() {
			enemy := enemies.Get(hit.Target)
			if enemy == nil || enemy.Health <= 0 {
				continue
			}
			breed := &tuning.Breeds[enemy.Breed]
			damage := enemy.take(hit, breed, run.Now)
			velocity := velocities.Get(hit.Target)
			*velocity = engine.Velocity(velocity.Vec().Add(hit.Push.Mul(1 / max(breed.Weight, 1))))
			at, _ := positions.Value(hit.Target)
			died := enemy.Health <= 0
			wounded.Send(Wounded{At: at.Vec(), Damage: damage, Element: hit.Element, Breed: enemy.Breed, Died: died})
			if !died {
				continue
			}
			run.Kills++
			s.Despawn(hit.Target)
			if breed.Burst > 0 {
				blasts.Send(Blast{At: at.Vec(), Radius: breed.Burst, Damage: breed.Health * 0.8, Element: Venom})
			}
		}
	}
}
