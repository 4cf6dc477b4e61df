package input

import "github.com/colonnade-engine/colonnade/engine"

// Event is one thing that the user did. All devices send this one event type, in the presentation world, so
// that its readers know the order of presses, clicks and text.
type Event struct {
	Kind    EventKind
	Key     Key         // for Down, Up and Repeat: the key or button
	Gamepad int         // the gamepad that Key is on, if it is on one
	Text    string      // for Typed: the text, which is valid UTF-8 and never empty
	Wheel   engine.Vec2 // for Scrolled: the notches turned; +X is right, and +Y is away from the user
	Pointer engine.Vec2 // where the pointer was at the time, in window points

	// Whether the left or the right key of each modifier was down.
	Shift, Ctrl, Alt, Super bool

	// Claimed marks a Down, Typed or Scrolled that a [Claim] kept from the rest of the game.
	Claimed bool
}

// EventKind says what an [Event] is.
type EventKind uint8

// The kinds of [Event].
const (
	Down      EventKind = iota + 1
	Up                  // follows every Down
	Repeat              // the system's auto-repeat of a held key
	Typed               // text from the keyboard, an input method or a paste
	Scrolled            // the wheel turned
	FocusLost           // the window lost the focus; the Ups that follow are synthetic

	// The system's shortcuts, whichever keys the layout has them on.
	Copy
	Cut
	SelectAll
)

// Gamepad events, sent in the presentation.
type (
	// GamepadConnected says that a gamepad was plugged in, or was there at the start.
	GamepadConnected struct {
		Gamepad int
		Name    string
	}

	// GamepadDisconnected says that a gamepad was unplugged.
	GamepadDisconnected struct{ Gamepad int }
)

// Keyboard events.
type (
	// KeyDown says that a key went down. Events of one type come in the order of the presses or releases.
	// Other devices do not raise these, and nor do auto-repeat and keys that a [Claim] takes.
	KeyDown struct{ Key Key }

	// KeyPressed comes on every tick in which a key is held, and once for a shorter tap. Despite its name it
	// corresponds to [State.Held]; [KeyDown] corresponds to [State.Pressed].
	KeyPressed struct{ Key Key }

	// KeyUp says that a key came up, or that the window lost the focus while it was down.
	KeyUp struct{ Key Key }
)

// Mouse events.
type (
	// LeftButtonDown says that the left button went down. In this and the other buttons' events,
	// Position is where the pointer was at the time, in window points from the top left.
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

// sender sends the event for a keyboard key, the left button or the right button. It ignores other keys.
type sender func(key Key, pointer engine.Vec2)

func newEvents(s *engine.System) events {
	return events{
		down:    newSender[KeyDown, LeftButtonDown, RightButtonDown](s),
		pressed: newSender[KeyPressed, LeftButtonPressed, RightButtonPressed](s),
		up:      newSender[KeyUp, LeftButtonUp, RightButtonUp](s),
	}
}

// newSender returns a sender of K for the keyboard, L for the left button and R for the right.
func newSender[K ~struct{ Key Key }, L, R ~struct{ Position engine.Vec2 }](s *engine.System) sender {
	keys := engine.NewWriter[K](s)
	left := engine.NewWriter[L](s)
	right := engine.NewWriter[R](s)
	return func(key Key, pointer engine.Vec2) {
		switch {
		case key == MouseLeft:
			left.Send(L{pointer})
		case key == MouseRight:
			right.Send(R{pointer})
		case key.OnKeyboard():
			keys.Send(K{key})
		}
	}
}
