package input

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// State is the presentation resource that describes the devices in the current
// tick. Read it in the Sample phase: a frame may run any number of ticks, so Draw
// would miss some presses and see others twice. Events are right in either phase.
//
// A gamepad's key stands for that key on any gamepad.
type State struct {
	held              []hold // in the order pressed
	active            []Key  // the same, and those tapped within this tick
	pressed, released [keyCount]bool
	first             Key
	pointer, wheel    engine.Vec2
	gamepads          [MaxGamepads]Gamepad
}

type hold struct {
	control
	muted bool // it drives no action until it is pressed again
}

// Held reports whether key is down. A tap shorter than a tick is pressed and released, but never held.
func (s *State) Held(key Key) bool {
	return slices.ContainsFunc(s.held, func(h hold) bool { return h.key == key })
}

// Pressed reports whether key went down in this tick.
func (s *State) Pressed(key Key) bool { return s.pressed[key] }

// Released reports whether key came up in this tick.
func (s *State) Released(key Key) bool { return s.released[key] }

// AnyPressed returns the first key, of any device, that went down in this tick.
func (s *State) AnyPressed() (key Key, ok bool) { return s.first, s.first != 0 }

// Pointer returns the pointer's position in window points, from the top left.
func (s *State) Pointer() engine.Vec2 { return s.pointer }

// Wheel returns the notches that the wheel turned in this tick: right, and away from the user.
func (s *State) Wheel() engine.Vec2 { return s.wheel }

// Gamepad returns the gamepad with a number, which is zero if there is none.
func (s *State) Gamepad(number int) Gamepad {
	if number < 0 || number >= MaxGamepads {
		return Gamepad{}
	}
	return s.gamepads[number]
}

func (s *State) beginTick() {
	s.active = s.active[:0]
	s.first = 0
	s.wheel = engine.Vec2{}
	for _, h := range s.held {
		s.active = append(s.active, h.key)
	}
	clear(s.pressed[:])
	clear(s.released[:])
}

func (s *State) press(h hold) {
	if s.first == 0 {
		s.first = h.key
	}
	s.pressed[h.key] = true
	s.held = append(s.held, h)
	s.active = append(s.active, h.key)
}

// release reports false for a key whose press was claimed.
func (s *State) release(c control) bool {
	i := slices.IndexFunc(s.held, func(h hold) bool { return h.control == c })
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
