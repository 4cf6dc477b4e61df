package engine

import "github.com/colonnade-engine/colonnade/engine/internal/analog"

// MaxSeats is the number of seats. A seat is one player's place in the simulation, numbered from 0.
const MaxSeats = 64

// Action is something that a player can hold, such as "fire". A game numbers its
// own, from 0 to 63.
type Action uint8

// Actions is a set of actions.
type Actions uint64

// Has reports whether a is in the set.
func (set Actions) Has(a Action) bool { return set>>a&1 != 0 }

// With returns the set with more actions in it.
func (set Actions) With(actions ...Action) Actions {
	for _, a := range actions {
		if a >= 64 {
			misuse("With action", a, "it is out of range", "number actions from 0 to 63")
		}
		set |= 1 << a
	}
	return set
}

// axis returns −1 or 1 if the set has just one of two opposite actions, and otherwise 0.
func (set Actions) axis(negative, positive Action) float32 {
	return float32(set>>positive&1) - float32(set>>negative&1)
}

// Input is what one seat does in one tick. It is the only way into the simulation.
type Input struct {
	// Held is what is down at the tick. Pressed and Released are what went down and
	// up since the tick before, so a quick tap is in both.
	Held, Pressed, Released Actions

	// Pointer is where the player points, in coordinates of the game's choice.
	Pointer Vec2

	// Stick is an analogue direction, such as a gamepad stick's: y is up, and its length at most 1.
	Stick Vec2

	// Commands are one-off orders, such as a restart, as values of the game's own
	// types. Systems read them with [CommandsOf].
	Commands []any

	// analog is the second stick and the triggers; see [Input.WithAnalog]. A game may keep an Input in its state, and the
	// tag leaves that state's hash and saves as they are without the field. System.Input never lets a value out.
	analog analog.Packed `colonnade:"transient"`
}

// Direction returns the way that the held actions point, with length 1 and y up. Opposite actions cancel, which can
// leave the zero vector. If none of the four is held, it returns Stick. The result has the same bits on every target.
func (in Input) Direction(left, right, down, up Action) Vec2 {
	if in.Held&Actions(0).With(left, right, down, up) == 0 {
		return in.Stick
	}
	return Vec2{in.Held.axis(left, right), in.Held.axis(down, up)}.Normalized()
}

// Feed sets what a seat holds, its pointer, its sticks and its triggers, until the seat is fed again.
// A change of Held counts as presses and releases. Presses, releases and commands add up until
// the next tick takes them. [Snapshot.Restore] and [App.SetTimeScale] say when some are dropped.
func (a *App) Feed(seat int, in Input) {
	if a.inViewer() {
		return
	}
	next := a.seats.nextInput("Feed", seat)
	a.seats.hold(seat, in.Held)
	next.Pressed |= in.Pressed
	next.Released |= in.Released
	next.Pointer = in.Pointer
	next.Stick = in.Stick
	next.analog = in.analog
	next.Commands = append(next.Commands, in.Commands...)
}

// Command adds a command to a seat's next input, and leaves the rest of it alone.
func (a *App) Command(seat int, command any) {
	if a.inViewer() {
		return
	}
	next := a.seats.nextInput("Command", seat)
	next.Commands = append(next.Commands, command)
}

// Feed is [App.Feed], for a presentation system.
func (s *System) Feed(seat int, in Input) {
	s.checkPresenting("Feed")
	s.app.Feed(seat, in)
}

// Command is [App.Command], for a presentation system.
func (s *System) Command(seat int, command any) {
	s.checkPresenting("Command")
	s.app.Command(seat, command)
}

// checkPresenting panics unless s is a system of the presentation, and is outside a parallel loop.
func (s *System) checkPresenting(operation string) {
	s.refuseInParallel(operation)
	if s.simulated() {
		misuse(operation+" in", s.name, "that comes from outside the simulation", "send the presentation an event instead")
	}
}

// Input returns a seat's input for the running tick. Between ticks, it returns the latest tick's.
// For the second stick and the triggers, see [AnalogOf].
func (s *System) Input(seat int) Input {
	checkSeat("Input", seat)
	if current := s.app.seats.current; seat < len(current) {
		in := current[seat]
		in.analog = analog.Packed{} // a read of these must be noted, which AnalogInput does
		return in
	}
	return Input{}
}
