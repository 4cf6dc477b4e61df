package main

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file gives computer players their senses. Each player drives a collector, a vehicle that picks up prizes called
// bounties. A collector that the computer drives has a Brain and two sensor colliders: a fan-shaped radar that finds
// bounties, and a box ahead of it, the avoider, that finds collectors in its way.

const radarPoints = 7 // the corners on the arc of the radar's fan

// Radar lists the bounties in the fan ahead of a computer player, in order of entry.
type Radar struct{ Bounties []archetype.Entity }

// Avoider lists the collectors in the lane ahead of a computer player.
type Avoider struct{ Threats []archetype.Entity }

// sensors returns a computer player's two extra colliders: the radar's fan and the avoider's lane.
func sensors(rules *ComputerRules) physics.ExtraColliders {
	// The shapes are in the collector's own frame, whose nose points along +Y, at the angle π/2. The fan's first
	// corner is the collector's centre. The lane is as wide as the hull, the collector's body.
	fan := []engine.Vec2{{}}
	for i := range radarPoints {
		offset := (float32(i)/(radarPoints-1) - 0.5) * rules.RadarAngle * degree
		fan = append(fan, engine.Direction(math.Pi/2+offset).Mul(rules.RadarRange))
	}
	return physics.ExtraColliders{
		{Shape: physics.Polygon(fan...), Sensor: true, Category: radarCategory, Mask: bountyCategory},
		{
			Shape: physics.Box(hullSize, rules.AvoiderLength), Offset: engine.Vec2{Y: rules.AvoiderLength / 2},
			Sensor: true, Category: avoiderCategory, Mask: hullCategory,
		},
	}
}

// equipComputers checks the collectors that other systems send to it. It gives a brain and sensors to each
// that the computer now drives, and takes them from each that a human drives.
func equipComputers(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	inbox := engine.Inbox(s)
	controllers := archetype.ReadOf[Controller](s)
	brains := archetype.Of[Brain](s)
	radars := archetype.Of[Radar](s)
	avoiders := archetype.Of[Avoider](s)
	colliders := archetype.Of[physics.ExtraColliders](s)
	return func() {
		for e := range inbox.All() {
			controller, alive := controllers.Value(e)
			switch {
			case !alive: // despawned since it was sent
			case controller.Human == nobody && !brains.Has(e): // no seat's input drives it, so the computer does
				brains.Set(e, newBrain(controller.Strategy, &rules.Computer))
				radars.Set(e, Radar{})
				avoiders.Set(e, Avoider{})
				colliders.Set(e, sensors(&rules.Computer))
			case controller.Human != nobody && brains.Has(e):
				brains.Remove(e)
				radars.Remove(e)
				avoiders.Remove(e)
				colliders.Remove(e)
			}
		}
	}
}

// sense keeps each Radar's and Avoider's list in step with its sensor's contacts.
func sense(s *engine.System) func() {
	begins := engine.NewReader[physics.CollisionBegin](s)
	ends := engine.NewReader[physics.CollisionEnd](s)
	radars := archetype.Of[Radar](s)
	avoiders := archetype.Of[Avoider](s)

	// A contact can outlast its sensor, when a human takes over or the match restarts.
	update := func(contact physics.Contact, change func(list *[]archetype.Entity, e archetype.Entity)) {
		for sensor, other := range contact.Between(radarCategory, bountyCategory) {
			if radar := radars.Get(sensor.Entity); radar != nil {
				change(&radar.Bounties, other.Entity)
			}
		}
		for sensor, other := range contact.Between(avoiderCategory, hullCategory) {
			if avoider := avoiders.Get(sensor.Entity); avoider != nil {
				change(&avoider.Threats, other.Entity)
			}
		}
	}
	return func() {
		for event := range begins.All() {
			update(event.Contact, addToList)
		}
		for event := range ends.All() {
			update(event.Contact, removeFromList)
		}
	}
}

func addToList(list *[]archetype.Entity, e archetype.Entity) { *list = append(*list, e) }

func removeFromList(list *[]archetype.Entity, e archetype.Entity) {
	if i := slices.Index(*list, e); i >= 0 {
		*list = slices.Delete(*list, i, i+1)
	}
}
