package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
)

// units is how many of a game's lengths make one of box2d's metres. Speeds, forces
// and impulses scale as lengths do, and torques as areas.
type units float64

func (u units) metres(length float32) float64 { return float64(length) / float64(u) }
func (u units) length(metres float64) float32 { return float32(metres * float64(u)) }

func (u units) in(v engine.Vec2) box2d.B2Vec2 {
	return box2d.B2Vec2{X: u.metres(v.X), Y: u.metres(v.Y)}
}
func (u units) out(v box2d.B2Vec2) engine.Vec2 {
	return engine.Vec2{X: u.length(v.X), Y: u.length(v.Y)}
}

func (u units) squared() units { return u * u }

// widen and narrow convert directions, which have no unit.
func widen(v engine.Vec2) box2d.B2Vec2  { return box2d.B2Vec2{X: float64(v.X), Y: float64(v.Y)} }
func narrow(v box2d.B2Vec2) engine.Vec2 { return engine.Vec2{X: float32(v.X), Y: float32(v.Y)} }

func (u units) frame(offset engine.Vec2, angle float32) box2d.B2Transform {
	at := box2d.B2Transform{P: u.in(offset)}
	at.Q.Set(float64(angle))
	return at
}
