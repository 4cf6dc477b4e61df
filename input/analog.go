package input

import "github.com/colonnade-engine/colonnade/engine"

// This file gives each seat its second stick and its triggers. A stick that is held still trembles, and in network play
// each change of a value that the simulation reads costs the other peers a rollback. So a value follows its device
// only when the two are more than the hysteresis apart.

const (
	defaultHysteresis, maxHysteresis = 0.03, 0.25

	// A stick that leans this far is at its rim. Rounding keeps the length of a diagonal from being exactly 1.
	fullLean = 0.999
)

// analogOf returns a seat's second stick and triggers. Of several gamepads, the furthest value of each counts.
// The game's own aim replaces the stick.
func (b *Bindings) analogOf(seat *boundSeat, state *State) (a engine.Analog) {
	for i := range state.gamepads {
		g := &state.gamepads[i]
		aim := g.RightStick
		if seat.stick == RightStick {
			aim = g.LeftStick
		}
		atRest := aim == engine.Vec2{} && g.LeftTrigger == 0 && g.RightTrigger == 0
		if atRest || b.SeatOf(i) != seat.number {
			continue
		}
		if aim.LenSq() > a.Aim.LenSq() {
			a.Aim = aim
		}
		a.LeftTrigger = max(a.LeftTrigger, g.LeftTrigger)
		a.RightTrigger = max(a.RightTrigger, g.RightTrigger)
	}
	if seat.aim.set && !b.isSpare(seat.number) {
		a.Aim = seat.aim.direction
	}
	return a
}

// steady returns what a seat gets, given what it got last and what its devices say now. Rest and full travel are
// reached at once, however near the last value was.
func (d *Devices) steady(last, now engine.Analog) engine.Analog {
	hysteresis := float32(defaultHysteresis)
	if d.Hysteresis > 0 {
		hysteresis = min(d.Hysteresis, maxHysteresis)
	}
	trigger := func(last, now float32) float32 {
		if now == 0 || now == 1 || max(now-last, last-now) > hysteresis {
			return now
		}
		return last
	}

	next := engine.Analog{
		Aim:          last.Aim,
		LeftTrigger:  trigger(last.LeftTrigger, now.LeftTrigger),
		RightTrigger: trigger(last.RightTrigger, now.RightTrigger),
	}
	reachesRim := now.Aim.Len() >= fullLean && last.Aim.Len() < fullLean
	if now.Aim == (engine.Vec2{}) || reachesRim || now.Aim.Sub(last.Aim).Len() > hysteresis {
		next.Aim = now.Aim
	}
	return next
}
