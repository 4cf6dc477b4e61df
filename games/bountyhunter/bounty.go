package main

import (
	"math"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file holds the rules of bounties, the prizes that appear at random in the arena. A player's vehicle, the
// collector, picks one up by touching it, and carries its value in a Pocket. A bounty that is taken or expires is not
// despawned: it is "killed", and respawns later as a new random bounty.

const (
	bountySize    = 1.5    // the side of its square, at a scale of 1
	bountyDensity = 0.0001 // too light to slow a collector
	bountyReach   = 0.75   // how far from the centre bounties appear, as a fraction of the distance to the players' bases
)

// Bounty is a prize. Its grade, from 0 to 1, decides its value, size and colour.
type Bounty struct{ Grade, Value, Size float32 }

// rollBounty returns the components of a random bounty. The rules give the lifetime, value and scale as ranges,
// whose At method picks the number at a fraction of the way through.
func rollBounty(s *engine.System, rules *Rules) (engine.Position, Bounty, physics.Collider, Lifetime) {
	random := s.Rand()

	// A point on a sphere, seen from above: most are near the rim of the disc.
	height := 2*random.Float64() - 1
	radius := bountyReach * rules.Match.Bounds * float32(math.Sqrt(1-height*height))
	at := engine.Direction(2 * math.Pi * random.Float32()).Mul(radius)

	bounty, collider := bountyOf(random.Float32(), rules)
	return engine.Position(at), bounty, collider, Lifetime{s.Timer(rules.Bounty.Lifetime.At(random.Float32()))}
}

// bountyOf returns the components of a bounty with a grade.
func bountyOf(grade float32, rules *Rules) (Bounty, physics.Collider) {
	bounty := Bounty{Grade: grade, Value: rules.Bounty.Value.At(grade), Size: bountySize * rules.Bounty.Scale.At(grade)}
	return bounty, physics.Collider{
		Shape: physics.Box(bounty.Size, bounty.Size), Density: bountyDensity,
		Category: bountyCategory, Mask: ^(bountyCategory | stashCategory | wallCategory),
	}
}

// offerJackpot lets the inspector, the engine's debugging tool, spawn a bounty of the best grade that lasts a minute.
// That bounty then respawns as an ordinary one.
func offerJackpot(app *engine.App, rules *Rules) {
	second := float32(time.Second / app.Period()) // in ticks, as timers' lengths are
	// Once killed, the jackpot leaves play after Dying, and returns after Delay.
	life := Respawn{Dying: engine.Timer{Length: dyingTicks}, Delay: engine.Timer{Length: int32(rules.Bounty.Respawn * second)}}
	// It starts a second old, since a new bounty swells from nothing, and could not be seen in a paused game.
	lifetime := Lifetime{engine.Timer{Length: int32(61 * second), Elapsed: int32(second)}}
	bounty, collider := bountyOf(1, rules)
	kit := archetype.NewWorld() // a scratch world, to make the prefab from
	jackpot, err := archetype.NewPrefab(kit, kit.Spawn(
		engine.Name("jackpot"), GameObject{"bounty"}, engine.Scene[Place]{State: InArena}, bounty, collider, life,
		lifetime, physics.Body{}, engine.Position{}, engine.Velocity{}, engine.Spin{}))
	if err != nil {
		panic(err) // NewPrefab fails only for references to other entities, and the jackpot has none
	}
	inspect.Offer(app, "jackpot", jackpot)
}

// renewBounties gives each respawned bounty a new place, grade and lifetime.
func renewBounties(s *engine.System) func() {
	s.Rand() // a system must take its generator during set-up; rollBounty uses it later
	rules := engine.ReadResource[Rules](s)
	spawned := engine.NewReader[GameObjectSpawned](s)
	positions := archetype.Of[engine.Position](s)
	bounties := archetype.Of[Bounty](s)
	colliders := archetype.Of[physics.Collider](s)
	lifetimes := archetype.Of[Lifetime](s)
	return func() {
		for event := range spawned.All() {
			if e := event.Entity; bounties.Has(e) {
				*positions.Get(e), *bounties.Get(e), *colliders.Get(e), *lifetimes.Get(e) = rollBounty(s, rules)
			}
		}
	}
}

// collectBounties pays the first collector to touch a bounty. A full pocket wastes it.
func collectBounties(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	contacts := engine.NewReader[physics.CollisionBegin](s)
	collected := engine.NewWriter[Collected](s)
	lives := archetype.Of[Respawn](s)
	pockets := archetype.Of[Pocket](s)
	players := archetype.Of[Player](s)
	bounties := archetype.ReadOf[Bounty](s)
	positions := archetype.ReadOf[engine.Position](s)
	return func() {
		for contact := range contacts.All() {
			for collector, prize := range contact.Between(hullCategory, bountyCategory) {
				if !lives.Get(collector.Entity).Alive() {
					continue
				}
				if !lives.Get(prize.Entity).Kill() { // another collector was first
					continue
				}
				player := players.Get(collector.Entity)
				pocket := pockets.Get(collector.Entity)
				bounty, _ := bounties.Value(prize.Entity)
				position, _ := positions.Value(prize.Entity)

				before := pocket.Amount
				pocket.Amount = min(before+bounty.Value, rules.Collector.Pocket)
				player.Pickups++
				collected.Send(Collected{Seat: player.Seat, At: position.Vec(), Bounty: bounty, Gain: pocket.Amount - before})
			}
		}
	}
}
