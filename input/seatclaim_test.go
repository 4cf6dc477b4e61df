package input_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func TestAClaimOnOneSeatLeavesTheOthersTheirInput(t *testing.T) {
	r := newRig(t)
	for seat := range 2 {
		input.Bind(r.app, seat, input.Map{forward: {input.KeyW}, fire: {input.GamepadA}})
	}
	r.claim().TakeSeat(0, input.GamepadA)
	r.Press(input.KeyW)
	r.SetAxis(0, input.LeftX, 1)
	r.SetButton(0, input.GamepadA, true)
	r.tick()
	r.expectState(input.GamepadA, false, false, false)
	near(t, r.stick, engine.Vec2{})

	r.SetButton(1, input.GamepadA, true)
	r.frame(1)
	r.tick() // the claim has lapsed, but W has not been pressed anew
	both := forwards | firing
	expect(t, r.seats[0], edges{}, edges{}, edges{})
	expect(t, r.seats[1], edges{forwards, forwards, none}, edges{both, firing, none}, edges{held: both})
}

func TestWhichSeatsUseAKey(t *testing.T) {
	r := newRig(t)
	bindings := engine.Resource[input.Bindings](r.app.View())
	bindings.BindStick(2, input.ArrowKeys)
	got := []uint64{bindings.SeatsUsing(input.KeyW), bindings.SeatsUsing(input.KeyArrowUp), bindings.SeatsUsing(input.KeyQ)}
	expect(t, got, 0b001, 0b101, 0)
}
