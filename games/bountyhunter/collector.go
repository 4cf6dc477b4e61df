package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file holds the rules of collectors, the triangular vehicles that the players drive. A collector picks up prizes,
// called bounties, carries their value in its pocket, and scores by taking that to its stash, the player's base. A
// collector that crashes is killed, and respawns at its stash.

const (
	hullSize = 3             // a collector's length and width, in world units
	degree   = math.Pi / 180 // in radians
)

// The actions that a human can hold down.
const (
	Forward engine.Action = iota
	TurnLeft
	TurnRight
)

// Player makes an entity a seat's collector, and counts its pickups and deaths.
type Player struct{ Seat, Pickups, Deaths int }

// Home is where a collector's stash is, and the pose in which it starts.
type Home struct {
	At    engine.Vec2
	Angle float32
}

// Pocket is what a collector carries, and loses in a crash.
type Pocket struct{ Amount float32 }

// Controller says who drives a collector.
type Controller struct {
	Human    int      // the seat whose input drives it; nobody for the computer
	Turn     float32  // the human's latest choice: 1 is left, -1 right
	Strategy Strategy // how the computer plays it
}

// Helm is the steering of a collector, in fractions of its top speed and its turn rate. A positive turn is
// anticlockwise.
type Helm struct{ Speed, Turn float32 }

// motion returns the velocity and the spin for h. They apply at once: there is no acceleration and no
// coasting.
func (h Helm) motion(angle float32, rules *CollectorRules) (engine.Velocity, engine.Spin) {
	return engine.Velocity(heading(angle).Mul(h.Speed * rules.Speed)), engine.Spin{Rate: h.Turn * rules.TurnRate * degree}
}

// heading returns the unit vector along which a collector's nose points. At an angle of 0 that is +Y.
func heading(angle float32) engine.Vec2 { return engine.Direction(angle + math.Pi/2) }

// hull returns the corners of a collector, for physics and for drawing alike.
func hull() (nose, left, right engine.Vec2) {
	const half = hullSize / 2.0
	return engine.Vec2{Y: half}, engine.Vec2{X: -half, Y: -half}, engine.Vec2{X: half, Y: -half}
}

// driveHumans turns input into motion. A collector that has a Brain is the computer's, and is left out.
// The system runs during a pause too, so that it misses no key's release.
func driveHumans(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	collectors := archetype.NewQuery5[Controller, Respawn, engine.Rotation, engine.Velocity, engine.Spin](s,
		archetype.Read[Respawn](), archetype.Read[engine.Rotation](), archetype.Without[Brain]())
	return func() {
		for row := range collectors.Rows() {
			controller, life, rotation, velocity, spin := row.Get()
			helm := controller.read(s.Input(controller.Human))
			if life.InPlay() {
				*velocity, *spin = helm.motion(rotation.Angle, &rules.Collector)
			}
		}
	}
}

// read returns the steering for a tick's input. The turn key that was pressed last wins, and letting it go
// does not bring back the other.
func (c *Controller) read(in engine.Input) Helm {
	down := in.Held | in.Pressed // a tap counts for one tick
	switch {
	case in.Pressed.Has(TurnLeft) && !(in.Pressed & in.Held).Has(TurnRight): // if both were pressed, right wins while held
		c.Turn = 1
	case in.Pressed.Has(TurnRight):
		c.Turn = -1
	case c.Turn > 0 && !down.Has(TurnLeft), c.Turn < 0 && !down.Has(TurnRight):
		c.Turn = 0
	}
	helm := Helm{Turn: c.Turn}
	if down.Has(Forward) {
		helm.Speed = 1
	}
	return helm
}

// crash kills collectors that touch, and empties their pockets.
func crash(s *engine.System) func() {
	contacts := engine.NewReader[physics.CollisionBegin](s)
	crashed := engine.NewWriter[Crashed](s)
	lives := archetype.Of[Respawn](s)
	pockets := archetype.Of[Pocket](s)
	players := archetype.Of[Player](s)
	positions := archetype.ReadOf[engine.Position](s)
	return func() {
		for contact := range contacts.All() {
			for collector := range contact.Between(hullCategory, hullCategory) { // each of the two in turn
				e := collector.Entity
				if lives.Get(e).Kill() { // false if it had been killed already
					player := players.Get(e)
					pocket := pockets.Get(e)
					position, _ := positions.Value(e)
					crashed.Send(Crashed{Seat: player.Seat, At: position.Vec(), Loss: pocket.Amount})
					player.Deaths++
					pocket.Amount = 0
				}
			}
		}
	}
}

// returnCollectors puts respawned collectors at home.
func returnCollectors(s *engine.System) func() {
	spawned := engine.NewReader[GameObjectSpawned](s)
	homes := archetype.ReadOf[Home](s)
	positions := archetype.Of[engine.Position](s)
	rotations := archetype.Of[engine.Rotation](s)
	return func() {
		for event := range spawned.All() {
			if home, ok := homes.Value(event.Entity); ok {
				positions.Set(event.Entity, engine.Position(home.At))
				rotations.Set(event.Entity, engine.Rotation{Angle: home.Angle})
			}
		}
	}
}
