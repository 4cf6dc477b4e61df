package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial"
)

// playComputer steers the heroes that no person plays. Enemies push a hero and pickups pull it, each the more for being
// near. The push is a little sideways, which leads it round the horde and along walls. A great push makes it dash,
// and is more sideways, or a boss would hold it in a corner.
func playComputer(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	grid := spatial.GridOf[Enemy](s)
	heroes := archetype.NewQuery2[Hero, engine.Position](s, archetype.Read[engine.Position]())
	pickups := archetype.NewQuery2[Pickup, engine.Position](s, archetype.Read[Pickup](), archetype.Read[engine.Position]())
	return func() {
		for hero, at := range heroes.All() {
			if !party.computerPlays(hero.Seat) {
				continue
			}
			var push, pull engine.Vec2
			for near := range grid.InCircle(at.Vec(), 70) {
				away := at.Vec().Sub(near.Position)
				gap := max(away.Len()-near.Extent.Radius, 4)
				push = push.Add(away.Normalized().Mul(25 * near.Extent.Radius * near.Extent.Radius / (gap * gap)))
			}
			for pickup, place := range pickups.All() {
				step := place.Vec().Sub(at.Vec())
				pull = pull.Add(step.Normalized().Mul((pickup.Worth + pickup.Heals) / (1 + step.LenSq())))
			}
			hero.Move = pull.Normalized().Add(push.Rotated(min(0.4+push.Len()/150, 1.6))).Normalized()
			hero.Dashes = push.Len() > 6
		}
	}
}
