package particle

import (
	"math"
	"math/bits"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Random is a generator of random numbers, which any value seeds. A birth needs many numbers, and this one is inlined.
type Random uint64

// draw is four random numbers of 16 bits.
type draw uint64

// next is the generator wyrand.
func (r *Random) next() draw {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return draw(high ^ low)
}

// unit returns one of the four numbers, as a fraction between 0 and 1 that is neither.
func (d draw) unit(i uint) float32 {
	const one = 0x3f80_0000 // the bits of 1.0, whose mantissa takes the number and half a step more
	return math.Float32frombits(one|uint32(uint16(d>>(16*i)))<<7|1<<6) - 1
}

// Range is the numbers from Min to Max.
type Range struct{ Min, Max float32 }

func (r Range) at(fraction float32) float32 { return r.Min + (r.Max-r.Min)*fraction }

const compassPoints = 256

// compass holds evenly spaced directions.
var compass = func() (points [compassPoints]engine.Vec2) {
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / compassPoints)
		points[i] = engine.Vec2{X: float32(cos), Y: float32(sin)}
	}
	return points
}()

// direction is a quicker engine.Direction. It turns a point of the compass by the small angle that remains.
func direction(angle float32) engine.Vec2 {
	const spacing = 2 * math.Pi / compassPoints
	const rounder = 3 << 22 // a float32 this large has no fraction, and its low bits are the rounded number's
	nearest := angle*(1/spacing) + rounder
	rest := angle - (nearest-rounder)*spacing
	return turned(compass[math.Float32bits(nearest)%compassPoints], engine.Vec2{X: 1 - rest*rest*0.5, Y: rest})
}

// turned returns v turned by the angle of a unit vector.
func turned(v, by engine.Vec2) engine.Vec2 {
	return engine.Vec2{X: v.X*by.X - v.Y*by.Y, Y: v.X*by.Y + v.Y*by.X}
}

// pointIn maps two fractions evenly onto a shape. It ignores rounded corners.
func pointIn(shape *batch.Shape, u, v float32) engine.Vec2 {
	g := &shape.Geometry
	switch shape.Kind {
	case batch.Box:
		return engine.Vec2{X: (2*u - 1) * g[0], Y: (2*v - 1) * g[1]}
	case batch.Triangle:
		if u+v > 1 { // fold the parallelogram's other half onto the triangle
			u = 1 - u
			v = 1 - v
		}
		w := 1 - u - v
		return engine.Vec2{X: u*g[0] + v*g[2] + w*g[4], Y: u*g[1] + v*g[3] + w*g[5]}
	default: // an arc, whose area within a radius grows with the radius's square
		hole := g[2]
		radius := g[0] * float32(math.Sqrt(float64(Range{hole * hole, 1}.at(u))))
		return direction(g[3] + g[4]*v).Mul(radius)
	}
}
