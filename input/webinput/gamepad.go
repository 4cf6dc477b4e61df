//go:build js

package webinput

import (
	"syscall/js"
	"time"

	"github.com/colonnade-engine/colonnade/input"
)

// This file polls the gamepads. A browser reveals them only after one of their buttons has been pressed. Those that it
// cannot map to its standard layout are left out, as SDL leaves out those that it has no mapping for.

type gamepads struct {
	list  js.Value  // navigator.getGamepads, bound
	slots []gamepad // by the browser's index
	poll  bool      // some gamepad may be there; a game without one does not pay for the polling
}

// gamepad is a place in the browser's list.
type gamepad struct {
	connected bool
	number    int      // in package input
	changed   float64  // the timestamp of the state that was last reported
	motors    js.Value // its vibrationActuator, if it has one
}

// padButtons has the key for each button of the standard layout. The two triggers are reported as axes.
var padButtons = [...]input.Key{
	input.GamepadA, input.GamepadB, input.GamepadX, input.GamepadY,
	input.GamepadLeftShoulder, input.GamepadRightShoulder, input.GamepadLeftTrigger, input.GamepadRightTrigger,
	input.GamepadBack, input.GamepadStart, input.GamepadLeftStick, input.GamepadRightStick,
	input.GamepadUp, input.GamepadDown, input.GamepadLeft, input.GamepadRight, input.GamepadGuide,
}

func (s *Source) listenToGamepads() {
	list := s.navigator.Get("getGamepads")
	if !list.Truthy() { // some browsers have it only on a page with HTTPS
		return
	}
	s.gamepads.list = list.Call("bind", s.navigator)
	if !s.gamepadsAllowed() {
		return
	}
	s.gamepads.poll = true
	s.listen(js.Global(), "gamepadconnected", func(js.Value) { s.gamepads.poll = true })
	s.listen(js.Global(), "gamepaddisconnected", func(event js.Value) { // another may have its index by the next Sync
		if index := event.Get("gamepad").Get("index").Int(); index < len(s.gamepads.slots) {
			s.disconnect(&s.gamepads.slots[index])
		}
	})
}

// gamepadsAllowed reports whether the page may list gamepads. In a frame without that permission, the call throws.
func (s *Source) gamepadsAllowed() (allowed bool) {
	defer func() { allowed = recover() == nil }()
	s.gamepads.list.Invoke()
	return true
}

func (s *Source) readGamepads() {
	g := &s.gamepads
	if !g.poll {
		return
	}
	g.poll = false
	list := g.list.Invoke()
	for len(g.slots) < list.Length() {
		g.slots = append(g.slots, gamepad{})
	}
	for index := range g.slots {
		slot := &g.slots[index]
		pad := list.Index(index)
		if !pad.Truthy() {
			s.disconnect(slot)
			continue
		}
		g.poll = true
		if slot.connected || s.connect(slot, pad) {
			s.readGamepad(slot, pad)
		}
	}
}

// connect gives a gamepad a number, and reports whether it has the standard layout and a number was free.
func (s *Source) connect(slot *gamepad, pad js.Value) bool {
	if pad.Get("mapping").String() != "standard" {
		return false
	}
	model := pad.Get("id").String()
	slot.number, slot.connected = s.devices.Connect(model, model)
	slot.changed = -1
	slot.motors = pad.Get("vibrationActuator")
	return slot.connected
}

func (s *Source) disconnect(slot *gamepad) {
	if slot.connected {
		s.devices.Disconnect(slot.number)
	}
	*slot = gamepad{}
}

func (s *Source) disconnectGamepads() {
	for i := range s.gamepads.slots {
		s.disconnect(&s.gamepads.slots[i])
	}
	s.gamepads.poll = false
}

// readGamepad reports a gamepad's state, if that has changed and the game has the focus.
func (s *Source) readGamepad(slot *gamepad, pad js.Value) {
	if !s.focused {
		slot.changed = -1
		return
	}
	changed := pad.Get("timestamp").Float()
	if changed == slot.changed {
		return
	}
	slot.changed = changed

	buttons := pad.Get("buttons")
	for i, key := range padButtons[:min(buttons.Length(), len(padButtons))] {
		button := buttons.Index(i)
		switch key {
		case input.GamepadLeftTrigger:
			s.devices.SetAxis(slot.number, input.LeftTrigger, float32(button.Get("value").Float()))
		case input.GamepadRightTrigger:
			s.devices.SetAxis(slot.number, input.RightTrigger, float32(button.Get("value").Float()))
		default:
			s.devices.SetButton(slot.number, key, button.Get("pressed").Bool())
		}
	}

	// The standard layout has the sticks in package input's order, but with y down.
	axes := pad.Get("axes")
	for axis := range input.Axis(min(axes.Length(), int(input.LeftTrigger))) {
		value := float32(axes.Index(int(axis)).Float())
		if axis == input.LeftY || axis == input.RightY {
			value = -value
		}
		s.devices.SetAxis(slot.number, axis, value)
	}
}

// rumble carries out the requests for rumble.
func (s *Source) rumble() {
	for number, v := range s.devices.RumbleRequests(time.Now(), s.focused) {
		for _, slot := range s.gamepads.slots {
			if slot.connected && slot.number == number && slot.motors.Truthy() {
				shake(slot.motors, v)
			}
		}
	}
}

func shake(motors js.Value, v input.Vibration) {
	if v == (input.Vibration{}) {
		ignoreRefusal(motors.Call("reset"))
		return
	}
	effect := map[string]any{"duration": v.Seconds * 1000, "strongMagnitude": v.Low, "weakMagnitude": v.High}
	ignoreRefusal(motors.Call("playEffect", "dual-rumble", effect))
}
