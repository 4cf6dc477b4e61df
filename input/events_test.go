package input_test

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func TestTextKeepsItsPlaceAmongTheKeys(t *testing.T) {
	r := newRig(t)
	all := listen[input.Event](r)
	r.Repeat(input.KeyA) // not down
	r.Type("")
	r.Type("é\xff")
	r.Press(input.KeyRightShift)
	r.Repeat(input.KeyRightShift)
	r.Shortcut(input.Copy)
	r.ReleaseAll()
	r.tick()
	expect(t, all(),
		input.Event{Kind: input.Typed, Text: "é\uFFFD"},
		input.Event{Kind: input.Down, Key: input.KeyRightShift, Shift: true},
		input.Event{Kind: input.Repeat, Key: input.KeyRightShift, Shift: true},
		input.Event{Kind: input.Copy, Shift: true},
		input.Event{Kind: input.FocusLost, Shift: true},
		input.Event{Kind: input.Up, Key: input.KeyRightShift})
}

func TestEachNotchOfTheWheelIsATap(t *testing.T) {
	r := newRig(t)
	input.Bind(r.app, 0, input.Map{fire: {input.WheelDown}})
	r.Scroll(engine.Vec2{Y: float32(math.NaN())})
	r.Scroll(engine.Vec2{Y: -2.5})
	r.tick()
	near(t, r.state.Wheel(), engine.Vec2{Y: -2.5})
	r.tick()
	near(t, r.state.Wheel(), engine.Vec2{})
	r.tick()
	r.Scroll(engine.Vec2{Y: -0.5})
	r.tick()
	tap := edges{none, firing, firing}
	expect(t, r.seats[0], tap, tap, edges{}, tap)
}

func TestASpinningWheelHoldsNothingUp(t *testing.T) {
	r := newRig(t)
	for range 200 {
		r.Scroll(engine.Vec2{Y: 1})
	}
	r.Press(input.KeyW)
	r.tick()
	if key, ok := r.state.AnyPressed(); key != input.KeyW || !ok {
		t.Errorf("the first key pressed is %v", key)
	}
	for range 8 {
		r.tick()
	}
	if key, ok := r.state.AnyPressed(); ok {
		t.Errorf("%v is still being tapped", key)
	}
}
