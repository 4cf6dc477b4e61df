//go:build cgo

package sdlinput

import (
	"runtime"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/input"
)

// Sync carries out the requests that the last frame made through [input.Claim]: it starts or stops text entry,
// and writes the clipboard. It also passes new mappings and rumble to SDL. Call it before each round of polling.
func (s *Source) Sync() {
	s.addMappings()
	s.rumble()

	r := s.claim.Requests()
	if r.Clipboard != "" {
		_ = sdl.SetClipboardText(r.Clipboard) // a failed copy is no reason to end a game
	}
	// r.Text asks for text entry, and r.Caret is the bottom of the text cursor. An input method (IME) shows its
	// candidates at the rectangle that SDL is given.
	if r.Text && s.ToWindow != nil {
		r.Caret = s.ToWindow(r.Caret) // from the game's pointer coordinates to SDL's
	}
	active := sdl.IsTextInputActive()
	if r.Text && (!active || r.Caret != s.caret) {
		s.caret = r.Caret
		sdl.SetTextInputRect(&sdl.Rect{X: int32(r.Caret.X), Y: int32(r.Caret.Y) - 1, W: 1, H: 1})
	}
	switch {
	case r.Text && !active:
		sdl.StartTextInput()
	case !r.Text && active:
		sdl.StopTextInput()
	}
}

// handleShortcut reports a text shortcut, while text entry is on. It reads the clipboard at the press, so that
// a paste keeps its place among the keys.
func (s *Source) handleShortcut(key sdl.Keysym) {
	switch letter := shortcutOf(key, runtime.GOOS); {
	case letter == 0 || !sdl.IsTextInputActive():
	case letter == 'a':
		s.devices.Shortcut(input.SelectAll)
	case letter == 'c':
		s.devices.Shortcut(input.Copy)
	case letter == 'x':
		s.devices.Shortcut(input.Cut)
	case letter == 'v':
		text, _ := sdl.GetClipboardText() // empty if there is none
		s.devices.Type(text)
	}
}

// shortcutOf returns the letter of the shortcut that key is, such as 'c' for Ctrl+C, or 0 if it is none. system
// is a GOOS value: macOS uses Command in place of Ctrl. Shift+Insert counts as 'v', for paste.
func shortcutOf(key sdl.Keysym, system string) rune {
	command := key.Mod&sdl.KMOD_CTRL != 0
	if system == "darwin" {
		command = key.Mod&sdl.KMOD_GUI != 0
	}
	switch {
	case key.Mod&sdl.KMOD_ALT != 0: // Windows reports AltGr as Ctrl and Alt
		return 0
	case key.Scancode == sdl.SCANCODE_INSERT && key.Mod&sdl.KMOD_SHIFT != 0:
		return 'v'
	case !command:
		return 0
	case key.Sym >= 'a' && key.Sym <= 'z':
		return rune(key.Sym)
	case key.Sym > '~' && key.Scancode >= sdl.SCANCODE_A && key.Scancode <= sdl.SCANCODE_Z: // a layout without Latin letters
		return 'a' + rune(key.Scancode-sdl.SCANCODE_A)
	default:
		return 0
	}
}
