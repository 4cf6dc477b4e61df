//go:build cgo

package sdlinput

import (
	"slices"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// start returns an app, and a function that hands it events and runs one tick.
func start(t *testing.T) (*engine.App, func(...sdl.Event) *input.State) {
	app := engine.New(engine.Options{Workers: 1})
	input.Install(app)
	t.Cleanup(sdl.Quit)
	source := New(app)
	state := engine.ReadResource[input.State](app.View())
	return app, func(events ...sdl.Event) *input.State {
		t.Helper()
		for _, event := range events {
			source.Handle(event)
		}
		if err := app.Tick(); err != nil {
			t.Fatal(err)
		}
		return state
	}
}

func key(kind uint32, code sdl.Scancode, repeat uint8) sdl.Event {
	return &sdl.KeyboardEvent{Type: kind, Repeat: repeat, Keysym: sdl.Keysym{Scancode: code}}
}

func TestEveryKeyAgreesWithSDLsNameForIt(t *testing.T) {
	// The keys that SDL names otherwise, or not at all.
	special := map[sdl.Scancode]input.Key{
		sdl.SCANCODE_KP_DIVIDE: input.KeyPadDivide, sdl.SCANCODE_KP_MULTIPLY: input.KeyPadMultiply,
		sdl.SCANCODE_KP_MINUS: input.KeyPadMinus, sdl.SCANCODE_KP_PLUS: input.KeyPadPlus,
		sdl.SCANCODE_KP_ENTER: input.KeyPadEnter, sdl.SCANCODE_KP_PERIOD: input.KeyPadPeriod,
		sdl.SCANCODE_KP_0: input.KeyPad0, sdl.SCANCODE_APPLICATION: input.KeyMenu,
		sdl.SCANCODE_NONUSHASH: input.KeyBackslash, sdl.SCANCODE_NONUSBACKSLASH: input.KeyISOBackslash,
		sdl.SCANCODE_LGUI: input.KeyLeftSuper, sdl.SCANCODE_RGUI: input.KeyRightSuper,
		sdl.SCANCODE_LALT: input.KeyLeftAlt, sdl.SCANCODE_RALT: input.KeyRightAlt,
	}
	for i := range 9 {
		special[sdl.SCANCODE_KP_1+sdl.Scancode(i)] = input.KeyPad1 + input.Key(i)
	}
	// SDL's names for the rarer keys, where they differ by more than a prefix.
	rare := map[string]string{
		"Keypad =": "PadEquals", "Keypad = (AS400)": "PadEquals", "Keypad ,": "PadComma", "Menu": "Props", "Return": "SecondReturn",
		"Clear / Again": "ClearAgain", "Keypad 00": "PadDoubleZero", "Keypad 000": "PadTripleZero",
		"ThousandsSeparator": "PadComma", "DecimalSeparator": "PadPeriod", "Keypad Decimal": "PadPeriod",
		"CurrencyUnit": "Currency", "CurrencySubUnit": "Currency", "Keypad (": "PadLeftParen", "Keypad )": "PadRightParen",
		"Keypad Tab": "Tab", "Keypad Backspace": "Backspace", "Keypad Space": "Space", "Keypad +/-": "PadPlusMinus",
		"Keypad Clear": "PadClear", "Keypad ClearEntry": "PadClear", "ModeSwitch": "RightAlt",
		"AudioPrev": "MediaPrevious", "AudioMute": "Mute", "WWW": "Browser",
	}
	prefixes := strings.NewReplacer("Audio", "Media", "AC ", "Browser", "KBDIllum", "Backlight")
	reached := map[input.Key]bool{}
	for code := range sdl.Scancode(sdl.NUM_SCANCODES) {
		got := keyOf(code)
		if !got.Valid() {
			continue
		}
		reached[got] = true
		want, ok := special[code]
		name := sdl.GetScancodeName(code)
		switch {
		case ok:
		case code >= sdl.SCANCODE_INTERNATIONAL1 && code <= sdl.SCANCODE_LANG9: // SDL has no names for these
			want = input.Key(code)
		case code > sdl.SCANCODE_APPLICATION && rare[name] != "":
			want, _ = input.ParseKey(rare[name])
		default:
			want, _ = input.ParseKey(prefixes.Replace(name))
		}
		if got != want {
			t.Errorf("scancode %d, %q, is %v; want %v", code, sdl.GetScancodeName(code), got, want)
		}
	}
	for i := range 256 {
		if k := input.Key(i); k.OnKeyboard() != reached[k] {
			t.Errorf("%v: whether a scancode presses it is %v", k, reached[k])
		}
	}
}

func TestAutoRepeatIsNotAPress(t *testing.T) {
	app, tick := start(t)
	downs := engine.NewReader[input.KeyDown](app.View())
	tick(key(sdl.KEYDOWN, sdl.SCANCODE_W, 0))
	state := tick(key(sdl.KEYDOWN, sdl.SCANCODE_W, 1), key(sdl.KEYDOWN, sdl.SCANCODE_Q, 1))
	if got := slices.Collect(downs.All()); len(got) != 1 || !state.Held(input.KeyW) || state.Pressed(input.KeyW) {
		t.Errorf("presses are %v, want one of W, still held", got)
	}
	state = tick(key(sdl.KEYUP, sdl.SCANCODE_W, 0))
	if state.Held(input.KeyW) || !state.Released(input.KeyW) {
		t.Error("W was not released")
	}
}

func TestMouse(t *testing.T) {
	_, tick := start(t)
	if got := tick(&sdl.MouseMotionEvent{X: 3, Y: 4}).Pointer(); got != (engine.Vec2{X: 3, Y: 4}) {
		t.Errorf("the pointer is at %v after moving", got)
	}
	for button, want := range map[uint8]input.Key{
		sdl.BUTTON_LEFT: input.MouseLeft, sdl.BUTTON_MIDDLE: input.MouseMiddle, sdl.BUTTON_RIGHT: input.MouseRight,
		sdl.BUTTON_X1: input.MouseBack, sdl.BUTTON_X2: input.MouseForward, 8: input.MouseForward + 3,
	} {
		state := tick(&sdl.MouseButtonEvent{Type: sdl.MOUSEBUTTONDOWN, Button: button, X: int32(button), Y: 7})
		if !state.Held(want) || state.Pointer() != (engine.Vec2{X: float32(button), Y: 7}) {
			t.Errorf("%v: held is %v, at %v", want, state.Held(want), state.Pointer())
		}
		if tick(&sdl.MouseButtonEvent{Type: sdl.MOUSEBUTTONUP, Button: button}).Held(want) {
			t.Errorf("%v stays held", want)
		}
	}
}

func TestNothingSticksWhenTheWindowIsLeft(t *testing.T) {
	for _, leaving := range []uint8{sdl.WINDOWEVENT_FOCUS_LOST, sdl.WINDOWEVENT_MINIMIZED} {
		_, tick := start(t)
		tick(key(sdl.KEYDOWN, sdl.SCANCODE_W, 0), &sdl.MouseButtonEvent{Type: sdl.MOUSEBUTTONDOWN, Button: sdl.BUTTON_LEFT})
		state := tick(&sdl.WindowEvent{Event: leaving})
		for _, k := range []input.Key{input.KeyW, input.MouseLeft} {
			if state.Held(k) || !state.Released(k) {
				t.Errorf("window event %d does not release %v", leaving, k)
			}
		}
	}
}

func TestOtherEventsChangeNothing(t *testing.T) {
	_, tick := start(t)
	tick(key(sdl.KEYDOWN, sdl.SCANCODE_W, 0))
	state := tick(nil, &sdl.QuitEvent{}, &sdl.ControllerButtonEvent{Type: sdl.CONTROLLERBUTTONDOWN, Which: 77}, key(sdl.KEYDOWN, sdl.SCANCODE_KP_PERCENT, 0),
		&sdl.WindowEvent{Event: sdl.WINDOWEVENT_LEAVE},
		key(sdl.KEYDOWN, sdl.SCANCODE_UNKNOWN, 0), key(sdl.KEYDOWN, sdl.SCANCODE_KP_XOR, 0),
		&sdl.MouseButtonEvent{Type: sdl.MOUSEBUTTONDOWN, Button: 9})
	for i := range 256 {
		if k := input.Key(i); state.Held(k) != (k == input.KeyW) {
			t.Errorf("%v: held is %v", k, state.Held(k))
		}
	}
}

func TestWheel(t *testing.T) {
	_, tick := start(t)
	state := tick(&sdl.MouseWheelEvent{PreciseY: 0.5}, &sdl.MouseWheelEvent{X: -1, Y: 1, PreciseX: -1, PreciseY: 0.75})
	if got := state.Wheel(); got != (engine.Vec2{X: -1, Y: 1.25}) || !state.Pressed(input.WheelUp) || !state.Pressed(input.WheelLeft) {
		t.Errorf("the wheel turned %v, or tapped nothing", got)
	}
}

func TestShortcutsFollowTheLayoutAndTheSystem(t *testing.T) {
	for name, c := range map[string]struct {
		key    sdl.Keysym
		system string
		want   rune
	}{
		"plain":           {sdl.Keysym{Scancode: sdl.SCANCODE_V, Sym: 'v'}, "linux", 0},
		"US":              {sdl.Keysym{Scancode: sdl.SCANCODE_V, Sym: 'v', Mod: sdl.KMOD_RCTRL}, "linux", 'v'},
		"French":          {sdl.Keysym{Scancode: sdl.SCANCODE_Q, Sym: 'a', Mod: sdl.KMOD_LCTRL}, "linux", 'a'},
		"Russian":         {sdl.Keysym{Scancode: sdl.SCANCODE_C, Sym: 'с', Mod: sdl.KMOD_LCTRL}, "linux", 'c'},
		"AltGr":           {sdl.Keysym{Scancode: sdl.SCANCODE_A, Sym: 'a', Mod: sdl.KMOD_LCTRL | sdl.KMOD_RALT}, "windows", 0},
		"Shift and Ins":   {sdl.Keysym{Scancode: sdl.SCANCODE_INSERT, Mod: sdl.KMOD_LSHIFT}, "linux", 'v'},
		"Command":         {sdl.Keysym{Scancode: sdl.SCANCODE_X, Sym: 'x', Mod: sdl.KMOD_LGUI}, "darwin", 'x'},
		"Ctrl on the Mac": {sdl.Keysym{Scancode: sdl.SCANCODE_X, Sym: 'x', Mod: sdl.KMOD_LCTRL}, "darwin", 0},
	} {
		if got := shortcutOf(c.key, c.system); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheCaretIsGivenToSDLInWindowPoints(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1})
	t.Cleanup(sdl.Quit)
	source := New(app)
	source.claim.WantText(engine.Vec2{X: 10, Y: 20})
	for _, times := range []float32{2, 3} { // the window grows, and the caret stays
		source.ToWindow = func(p engine.Vec2) engine.Vec2 { return p.Mul(times) }
		source.Sync()
		if source.caret != (engine.Vec2{X: 10 * times, Y: 20 * times}) {
			t.Errorf("magnified %v times, the caret is at %v", times, source.caret)
		}
	}
}
