package engine

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/engine/internal/analog"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// A seat's second stick and triggers change in nearly every tick while they are in use, so over a network they are
// often guessed wrong. They therefore reach systems through an accessor that notes what each tick reads. A wrong guess
// at something that no system has read needs no rollback; see [Timeline.Amend].

// Analog is a seat's second stick and its triggers, as they are fed to an app. Systems read them with [AnalogOf].
type Analog struct {
	// Aim is the second stick: y is up, and its length at most 1.
	Aim Vec2
	// The triggers run from 0 to 1.
	LeftTrigger, RightTrigger float32
}

// WithAnalog returns the input with a second stick and triggers, for [App.Feed] or a [Driver]. It rounds the stick to
// 127 steps each way, and a trigger to 255. A value beyond its range becomes the nearest within it, and NaN becomes 0.
//
// The values are transient: an Input that is kept in the simulation's state loses them in a snapshot or a save. Keep an
// [Analog] there instead.
func (in Input) WithAnalog(a Analog) Input {
	in.analog = analog.Pack(a.Aim.X, a.Aim.Y, a.LeftTrigger, a.RightTrigger)
	return in
}

// CarriedAnalog returns what [Input.WithAnalog] has put into an input. It is for a [Driver] or a tool. A system must
// use [AnalogOf], because the input that [System.Input] returns carries none.
func CarriedAnalog(in Input) Analog {
	x, y := in.analog.Stick()
	return Analog{Aim: Vec2{X: x, Y: y}, LeftTrigger: in.analog.Left(), RightTrigger: in.analog.Right()}
}

// AnalogInput reads each seat's second stick and triggers: in the running tick, or between ticks in the latest.
// Its methods may be called in a parallel loop.
//
// In network play, a value costs rollbacks only in the ticks in which the simulation reads it. So read the aim when a
// shot is fired, and not in every tick. The presentation's reads cost nothing.
type AnalogInput struct{ seats *seats }

// AnalogOf returns an accessor to keep. Calling it in a system's set-up function is how a game asks for the second
// stick and the triggers. Unless some system has, package input does not feed them, so they are neither recorded nor
// sent over the network.
func AnalogOf(s *System) AnalogInput {
	if s.work != nil {
		misuse("AnalogOf in the work of", s.name, "the tick's input has been gathered already", "call it in the set-up function")
	}
	s.app.seats.analogWanted = true
	return AnalogInput{seats: &s.app.seats}
}

// AnalogWanted reports whether any system of the app has called [AnalogOf]. It is for an add-on that feeds input, as
// package input does; games do not need it.
func (s *System) AnalogWanted() bool { return s.app.seats.analogWanted }

// Aim returns a seat's second stick: y is up, and its length at most 1.
func (a AnalogInput) Aim(seat int) Vec2 {
	x, y := a.read("Aim", seat, aimPart).Stick()
	return Vec2{X: x, Y: y}
}

// LeftTrigger returns how far a seat's left trigger is pulled, from 0 to 1.
func (a AnalogInput) LeftTrigger(seat int) float32 {
	return a.read("LeftTrigger", seat, leftTriggerPart).Left()
}

// RightTrigger returns how far a seat's right trigger is pulled, from 0 to 1.
func (a AnalogInput) RightTrigger(seat int) float32 {
	return a.read("RightTrigger", seat, rightTriggerPart).Right()
}

// The parts of an Analog whose reads are noted separately.
const (
	aimPart = iota
	leftTriggerPart
	rightTriggerPart
	analogParts
)

// analogReads has, for each part, a bit for each seat of which the simulation has read that part.
type analogReads [analogParts]uint64

// read returns a seat's values, and notes that one part of them was read. It notes every read, whichever system made
// the accessor, and Timeline.Predict keeps only those that were made during its step.
func (a AnalogInput) read(operation string, seat, part int) analog.Packed {
	checkSeat(operation, seat)
	// Systems and loops run in parallel. The load spares them a contended write for every entity.
	readers := &a.seats.analogReads[part]
	if readers.Load()>>seat&1 == 0 {
		readers.Or(1 << seat)
	}
	if seat >= len(a.seats.current) {
		return analog.Packed{}
	}
	return a.seats.current[seat].analog
}

// analogLog notes reads while a tick runs. It is the concurrent form of analogReads.
type analogLog [analogParts]atomic.Uint64

// take returns the reads since the last call.
func (l *analogLog) take() (reads analogReads) {
	for part := range l {
		reads[part] = l[part].Swap(0)
	}
	return reads
}

// dependsOn reports whether a tick with these reads could have come out differently, had a seat's values been actual
// and not guessed.
func (r analogReads) dependsOn(seat int, guessed, actual Analog) bool {
	wasRead := func(part int) bool { return r[part]>>seat&1 != 0 }
	return wasRead(aimPart) && guessed.Aim != actual.Aim ||
		wasRead(leftTriggerPart) && guessed.LeftTrigger != actual.LeftTrigger ||
		wasRead(rightTriggerPart) && guessed.RightTrigger != actual.RightTrigger
}

// Amend corrects a seat's second stick and triggers in a predicted tick, without running the tick again. Tick observers
// and later runs of the tick get the corrected values. If the tick has read a value that would change, Amend changes
// nothing and returns false, and the caller must rewind.
//
// It panics unless the tick is predicted, and had input for the seat. It also panics inside a system or a tick observer.
func (t *Timeline) Amend(tick uint64, seat int, actual Analog) bool {
	if err := t.checkUsable(); err != nil {
		misuse("Amend tick", tick, "the timeline is closed or in use", "amend between the calls of an open timeline")
	}
	if tick <= t.confirmed || tick > t.app.Ticks() {
		misuse("Amend tick", tick, "it is not a predicted tick", "amend only what Predict has run and Accept has not confirmed")
	}
	inputs := t.history.inputOf(tick)
	if seat < 0 || seat >= len(inputs) {
		misuse("Amend seat", seat, fmt.Sprintf("tick %d was predicted with %s", tick, words.Count(len(inputs), "seat", "seats")), "rewind instead")
	}
	amended := inputs[seat].WithAnalog(actual)
	if t.history.readsOf(tick).dependsOn(seat, CarriedAnalog(inputs[seat]), CarriedAnalog(amended)) {
		return false
	}

	inputs[seat].analog = amended.analog
	if c := t.history.latestUpTo(tick); c.tick == tick {
		c.inputs[seat].analog = amended.analog
	}
	if tick == t.app.Ticks() {
		t.app.seats.current[seat].analog = amended.analog
	}
	return true
}

func anyAnalog(inputs []Input) bool {
	return slices.ContainsFunc(inputs, func(in Input) bool { return in.analog != analog.Packed{} })
}
