package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file computes the current that carries the swarm's particles, which are called motes. The current depends only
// on the seed and the time, which is counted in ticks.

// fullTurn is a whole turn, in steps of the table of sines.
const fullTurn = 4096

// sines is a table of one turn of the sine. It is never changed.
var sines = func() (table [fullTurn]float32) {
	for i := range table {
		table[i] = float32(math.Sin(2 * math.Pi * float64(i) / fullTurn))
	}
	return table
}()

// flowField is the current that carries the motes, at one time. It is a sum of waves that each push along
// their crests, so it has eddies, but no drain in which the motes would end up.
type flowField struct {
	now   int // in ticks
	waves [4]wave
}

// wave is one sine wave of a flowField.
type wave struct {
	across engine.Vec2 // the direction across the crests; its length is the steps of sines for each unit of distance
	phase  float32     // in steps of sines
	push   engine.Vec2 // the velocity at a crest
}

// set makes f the flow at the tick now.
func (f *flowField) set(seed uint64, now int) {
	// Each wave has a wavelength, a top speed, a mean heading in radians, and a frequency. The heading swings by half a
	// radian each way, at a rate that veer sets.
	shapes := [len(f.waves)]struct{ length, speed, heading, veer, hertz float64 }{
		{length: 1150, speed: 120, heading: 0.3, veer: 0.021, hertz: 0.031},
		{length: 690, speed: 125, heading: 1.9, veer: -0.017, hertz: -0.043},
		{length: 430, speed: 85, heading: 4.0, veer: 0.013, hertz: 0.057},
		{length: 250, speed: 50, heading: 5.7, veer: -0.029, hertz: -0.083},
	}
	f.now = now
	seconds := float64(now)*dt + float64(seed%9973) // dt is a tick's length; the seed picks the starting moment
	for i, s := range shapes {
		sin, cos := math.Sincos(s.heading + 0.5*math.Sin(2*s.veer*seconds))
		_, phase := math.Modf(s.hertz * seconds)
		f.waves[i] = wave{
			across: engine.Vec2{X: float32(cos * fullTurn / s.length), Y: float32(sin * fullTurn / s.length)},
			phase:  float32(phase * fullTurn),
			push:   engine.Vec2{X: float32(-sin * s.speed), Y: float32(cos * s.speed)},
		}
	}
}

// at returns the wave's velocity at p.
func (w *wave) at(p engine.Vec2) engine.Vec2 {
	return w.push.Mul(sines[int32(w.across.Dot(p)+w.phase)&(fullTurn-1)])
}

// steer turns each mote's velocity some of the way towards the flow at the mote's place, which is its position.
func (f *flowField) steer(places []Place, velocities []Velocity) {
	const (
		grip   = 0.5  // the fraction of the way that a velocity turns
		inward = 0.06 // a pull towards the origin, which keeps the swarm in view
	)
	velocities = velocities[:len(places)] // spares the loop a bounds check
	for i, place := range places {
		p := engine.Vec2(place)
		flow := f.waves[0].at(p).Add(f.waves[1].at(p)).Add(f.waves[2].at(p).Add(f.waves[3].at(p)))
		velocities[i] = Velocity(engine.Vec2(velocities[i]).Lerp(flow.Sub(p.Mul(inward)), grip))
	}
}
