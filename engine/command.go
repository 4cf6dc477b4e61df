package engine

import (
	"iter"
	"reflect"
)

// A seat is one player's place in the simulation. A command is a one-off order in a seat's [Input], such as a restart.

// Seated and Unseated are the commands that tell a network game when a player joins or leaves. Each arrives in the
// input of the seat that it concerns, so it is the same on every peer and in a replay. No peer can forge them.
type (
	// Seated says that a person plays the seat from this tick on. It comes in the first tick too.
	Seated struct{}
	// Unseated says that the person has gone. The seat's input is empty until it is taken again.
	Unseated struct{}
)

// Commands reads the commands of type T in a tick's input.
type Commands[T any] struct{ seats *seats }

// CommandsOf returns an accessor to keep, for a system of the simulation. If T is an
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
	// The option Notified calls this function to find out whether the tick has such a command.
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
