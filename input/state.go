package input

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// State is the presentation resource that describes the keyboard and the mouse
// in the current tick. Read it in the Sample phase: a frame may run any number
// of ticks, so Draw would miss some presses and see others twice. Events are
// right in either phase.
type State struct {
	held              []Key // in the order pressed
	active            []Key // the same, and those tapped within this tick
	pressed, released [keyCount]bool
	pointer           engine.Vec2
}

// Held reports whether key is down. A tap shorter than a tick is pressed and released, but never held.
func (s *State) Held(key Key) bool { return slices.Contains(s.held, key) }

// Pressed reports whether key went down in this tick.
func (s *State) Pressed(key Key) bool { return s.pressed[key] }

// Released reports whether key came up in this tick.
func (s *State) Released(key Key) bool { return s.released[key] }

// Pointer returns the pointer's position in window points, from the top left.
func (s *State) Pointer() engine.Vec2 { return s.pointer }

func (s *State) beginTick() {
	s.active = append(s.active[:0], s.held...)
	clear(s.pressed[:])
	clear(s.released[:])
}

// repeats reports whether this tick has already had the same change.
func (s *State) repeats(c change) bool {
	if c.down {
		return s.pressed[c.key]
	}
	return s.released[c.key]
}

func (s *State) apply(c change) {
	s.pointer = c.pointer
	if c.down {
		s.pressed[c.key] = true
		s.held, s.active = append(s.held, c.key), append(s.active, c.key)
		return
	}
	s.released[c.key] = true
	s.held = without(s.held, c.key)
	if !s.pressed[c.key] {
		s.active = without(s.active, c.key)
	}
}

func without(keys []Key, key Key) []Key {
	return slices.DeleteFunc(keys, func(k Key) bool { return k == key })
}
