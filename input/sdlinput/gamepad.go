//go:build cgo

package sdlinput

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"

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
			s.openAll()
		}
	case e.Type == sdl.CONTROLLERDEVICEREMAPPED:
		s.readGamepads()
	}
}

func (s *Source) openAll() {
	for index := range sdl.NumJoysticks() {
		s.open(index)
	}
}

// addMappings gives SDL the mappings that are new since the last call.
func (s *Source) addMappings() {
	all := s.devices.Mappings()
	if len(all) == s.mappings {
		return
	}
	for _, mapping := range all[s.mappings:] {
		sdl.GameControllerAddMapping(withoutNameChecksum(mapping)) // package input has checked its form
	}
	s.mappings = len(all)
	s.openAll() // SDL does not announce a joystick that a mapping has turned into a gamepad
}

// withoutNameChecksum clears digits 5 to 8 of a mapping's GUID, if the device has no vendor and product ids. Those
// digits are then a checksum of its name, and the rest is the start of that name. SDL 2.26 reports such a GUID with the
// checksum, but looks its mapping up without.
func withoutNameChecksum(mapping string) string {
	guid, _, _ := strings.Cut(mapping, ",")
	if len(guid) != 32 {
		return mapping
	}
	hasBus := guid[2:4] == "00" && (guid[:2] < "20" || guid[:2] == "ff")
	hasIDs := guid[12:16] == "0000" && guid[20:24] == "0000"
	oldWindowsForm := strings.HasSuffix(guid, "504944564944") // "PIDVID"; it begins with the ids
	if !hasBus || hasIDs || oldWindowsForm {
		return mapping
	}
	return mapping[:4] + "0000" + mapping[8:]
}

// rumble carries out the requests for rumble. SDL stops a gamepad's motors when it closes it, as sdl.Quit does.
func (s *Source) rumble() {
	for number, v := range s.devices.RumbleRequests(time.Now(), !s.unfocused) {
		milliseconds := uint32(math.Ceil(float64(v.Seconds) * 1000)) // rounded up, since 0 would mean for ever
		for _, g := range s.gamepads {
			if g.number == number {
				_ = g.controller.Rumble(uint16(v.Low*math.MaxUint16), uint16(v.High*math.MaxUint16), milliseconds) // it may have no motors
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

// Package input has the axes in SDL's order. So it has the buttons, in two runs: those of an Xbox pad, and the rest.
const (
	commonButtons = sdl.CONTROLLER_BUTTON_DPAD_RIGHT + 1
	allButtons    = commonButtons + uint8(input.GamepadTouchpad-input.GamepadMisc) + 1
	allAxes       = sdl.CONTROLLER_AXIS_TRIGGERRIGHT + 1
)

// readGamepads reports the present state of every gamepad, in the order of their numbers, unless another window has
// the focus.
func (s *Source) readGamepads() {
	if s.unfocused {
		return
	}
	for _, g := range slices.SortedFunc(maps.Values(s.gamepads), func(a, b gamepad) int { return a.number - b.number }) {
		for button := range allButtons { // an older SDL reports the buttons that it does not know as up
			s.setButton(g, button, g.controller.Button(sdl.GameControllerButton(button)) == sdl.PRESSED)
		}
		for axis := range uint8(allAxes) {
			s.setAxis(g, axis, g.controller.Axis(sdl.GameControllerAxis(axis)))
		}
	}
}

func (s *Source) handleButton(e *sdl.ControllerButtonEvent) {
	if g, ok := s.gamepads[e.Which]; ok && !s.unfocused && e.Button < allButtons {
		s.setButton(g, e.Button, e.Type == sdl.CONTROLLERBUTTONDOWN)
	}
}

func (s *Source) handleAxis(e *sdl.ControllerAxisEvent) {
	if g, ok := s.gamepads[e.Which]; ok && !s.unfocused && e.Axis < allAxes {
		s.setAxis(g, e.Axis, e.Value)
	}
}

func (s *Source) setButton(g gamepad, button uint8, down bool) {
	key := input.GamepadA + input.Key(button)
	if button >= commonButtons {
		key = input.GamepadMisc + input.Key(button-commonButtons)
	}
	s.devices.SetButton(g.number, key, down)
}

func (s *Source) setAxis(g gamepad, number uint8, raw int16) {
	axis := input.Axis(number)
	value := float32(raw) / math.MaxInt16
	// SDL's sticks have y down, and those of package input have y up.
	if axis == input.LeftY || axis == input.RightY {
		value = -value
	}
	s.devices.SetAxis(g.number, axis, value)
}
