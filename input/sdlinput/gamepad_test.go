//go:build cgo && !static

package sdlinput

import (
	"runtime"
	"slices"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/input/sdlinput/testdata/virtualpad"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

const fire engine.Action = 0

// couch is an app with two seats, fed from SDL's own queue.
type couch struct {
	t      *testing.T
	app    *engine.App
	source *Source
	state  *input.State
	seats  [2]engine.Input
	analog [2]engine.Analog
	rumble input.Rumble
}

func newCouch(t *testing.T) *couch {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	t.Cleanup(sdl.Quit)
	t.Setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000") // whatever is really plugged in
	app := engine.New(engine.Options{Workers: 1})
	input.Install(app)
	c := &couch{t: t, app: app, source: New(app), state: engine.ReadResource[input.State](app.View())}
	for seat := range c.seats {
		input.Bind(app, seat, input.Map{fire: {input.GamepadA, input.GamepadRightTrigger}})
	}
	app.Add(engine.Update, func(s *engine.System) func() {
		analog := engine.AnalogOf(s)
		return func() {
			for seat := range c.seats {
				c.seats[seat] = s.Input(seat)
				c.analog[seat] = engine.Analog{Aim: analog.Aim(seat), LeftTrigger: analog.LeftTrigger(seat), RightTrigger: analog.RightTrigger(seat)}
			}
		}
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		c.rumble = input.RumbleOf(s)
		return func() {}
	})
	return c
}

func (c *couch) poll() {
	c.source.Sync()
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		c.source.Handle(event)
	}
}

func (c *couch) tick() {
	c.poll()
	if err := c.app.Tick(); err != nil {
		c.t.Fatal(err)
	}
}

func (c *couch) plug(name string) *virtualpad.Pad {
	pad := virtualpad.Plug(c.t, name)
	c.tick()
	return pad
}

func (c *couch) expectFiring(when string, want ...bool) {
	c.t.Helper()
	c.tick()
	if got := []bool{c.seats[0].Held.Has(fire), c.seats[1].Held.Has(fire)}; !slices.Equal(got, want) {
		c.t.Errorf("%s: the seats fire %v, want %v", when, got, want)
	}
}

func TestEveryButtonAndAxisOfAGamepad(t *testing.T) {
	c := newCouch(t)
	pad := c.plug("Red")
	if got := c.state.Gamepad(0); got != (input.Gamepad{Connected: true, Name: "Red"}) {
		t.Errorf("at rest the gamepad is %+v", got)
	}
	only := func(want input.Key) {
		t.Helper()
		c.tick()
		for key := input.GamepadA; key.OnGamepad(); key++ {
			if c.state.Held(key) != (key == want) {
				t.Errorf("with %v down, %v: held is %v", want, key, c.state.Held(key))
			}
		}
	}
	for button, name := range map[sdl.GameControllerButton]string{
		sdl.CONTROLLER_BUTTON_A: "A", sdl.CONTROLLER_BUTTON_B: "B", sdl.CONTROLLER_BUTTON_X: "X", sdl.CONTROLLER_BUTTON_Y: "Y",
		sdl.CONTROLLER_BUTTON_BACK: "Back", sdl.CONTROLLER_BUTTON_START: "Start",
		sdl.CONTROLLER_BUTTON_LEFTSTICK: "LeftStick", sdl.CONTROLLER_BUTTON_RIGHTSTICK: "RightStick",
		sdl.CONTROLLER_BUTTON_LEFTSHOULDER: "LeftShoulder", sdl.CONTROLLER_BUTTON_RIGHTSHOULDER: "RightShoulder",
		sdl.CONTROLLER_BUTTON_DPAD_UP: "Up", sdl.CONTROLLER_BUTTON_DPAD_DOWN: "Down",
		sdl.CONTROLLER_BUTTON_DPAD_LEFT: "Left", sdl.CONTROLLER_BUTTON_DPAD_RIGHT: "Right",
	} {
		want, err := input.ParseKey("Gamepad" + name)
		if err != nil || want != input.GamepadA+input.Key(button) {
			t.Fatalf("SDL's button %d is not %v: %v", button, want, err)
		}
		pad.Press(want)
		only(want)
		pad.Release(want)
		only(0)
	}
	for button := input.GamepadMisc; button <= input.GamepadPaddle4; button++ { // SDL maps no touchpad by itself
		pad.Press(button)
		only(button)
		pad.Release(button)
		only(0)
	}
	for want, to := range map[input.Key]struct {
		axis  input.Axis
		value float32
	}{
		input.LeftStickLeft: {input.LeftX, -1}, input.LeftStickRight: {input.LeftX, 1},
		input.LeftStickUp: {input.LeftY, 1}, input.LeftStickDown: {input.LeftY, -1},
		input.RightStickLeft: {input.RightX, -1}, input.RightStickRight: {input.RightX, 1},
		input.RightStickUp: {input.RightY, 1}, input.RightStickDown: {input.RightY, -1},
		input.GamepadLeftTrigger: {input.LeftTrigger, 1}, input.GamepadRightTrigger: {input.RightTrigger, 1},
	} {
		pad.Move(to.axis, to.value)
		only(want)
		pad.Move(to.axis, 0)
		only(0)
	}

	pad.Move(input.LeftY, 0.6)
	c.tick()
	if got := c.seats[0].Stick; got.Sub(engine.Vec2{Y: 0.5}).Len() > 0.001 || c.seats[1].Stick != (engine.Vec2{}) {
		t.Errorf("the seats' sticks are %v and %v, want the first half way up", got, c.seats[1].Stick)
	}
}

func TestSeatsKeepTheirGamepadsAcrossUnplugging(t *testing.T) {
	c := newCouch(t)
	gone := engine.NewReader[input.GamepadDisconnected](c.app.View())
	red := c.plug("Red")
	blue := c.plug("Blue")
	red.Press(input.GamepadA)
	blue.Move(input.RightTrigger, 1)
	c.expectFiring("both", true, true)
	red.Unplug()
	c.expectFiring("without the first", false, true)
	blue.Unplug()
	c.expectFiring("without either", false, false)
	if got := slices.Collect(gone.All()); !slices.Equal(got, []input.GamepadDisconnected{{Gamepad: 0}, {Gamepad: 1}}) {
		t.Errorf("disconnected: %v", got)
	}

	c.plug("Blue").Press(input.GamepadA)
	c.expectFiring("the second came back first", false, true)
	c.plug("Spare").Press(input.GamepadA)
	c.expectFiring("a spare stands in", true, true)
}

func TestAGamepadTooManyWaitsForANumber(t *testing.T) {
	c := newCouch(t)
	first := c.plug("Common")
	for range input.MaxGamepads - 1 {
		c.plug("Common")
	}
	late := c.plug("Late")
	first.Unplug()
	c.tick()
	late.Press(input.GamepadA)
	c.expectFiring("the late one", true, false)
}

func TestGamepadTapBetweenTicks(t *testing.T) {
	c := newCouch(t)
	pad := c.plug("Red")
	pad.Press(input.GamepadA)
	c.poll()
	pad.Release(input.GamepadA)
	c.tick()
	if !c.seats[0].Pressed.Has(fire) || !c.seats[0].Released.Has(fire) {
		t.Errorf("the tick got %+v", c.seats[0])
	}
}

func TestGamepadsRestWhileTheWindowIsLeft(t *testing.T) {
	c := newCouch(t)
	pad := c.plug("Red")
	pad.Move(input.RightTrigger, 1)
	c.expectFiring("before", true, false)
	c.source.Handle(&sdl.WindowEvent{Event: sdl.WINDOWEVENT_FOCUS_LOST})
	pad.Move(input.RightTrigger, 0.9)
	c.expectFiring("away", false, false)
	c.source.Handle(&sdl.WindowEvent{Event: sdl.WINDOWEVENT_FOCUS_GAINED})
	pad.Press(input.GamepadA)
	c.expectFiring("back", true, false)
}

func TestPollingAGamepadDoesNotAllocate(t *testing.T) {
	c := newCouch(t)
	pad := c.plug("Red")
	lean := float32(1)
	if allocations := allocs.PerRun(100, func() {
		lean = -lean
		pad.Move(input.LeftX, lean)
		c.tick()
	}); allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}
