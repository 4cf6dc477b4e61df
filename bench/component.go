package main

import "math"

type vector struct{ X, Y float64 }

// The 16-byte components.
type (
	position vector
	velocity vector
	third    vector
	fourth   vector
	fifth    vector
	sixth    vector
	seventh  vector
	eighth   vector
)

// The float32 components, shaped like the engine's own Position and Velocity.
type (
	position32 struct{ X, Y float32 }
	velocity32 struct{ X, Y float32 }
)

// Entity i starts with these values. No two entities or components are alike, so a
// loop that mixes them up changes the checksum.

func positionOf(i int) position { return position{float64(i), 1} }
func velocityOf(i int) velocity { return velocity{2, float64(i + 1)} }

func wideOf(i int) (position, velocity, third, fourth, fifth, sixth, seventh, eighth) {
	x := float64(i)
	return positionOf(i), velocityOf(i), third{x + 3, 30}, fourth{x + 4, 40},
		fifth{x + 5, 50}, sixth{x + 6, 60}, seventh{x + 7, 70}, eighth{x + 8, 80}
}

func particleOf(i int) (position32, velocity32) {
	return position32{float32(i), 1}, velocity32{64, float32(i + 1)}
}

// bits is what a look-up adds up. A sum of floats would time the adder's latency.
func (p position) bits() uint64 { return math.Float64bits(p.X) + math.Float64bits(p.Y) }

// Every loop over slices calls one of these two, so all run the very same machine
// code, and differ only in how they find their slices.

//go:noinline
func moveColumns(ps []position, vs []velocity) {
	vs = vs[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		p.X += v.X
		p.Y += v.Y
	}
}

//go:noinline
func integrateColumns(ps []position32, vs []velocity32, dt float32) {
	vs = vs[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}
