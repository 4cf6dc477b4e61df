package input_test

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

var padMap = input.Map{forward: {input.LeftStickUp}, fire: {input.GamepadA}}

func (r *rig) bindings() *input.Bindings { return engine.Resource[input.Bindings](r.app.View()) }

func near(t *testing.T, got, want engine.Vec2) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-5) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDeadZone(t *testing.T) {
	nan := float32(math.NaN())
	for _, c := range []struct {
		dead      float32
		raw, want engine.Vec2
	}{
		{0, engine.Vec2{X: 0.14, Y: -0.14}, engine.Vec2{}},
		{0, engine.Vec2{X: 0.36, Y: -0.48}, engine.Vec2{X: 0.3, Y: -0.4}},
		{0, engine.Vec2{X: 1, Y: 7}, engine.Vec2{X: math.Sqrt2 / 2, Y: math.Sqrt2 / 2}},
		{0, engine.Vec2{X: nan, Y: 1}, engine.Vec2{Y: 1}},
		{0.5, engine.Vec2{X: 0.75}, engine.Vec2{X: 0.5}},
		{1, engine.Vec2{X: 1}, engine.Vec2{X: 1}},
	} {
		r := newRig(t)
		r.DeadZone = c.dead
		r.SetAxis(0, input.LeftX, c.raw.X)
		r.SetAxis(0, input.LeftY, c.raw.Y)
		r.tick()
		r.tick() // it lasts
		near(t, r.state.Gamepad(0).LeftStick, c.want)
		near(t, r.stick, c.want)
	}
}

func TestATremblingStickPressesOnce(t *testing.T) {
	r := newRig(t)
	input.Bind(r.app, 0, padMap)
	for _, lean := range []float32{0.5, 0.55, 0.5, 0.55, 0.4} {
		r.SetAxis(0, input.LeftY, lean)
		r.tick()
	}
	expect(t, r.seats[0], edges{}, edges{forwards, forwards, none}, edges{held: forwards}, edges{held: forwards}, edges{released: forwards})
}

func TestChoosingTheStick(t *testing.T) {
	r := newRig(t)
	r.SetAxis(0, input.LeftX, 1)
	r.SetAxis(0, input.RightY, 0.6)
	r.SetAxis(1, input.RightY, -1)
	for stick, want := range []engine.Vec2{input.LeftStick: {X: 1}, input.RightStick: {Y: -1}, input.NoStick: {}} {
		r.bindings().BindStick(0, input.Stick(stick))
		r.tick()
		near(t, r.stick, want)
	}
}

func TestTheArrowKeysAsAStick(t *testing.T) {
	r := newRig(t)
	r.bindings().BindStick(0, input.ArrowKeys)
	r.Tap(input.KeyArrowLeft)
	r.tick()
	near(t, r.stick, engine.Vec2{X: -1})
	r.tick()
	near(t, r.stick, engine.Vec2{})

	r.SetAxis(0, input.LeftX, -1)
	r.tick()
	near(t, r.stick, engine.Vec2{X: -1})
	r.Press(input.KeyArrowRight)
	r.Press(input.KeyArrowUp)
	r.tick()
	near(t, r.stick, engine.Vec2{X: 1, Y: 1}.Normalized())
}

func TestGamepadsAreDealtToSeats(t *testing.T) {
	r := newRig(t)
	b := r.bindings()
	seats := func() []int { return []int{b.SeatOf(0), b.SeatOf(1), b.SeatOf(2)} }
	expect(t, seats(), 0, 0, 0)
	b.Bind(5, padMap)
	b.Bind(3, padMap)
	expect(t, seats(), 0, 3, 5)
	b.Bind(0, nil)
	expect(t, seats(), 3, 5, 3)
	b.Assign(0, 5)
	b.Assign(1, input.NoSeat)
	expect(t, seats(), 5, input.NoSeat, 3)
	b.Bind(3, nil)
	b.Bind(5, nil)
	expect(t, seats(), 5, input.NoSeat, input.NoSeat)
}

func TestTwoGamepadsHoldTheSameButton(t *testing.T) {
	r := newRig(t)
	input.Bind(r.app, 0, padMap)
	r.SetButton(0, input.GamepadA, true)
	r.SetButton(1, input.GamepadA, true)
	r.tick()
	r.SetButton(0, input.GamepadA, false)
	r.tick()
	expect(t, r.seats[0], edges{firing, firing, none}, edges{held: firing})
}

func TestConnectionEvents(t *testing.T) {
	r := newRig(t)
	came := listen[input.GamepadConnected](r)
	went := listen[input.GamepadDisconnected](r)
	r.Connect("Red", "red")
	r.tick()
	r.Disconnect(0)
	r.Connect("Blue", "blue")
	r.tick()
	r.tick()
	expect(t, came(), input.GamepadConnected{Name: "Red"}, input.GamepadConnected{Name: "Blue"})
	expect(t, went(), input.GamepadDisconnected{})
	expect(t, []input.Gamepad{r.state.Gamepad(1), r.state.Gamepad(-1)}, input.Gamepad{}, input.Gamepad{})
}

func TestNothingOfAGamepadSticks(t *testing.T) {
	for name, interrupt := range map[string]func(*rig){
		"unplugging":   func(r *rig) { r.Disconnect(0) },
		"losing focus": func(r *rig) { r.ReleaseAll() },
		"reassigning":  func(r *rig) { r.bindings().Assign(0, 1) },
		"unbinding":    func(r *rig) { r.bindings().Bind(0, nil) },
		"a claim":      func(r *rig) { r.claim().TakeActions() },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			input.Bind(r.app, 0, padMap)
			r.Connect("Red", "red")
			r.Press(input.GamepadA)
			r.SetAxis(0, input.LeftY, 1)
			r.tick()
			interrupt(r)
			r.tick()
			expect(t, r.seats[0], edges{forwards | firing, forwards | firing, none}, edges{released: forwards | firing})
			near(t, r.stick, engine.Vec2{})
		})
	}
}
