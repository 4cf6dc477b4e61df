//go:build cgo

package sdlinput

import (
	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// Source passes SDL events to one app.
type Source struct {
	// ToWindow is for a caller that changes the coordinates of mouse events before it passes them to Handle. It
	// converts such coordinates back to SDL's window coordinates, so that an input method (IME) still finds the
	// text cursor. It may be nil.
	ToWindow func(engine.Vec2) engine.Vec2

	devices   *input.Devices // where events are reported
	claim     *input.Claim   // holds the game's requests for text entry and for the clipboard
	gamepads  map[sdl.JoystickID]gamepad
	waiting   bool        // a gamepad was left unopened, because all of package input's gamepad numbers were taken
	unfocused bool        // another window has the focus
	caret     engine.Vec2 // the text cursor's position, as last passed to SDL
	mappings  int         // how many of the devices' mappings SDL has been given
	version   int         // the version of the SDL library that is linked
}

// New returns a source for app, which sees its events if [input.Install] was called.
// It starts SDL's gamepad support, which sdl.Quit ends.
func New(app *engine.App) *Source {
	sdl.SetHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0") // name buttons by position, not by printed label
	sdl.SetHint("SDL_IME_SHOW_UI", "1")                      // the game does not draw an input method's candidates
	_ = sdl.InitSubSystem(sdl.INIT_GAMECONTROLLER)           // without it, the keyboard and the mouse still work
	s := &Source{
		devices:  input.DevicesOf(app),
		claim:    engine.Resource[input.Claim](app.View()),
		gamepads: map[sdl.JoystickID]gamepad{},
		version:  linkedVersion(),
	}
	s.readLayout()
	return s
}

// Handle reports an SDL event to the app's devices. It accepts any event, and ignores those that are not input.
func (s *Source) Handle(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.KeyboardEvent:
		key := keyOf(e.Keysym.Scancode)
		if e.Repeat != 0 {
			s.devices.Repeat(key)
		} else {
			s.setKey(key, e.Type == sdl.KEYDOWN)
		}
		if e.Type == sdl.KEYDOWN {
			s.handleShortcut(e.Keysym)
		}
	case *sdl.TextInputEvent:
		s.devices.Type(e.GetText())
	case *sdl.MouseMotionEvent:
		s.movePointer(e.X, e.Y)
	case *sdl.MouseButtonEvent:
		s.movePointer(e.X, e.Y)
		s.setKey(buttonOf(e.Button), e.Type == sdl.MOUSEBUTTONDOWN)
	case *sdl.MouseWheelEvent:
		s.handleWheel(e)
	case *sdl.ControllerDeviceEvent:
		s.handleDevice(e)
	case *sdl.ControllerButtonEvent:
		s.handleButton(e)
	case *sdl.ControllerAxisEvent:
		s.handleAxis(e)
	case *sdl.WindowEvent:
		s.handleFocus(e.Event)
	case *sdl.CommonEvent:
		if e.Type == sdl.KEYMAPCHANGED {
			s.readLayout()
		}
	}
}

func (s *Source) handleFocus(change uint8) {
	switch change {
	case sdl.WINDOWEVENT_FOCUS_GAINED:
		s.unfocused = false
		s.readLayout()
		s.readGamepads()
	case sdl.WINDOWEVENT_FOCUS_LOST:
		s.unfocused = true
		s.devices.ReleaseAll() // the releases will go to another window
		// SDL would now drop most of the gamepads' changes, and so not know their state when the focus returns.
		sdl.SetHint(sdl.HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1")
	case sdl.WINDOWEVENT_MINIMIZED:
		s.devices.ReleaseAll()
	case sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_MAXIMIZED:
		s.readGamepads()
	}
}

// handleWheel reports a turn of the wheel, with fractions if SDL is new enough. It ignores e.Direction, so that
// scrolling goes the way that the user has set in the system.
func (s *Source) handleWheel(e *sdl.MouseWheelEvent) {
	if s.version >= sdl.VERSIONNUM(2, 0, 18) {
		s.devices.Scroll(engine.Vec2{X: e.PreciseX, Y: e.PreciseY})
	} else {
		s.devices.Scroll(engine.Vec2{X: float32(e.X), Y: float32(e.Y)})
	}
}

func linkedVersion() int {
	var v sdl.Version
	sdl.GetVersion(&v)
	return sdl.VERSIONNUM(int(v.Major), int(v.Minor), int(v.Patch))
}

func (s *Source) movePointer(x, y int32) {
	s.devices.MovePointer(engine.Vec2{X: float32(x), Y: float32(y)})
}

func (s *Source) setKey(key input.Key, down bool) {
	switch {
	case !key.Valid():
	case down:
		s.devices.Press(key)
	default:
		s.devices.Release(key)
	}
}
