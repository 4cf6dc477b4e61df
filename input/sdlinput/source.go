//go:build cgo

package sdlinput

import (
	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// Source passes SDL events to one app.
type Source struct{ devices *input.Devices }

// New returns a source for app, which sees its events if [input.Install] was called.
func New(app *engine.App) *Source { return &Source{input.DevicesOf(app)} }

// Handle takes any SDL event, and ignores those that are not input.
func (s *Source) Handle(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.KeyboardEvent:
		if e.Repeat == 0 {
			s.set(keyOf(e.Keysym.Scancode), e.Type == sdl.KEYDOWN)
		}
	case *sdl.MouseMotionEvent:
		s.move(e.X, e.Y)
	case *sdl.MouseButtonEvent:
		s.move(e.X, e.Y)
		s.set(buttonOf(e.Button), e.Type == sdl.MOUSEBUTTONDOWN)
	case *sdl.WindowEvent:
		// The releases will go to another window.
		if e.Event == sdl.WINDOWEVENT_FOCUS_LOST || e.Event == sdl.WINDOWEVENT_MINIMIZED {
			s.devices.ReleaseAll()
		}
	}
}

func (s *Source) move(x, y int32) {
	s.devices.MovePointer(engine.Vec2{X: float32(x), Y: float32(y)})
}

func (s *Source) set(key input.Key, down bool) {
	switch {
	case !key.Valid():
	case down:
		s.devices.Press(key)
	default:
		s.devices.Release(key)
	}
}

// keyOf relies on scancodes and keys both being USB HID usages, up to the last modifier.
func keyOf(code sdl.Scancode) input.Key {
	switch {
	case code == sdl.SCANCODE_NONUSHASH: // the same key, on an ISO keyboard
		return input.KeyBackslash
	case code > sdl.SCANCODE_RGUI:
		return 0
	default:
		return input.Key(code)
	}
}

func buttonOf(button uint8) input.Key {
	switch button {
	case sdl.BUTTON_LEFT:
		return input.MouseLeft
	case sdl.BUTTON_MIDDLE:
		return input.MouseMiddle
	case sdl.BUTTON_RIGHT:
		return input.MouseRight
	case sdl.BUTTON_X1:
		return input.MouseBack
	case sdl.BUTTON_X2:
		return input.MouseForward
	default:
		return 0
	}
}
