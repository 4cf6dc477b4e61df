//go:build cgo

package sdlinput

import (
	"math"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/input"
)

// gamepad is an open SDL controller, and its number in package input, which has only a few numbers to give out.
type gamepad struct {
	controller *sdl.GameController
	number     int
}

// handleDevice opens a gamepad that was plugged in, or closes one that was unplugged.
func (s *Source) handleDevice(e *sdl.ControllerDeviceEvent) {
	switch g, known := s.gamepads[e.Which]; {
	case e.Type == sdl.CONTROLLERDEVICEADDED:
		s.open(int(e.Which)) // in this event, Which is a device index and not an instance id
	case e.Type == sdl.CONTROLLERDEVICEREMOVED && known:
		g.controller.Close()
		delete(s.gamepads, e.Which)
		s.devices.Disconnect(g.number)
		if s.waiting { // a number is free now, so try the gamepads that got none
			s.waiting = false
			for index := range sdl.NumJoysticks() {
				s.open(index)
			}
		}
	}
}

// open connects the gamepad at an SDL device index, unless it is open already.
func (s *Source) open(index int) {
	id := sdl.JoystickGetDeviceInstanceID(index)
	if _, known := s.gamepads[id]; known {
		return
	}
	controller := sdl.GameControllerOpen(index)
	if controller == nil { // it has gone again, or is not a gamepad
		return
	}
	name := controller.Name()
	model := sdl.JoystickGetGUIDString(controller.Joystick().GUID())
	number, ok := s.devices.Connect(name, model+name) // by the second, a gamepad that comes back gets its old number
	if !ok {                                          // every number is taken
		controller.Close()
		s.waiting = true
		return
	}
	s.gamepads[id] = gamepad{controller, number}
}

// handleButton reports a press or a release of a gamepad's button. Like handleAxis, it relies on package input
// having the buttons and axes in SDL's order.
func (s *Source) handleButton(e *sdl.ControllerButtonEvent) {
	if g, ok := s.gamepads[e.Which]; ok && !s.unfocused && e.Button <= sdl.CONTROLLER_BUTTON_DPAD_RIGHT {
		s.devices.SetButton(g.number, input.GamepadA+input.Key(e.Button), e.Type == sdl.CONTROLLERBUTTONDOWN)
	}
}

func (s *Source) handleAxis(e *sdl.ControllerAxisEvent) {
	// Losing the focus releases every key, including those that stand for a stick's directions. SDL still reports
	// the stick on its way to the centre, which would press such a key again.
	g, ok := s.gamepads[e.Which]
	if !ok || s.unfocused || e.Axis > sdl.CONTROLLER_AXIS_TRIGGERRIGHT {
		return
	}
	axis := input.Axis(e.Axis)
	value := float32(e.Value) / math.MaxInt16
	// SDL's sticks have y down, and those of package input have y up.
	if axis == input.LeftY || axis == input.RightY {
		value = -value
	}
	s.devices.SetAxis(g.number, axis, value)
}
