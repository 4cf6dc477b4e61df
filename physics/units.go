package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// units is how many of the game's units of length make one of box2d's metres. Speeds, forces and impulses scale as
// lengths do, and torques scale as areas do.
type units float64

// metres converts a length from the game's units, and length converts it back.
func (u units) metres(length float32) float64 { return float64(length) / float64(u) }
func (u units) length(metres float64) float32 { return float32(metres * float64(u)) }

// toBox2D converts a vector from the game's units to metres.
func (u units) toBox2D(v engine.Vec2) box2d.B2Vec2 {
	return box2d.B2Vec2{X: u.metres(v.X), Y: u.metres(v.Y)}
}

// toGame converts a vector from metres to the game's units.
func (u units) toGame(v box2d.B2Vec2) engine.Vec2 {
	return engine.Vec2{X: u.length(v.X), Y: u.length(v.Y)}
}

// squared returns the units for areas and torques.
func (u units) squared() units { return u * u }

// widen and narrow convert directions, which have no unit.
func widen(v engine.Vec2) box2d.B2Vec2  { return box2d.B2Vec2{X: float64(v.X), Y: float64(v.Y)} }
func narrow(v box2d.B2Vec2) engine.Vec2 { return engine.Vec2{X: float32(v.X), Y: float32(v.Y)} }

// frame converts an offset and an angle to a box2d transform.
func (u units) frame(offset engine.Vec2, angle float32) box2d.B2Transform {
	at := box2d.B2Transform{P: u.toBox2D(offset)}
	at.Q.Set(float64(angle))
	return at
}
