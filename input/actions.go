package input

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
)

// Map gives the keys and buttons of each action. An action is held while any of
// its keys is, and a key may serve several actions.
type Map map[engine.Action][]Key

// Bind makes the devices drive a seat's actions from the next tick on, in place
// of any map that the seat had. It keeps no reference to m. Several seats may
// share the keyboard.
func Bind(app *engine.App, seat int, m Map) {
	var actions [keyCount]engine.Actions
	for action, keys := range m {
		for _, key := range keys {
			mustExist("Bind", key)
			actions[key] = actions[key].With(action)
		}
	}
	seatOf(app, "Bind", seat).actions = actions
}

// BindPointer gives a seat the pointer. Window points mean nothing to a
// simulation, so convert turns them into its coordinates on every tick; the
// ToWorld method of render.Screen does that. Nil takes the pointer away.
func BindPointer(app *engine.App, seat int, convert func(engine.Vec2) engine.Vec2) {
	seatOf(app, "BindPointer", seat).convert = convert
}

// seats is the resource that holds every bound seat.
type seats struct{ bound []boundSeat }

type boundSeat struct {
	number  int
	actions [keyCount]engine.Actions
	convert func(engine.Vec2) engine.Vec2
	input   engine.Input // of the tick being sampled
}

func seatOf(app *engine.App, operation string, number int) *boundSeat {
	if number < 0 || number >= engine.MaxSeats {
		panic(fmt.Sprintf("input: %s seat %d: there is no such seat; use 0 to %d", operation, number, engine.MaxSeats-1))
	}
	s := engine.Resource[seats](app.View())
	for i := range s.bound {
		if s.bound[i].number == number {
			return &s.bound[i]
		}
	}
	s.bound = append(s.bound, boundSeat{number: number})
	return &s.bound[len(s.bound)-1]
}

// follow notes which actions begin or end now that these keys are held. It runs
// after every change, so that a tap within one tick leaves both edges.
func (s *seats) follow(held []Key) {
	for i := range s.bound {
		seat := &s.bound[i]
		var now engine.Actions
		for _, key := range held {
			now |= seat.actions[key]
		}
		in := &seat.input
		in.Pressed |= now &^ in.Held
		in.Released |= in.Held &^ now
		in.Held = now
	}
}

// feed hands each seat's input to the coming tick. The engine keeps what it was
// last fed, so idle devices say nothing, and a script can drive a bound seat.
func (s *seats) feed(system *engine.System, state *State) {
	s.follow(state.held) // a new map changes actions though no key moved
	for i := range s.bound {
		seat := &s.bound[i]
		in := &seat.input
		var pointer engine.Vec2
		if seat.convert != nil {
			pointer = seat.convert(state.pointer)
		}
		if in.Pressed|in.Released != 0 || pointer != in.Pointer {
			in.Pointer = pointer
			system.Feed(seat.number, *in)
			in.Pressed, in.Released = 0, 0
		}
	}
}
