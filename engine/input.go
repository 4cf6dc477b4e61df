package engine

import (
	"fmt"
	"iter"
	"reflect"
)

// MaxSeats is the number of players that can give input.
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
}

// seats gathers input between ticks. It is not simulated state: a tick's input is
// given to it, and gone after it. A snapshot keeps only what its tick held, since the
// next tick's presses and releases are measured from that.
type seats struct {
	next, current []Input
	gathered      []Input           // for the drivers, which may restore, and so overwrite current
	counted       [MaxSeats]Actions // what is held after the edges so far; next's Held, but for a restore
}

func checkSeat(operation string, seat int) {
	if seat < 0 || seat >= MaxSeats {
		misuse(operation+" seat", seat, "there is no such seat", fmt.Sprintf("use 0 to %d", MaxSeats-1))
	}
}

func (s *seats) gathering(operation string, seat int) *Input {
	checkSeat(operation, seat)
	for len(s.next) <= seat {
		s.next = append(s.next, Input{})
	}
	return &s.next[seat]
}

// hold adds the edges that lead to held.
func (s *seats) hold(seat int, held Actions) {
	next, before := &s.next[seat], s.counted[seat]
	next.Pressed |= held &^ before
	next.Released |= before &^ held
	next.Held, s.counted[seat] = held, held
}

func (s *seats) appendHeld(held []Actions) []Actions {
	for _, in := range s.current {
		held = append(held, in.Held)
	}
	return held
}

// rewind makes held the latest tick's input.
func (s *seats) rewind(held []Actions) {
	s.current, s.counted = s.current[:0], [MaxSeats]Actions{}
	for seat, actions := range held {
		s.gathering("restore", seat)
		s.current, s.counted[seat] = append(s.current, Input{Held: actions}), actions
	}
	for i := range s.next {
		s.next[i].Pressed, s.next[i].Released = 0, 0
	}
}

// advance returns what has been gathered, and begins on the next tick's input.
func (s *seats) advance() []Input {
	for seat := range s.next {
		s.hold(seat, s.next[seat].Held)
	}
	s.gathered = append(s.gathered[:0], s.next...)
	for i, in := range s.next {
		s.next[i] = Input{Held: in.Held, Pointer: in.Pointer, Stick: in.Stick}
	}
	return s.gathered
}

func (s *seats) use(inputs []Input) {
	if len(inputs) > 0 {
		checkSeat("step with", len(inputs)-1)
	}
	s.current = append(s.current[:0], inputs...)
}

// Feed sets what a seat holds, its pointer and its stick, until it is fed again. Presses
// and releases, those that the change of Held implies, and commands add up until
// the next tick takes them. [Snapshot.Restore] says what a restore does to them.
func (a *App) Feed(seat int, in Input) {
	next := a.seats.gathering("Feed", seat)
	a.seats.hold(seat, in.Held)
	next.Pressed |= in.Pressed
	next.Released |= in.Released
	next.Pointer, next.Stick = in.Pointer, in.Stick
	next.Commands = append(next.Commands, in.Commands...)
}

// Command adds a command to a seat's next input, and leaves the rest of it alone.
func (a *App) Command(seat int, command any) {
	next := a.seats.gathering("Command", seat)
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

func (s *System) checkPresenting(operation string) {
	s.refuseInParallel(operation)
	if s.simulated() {
		misuse(operation+" in", s.name, "that comes from outside the simulation", "send the presentation an event instead")
	}
}

// Input returns a seat's input for the running tick, or outside one for the latest.
func (s *System) Input(seat int) Input {
	checkSeat("Input", seat)
	if current := s.app.seats.current; seat < len(current) {
		return current[seat]
	}
	return Input{}
}

// Seated and Unseated are the commands by which a network game says who plays. Each comes in the input
// of the seat that it concerns, so it is the same on every peer and in a replay. No peer can forge them.
type (
	// Seated says that a person plays the seat from this tick on. It comes in the first tick too.
	Seated struct{}
	// Unseated says that the person has gone. The seat's input is empty until it is taken again.
	Unseated struct{}
)

// Commands reads the commands of type T in a tick's input.
type Commands[T any] struct{ seats *seats }

// CommandsOf returns a handle to keep, for a system of the simulation. If T is an
// interface, it reads all the commands that implement it, in their order; to be recorded,
// their types must then be registered with [archetype.Register].
func CommandsOf[T any](s *System) Commands[T] {
	if !s.simulated() {
		misuse("CommandsOf "+typeName[T]()+" in", s.name, "commands go to the simulation", "have a system there send an event")
	}
	if t := reflect.TypeFor[T](); t.Kind() != reflect.Interface {
		s.app.commands[typeName[T]()] = t
	}
	commands := Commands[T]{&s.app.seats}
	s.commands = append(s.commands, func() bool {
		for range commands.All() {
			return true
		}
		return false
	})
	return commands
}

// All yields this tick's commands with their seats: by seat, then in order.
func (c Commands[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for seat := range c.seats.current {
			for _, command := range c.seats.current[seat].Commands {
				if typed, ok := command.(T); ok && !yield(seat, typed) {
					return
				}
			}
		}
	}
}
