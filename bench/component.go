package main

import (
	"iter"
	"math"
)

// A vector is the value of any 16-byte component, without its type.
type vector struct{ X, Y float64 }

// The 16-byte components. Those after velocity mean nothing: they give a workload more columns
// to loop over, or more combinations of components.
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

// component is the constraint that all of those types meet.
type component interface{ ~struct{ X, Y float64 } }

// A componentIndex names one of the 16-byte component types, by its place in the list above.
type componentIndex uint8

const (
	positionIndex componentIndex = iota
	velocityIndex
	thirdIndex
	componentCount = 12
)

// A componentSet has one bit for each componentIndex.
type componentSet uint16

const (
	hasPosition componentSet = 1 << positionIndex
	hasVelocity componentSet = 1 << velocityIndex
	hasThird    componentSet = 1 << thirdIndex

	firstTwo      componentSet = 1<<2 - 1 // position and velocity
	firstFour     componentSet = 1<<4 - 1
	firstEight    componentSet = 1<<8 - 1
	firstTen      componentSet = 1<<10 - 1
	allComponents componentSet = 1<<componentCount - 1
)

func (s componentSet) has(c componentIndex) bool { return s>>c&1 != 0 }

func (s componentSet) all() iter.Seq[componentIndex] {
	return func(yield func(componentIndex) bool) {
		for c := range componentIndex(componentCount) {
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
func fourthOf(i int) fourth     { return fourth{float64(i + 4), 40} }
func fifthOf(i int) fifth       { return fifth{float64(i + 5), 50} }
func sixthOf(i int) sixth       { return sixth{float64(i + 6), 60} }
func seventhOf(i int) seventh   { return seventh{float64(i + 7), 70} }
func eighthOf(i int) eighth     { return eighth{float64(i + 8), 80} }
func ninthOf(i int) ninth       { return ninth{float64(i + 9), 90} }
func tenthOf(i int) tenth       { return tenth{float64(i + 10), 100} }

// valueOf returns the starting value of any component of entity i.
func valueOf(c componentIndex, i int) vector {
	switch c {
	case positionIndex:
		return vector(positionOf(i))
	case velocityIndex:
		return vector(velocityOf(i))
	}
	return vector{float64(i + int(c) + 1), 10 * float64(c+1)}
}

// boxValue returns v as a component of type c, in an interface.
func boxValue(c componentIndex, v vector) any {
	boxes := [componentCount]func(vector) any{
		box[position], box[velocity], box[third], box[fourth], box[fifth], box[sixth],
		box[seventh], box[eighth], box[ninth], box[tenth], box[eleventh], box[twelfth],
	}
	return boxes[c](v)
}

func box[T component](v vector) any { return T(v) }

// particleOf returns the starting values of entity i in the integrate workload, which uses float32.
func particleOf(i int) (position32, velocity32) {
	return position32{float32(i), 1}, velocity32{64, float32(i + 1)}
}

// sharedVelocity is the component that the add-remove-batch workload gives to every entity. It
// is also the value of a status.
func sharedVelocity() velocity { return velocity{5, 7} }

// bits returns p as an integer, for the workload that reads entities in random order to add up.
// A sum of floats would time the latency of float addition, and not the look-up.
func (p position) bits() uint64 { return math.Float64bits(p.X) + math.Float64bits(p.Y) }

// Every implementation's loop over slices calls moveColumns or integrateColumns, unless it has a
// SIMD kernel for the job. So they run the very same machine code, and differ only in how they
// find their slices. Cutting vs to the length of ps removes the bounds checks.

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

// fillColumns gives starting values to consecutive new entities, from entity number first on.
// It is for the libraries whose batch spawn offers slices.
func fillColumns(first int, ps []position, vs []velocity) {
	vs = vs[:len(ps)]
	for i := range ps {
		ps[i], vs[i] = positionOf(first+i), velocityOf(first+i)
	}
}
