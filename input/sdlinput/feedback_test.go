//go:build cgo && !static

package sdlinput

import (
	"cmp"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/input/sdlinput/testdata/virtualpad"
)

func (c *couch) windowEvent(kind uint8) { c.source.Handle(&sdl.WindowEvent{Event: kind}) }

func TestTheSecondStickAndTheTriggersReachTheirSeat(t *testing.T) {
	c := newCouch(t)
	input.AssignKeyboard(c.app, 0)
	pad := c.plug("Red")
	pad.Move(input.RightY, 1)
	pad.Move(input.LeftTrigger, 0.28) // a fifth of the travel beyond the dead zone
	c.tick()
	if want := [2]engine.Analog{1: {Aim: engine.Vec2{Y: 1}, LeftTrigger: 0.2}}; c.analog != want {
		t.Errorf("the seats got %v, want %v", c.analog, want)
	}
}

func TestGamepadsAreReadAgainWhenTheWindowIsBack(t *testing.T) {
	for leaving, returning := range map[uint8]uint8{
		sdl.WINDOWEVENT_FOCUS_LOST: sdl.WINDOWEVENT_FOCUS_GAINED, sdl.WINDOWEVENT_MINIMIZED: sdl.WINDOWEVENT_RESTORED,
	} {
		t.Run("", func(t *testing.T) {
			c := newCouch(t)
			pad := c.plug("Red")
			pad.Move(input.RightTrigger, 1)
			pad.Move(input.LeftTrigger, 1)
			pad.Press(input.GamepadA)
			pad.Press(input.GamepadB)
			c.tick()
			c.windowEvent(leaving)
			pad.Move(input.LeftTrigger, 0)
			pad.Move(input.LeftX, -1)
			pad.Release(input.GamepadB)
			pad.Press(input.GamepadPaddle1)
			c.tick()
			c.windowEvent(returning)
			c.tick()

			want := input.Gamepad{Connected: true, Name: "Red", LeftStick: engine.Vec2{X: -1}, RightTrigger: 1}
			if got := c.state.Gamepad(0); got != want {
				t.Errorf("the gamepad is %+v", got)
			}
			for key := input.GamepadA; key.OnGamepad(); key++ {
				down := key == input.GamepadA || key == input.GamepadPaddle1 || key == input.GamepadRightTrigger || key == input.LeftStickLeft
				if c.state.Held(key) != down {
					t.Errorf("%v: held is %v", key, !down)
				}
			}
		})
	}
}

func TestRumbleReachesTheMotorsAndAlwaysStops(t *testing.T) {
	for name, end := range map[string]func(*couch){
		"Stop":          func(c *couch) { c.rumble.Stop(); c.poll() },
		"loss of focus": func(c *couch) { c.windowEvent(sdl.WINDOWEVENT_FOCUS_LOST); c.poll() },
		"exit":          func(*couch) { sdl.Quit() },
	} {
		t.Run(name, func(t *testing.T) {
			c := newCouch(t)
			red := c.plug("Red")
			blue := c.plug("Blue")
			c.rumble.Seat(1, input.Vibration{Low: 1, High: 0.5, Seconds: 60})
			c.source.Sync()
			if red.Motors() != [2]int{} || blue.Motors() != [2]int{65535, 32767} {
				t.Errorf("the motors run at %v and %v", red.Motors(), blue.Motors())
			}
			end(c)
			if blue.Motors() != [2]int{} {
				t.Errorf("the motors go on at %v", blue.Motors())
			}
		})
	}
}

func TestAMappingMakesAJoystickAGamepad(t *testing.T) {
	c := newCouch(t)
	stick := virtualpad.PlugUnknown(t)
	stick.Press(input.GamepadY) // its button 3
	c.expectFiring("without a mapping", false, false)
	add := func(controls string) {
		t.Helper()
		if err := input.DevicesOf(c.app).AddMappings([]byte(stick.GUID() + ", Arcade, " + controls + "\r\n")); err != nil {
			t.Fatal(err)
		}
	}

	add("a:b3, leftx:a0~")
	stick.Release(input.GamepadY)
	c.tick()
	stick.Press(input.GamepadY)
	stick.Move(input.LeftX, -1)
	c.expectFiring("with one", true, false)
	if got := c.state.Gamepad(0); got.Name != "Arcade" || got.LeftStick.X < 0.99 {
		t.Errorf("the gamepad is %+v", got)
	}
	c.rumble.Gamepad(0, input.Vibration{Low: 1, Seconds: 1}) // it has no motors

	add("touchpad:b3")
	c.expectFiring("with another, which has moved the held button", false, false)
	if !c.state.Held(input.GamepadTouchpad) {
		t.Error("the button is not held in its new place")
	}
}

func TestOnlyANamesChecksumIsClearedFromAGUID(t *testing.T) {
	for guid, want := range map[string]string{
		"0500abcd47616d657061640000000000": "0500000047616d657061640000000000",
		"0300abcd5e0400008e02000010010000": "", // it has ids, so SDL handles the checksum
		"1000abcd000000000000504944564944": "",
		"4e564944494120436f72706f72617469": "", // an old Android one, which is all name
		"xinput":                           "",
	} {
		if got := withoutNameChecksum(guid + ",Pad,a:b0,"); got != cmp.Or(want, guid)+",Pad,a:b0," {
			t.Errorf("%s became %s", guid, got)
		}
	}
}
