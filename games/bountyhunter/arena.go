package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file builds the arena for each match, and wraps players around at its walls. The arena is a square centred on
// the origin, and Rules.Match.Bounds is the distance from its centre to the players' bases. Each player has a
// collector, the vehicle that they drive, and a stash, the base to which they bring bounties, the prizes that appear in
// the arena.

const (
	wallGap          = 2.25 // a wall's inner face is this much further from the centre than Bounds
	wallThickness    = 1.5
	wrapFactor       = -0.95 // a wall multiplies a collector's coordinate by this, which puts it just inside the far side
	uncrowdedPlayers = 16    // beyond this many players, a match gets extra bounties
)

// Place is an engine state that exists only to own a match's entities: each has a Scene of InArena. It is separate from
// GameState, so that the entities stay through pauses and after the match ends. A restart enters InArena again, which
// despawns them and builds a new arena.
type Place uint8

const (
	Outside Place = iota // before the first match
	InArena
)

func (p Place) String() string { return [...]string{"outside", "arena"}[p] }

// GameObject is the component that names an entity's kind: "wall", "stash", "collector" or "bounty".
type GameObject struct{ Kind string }

// Wall is one side of the arena.
type Wall struct{ Vertical bool }

// arenaBuilder spawns the walls, players and bounties of a match.
type arenaBuilder struct {
	s       *engine.System
	rules   *Rules
	people  *People // which seats people hold in a network game
	random  *rand.Rand
	spawner archetype.Spawner
	created engine.Writer[GameObjectCreated]
	joined  engine.Writer[PlayerJoined]
	equip   engine.Writer[archetype.Entity] // sends a collector to equipComputers, which adds the AI if no human drives it
}

// buildArena is the system that spawns a new match's entities.
func buildArena(s *engine.System) func() {
	a := &arenaBuilder{
		s:       s,
		rules:   engine.ReadResource[Rules](s),
		random:  s.Rand(),
		spawner: archetype.NewSpawner(s),
		created: engine.NewWriter[GameObjectCreated](s),
		joined:  engine.NewWriter[PlayerJoined](s),
		equip:   engine.SendTo(s, equipComputers),
		people:  engine.ReadResource[People](s),
	}
	return a.build
}

// announceLeaving sends events for the old match's entities, which the engine is about to despawn at a restart.
func announceLeaving(s *engine.System) func() {
	objects := archetype.NewQuery1[Player](s, archetype.With[GameObject](), archetype.ReadOptional[Player]())
	left := engine.NewWriter[PlayerLeft](s)
	destroyed := engine.NewWriter[GameObjectDestroyed](s)
	return func() {
		for row := range objects.Rows() {
			if player := row.Get(); player != nil {
				left.Send(PlayerLeft{player.Seat})
			}
			destroyed.Send(GameObjectDestroyed{row.Entity()})
		}
	}
}

func (a *arenaBuilder) build() {
	a.addWalls()

	// Deal the computer's strategies to the seats, in a random order.
	deck := slices.Clone(a.rules.Computer.Strategies)
	a.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for seat := range a.rules.Players {
		a.addPlayer(seat, deck[seat%len(deck)])
	}

	// Extra is the number of further bounties for each player beyond uncrowdedPlayers.
	extra := a.rules.Bounty.Extra * float32(max(a.rules.Players-uncrowdedPlayers, 0))
	for n := range a.rules.Bounty.Count + int(extra) {
		position, bounty, collider, lifetime := rollBounty(a.s, a.rules)
		a.add("bounty", n, position, bounty, collider, lifetime, newRespawn(a.s, a.rules.Bounty.Respawn),
			physics.Body{}, engine.Velocity{}, engine.Spin{})
	}
}

func (a *arenaBuilder) addWalls() {
	offset := a.rules.Match.Bounds + wallGap + wallThickness/2
	// The arena is a little over 2*Bounds across. The extra quarter makes the walls cross, which closes the corners.
	length := 2.25 * a.rules.Match.Bounds
	for n, at := range []engine.Position{{X: offset}, {X: -offset}, {Y: offset}, {Y: -offset}} {
		wall := Wall{Vertical: at.Y == 0}
		shape := physics.Box(length, wallThickness)
		if wall.Vertical {
			shape = physics.Box(wallThickness, length)
		}
		a.add("wall", n, wall, at, physics.Body{Type: physics.Static},
			physics.Collider{Shape: shape, Sensor: true, Category: wallCategory, Mask: ^wallCategory})
	}
}

// addPlayer spawns a seat's stash and collector. The stashes stand evenly on a circle.
func (a *arenaBuilder) addPlayer(seat int, strategy Strategy) {
	angle := 2 * math.Pi * float32(seat) / float32(a.rules.Players)
	// A collector's nose points a quarter turn beyond its angle, so a further quarter turn makes it face the centre.
	home := Home{At: engine.Direction(angle).Mul(a.rules.Match.Bounds), Angle: angle + math.Pi/2}
	controller := Controller{Human: nobody, Strategy: strategy} // driven by the computer
	// Offline, the person at the keyboard has seat 0, unless they only watch. Online, people.Seats lists the humans.
	playsLocally := !a.people.Online && seat == 0 && !a.rules.Watch
	if a.people.Seats[seat] || playsLocally {
		controller.Human = seat
	}

	a.add("stash", seat, Stash{Owner: seat}, engine.Position(home.At), physics.Body{Type: physics.Static},
		physics.Collider{Shape: physics.Box(stashSize, stashSize), Sensor: true, Category: stashCategory})
	collector := a.add("collector", seat, Player{Seat: seat}, home, controller, Pocket{}, newRespawn(a.s, a.rules.Collector.Respawn),
		engine.Position(home.At), engine.Rotation{Angle: home.Angle}, engine.Velocity{}, engine.Spin{},
		physics.Body{FixedRotation: true}, physics.Collider{Shape: physics.Polygon(hull()), Category: hullCategory})
	a.equip.Send(collector)
	a.joined.Send(PlayerJoined{seat})
}

// add spawns a named entity that lasts as long as the match, and announces it.
func (a *arenaBuilder) add(kind string, number int, components ...any) archetype.Entity {
	name := engine.Name(kind + " " + strconv.Itoa(number))
	e := a.spawner.Spawn(append(components, name, GameObject{kind}, engine.Scene[Place]{State: InArena})...)
	a.created.Send(GameObjectCreated{e})
	return e
}

// wrapAround sends a collector that touches a wall to the other side of the arena.
func wrapAround(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	contacts := engine.NewReader[physics.CollisionBegin](s)
	positions := archetype.Of[engine.Position](s)
	walls := archetype.ReadOf[Wall](s)
	players := archetype.ReadOf[Player](s)
	wrapped := engine.NewWriter[Wrapped](s)
	return func() {
		for contact := range contacts.All() {
			for collector, other := range contact.Between(hullCategory, wallCategory) {
				position := positions.Get(collector.Entity)
				from := position.Vec()
				across := &position.Y // the coordinate that crosses the wall
				if wall, _ := walls.Value(other.Entity); wall.Vertical {
					across = &position.X
				}
				// However deep the collector was in this wall, it must land clear of the opposite one.
				*across = clamp(*across*wrapFactor, -rules.Match.Bounds, rules.Match.Bounds)

				player, _ := players.Value(collector.Entity)
				wrapped.Send(Wrapped{Seat: player.Seat, From: from, To: position.Vec()})
			}
		}
	}
}

func clamp(x, least, most float32) float32 { return min(max(x, least), most) }
