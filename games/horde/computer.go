package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
)

const (
	thinkEvery = 6  // ticks, as the computer's time to react
	wariness   = 60 // how far off it minds an enemy or a shot
)

// playComputer makes the plans of the heroes that no person plays. The nearest pickup pulls a hero, enemies and their
// shots push it, and it takes the open way that suits those best. It dashes when the push is great.
func playComputer(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	run := engine.ReadResource[Run](s)
	grid := spatial.GridOf[Enemy](s)
	maps := tilemap.ReadOf(s)
	heroes := archetype.NewQuery2[Hero, engine.Position](s, archetype.Read[engine.Position]())
	pickups := archetype.NewQuery2[Pickup, engine.Position](s, archetype.Read[Pickup](), archetype.Read[engine.Position]())
	shots := archetype.NewQuery2[Shot, engine.Position](s, archetype.Read[Shot](), archetype.Read[engine.Position]())
	pull := func(at engine.Vec2) engine.Vec2 {
		best := at.Mul(-1) // with nothing to take, it heads for the middle of the map
		least := float32(viewWidth / 2)
		for pickup, place := range pickups.All() {
			step := place.Vec().Sub(at)
			cost := step.Len()
			if pickup.Heart || pickup.Worth > 10 {
				cost /= 4
			}
			if cost < least {
				best = step
				least = cost
			}
		}
		return best.Normalized()
	}
	push := func(at engine.Vec2) (sum engine.Vec2) {
		shun := func(place engine.Vec2, radius float32) {
			away := at.Sub(place)
			gap := max(away.Len()-radius, 4)
			sum = sum.Add(away.Normalized().Mul(120 * radius / (gap * gap)))
		}
		for near := range grid.InCircle(at, wariness) {
			shun(near.Position, near.Extent.Radius)
		}
		for shot, place := range shots.All() {
			if shot.Element == Venom && place.Vec().Sub(at).Len() < wariness {
				shun(place.Vec(), shot.Radius)
			}
		}
		return sum
	}
	return func() {
		ground := maps.First().Costs()
		for hero, position := range heroes.All() {
			if run.Now%thinkEvery != 0 || !party.computerPlays(hero.Seat) {
				continue
			}
			at := position.Vec()
			danger := push(at)
			wish := pull(at).Add(danger).Add(hero.Heading.Mul(0.4))
			hero.Plan = Plan{Dash: danger.Len() > 6}
			best := float32(math.Inf(-1))
			for i := range 16 {
				way := engine.Direction(float32(i) * math.Pi / 8)
				if score := way.Dot(wish); score > best && ground.LineOfSight(at, at.Add(way.Mul(28))) {
					hero.Plan.Move = way
					best = score
				}
			}
		}
	}
}
