package input_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func TestAKeyboardForOnePlayerAndAGamepadForAnother(t *testing.T) {
	r := newRig(t)
	for seat := range 2 {
		input.Bind(r.app, seat, input.Map{forward: {input.KeyW, input.MouseLeft}, fire: {input.GamepadA}})
	}
	input.AssignKeyboard(r.app, 0)
	r.Press(input.KeyW)
	r.Press(input.MouseLeft)
	r.SetButton(0, input.GamepadA, true)
	r.tick()
	r.bindings().AssignKeyboard(1) // the players change places, with everything still down
	r.tick()
	expect(t, r.seats[0], edges{forwards, forwards, none}, edges{firing, firing, forwards})
	expect(t, r.seats[1], edges{firing, firing, none}, edges{forwards, forwards, firing})
}

func TestTheKeyboardsSeatGetsAGamepadLast(t *testing.T) {
	r := newRig(t)
	b := r.bindings()
	b.Bind(1, input.Map{})
	b.Bind(5, input.Map{})
	for keyboard, want := range map[int][]int{
		input.AllSeats: {0, 1, 5, 0}, input.NoSeat: {0, 1, 5, 0}, 0: {1, 5, 0, 1}, 1: {0, 5, 1, 0}, 5: {0, 1, 5, 0}, 9: {0, 1, 5, 0},
	} {
		b.AssignKeyboard(keyboard)
		expect(t, []int{b.KeyboardSeat()}, keyboard)
		expect(t, []int{b.SeatOf(0), b.SeatOf(1), b.SeatOf(2), b.SeatOf(3)}, want...)
	}
}

func TestASeatWithoutTheKeyboardHasNoArrowsAndNoPointer(t *testing.T) {
	r := newRig(t)
	b := r.bindings()
	b.BindStick(0, input.ArrowKeys)
	b.BindPointer(0, func(p engine.Vec2) engine.Vec2 { return p })
	b.AssignKeyboard(1)
	r.Press(input.KeyArrowUp)
	r.MovePointer(engine.Vec2{X: 5})
	r.tick()
	expect(t, []engine.Vec2{r.stick, r.aims[0]}, engine.Vec2{}, engine.Vec2{})
	expect(t, []uint64{b.SeatsUsing(input.KeyArrowUp)}, 0)
}
