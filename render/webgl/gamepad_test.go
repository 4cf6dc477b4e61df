//go:build js

package webgl_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/input"
)

// The DevTools protocol has no gamepads, so a script stands in for the browser's list of them.
func padPage(t *testing.T) *page {
	script(`globalThis.pads = [null, null, null, null];
		navigator.getGamepads = () => [...pads];
		globalThis.effects = [];
		const vibrationActuator = {
			playEffect: async (kind, e) => effects.push([kind, e.strongMagnitude, e.weakMagnitude, e.duration].join(' ')),
			reset: async () => effects.push('stop'),
		};
		globalThis.plug = (index, id, mapping) => {
			const buttons = Array.from({length: 17}, () => ({pressed: false, value: 0}));
			pads[index] = {index, id, mapping, buttons, axes: [0, 0, 0, 0], timestamp: 0, vibrationActuator};
			dispatchEvent(Object.assign(new Event('gamepadconnected'), {gamepad: pads[index]}));
		};
		globalThis.unplug = index => {
			const gamepad = pads[index];
			pads[index] = null;
			dispatchEvent(Object.assign(new Event('gamepaddisconnected'), {gamepad}));
		};
		globalThis.push = (index, button, value) => {
			pads[index].buttons[button] = {pressed: value > 0, value};
			pads[index].timestamp++;
		};`)
	t.Cleanup(func() { script("delete navigator.getGamepads") })
	return openPage(t, embedded)
}

func TestAGamepadHasTheStandardLayout(t *testing.T) {
	p := padPage(t)
	script("plug(0, 'Wheel', ''); plug(2, 'Pad', 'standard')")
	p.expect(input.GamepadConnected{Gamepad: 0, Name: "Pad"})
	for button, name := range []string{
		"A", "B", "X", "Y", "LeftShoulder", "RightShoulder", "LeftTrigger", "RightTrigger", "Back", "Start",
		"LeftStick", "RightStick", "Up", "Down", "Left", "Right", "Guide",
	} {
		script("push(2, %d, 1)", button)
		p.frame()
		script("push(2, %d, 0)", button)
		p.sees(name, "down Gamepad"+name, "up Gamepad"+name)
	}

	script("pads[2].axes = [0, -1, 1, 0]; push(2, 7, 0.55)")
	p.sees("the sticks", "down GamepadRightTrigger", "down LeftStickUp", "down RightStickRight")
	pad := p.state.Gamepad(0)
	want(t, "the left stick", pad.LeftStick, vec(0, 1))
	want(t, "the right stick", pad.RightStick, vec(1, 0))
	want(t, "the trigger, in hundredths", int(pad.RightTrigger*100+0.5), 50)
}

func TestAGamepadLetsGoWhenItLeavesOrTheFocusDoes(t *testing.T) {
	p := padPage(t)
	script("plug(0, 'First', 'standard'); push(0, 0, 1)")
	p.sees("a press", "down GamepadA")
	p.click(20, 210)
	script("push(0, 1, 1)")
	p.sees("without the focus", "focus lost", "up GamepadA")
	script("push(0, 1, 0); game.focus()")
	p.sees("with the focus again", "down GamepadA")

	script("unplug(0); plug(0, 'Second', 'standard')")
	p.sees("a swap between two frames", "up GamepadA")
	p.expect(input.GamepadConnected{Gamepad: 0, Name: "Second"})
	script("unplug(0)")
	p.expect(input.GamepadDisconnected{Gamepad: 0})
}

func TestRumbleReachesTheMotorsAndEndsWithTheFocus(t *testing.T) {
	p := padPage(t)
	script("plug(1, 'Pad', 'standard')")
	p.expect(input.GamepadConnected{Gamepad: 0, Name: "Pad"})
	p.rumble.Gamepad(0, input.Vibration{Low: 0.5, High: 0.25, Seconds: 60})
	p.frame()
	script("other.focus()")
	want(t, "the effects, before another frame", script("effects.join(', ')").String(), "dual-rumble 0.5 0.25 1000, stop")
}

func TestAPageThatMayNotListGamepadsStillPlays(t *testing.T) {
	script("navigator.getGamepads = () => { throw new DOMException('disallowed', 'SecurityError') }")
	defer script("delete navigator.getGamepads")
	p := openPage(t, "")
	p.tap(keyA)
	p.sees("the keyboard", "down A", "up A")
}
