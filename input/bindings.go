package input

import (
	"maps"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file turns the state of the devices into each seat's input. A seat is one player's place in the
// simulation. An action is a button as the game names it, such as Jump, and a seat's [Map] lists the keys of
// each action. Input is claimed while a user interface keeps it from the game; see [Claim].

// Bindings is the presentation resource that ties devices to seats. A system that changes the bindings while
// the game runs gets it with engine.Resource. Changes count from the next tick.
//
// The keyboard and the mouse serve every seat, until [Bindings.AssignKeyboard] gives them to one. Gamepads are assigned
// round-robin to the seats that have a map, starting with the lowest seat, so a lone player may pick up any gamepad.
// [Bindings.SetPlayers] gives the keys and the devices of the seats that nobody plays to the others.
type Bindings struct {
	seats    []boundSeat // sorted by number
	assigned [MaxGamepads]assignment
	keyboard assignment // of the mouse too
	players  int        // see SetPlayers
}

// Stick names what drives the Stick of a seat's [engine.Input].
type Stick uint8

// The choices of [Stick]. A seat has the left stick until [Bindings.BindStick] says otherwise.
const (
	LeftStick Stick = iota
	RightStick
	NoStick
	ArrowKeys // the arrow keys, or the left stick while they give no direction
)

// boundSeat is the bindings of one seat, and the input that they have produced.
type boundSeat struct {
	number  int
	bound   Map // a copy of what Bind was given
	stick   Stick
	convert func(engine.Vec2) engine.Vec2 // from window points to the simulation's coordinates, or nil
	pointer engine.Vec2                   // in window points; not updated while the actions are claimed
	analog  engine.Analog                 // as last fed, but not rounded
	input   engine.Input                  // the seat's input for the coming tick

	aim, nextAim gameAim // the one in effect, and the one that SetAim has been given since

	seatKeys // worked out by shareKeys
}

// Bind is [Bindings.Bind], for setting up an app.
func Bind(app *engine.App, seat int, m Map) { engine.Resource[Bindings](app.View()).Bind(seat, m) }

// BindPointer is [Bindings.BindPointer], for setting up an app.
func BindPointer(app *engine.App, seat int, convert func(engine.Vec2) engine.Vec2) {
	engine.Resource[Bindings](app.View()).BindPointer(seat, convert)
}

// Bind makes the devices drive a seat's actions, in place of any map that the seat had.
// It keeps no reference to m. A nil m removes the seat's map, so the seat is no longer assigned gamepads
// automatically.
func (b *Bindings) Bind(seat int, m Map) {
	for action, keys := range m {
		for _, key := range keys {
			mustExist("Bind", key)
			engine.Actions(0).With(action) // panics if there is no such action
		}
	}
	s := b.seat("Bind", seat)
	if (m == nil) == (s.bound == nil) && maps.EqualFunc(m, s.bound, slices.Equal) {
		return // so that binding in every tick allocates nothing
	}
	s.bound = nil
	if m != nil {
		s.bound = Map{}
	}
	for action, keys := range m {
		s.bound[action] = slices.Clone(keys)
	}
	b.shareKeys()
}

// BindPointer adds the mouse pointer's position to a seat's input. On every tick, convert turns the position
// from window points into the simulation's coordinates; the ToWorld method of render.Screen does that. A nil
// convert removes the pointer from the seat's input.
func (b *Bindings) BindPointer(seat int, convert func(engine.Vec2) engine.Vec2) {
	b.seat("BindPointer", seat).convert = convert
}

// BindStick chooses a seat's stick. Of several gamepads, the one that leans furthest counts. The second stick,
// which engine.AnalogOf reads, is the right one, or the left if the seat's is [RightStick].
func (b *Bindings) BindStick(seat int, stick Stick) {
	mustBeBelow("BindStick", "stick", int(stick), int(ArrowKeys)+1)
	if s := b.seat("BindStick", seat); s.stick != stick {
		s.stick = stick
		b.shareKeys()
	}
}

// SeatsUsing returns the seats whose actions or stick a key of the keyboard or the mouse drives. Bit n of the result
// stands for seat n.
func (b *Bindings) SeatsUsing(key Key) (seats uint64) {
	if key.OnGamepad() {
		misuse("SeatsUsing", key, "it is on a gamepad", "use SeatOf")
	}
	arrow := key == KeyArrowUp || key == KeyArrowDown || key == KeyArrowLeft || key == KeyArrowRight
	for i := range b.seats {
		seat := &b.seats[i]
		bound := seat.actions[key] != 0 || arrow && seat.arrows
		if bound && b.serves(deviceKey{key: key}, seat.number) {
			seats |= 1 << seat.number
		}
	}
	return seats
}

// seat returns the seat with a number, and adds it if it is new. It panics, naming operation, if the number is
// out of range.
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

// updateActions works out each seat's actions from the keys that are held, and notes which begin or end. It
// runs after every change, so that a tap within one tick shows as both pressed and released. A muted key, one that
// was down while the actions were claimed, does not count.
func (b *Bindings) updateActions(held []heldKey) {
	for i := range b.seats {
		seat := &b.seats[i]
		var now engine.Actions
		for _, h := range held {
			if !h.muted.has(seat.number) && b.serves(h.deviceKey, seat.number) {
				now |= seat.actions[h.key]
			}
		}
		in := &seat.input
		in.Pressed |= now &^ in.Held
		in.Released |= in.Held &^ now
		in.Held = now
	}
}

// stickOf returns a seat's stick, from the arrow keys or from whichever of its gamepads leans furthest.
func (b *Bindings) stickOf(seat *boundSeat, state *State) (furthest engine.Vec2) {
	if seat.arrows && b.hasKeyboard(seat.number) {
		if direction := arrowDirection(state); direction != (engine.Vec2{}) {
			return direction.Normalized()
		}
	}
	for i := range state.gamepads {
		g := &state.gamepads[i]
		v := [...]engine.Vec2{LeftStick: g.LeftStick, RightStick: g.RightStick, NoStick: {}, ArrowKeys: g.LeftStick}[seat.stick]
		if v.LenSq() > furthest.LenSq() && b.SeatOf(i) == seat.number {
			furthest = v
		}
	}
	return furthest
}

// arrowDirection adds up the arrow keys. A tap that begins and ends within one tick counts for that tick.
func arrowDirection(state *State) engine.Vec2 {
	amount := func(key Key) float32 {
		if state.Held(key) || state.Pressed(key) {
			return 1
		}
		return 0
	}
	return engine.Vec2{X: amount(KeyArrowRight) - amount(KeyArrowLeft), Y: amount(KeyArrowUp) - amount(KeyArrowDown)}
}

// feed hands each seat's input to the coming tick, if it has changed. The engine keeps what it was last fed,
// so idle devices feed nothing, and a script can drive a bound seat. While a seat's actions are claimed, its sticks and
// triggers read as at rest, and its pointer keeps its last position.
func (p *sampler) feed(system *engine.System) {
	b := p.bindings
	for i := range b.seats {
		seat := &b.seats[i]
		claimed := p.claim.seats.has(seat.number)
		var pointer, stick engine.Vec2
		var analog engine.Analog
		if !claimed {
			stick = b.stickOf(seat, p.state)
		}
		if !claimed && system.AnalogWanted() {
			analog = p.devices.steady(seat.analog, b.analogOf(seat, p.state))
		}
		if !claimed && b.hasKeyboard(seat.number) {
			seat.pointer = p.state.pointer
		}
		if seat.convert != nil && !b.isSpare(seat.number) {
			pointer = seat.convert(seat.pointer)
		}

		in := &seat.input
		if in.Pressed|in.Released != 0 || pointer != in.Pointer || stick != in.Stick || analog != seat.analog {
			in.Pointer = pointer
			in.Stick = stick
			seat.analog = analog
			system.Feed(seat.number, in.WithAnalog(analog))
			in.Pressed = 0
			in.Released = 0
		}
	}
}
