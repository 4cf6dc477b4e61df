package input

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// State is the presentation resource that describes the devices in the current
// tick. Read it in the Sample phase: a frame may run any number of ticks, so Draw
// would miss some presses and see others twice. Events are right in either phase.
//
// A gamepad's key, such as [GamepadA], stands for that key on any gamepad.
type State struct {
	held              []heldKey // in the order pressed
	active            []Key     // the keys that are held, and those tapped within this tick
	pressed, released [keyCount]bool
	firstPressed      Key // in this tick; 0 if none
	pointer, wheel    engine.Vec2
	gamepads          [MaxGamepads]Gamepad
}

// heldKey is a key that is down.
type heldKey struct {
	deviceKey         // the key, and the number of its gamepad if it is on one
	muted     seatSet // a Claim took these seats' actions while it was down, so it drives none of them until it is pressed again
}

// Held reports whether key is down. A tap shorter than a tick is pressed and released, but never held.
func (s *State) Held(key Key) bool {
	return slices.ContainsFunc(s.held, func(h heldKey) bool { return h.key == key })
}

// Pressed reports whether key went down in this tick.
func (s *State) Pressed(key Key) bool { return s.pressed[key] }

// Released reports whether key came up in this tick.
func (s *State) Released(key Key) bool { return s.released[key] }

// AnyPressed returns the first key, of any device, that went down in this tick.
func (s *State) AnyPressed() (key Key, ok bool) { return s.firstPressed, s.firstPressed != 0 }

// Pointer returns the pointer's position in window points, from the top left.
func (s *State) Pointer() engine.Vec2 { return s.pointer }

// Wheel returns the notches that the wheel turned in this tick. Positive X is to the right, and positive Y is
// away from the user.
func (s *State) Wheel() engine.Vec2 { return s.wheel }

// Gamepad returns the gamepad with a number, or the zero Gamepad if there is none.
func (s *State) Gamepad(number int) Gamepad {
	if number < 0 || number >= MaxGamepads {
		return Gamepad{}
	}
	return s.gamepads[number]
}

func (s *State) beginTick() {
	s.active = s.active[:0]
	s.firstPressed = 0
	s.wheel = engine.Vec2{}
	for _, h := range s.held {
		s.active = append(s.active, h.key)
	}
	clear(s.pressed[:])
	clear(s.released[:])
}

func (s *State) press(h heldKey) {
	if s.firstPressed == 0 {
		s.firstPressed = h.key
	}
	s.pressed[h.key] = true
	s.held = append(s.held, h)
	s.active = append(s.active, h.key)
}

// release lets a key up, and reports whether it was held. A key is not held if a [Claim] hid its press from the
// game.
func (s *State) release(c deviceKey) bool {
	i := slices.IndexFunc(s.held, func(h heldKey) bool { return h.deviceKey == c })
	if i < 0 {
		return false
	}
	s.held = slices.Delete(s.held, i, i+1)
	s.released[c.key] = true
	if !s.pressed[c.key] {
		s.active = slices.DeleteFunc(s.active, func(k Key) bool { return k == c.key })
	}
	return true
}
