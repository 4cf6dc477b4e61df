package particle

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Forces is what acts on particles: dv/dt = Gravity − Drag·v.
type Forces struct {
	Gravity engine.Vec2
	Drag    float32
}

// A step is the exact solution of that equation over some time, so many short steps equal one long one:
//
//	position += travel·velocity + fall·Gravity
//	velocity = decay·velocity + travel·Gravity
type step struct {
	seconds float32 // t
	decay   float32 // e^(−Drag·t)
	travel  float32 // the integral of decay over t
	fall    float32 // the integral of travel over t
}

// over returns the step for some seconds.
func (f *Forces) over(seconds float32) step {
	x := f.Drag * seconds
	if x < 0.25 { // the series is quicker than Exp, is exact to a float32, and needs no division by Drag
		series := 1.0/2 - x*(1.0/6-x*(1.0/24-x*(1.0/120-x*(1.0/720-x*(1.0/5040)))))
		travel := seconds * (1 - x*series)
		return step{seconds: seconds, decay: 1 - f.Drag*travel, travel: travel, fall: seconds * seconds * series}
	}
	drag := float64(f.Drag)
	decay := math.Exp(-float64(x))
	travel := (1 - decay) / drag
	return step{seconds: seconds, decay: float32(decay), travel: float32(travel), fall: float32((float64(seconds) - travel) / drag)}
}

// apply returns a position and a velocity after a step.
func (s step) apply(position, velocity, gravity engine.Vec2) (_, _ engine.Vec2) {
	return position.Add(velocity.Mul(s.travel)).Add(gravity.Mul(s.fall)), velocity.Mul(s.decay).Add(gravity.Mul(s.travel))
}

// noBox returns a box that holds nothing. Unlike [batch.NoBounds] it is finite, so no step can turn it into NaN.
func noBox() batch.Bounds { return batch.Bounds{}.Grown(-math.MaxFloat32) }

// overlap returns the area that two boxes share.
func overlap(b, other batch.Bounds) float32 {
	width := min(b.Max.X, other.Max.X) - max(b.Min.X, other.Min.X)
	height := min(b.Max.Y, other.Max.Y) - max(b.Min.Y, other.Min.Y)
	if width > 0 && height > 0 {
		return width * height
	}
	return 0
}

// farthest returns how far a box reaches from the origin along each axis.
func farthest(b batch.Bounds) engine.Vec2 {
	return engine.Vec2{X: max(-b.Min.X, b.Max.X), Y: max(-b.Min.Y, b.Max.Y)}
}

// bounds holds the positions and the velocities of some particles.
type bounds struct{ positions, velocities batch.Bounds }

// after returns the bounds after a step. None of a step's factors is negative, so the least position and velocity
// lead to the least again, and likewise the greatest.
func (b bounds) after(s step, gravity engine.Vec2) bounds {
	b.positions.Min, b.velocities.Min = s.apply(b.positions.Min, b.velocities.Min, gravity)
	b.positions.Max, b.velocities.Max = s.apply(b.positions.Max, b.velocities.Max, gravity)
	return b
}
