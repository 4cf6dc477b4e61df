//go:build cgo

package sdlinput

import (
	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/input"
)

// Scancodes and keys have the same numbers, the USB HID usages, up to SCANCODE_EXSEL and among the modifiers.

// Scancodes that go-sdl2 has no constant for.
const (
	scancodeApp1 = sdl.SCANCODE_SLEEP + 1 + iota
	scancodeApp2
	scancodeRewind
	scancodeFastForward
)

// namedKeys gives the key of each scancode whose number is not the key's.
var namedKeys = keysByName(map[sdl.Scancode]string{
	// Other codes for a key that has one already.
	sdl.SCANCODE_NONUSHASH: "Backslash", sdl.SCANCODE_MODE: "RightAlt", sdl.SCANCODE_AUDIOMUTE: "Mute",
	sdl.SCANCODE_KP_EQUALSAS400: "PadEquals", sdl.SCANCODE_KP_DECIMAL: "PadPeriod",
	sdl.SCANCODE_DECIMALSEPARATOR: "PadPeriod", sdl.SCANCODE_THOUSANDSSEPARATOR: "PadComma",
	sdl.SCANCODE_KP_TAB: "Tab", sdl.SCANCODE_KP_BACKSPACE: "Backspace", sdl.SCANCODE_KP_SPACE: "Space",
	sdl.SCANCODE_KP_CLEARENTRY: "PadClear", sdl.SCANCODE_CURRENCYSUBUNIT: "Currency",

	sdl.SCANCODE_KP_00: "PadDoubleZero", sdl.SCANCODE_KP_000: "PadTripleZero",
	sdl.SCANCODE_KP_LEFTPAREN: "PadLeftParen", sdl.SCANCODE_KP_RIGHTPAREN: "PadRightParen",
	sdl.SCANCODE_KP_PLUSMINUS: "PadPlusMinus", sdl.SCANCODE_KP_CLEAR: "PadClear", sdl.SCANCODE_CURRENCYUNIT: "Currency",

	sdl.SCANCODE_AUDIONEXT: "MediaNext", sdl.SCANCODE_AUDIOPREV: "MediaPrevious", sdl.SCANCODE_AUDIOSTOP: "MediaStop",
	sdl.SCANCODE_AUDIOPLAY: "MediaPlay", sdl.SCANCODE_MEDIASELECT: "MediaSelect",
	scancodeRewind: "MediaRewind", scancodeFastForward: "MediaFastForward",

	sdl.SCANCODE_WWW: "Browser", sdl.SCANCODE_AC_SEARCH: "BrowserSearch", sdl.SCANCODE_AC_HOME: "BrowserHome",
	sdl.SCANCODE_AC_BACK: "BrowserBack", sdl.SCANCODE_AC_FORWARD: "BrowserForward", sdl.SCANCODE_AC_STOP: "BrowserStop",
	sdl.SCANCODE_AC_REFRESH: "BrowserRefresh", sdl.SCANCODE_AC_BOOKMARKS: "BrowserBookmarks",

	sdl.SCANCODE_MAIL: "Mail", sdl.SCANCODE_CALCULATOR: "Calculator", sdl.SCANCODE_COMPUTER: "Computer",
	sdl.SCANCODE_BRIGHTNESSDOWN: "BrightnessDown", sdl.SCANCODE_BRIGHTNESSUP: "BrightnessUp",
	sdl.SCANCODE_DISPLAYSWITCH: "DisplaySwitch", sdl.SCANCODE_KBDILLUMTOGGLE: "BacklightToggle",
	sdl.SCANCODE_KBDILLUMDOWN: "BacklightDown", sdl.SCANCODE_KBDILLUMUP: "BacklightUp",
	sdl.SCANCODE_EJECT: "Eject", sdl.SCANCODE_SLEEP: "Sleep", scancodeApp1: "App1", scancodeApp2: "App2",
})

func keysByName(names map[sdl.Scancode]string) map[sdl.Scancode]input.Key {
	keys := make(map[sdl.Scancode]input.Key, len(names))
	for code, name := range names {
		key, err := input.ParseKey(name)
		if err != nil {
			panic(err)
		}
		keys[code] = key
	}
	return keys
}

// keyOf returns the key for a scancode, or 0.
func keyOf(code sdl.Scancode) input.Key {
	sameNumber := code <= sdl.SCANCODE_EXSEL || code >= sdl.SCANCODE_LCTRL && code <= sdl.SCANCODE_RGUI
	if sameNumber && input.Key(code).Valid() {
		return input.Key(code)
	}
	return namedKeys[code]
}

// readLayout reports what each key types under the system's present layout.
func (s *Source) readLayout() {
	characters := map[input.Key]rune{}
	for code := range sdl.Scancode(sdl.SCANCODE_EXSEL) {
		// The keycode of a key that types nothing is its scancode, with this bit set.
		typed := sdl.GetKeyFromScancode(code)
		if key := keyOf(code); key == input.Key(code) && typed&sdl.K_SCANCODE_MASK == 0 {
			characters[key] = rune(typed)
		}
	}
	addDeadKeys(characters)
	s.devices.SetLayout(characters)
}

// mouseButtons is how many of a mouse's buttons have a key.
const mouseButtons = 8

// buttonOf returns the key for a mouse button, or 0. SDL numbers the buttons from 1, in the order of their keys.
func buttonOf(button uint8) input.Key {
	if button < sdl.BUTTON_LEFT || button > mouseButtons {
		return 0
	}
	return input.MouseLeft + input.Key(button-sdl.BUTTON_LEFT)
}
