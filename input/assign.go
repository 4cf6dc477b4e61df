package input

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file decides which seat each device drives.

const (
	// NoSeat is the seat of a device that drives none.
	NoSeat = -1
	// AllSeats is the seat of the keyboard and the mouse while they serve every seat, as they do at first.
	AllSeats = -2
)

// assignment is the seat that a game has chosen for a device, if it has chosen one.
type assignment struct {
	chosen bool
	seat   int
}

// Assign makes the gamepad with the given number drive one seat, or [NoSeat]. The gamepad need not be connected.
func (b *Bindings) Assign(gamepad, seat int) {
	mustBeBelow("Assign", "gamepad", gamepad, MaxGamepads)
	if seat != NoSeat {
		b.seat("Assign", seat)
	}
	b.assigned[gamepad] = assignment{chosen: true, seat: seat}
}

// AssignKeyboard is [Bindings.AssignKeyboard], for setting up an app.
func AssignKeyboard(app *engine.App, seat int) {
	engine.Resource[Bindings](app.View()).AssignKeyboard(seat)
}

// AssignKeyboard makes the keyboard and the mouse drive only one seat, or [NoSeat], or [AllSeats] again. The seat that
// has them comes last when gamepads are shared out. So two seats can have the same map, and the first gamepad goes to
// the player without the keyboard.
func (b *Bindings) AssignKeyboard(seat int) {
	if seat != NoSeat && seat != AllSeats {
		b.seat("AssignKeyboard", seat)
	}
	b.keyboard = assignment{chosen: seat != AllSeats, seat: seat}
}

// KeyboardSeat returns the seat that the keyboard and the mouse drive, or [AllSeats] or [NoSeat].
func (b *Bindings) KeyboardSeat() int {
	if !b.keyboard.chosen {
		return AllSeats
	}
	return b.playerOf(b.keyboard.seat)
}

// SeatOf returns the seat that a gamepad drives, or [NoSeat].
func (b *Bindings) SeatOf(gamepad int) int {
	mustBeBelow("SeatOf", "gamepad", gamepad, MaxGamepads)
	if a := b.assigned[gamepad]; a.chosen {
		return b.playerOf(a.seat)
	}

	// Gamepad n goes to the nth of the seats that have a map, counting from 0 and wrapping round.
	var buffer [engine.MaxSeats]int
	turns := buffer[:0]
	for i := range b.seats {
		if b.seats[i].keys != nil {
			turns = append(turns, b.seats[i].number)
		}
	}
	if len(turns) == 0 {
		return NoSeat
	}
	if i := slices.Index(turns, b.KeyboardSeat()); i >= 0 {
		turns = append(slices.Delete(turns, i, i+1), b.KeyboardSeat())
	}
	return turns[gamepad%len(turns)]
}

// serves reports whether the device that has k drives a seat.
func (b *Bindings) serves(k deviceKey, seat int) bool {
	if k.key.OnGamepad() {
		return b.SeatOf(k.gamepad) == seat
	}
	return b.hasKeyboard(seat)
}

// hasKeyboard reports whether the keyboard and the mouse drive a seat.
func (b *Bindings) hasKeyboard(seat int) bool {
	owner := b.KeyboardSeat()
	return owner == seat || owner == AllSeats && !b.isSpare(seat)
}
