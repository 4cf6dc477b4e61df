package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial"
)

// This file fires the heroes' weapons. Each searches the grid near itself, so none costs more in a larger horde.

const (
	sight       = 170 // how far a weapon looks for a target
	boltSpeed   = 340
	boltPierces = 3              // the enemies that one bolt can hit
	bombTicks   = second * 2 / 3 // in the air
	bladeReach  = 11
)

// Weapon is a weapon's numbers, for one hero.
type Weapon struct {
	Damage, Radius float32
	Count          int
	Reload         int32 // ticks
}

// Zapped is the event for one leap of lightning.
type Zapped struct{ From, To engine.Vec2 }

// Fired is the event that a weapon went off.
type Fired Upgrade

func (h *Hero) weapon(t *Tuning, kind Upgrade) Weapon {
	stats := &t.Upgrades[kind]
	above := float32(h.Ranks[kind] - 1)
	return Weapon{
		Damage: stats.Damage * (1 + stats.Gain*above) * h.boost(t, Might),
		Radius: stats.Radius * (1 + 0.05*above) * h.boost(t, Reach),
		Count:  int(stats.Count + stats.More*above),
		Reload: ticks(stats.Reload / h.boost(t, Haste)),
	}
}

// blade returns where one of the blades is, from its hero.
func (w Weapon) blade(i int, seconds float32) engine.Vec2 {
	return engine.Direction(3.6*seconds + 2*math.Pi*float32(i)/float32(w.Count)).Mul(w.Radius)
}

// armoury has what the weapons need. Each of its weapons reports whether it found something to fire at.
type armoury struct {
	run    *Run
	grid   *spatial.Grid
	random *rand.Rand
	shots  *shotSpawner
	hits   engine.Writer[Hit]
	blasts engine.Writer[Blast]
	zaps   engine.Writer[Zapped]

	near   []spatial.Neighbor // scratch
	struck []archetype.Entity // scratch
}

func fireWeapons(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	party := engine.ReadResource[Party](s)
	heroes := archetype.NewQuery2[Hero, engine.Position](s, archetype.Read[engine.Position]())
	analog := engine.AnalogOf(s)
	fired := engine.NewWriter[Fired](s)
	a := &armoury{
		run: engine.ReadResource[Run](s), grid: spatial.GridOf[Enemy](s), random: s.Rand(), shots: newShotSpawner(s),
		hits: engine.NewWriter[Hit](s), blasts: engine.NewWriter[Blast](s), zaps: engine.NewWriter[Zapped](s),
	}
	fire := func(kind Upgrade, w Weapon, seat int, from engine.Vec2) bool {
		switch kind {
		case Crossbow:
			var aim engine.Vec2
			if !party.computerPlays(seat) {
				aim = analog.Aim(seat).Add(s.Input(seat).Pointer) // the presentation makes the pointer a direction
			}
			return a.crossbow(w, from, aim)
		case Blades:
			return a.blades(w, from)
		case Firebomb:
			return a.firebomb(w, from)
		case Frost:
			return a.frost(w, from)
		}
		return a.storm(w, from)
	}
	return func() {
		for hero, at := range heroes.All() {
			for kind := range weaponCount {
				if !hero.stands() || hero.Ranks[kind] == 0 || a.run.Now < hero.FiresAt[kind] {
					continue
				}
				if w := hero.weapon(tuning, kind); fire(kind, w, hero.Seat, at.Vec()) {
					hero.FiresAt[kind] = a.run.Now + w.Reload
					fired.Send(Fired(kind))
				}
			}
		}
	}
}

// crossbow shoots a fan of bolts along the aim, or without one, at the nearest enemy.
func (a *armoury) crossbow(w Weapon, from, aim engine.Vec2) bool {
	if aim == (engine.Vec2{}) {
		target, found := a.grid.Nearest(from, sight, archetype.Entity{})
		if !found {
			return false
		}
		aim = target.Position.Sub(from)
	}
	for i := range w.Count {
		turn := 0.13 * float32((i+1)/2*(i%2*2-1)) // straight on, and then to each side in turn
		bolt := Shot{Element: Steel, Damage: w.Damage, Radius: w.Radius, Pierces: boltPierces, Until: a.run.Now + second}
		a.shots.Spawn(bolt, engine.Position(from), engine.Velocity(aim.Normalized().Rotated(turn).Mul(boltSpeed)), ofNight)
	}
	return true
}

func (a *armoury) blades(w Weapon, from engine.Vec2) bool {
	for i := range w.Count {
		out := w.blade(i, float32(a.run.Now)/second)
		for near := range a.grid.InCircle(from.Add(out), bladeReach) {
			a.hits.Send(Hit{Target: near.Entity, Damage: w.Damage, Element: Steel, Push: out.Normalized().Mul(110)})
		}
	}
	return true
}

// firebomb lobs each bomb at the enemy nearest to a random place, which favours the thick of the horde.
func (a *armoury) firebomb(w Weapon, from engine.Vec2) (fired bool) {
	for range w.Count {
		place := from.Add(engine.Direction(2 * math.Pi * a.random.Float32()).Mul(sight / 2))
		if target, found := a.grid.Nearest(place, sight/2, archetype.Entity{}); found {
			bomb := Shot{Element: Fire, Damage: w.Damage, Radius: w.Radius, Until: a.run.Now + bombTicks}
			a.shots.Spawn(bomb, engine.Position(from), engine.Velocity(target.Position.Sub(from).Mul(float32(second)/bombTicks)), ofNight)
			fired = true
		}
	}
	return fired
}

func (a *armoury) frost(w Weapon, from engine.Vec2) bool {
	_, found := a.grid.Nearest(from, w.Radius/2, archetype.Entity{})
	if found {
		a.blasts.Send(Blast{At: from, Radius: w.Radius, Damage: w.Damage, Element: Ice})
	}
	return found
}

// storm strikes the nearest enemy, and leaps on to the nearest that it has not struck.
func (a *armoury) storm(w Weapon, from engine.Vec2) bool {
	a.struck = a.struck[:0]
	fresh := func(n spatial.Neighbor) bool { return !slices.Contains(a.struck, n.Entity) }
	for reach := 2 * w.Radius; len(a.struck) < w.Count; reach = w.Radius {
		a.near = a.grid.AppendNearest(a.near[:0], len(a.struck)+1, from, reach, archetype.Entity{})
		i := slices.IndexFunc(a.near, fresh)
		if i < 0 {
			break
		}
		target := a.near[i]
		a.hits.Send(Hit{Target: target.Entity, Damage: w.Damage, Element: Spark})
		a.zaps.Send(Zapped{From: from, To: target.Position})
		a.struck = append(a.struck, target.Entity)
		from = target.Position
	}
	return len(a.struck) > 0
}
