package engine

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// Velocity moves a simulated entity's [Position], in units a second, at the start of every tick. The engine applies
// it, unless the entity has a physics body, in which case physics does. A child's velocity is in its parent's
// coordinates.
type Velocity Vec2

// Vec returns the velocity as a vector.
func (v Velocity) Vec() Vec2 { return Vec2(v) }

// Spin turns an entity's [Rotation], as [Velocity] moves its position. Whole turns
// are dropped from the angle, which would otherwise lose precision.
type Spin struct {
	Rate float32 // radians a second, anticlockwise
}

// MovedBy stops the engine from applying [Velocity] and [Spin] to entities that have the component T. It is for
// entities that another system moves, such as physics, so that they do not move twice. Call it before the app starts.
func MovedBy[T any](a *App) {
	if a.schedule.frozen {
		misuse("MovedBy", typeName[T](), "the app has started", "call it first")
	}
	a.movedBy = append(a.movedBy, archetype.Without[T]())
}

// move is the system that every app has. It applies [Velocity] and [Spin].
func move(s *System) func() {
	movers := archetype.NewQuery2[Position, Velocity](s, append(s.app.movedBy, archetype.Read[Velocity]())...)
	turners := archetype.NewQuery2[Rotation, Spin](s, append(s.app.movedBy, archetype.Read[Spin]())...)
	dt := s.Delta()
	advance := func(chunk archetype.Chunk2[Position, Velocity]) {
		positions, velocities := chunk.Columns()
		simd.AddScaled(simd.Floats(positions), simd.Floats(velocities), dt)
	}
	turn := func(chunk archetype.Chunk2[Rotation, Spin]) {
		rotations, spins := chunk.Columns()
		for i, spin := range spins {
			rotations[i].Angle = lessWholeTurns(rotations[i].Angle + spin.Rate*dt)
		}
	}
	return func() {
		movers.Parallel(advance)
		turners.Parallel(turn)
	}
}
