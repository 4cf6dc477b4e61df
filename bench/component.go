package main

import (
	"iter"
	"math"
)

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
	ninth    vector
	tenth    vector
	eleventh vector
	twelfth  vector
)

type component interface{ ~struct{ X, Y float64 } }

// A part is one of those components, by its place in that list.
type part uint8

const (
	positionPart part = iota
	velocityPart
	thirdPart
	partCount = 12
)

// parts is a set of parts, one bit for each.
type parts uint16

const (
	hasPosition parts = 1 << positionPart
	hasVelocity parts = 1 << velocityPart
	hasThird    parts = 1 << thirdPart

	firstTwo   parts = 1<<2 - 1
	firstFour  parts = 1<<4 - 1
	firstEight parts = 1<<8 - 1
	allParts   parts = 1<<partCount - 1
)

func (s parts) has(c part) bool { return s>>c&1 != 0 }

func (s parts) all() iter.Seq[part] {
	return func(yield func(part) bool) {
		for c := range part(partCount) {
			if s.has(c) && !yield(c) {
				return
			}
		}
	}
}

// The float32 components, shaped like the engine's own Position and Velocity.
type (
	position32 struct{ X, Y float32 }
	velocity32 struct{ X, Y float32 }
)

// Entity i starts with these values. No two entities or components are alike, so a
// loop that mixes them up changes the checksum.

func positionOf(i int) position { return position{float64(i), 1} }
func velocityOf(i int) velocity { return velocity{2, float64(i + 1)} }
func thirdOf(i int) third       { return third{float64(i + 3), 30} }

func valueOf(c part, i int) vector {
	switch c {
	case positionPart:
		return vector(positionOf(i))
	case velocityPart:
		return vector(velocityOf(i))
	}
	return vector{float64(i + int(c) + 1), 10 * float64(c+1)}
}

func particleOf(i int) (position32, velocity32) {
	return position32{float32(i), 1}, velocity32{64, float32(i + 1)}
}

// sharedVelocity is what a batch adds to every entity.
func sharedVelocity() velocity { return velocity{5, 7} }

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

// fillColumns gives a run of new entities their values, in the libraries that offer slices.
func fillColumns(first int, ps []position, vs []velocity) {
	vs = vs[:len(ps)]
	for i := range ps {
		ps[i], vs[i] = positionOf(first+i), velocityOf(first+i)
	}
}
