package input

import (
	"errors"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file lets a game aim in place of a seat's second stick. The devices are read first in the Sample phase, before
// the game can work out an aim from them. So a second system, last in the phase, feeds the aim, and a click reaches the
// simulation in the same tick as its direction.

// gameAim is what a game has given to SetAim. The zero value leaves the aim to the stick.
type gameAim struct {
	set       bool
	direction engine.Vec2
}

// SetAim aims for a seat in this tick, in place of its second stick. Call it from a Sample system, usually with the way
// from the player's character to the pointer. The simulation reads it with engine.AnalogOf, scaled to length 1, and with
// the stick's rounding and hysteresis. The zero vector stays zero. In a tick without a call, the stick aims again.
//
// A call at any other time, or from a system with the priority engine.Last, may count for the next tick instead. A seat
// that is claimed or spare gets no aim. SetAim panics if direction is not finite, and the tick fails if no system has
// called engine.AnalogOf.
func (b *Bindings) SetAim(seat int, direction engine.Vec2) {
	sum := float64(direction.X) + float64(direction.Y) // finite exactly if both are
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		misuse("SetAim", direction, "the direction is not finite", "check what it was computed from")
	}
	b.seat("SetAim", seat).nextAim = gameAim{set: true, direction: direction.Normalized()}
}

// feedAims is the system that hands the calls of SetAim to the coming tick.
func feedAims(s *engine.System) func() {
	bindings := engine.Resource[Bindings](s)
	devices := engine.ReadResource[Devices](s)
	state := engine.ReadResource[State](s)
	claim := engine.ReadResource[Claim](s)
	return func() {
		for i := range bindings.seats {
			seat := &bindings.seats[i]
			changed := seat.aim != seat.nextAim
			seat.aim = seat.nextAim
			seat.nextAim = gameAim{}
			if changed && !s.AnalogWanted() {
				s.Fail(errors.New("input: SetAim: nothing can read the aim; call engine.AnalogOf in the set-up function of a system"))
			}
			if !changed || claim.seats.has(seat.number) {
				continue
			}
			if analog := devices.steady(seat.analog, bindings.analogOf(seat, state)); analog != seat.analog {
				seat.analog = analog
				s.Feed(seat.number, seat.input.WithAnalog(analog))
			}
		}
	}
}
