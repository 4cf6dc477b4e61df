package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// turn is a whole turn, in steps of the table of sines.
const turn = 4096

// sines is constant.
var sines = func() (table [turn]float32) {
	for i := range table {
		table[i] = float32(math.Sin(2 * math.Pi * float64(i) / turn))
	}
	return table
}()

// current is the flow that carries the motes, at one time. It is a sum of waves that each
// push along their crests, so it has eddies, and no drain in which the motes would end up.
type current struct {
	now   int
	waves [4]wave
}

type wave struct {
	across engine.Vec2 // steps of the table to a unit of length
	phase  float32
	push   engine.Vec2
}

func (c *current) set(seed uint64, now int) {
	shapes := [len(c.waves)]struct{ length, speed, heading, veer, hertz float64 }{
		{1150, 120, 0.3, 0.021, 0.031},
		{690, 125, 1.9, -0.017, -0.043},
		{430, 85, 4.0, 0.013, 0.057},
		{250, 50, 5.7, -0.029, -0.083},
	}
	c.now = now
	seconds := float64(now)*dt + float64(seed%9973)
	for i, s := range shapes {
		sin, cos := math.Sincos(s.heading + 0.5*math.Sin(2*s.veer*seconds))
		_, phase := math.Modf(s.hertz * seconds)
		c.waves[i] = wave{
			across: engine.Vec2{X: float32(cos * turn / s.length), Y: float32(sin * turn / s.length)},
			phase:  float32(phase * turn),
			push:   engine.Vec2{X: float32(-sin * s.speed), Y: float32(cos * s.speed)},
		}
	}
}

func (w *wave) at(p engine.Vec2) engine.Vec2 {
	return w.push.Mul(sines[int32(w.across.Dot(p)+w.phase)&(turn-1)])
}

// steer turns motes some of the way towards the current where they are.
func (c *current) steer(places []Place, velocities []Velocity) {
	const (
		grip   = 0.5
		inward = 0.06 // keeps the swarm in view
	)
	velocities = velocities[:len(places)]
	for i, place := range places {
		p := engine.Vec2(place)
		flow := c.waves[0].at(p).Add(c.waves[1].at(p)).Add(c.waves[2].at(p).Add(c.waves[3].at(p)))
		velocities[i] = Velocity(engine.Vec2(velocities[i]).Lerp(flow.Sub(p.Mul(inward)), grip))
	}
}
