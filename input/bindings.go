package input

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Bindings is the presentation resource that ties devices to seats. A system that changes
// them while the game runs takes it with engine.Resource. Changes count from the next tick.
//
// The keyboard and the mouse serve every seat. Gamepads are dealt to the seats that have a
// map, lowest first and round again, so a lone player may pick up any of them.
type Bindings struct {
	seats    []boundSeat // by number
	assigned [MaxGamepads]struct {
		chosen bool
		seat   int
	}
}

// NoSeat is the seat of a gamepad that drives none.
const NoSeat = -1

// Stick names what drives the Stick of a seat's [engine.Input].
type Stick uint8

// The choices of [Stick]. A seat has the left one until it is told otherwise.
const (
	LeftStick Stick = iota
	RightStick
	NoStick
)

type boundSeat struct {
	number  int
	mapped  bool
	actions [keyCount]engine.Actions
	stick   Stick
	convert func(engine.Vec2) engine.Vec2
	pointer engine.Vec2  // in window points; it stands still under a claim
	input   engine.Input // of the tick being sampled
}

// Bind is [Bindings.Bind], for setting up an app.
func Bind(app *engine.App, seat int, m Map) { engine.Resource[Bindings](app.View()).Bind(seat, m) }

// BindPointer is [Bindings.BindPointer], for setting up an app.
func BindPointer(app *engine.App, seat int, convert func(engine.Vec2) engine.Vec2) {
	engine.Resource[Bindings](app.View()).BindPointer(seat, convert)
}

// Bind makes the devices drive a seat's actions, in place of any map that the seat had.
// It keeps no reference to m. Nil takes the map away, and with it the seat's share of the gamepads.
func (b *Bindings) Bind(seat int, m Map) {
	var actions [keyCount]engine.Actions
	for action, keys := range m {
		for _, key := range keys {
			mustExist("Bind", key)
			actions[key] = actions[key].With(action)
		}
	}
	s := b.seat("Bind", seat)
	s.actions = actions
	s.mapped = m != nil
}

// BindPointer gives a seat the pointer. Window points mean nothing to a
// simulation, so convert turns them into its coordinates on every tick; the
// ToWorld method of render.Screen does that. Nil takes the pointer away.
func (b *Bindings) BindPointer(seat int, convert func(engine.Vec2) engine.Vec2) {
	b.seat("BindPointer", seat).convert = convert
}

// BindStick chooses a seat's stick. Of several gamepads, the one that leans furthest counts.
func (b *Bindings) BindStick(seat int, stick Stick) {
	mustBeBelow("BindStick", "stick", int(stick), int(NoStick)+1)
	b.seat("BindStick", seat).stick = stick
}

// Assign gives a gamepad's number to one seat, or to [NoSeat], whether it is connected or not.
func (b *Bindings) Assign(gamepad, seat int) {
	mustBeBelow("Assign", "gamepad", gamepad, MaxGamepads)
	if seat != NoSeat {
		b.seat("Assign", seat)
	}
	b.assigned[gamepad].chosen, b.assigned[gamepad].seat = true, seat
}

// SeatOf returns the seat that a gamepad drives, or [NoSeat].
func (b *Bindings) SeatOf(gamepad int) int {
	mustBeBelow("SeatOf", "gamepad", gamepad, MaxGamepads)
	if a := b.assigned[gamepad]; a.chosen {
		return a.seat
	}
	for turn := gamepad; ; {
		before := turn
		for i := range b.seats {
			if b.seats[i].mapped {
				turn--
				if turn < 0 {
					return b.seats[i].number
				}
			}
		}
		if turn == before {
			return NoSeat
		}
	}
}

func (b *Bindings) seat(operation string, number int) *boundSeat {
	mustBeBelow(operation, "seat", number, engine.MaxSeats)
	i := 0
	for i < len(b.seats) && b.seats[i].number < number {
		i++
	}
	if i == len(b.seats) || b.seats[i].number != number {
		b.seats = slices.Insert(b.seats, i, boundSeat{number: number})
	}
	return &b.seats[i]
}

// follow notes which actions begin or end now that these keys are held. It runs
// after every change, so that a tap within one tick leaves both edges.
func (b *Bindings) follow(held []hold) {
	for i := range b.seats {
		seat := &b.seats[i]
		var now engine.Actions
		for _, h := range held {
			if !h.muted && (!h.key.OnGamepad() || b.SeatOf(h.gamepad) == seat.number) {
				now |= seat.actions[h.key]
			}
		}
		in := &seat.input
		in.Pressed |= now &^ in.Held
		in.Released |= in.Held &^ now
		in.Held = now
	}
}

func (b *Bindings) lean(seat *boundSeat, state *State) (furthest engine.Vec2) {
	for i := range state.gamepads {
		g := &state.gamepads[i]
		v := [...]engine.Vec2{LeftStick: g.LeftStick, RightStick: g.RightStick, NoStick: {}}[seat.stick]
		if v.LenSq() > furthest.LenSq() && b.SeatOf(i) == seat.number {
			furthest = v
		}
	}
	return furthest
}

// feed hands each seat's input to the coming tick. The engine keeps what it was
// last fed, so idle devices say nothing, and a script can drive a bound seat.
func (b *Bindings) feed(system *engine.System, state *State, claimed bool) {
	for i := range b.seats {
		seat := &b.seats[i]
		var pointer, stick engine.Vec2
		if !claimed {
			seat.pointer, stick = state.pointer, b.lean(seat, state)
		}
		if seat.convert != nil {
			pointer = seat.convert(seat.pointer)
		}
		if in := &seat.input; in.Pressed|in.Released != 0 || pointer != in.Pointer || stick != in.Stick {
			in.Pointer = pointer
			in.Stick = stick
			system.Feed(seat.number, *in)
			in.Pressed = 0
			in.Released = 0
		}
	}
}
