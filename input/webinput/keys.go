//go:build js

package webinput

import (
	"strconv"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/input"
)

// This file is the keyboard. A key is known by its code, which names a position under every layout.

// composingKeyCode is the keyCode of a key that an input method has taken. Safari gives no other sign of the last one.
const composingKeyCode = 229

func (s *Source) listenToKeys() {
	s.listen(s.document, "keydown", func(event js.Value) {
		target := event.Get("target")
		if target.Equal(s.document.Get("body")) && s.fillsPage() { // as after a click on a button that has gone since
			s.takeFocus()
		} else if !s.owns(target) {
			return
		}
		s.keyDown(event)
	})
	s.listen(s.document, "keyup", s.keyUp)
}

// fillsPage reports whether the canvas covers the viewport, so that the page has no use for the keyboard.
func (s *Source) fillsPage() bool {
	return s.canvas.Get("clientWidth").Int() >= js.Global().Get("innerWidth").Int() &&
		s.canvas.Get("clientHeight").Int() >= js.Global().Get("innerHeight").Int()
}

// chord is a key, with the modifiers that are held.
type chord struct {
	key                    input.Key // 0 if package input has no such key
	shift, ctrl, alt, meta bool
}

func chordOf(event js.Value) chord {
	return chord{
		key:   keys[event.Get("code").String()],
		shift: event.Get("shiftKey").Truthy(),
		ctrl:  event.Get("ctrlKey").Truthy(),
		alt:   event.Get("altKey").Truthy(),
		meta:  event.Get("metaKey").Truthy(),
	}
}

// reserved reports whether a key belongs to the browser alone. These reload the page, show it fullscreen, and open the
// developer's tools.
func reserved(key input.Key) bool {
	return key == input.KeyF5 || key == input.KeyF11 || key == input.KeyF12
}

// forMedia reports whether a key controls the volume or a player, which it should go on doing.
func forMedia(key input.Key) bool {
	return key >= input.KeyMute && key <= input.KeyVolumeDown || key >= input.KeyMediaNext && key <= input.KeyMediaPlay
}

func (s *Source) keyDown(event js.Value) {
	if event.Get("isComposing").Truthy() || event.Get("keyCode").Equal(js.ValueOf(composingKeyCode)) {
		return
	}
	c := chordOf(event)
	if c.key == 0 || reserved(c.key) {
		return
	}
	if event.Get("repeat").Bool() {
		s.devices.Repeat(c.key)
	} else {
		s.devices.Press(c.key)
	}

	meaning := event.Get("key").String()
	s.learnLayout(c, meaning)
	if s.text.on && s.textKey(c, meaning, event) {
		return
	}
	if !c.ctrl && !c.alt && !c.meta && !forMedia(c.key) { // with any of those, it may be a shortcut of the browser's
		prevent(event)
	}
}

func (s *Source) keyUp(event js.Value) {
	key := keys[event.Get("code").String()]
	if key == 0 {
		return
	}
	s.devices.Release(key)
	if !s.owns(event.Get("target")) {
		return
	}
	switch key {
	case input.KeyLeftAlt, input.KeyRightAlt:
		prevent(event) // a tap of Alt would move the focus to the browser's menu
	case input.KeyLeftSuper, input.KeyRightSuper: // macOS reports no release of a key while Command is held
		for held := input.KeyA; s.apple && held < input.GamepadA; held++ {
			if held.Valid() {
				s.devices.Release(held)
			}
		}
	}
}

// keys has the key for each KeyboardEvent.code.
var keys = keysByCode()

func keysByCode() map[string]input.Key {
	keys := map[string]input.Key{
		"Enter": input.KeyEnter, "Escape": input.KeyEscape, "Backspace": input.KeyBackspace, "Tab": input.KeyTab,
		"Space": input.KeySpace, "Minus": input.KeyMinus, "Equal": input.KeyEquals,
		"BracketLeft": input.KeyLeftBracket, "BracketRight": input.KeyRightBracket, "Backslash": input.KeyBackslash,
		"Semicolon": input.KeySemicolon, "Quote": input.KeyApostrophe, "Backquote": input.KeyGrave,
		"Comma": input.KeyComma, "Period": input.KeyPeriod, "Slash": input.KeySlash, "CapsLock": input.KeyCapsLock,
		"IntlBackslash": input.KeyISOBackslash, "ContextMenu": input.KeyMenu,

		"PrintScreen": input.KeyPrintScreen, "ScrollLock": input.KeyScrollLock, "Pause": input.KeyPause,
		"Insert": input.KeyInsert, "Delete": input.KeyDelete, "Home": input.KeyHome, "End": input.KeyEnd,
		"PageUp": input.KeyPageUp, "PageDown": input.KeyPageDown,
		"ArrowRight": input.KeyArrowRight, "ArrowLeft": input.KeyArrowLeft,
		"ArrowDown": input.KeyArrowDown, "ArrowUp": input.KeyArrowUp,

		"NumLock": input.KeyNumLock, "NumpadDivide": input.KeyPadDivide, "NumpadMultiply": input.KeyPadMultiply,
		"NumpadSubtract": input.KeyPadMinus, "NumpadAdd": input.KeyPadPlus, "NumpadEnter": input.KeyPadEnter,
		"NumpadDecimal": input.KeyPadPeriod, "NumpadEqual": input.KeyPadEquals, "NumpadComma": input.KeyPadComma,

		"IntlRo": input.KeyRo, "KanaMode": input.KeyKana, "IntlYen": input.KeyYen, "Convert": input.KeyConvert,
		"NonConvert": input.KeyNonConvert, "Lang1": input.KeyHangul, "Lang2": input.KeyHanja,

		"AudioVolumeMute": input.KeyMute, "AudioVolumeUp": input.KeyVolumeUp, "AudioVolumeDown": input.KeyVolumeDown,
		"MediaTrackNext": input.KeyMediaNext, "MediaTrackPrevious": input.KeyMediaPrevious,
		"MediaStop": input.KeyMediaStop, "MediaPlayPause": input.KeyMediaPlay,

		"ControlLeft": input.KeyLeftCtrl, "ShiftLeft": input.KeyLeftShift,
		"AltLeft": input.KeyLeftAlt, "MetaLeft": input.KeyLeftSuper,
		"ControlRight": input.KeyRightCtrl, "ShiftRight": input.KeyRightShift,
		"AltRight": input.KeyRightAlt, "MetaRight": input.KeyRightSuper,
	}
	for i, letter := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		keys["Key"+string(letter)] = input.KeyA + input.Key(i)
	}
	for i, digit := range "1234567890" {
		keys["Digit"+string(digit)] = input.Key1 + input.Key(i)
		keys["Numpad"+string(digit)] = input.KeyPad1 + input.Key(i)
	}
	for i := range 12 {
		keys["F"+strconv.Itoa(i+1)] = input.KeyF1 + input.Key(i)
		keys["F"+strconv.Itoa(i+13)] = input.KeyF13 + input.Key(i)
	}
	return keys
}
