package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file makes lights flicker. A flame is a sum of three waves, so it needs no state, and is the same at any frame rate.

// presentedFlames is the first key of the presentation's lights, which is above those of the simulation's.
const presentedFlames = 1 << 31

// flicker returns the factor on the light's intensity at a time. phase is any point; lights with different ones are out of step.
func (l *Light) flicker(seconds float64, phase engine.Vec2) float32 {
	if !(l.Flicker > 0) {
		return 1
	}
	x, y := float64(phase.X), float64(phase.Y)
	turns := 2 * math.Pi * seconds
	// Each wave has a whole number of cycles in an hour, after which the draw list's time wraps. The waves cross the plane
	// in different directions, so that no row of lights is in step. Their amplitudes add up to 1.
	slow := 0.45 * math.Sin(1.31*turns+0.33*x+0.23*y)
	middle := 0.35 * math.Sin(3.47*turns-0.29*x+0.53*y)
	fast := 0.2 * math.Sin(7.93*turns+0.61*x-0.47*y)
	return 1 + min(l.Flicker, 1)*float32(slow+middle+fast)
}

// flamePhase scatters the keys of entities over the plane. An entity so keeps its phase wherever it moves.
func flamePhase(key uint32) engine.Vec2 {
	mixed := key * 0x9e3779b9
	mixed ^= mixed >> 15
	return engine.Vec2{X: float32(mixed >> 16), Y: float32(mixed & 0xffff)}
}
