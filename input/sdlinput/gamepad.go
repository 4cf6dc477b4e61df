//go:build cgo

package sdlinput

import (
	"math"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/input"
)

type gamepad struct {
	controller *sdl.GameController
	number     int
}

func (s *Source) plug(e *sdl.ControllerDeviceEvent) {
	switch g, known := s.gamepads[e.Which]; {
	case e.Type == sdl.CONTROLLERDEVICEADDED:
		s.open(int(e.Which)) // here Which is an index
	case e.Type == sdl.CONTROLLERDEVICEREMOVED && known:
		g.controller.Close()
		delete(s.gamepads, e.Which)
		s.devices.Disconnect(g.number)
		if s.waiting {
			s.waiting = false
			for index := range sdl.NumJoysticks() {
				s.open(index)
			}
		}
	}
}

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
	number, ok := s.devices.Connect(name, model+name)
	if !ok {
		controller.Close()
		s.waiting = true
		return
	}
	s.gamepads[id] = gamepad{controller, number}
}

// button and axis rely on package input having SDL's order.
func (s *Source) button(e *sdl.ControllerButtonEvent) {
	if g, ok := s.gamepads[e.Which]; ok && !s.away && e.Button <= sdl.CONTROLLER_BUTTON_DPAD_RIGHT {
		s.devices.SetButton(g.number, input.GamepadA+input.Key(e.Button), e.Type == sdl.CONTROLLERBUTTONDOWN)
	}
}

func (s *Source) axis(e *sdl.ControllerAxisEvent) {
	// In the background SDL still reports a stick on its way to the centre, which would press it again.
	g, ok := s.gamepads[e.Which]
	if !ok || s.away || e.Axis > sdl.CONTROLLER_AXIS_TRIGGERRIGHT {
		return
	}
	axis := input.Axis(e.Axis)
	value := float32(e.Value) / math.MaxInt16
	if axis == input.LeftY || axis == input.RightY {
		value = -value
	}
	s.devices.SetAxis(g.number, axis, value)
}
