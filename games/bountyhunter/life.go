package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file lets the players' vehicles and the prizes die and come back, without being despawned. Such an entity is
// alive, then dying (killed, but still in the arena), then out of play (its physics body is disabled), and then alive
// again.

// dyingTicks makes a kill take effect at the end of the following tick.
const dyingTicks = 2

// Lifetime kills an entity when it runs out.
type Lifetime struct{ engine.Timer }

// Respawn lets an entity die without being destroyed: it leaves play, and returns after a delay.
type Respawn struct {
	Killed bool
	Dying  engine.Timer // until it leaves play
	Delay  engine.Timer // until it returns
}

// newRespawn returns the Respawn of a living entity that stays out of play for delay seconds after each death.
func newRespawn(s *engine.System, delay float32) Respawn {
	return Respawn{Dying: engine.Timer{Length: dyingTicks}, Delay: s.Timer(delay)}
}

// Alive reports whether the entity has not been killed.
func (r Respawn) Alive() bool { return !r.Killed }

// InPlay reports whether the entity is in the arena, alive or dying.
func (r Respawn) InPlay() bool { return !r.Dying.Done() }

// Kill marks the entity as killed. It reports false if it was already, so that a death counts once.
func (r *Respawn) Kill() bool {
	first := !r.Killed
	r.Killed = true
	return first
}

// age kills what has outlived its lifetime.
func age(s *engine.System) func() {
	mortals := archetype.NewQuery2[Lifetime, Respawn](s)
	return func() {
		for lifetime, life := range mortals.All() {
			if life.Alive() && lifetime.Tick() {
				life.Kill()
			}
		}
	}
}

// applyKills stops each killed entity and takes it out of play, once its Dying timer has run out.
func applyKills(s *engine.System) func() {
	killed := engine.NewWriter[GameObjectKilled](s)
	mortals := archetype.NewQuery3[Respawn, engine.Velocity, engine.Spin](s)
	bodies := archetype.Of[physics.Body](s)
	return func() {
		for row := range mortals.Rows() {
			life, velocity, spin := row.Get()
			if !life.Killed {
				continue
			}
			if life.Dying.Tick() { // true only in the tick in which the timer runs out
				*velocity = engine.Velocity{}
				*spin = engine.Spin{}
				bodies.Disable(row.Entity())
				killed.Send(GameObjectKilled{row.Entity()})
			}
		}
	}
}

// respawn counts down the delays of dead entities, and brings them back. The systems that read
// GameObjectSpawned decide where they appear.
func respawn(s *engine.System) func() {
	spawned := engine.NewWriter[GameObjectSpawned](s)
	mortals := archetype.NewQuery1[Respawn](s)
	bodies := archetype.Of[physics.Body](s)
	return func() {
		for row := range mortals.Rows() {
			switch life := row.Get(); {
			case life.InPlay(): // nothing to do
			case !life.Delay.Done():
				life.Delay.Tick()
			default:
				life.Killed = false
				bodies.Enable(row.Entity())
				life.Dying.Reset()
				life.Delay.Reset()
				spawned.Send(GameObjectSpawned{row.Entity()})
			}
		}
	}
}
