package rollback

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/analog"
)

// A guess that is wrong only in a second stick or a trigger that its tick did not read has computed the right state.
// It is amended, which corrects the stored input, and is not rolled back.

// firstWrongGuess returns the index of the first guess that has to be run again, or -1. It amends those before it.
func (r *runner) firstWrongGuess() int {
	for i := range r.guessed {
		if !r.amend(&r.guessed[i]) {
			return i
		}
	}
	return -1
}

// amend brings a guess up to date with the tracks, and reports whether its tick's result still stands.
func (r *runner) amend(g *guess) bool {
	latest := r.row(g.tick)
	for seat := range r.tracks {
		frame := &g.frames[seat]
		actual := latest[seat].Analog
		if frame.Analog != actual && r.timeline.Amend(g.tick, seat, unpackAnalog(actual)) {
			frame.Analog = actual
		}
	}
	return g.frames == latest
}

func packAnalog(in engine.Input) analog.Packed {
	a := engine.CarriedAnalog(in)
	return analog.Pack(a.Aim.X, a.Aim.Y, a.LeftTrigger, a.RightTrigger)
}

func unpackAnalog(p analog.Packed) engine.Analog {
	x, y := p.Stick()
	return engine.Analog{Aim: engine.Vec2{X: x, Y: y}, LeftTrigger: p.Left(), RightTrigger: p.Right()}
}
