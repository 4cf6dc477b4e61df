package input

import "github.com/colonnade-engine/colonnade/engine"

// Keyboard events, sent in the presentation. Those of one type come in the order
// in which the keys were pressed or released. Mouse buttons do not raise them.
type (
	// KeyDown says that a key went down. The system's auto-repeat does not raise it.
	KeyDown struct{ Key Key }

	// KeyPressed comes on every tick in which a key is held, and once for a shorter tap.
	KeyPressed struct{ Key Key }

	// KeyUp says that a key came up, or that the window lost the focus while it was down.
	KeyUp struct{ Key Key }
)

// Mouse events, sent in the presentation like those of keys. Position is where
// the pointer was at the time, in window points from the top left.
type (
	// LeftButtonDown says that the left button went down.
	LeftButtonDown struct{ Position engine.Vec2 }

	// LeftButtonPressed comes on every tick in which the left button is held.
	LeftButtonPressed struct{ Position engine.Vec2 }

	// LeftButtonUp says that the left button came up.
	LeftButtonUp struct{ Position engine.Vec2 }

	// RightButtonDown says that the right button went down.
	RightButtonDown struct{ Position engine.Vec2 }

	// RightButtonPressed comes on every tick in which the right button is held.
	RightButtonPressed struct{ Position engine.Vec2 }

	// RightButtonUp says that the right button came up.
	RightButtonUp struct{ Position engine.Vec2 }
)

// events holds a sender for each kind of change.
type events struct{ down, pressed, up sender }

type sender func(key Key, pointer engine.Vec2)

func newEvents(s *engine.System) events {
	return events{
		down:    newSender[KeyDown, LeftButtonDown, RightButtonDown](s),
		pressed: newSender[KeyPressed, LeftButtonPressed, RightButtonPressed](s),
		up:      newSender[KeyUp, LeftButtonUp, RightButtonUp](s),
	}
}

func newSender[K ~struct{ Key Key }, L, R ~struct{ Position engine.Vec2 }](s *engine.System) sender {
	keys, left, right := engine.NewWriter[K](s), engine.NewWriter[L](s), engine.NewWriter[R](s)
	return func(key Key, pointer engine.Vec2) {
		switch {
		case key == MouseLeft:
			left.Send(L{pointer})
		case key == MouseRight:
			right.Send(R{pointer})
		case !key.IsButton():
			keys.Send(K{key})
		}
	}
}

func (e events) changed(c change) {
	if c.down {
		e.down(c.key, c.pointer)
	} else {
		e.up(c.key, c.pointer)
	}
}

func (e events) held(state *State) {
	for _, key := range state.active {
		e.pressed(key, state.pointer)
	}
}
