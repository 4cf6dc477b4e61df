// Package analog is the stored form of a player's second stick and triggers: a byte for each axis. The simulation,
// replays and the network all use this form, so they agree bit for bit.
package analog

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

// The number of steps from rest to full travel.
const (
	stickSteps   = 127
	triggerSteps = 255
)

// Packed is a stick and two triggers. The zero value is at rest. The stick's length is at most stickSteps.
type Packed struct {
	x, y        int8
	left, right uint8
}

// Pack returns the nearest stored value. It shortens a stick that is longer than 1, keeps the triggers from 0 to 1,
// and takes NaN as 0. Packing what a Packed returns gives that Packed again.
func Pack(x, y, left, right float32) Packed {
	p := Packed{
		left:  uint8(math.Round(clamp(left, 0, 1) * triggerSteps)),
		right: uint8(math.Round(clamp(right, 0, 1) * triggerSteps)),
	}
	fullX := clamp(x, -math.MaxFloat32, math.MaxFloat32)
	fullY := clamp(y, -math.MaxFloat32, math.MaxFloat32)
	length := math.Sqrt(float64(fullX*fullX) + float64(fullY*fullY))
	scale := stickSteps / max(length, 1)
	p.x = int8(math.Round(fullX * scale))
	p.y = int8(math.Round(fullY * scale))
	if p.tooLong() { // rounding went outside the circle, which rounding towards the centre cannot
		p.x = int8(fullX * scale)
		p.y = int8(fullY * scale)
	}
	return p
}

func clamp(value float32, low, high float64) float64 {
	if math.IsNaN(float64(value)) {
		return 0
	}
	return min(max(float64(value), low), high)
}

func (p Packed) tooLong() bool {
	return int(p.x)*int(p.x)+int(p.y)*int(p.y) > stickSteps*stickSteps
}

// Stick returns the stick's axes, each from -1 to 1.
func (p Packed) Stick() (x, y float32) { return float32(p.x) / stickSteps, float32(p.y) / stickSteps }

// Left returns the left trigger, from 0 to 1.
func (p Packed) Left() float32 { return float32(p.left) / triggerSteps }

// Right returns the right trigger, from 0 to 1.
func (p Packed) Right() float32 { return float32(p.right) / triggerSteps }

// Code writes or reads four bytes: the stick's x and y, and the left and the right trigger.
func (p *Packed) Code(w *codec.Wire) {
	if !w.Reading {
		w.Data = append(w.Data, byte(p.x), byte(p.y), p.left, p.right)
		return
	}
	if b := w.Next(4); b != nil {
		*p = Packed{x: int8(b[0]), y: int8(b[1]), left: b[2], right: b[3]}
	}
	if p.tooLong() {
		w.Failf("the second stick is at (%d, %d), which is longer than %d", p.x, p.y, stickSteps)
	}
}
