//go:build js

package webinput

import (
	"fmt"
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file is text entry and the clipboard. A browser composes, pastes and shows a phone's keyboard only for a field.
// So during text entry an invisible one has the focus, at the game's text cursor, and is emptied as it is written.

type textField struct {
	element js.Value // a textarea, so that a paste keeps its line breaks
	on      bool     // the game wants text
	caret   engine.Vec2
	copying string // what the copy event under way is to put on the clipboard
}

// The font's size keeps a phone from zooming in on the field.
const fieldStyle = "position:fixed;width:1px;height:1px;margin:0;border:0;padding:0;opacity:0;font-size:16px;" +
	"white-space:pre;overflow:hidden;resize:none;pointer-events:none"

func (s *Source) listenToText() {
	field := s.document.Call("createElement", "textarea")
	s.text.element = field
	field.Get("style").Set("cssText", fieldStyle)
	field.Set("hidden", true)
	field.Set("tabIndex", -1)
	field.Set("spellcheck", false)
	for _, help := range []string{"autocapitalize", "autocomplete", "autocorrect"} {
		field.Call("setAttribute", help, "off")
	}
	s.document.Get("body").Call("append", field)

	s.listen(field, "beforeinput", s.beforeInput)
	s.listen(field, "input", func(event js.Value) {
		if !event.Get("isComposing").Truthy() {
			s.takeText()
		}
	})
	s.listen(field, "compositionend", func(js.Value) { s.takeText() })
	s.listen(s.document, "copy", func(event js.Value) {
		if s.text.copying != "" {
			event.Get("clipboardData").Call("setData", "text/plain", s.text.copying)
			s.text.copying = ""
			prevent(event)
		}
	})
}

func (s *Source) takeText() {
	s.devices.Type(s.text.element.Get("value").String())
	s.text.element.Set("value", "")
}

// beforeInput handles the edits that are not text. A phone's keyboard may make them with no key's code.
func (s *Source) beforeInput(event js.Value) {
	if event.Get("isComposing").Truthy() {
		return
	}
	switch event.Get("inputType").String() {
	case "deleteContentBackward":
		s.devices.Tap(input.KeyBackspace)
	case "insertLineBreak":
		s.devices.Tap(input.KeyEnter)
	case "historyUndo", "historyRedo": // they would type old text again
	default:
		return
	}
	prevent(event)
}

// syncText starts or stops text entry, and keeps the field at the bottom of the game's text cursor.
func (s *Source) syncText(on bool, caret engine.Vec2) {
	t := &s.text
	if on {
		caret = s.ToCanvas(caret)
	}
	if on && (!t.on || caret != t.caret) {
		t.caret = caret
		s.placeField()
	}
	if on == t.on {
		return
	}

	t.on = on
	t.element.Set("value", "") // drops a composition that is unfinished
	t.element.Set("hidden", false)
	if s.owns(s.document.Get("activeElement")) { // the game must not take the keyboard from the rest of the page
		s.takeFocus()
	}
	t.element.Set("hidden", !on)
}

func (s *Source) placeField() {
	outline := s.canvas.Call("getBoundingClientRect")
	x := outline.Get("left").Float() + s.canvas.Get("clientLeft").Float() + float64(s.text.caret.X)
	y := outline.Get("top").Float() + s.canvas.Get("clientTop").Float() + float64(s.text.caret.Y)
	style := s.text.element.Get("style")
	style.Set("left", fmt.Sprintf("%.0fpx", x))
	style.Set("top", fmt.Sprintf("%.0fpx", y-1)) // the field is a point high
}

// textKey handles a key that goes down during text entry. meaning is what the layout makes of the key. It reports
// whether the key is dealt with, which it also is if it must go on to the field.
func (s *Source) textKey(c chord, meaning string, event js.Value) bool {
	switch shortcutLetter(c, meaning, s.apple) {
	case 'a':
		s.devices.Shortcut(input.SelectAll)
	case 'c':
		s.devices.Shortcut(input.Copy)
	case 'x':
		s.devices.Shortcut(input.Cut)
	case 'v':
		return true // the browser pastes into the field
	default:
		edits := c.key == input.KeyBackspace || c.key == input.KeyEnter || c.key == input.KeyPadEnter
		if !edits { // the game has those as keys, and beforeInput would report them again
			return writes(meaning)
		}
	}
	prevent(event)
	return true
}

// writes reports whether a KeyboardEvent.key is text. The other keys have names, such as Tab and F1.
func writes(meaning string) bool {
	named := len(meaning) > 1 && meaning[0] >= 'A' && meaning[0] <= 'Z' && meaning[1] < utf8.RuneSelf
	return !named || meaning == "Dead" || meaning == "Unidentified"
}

// shortcutLetter returns the letter of the shortcut that a chord is, such as 'c' for Ctrl+C, or 0 if it is none.
// Shift+Insert counts as 'v', for paste.
func shortcutLetter(c chord, meaning string, apple bool) rune {
	if c.key == input.KeyInsert && c.shift {
		return 'v'
	}
	command := c.ctrl && !apple || c.meta && apple
	letter, size := utf8.DecodeRuneInString(meaning)
	if !command || c.alt || size != len(meaning) { // Windows reports AltGr as Ctrl and Alt
		return 0
	}
	if letter > unicode.MaxASCII && c.key <= input.KeyZ { // a layout without Latin letters
		return 'a' + rune(c.key-input.KeyA)
	}
	return unicode.ToLower(letter)
}

// copy puts text on the clipboard, which a browser allows only soon after a key press or a click. The old command goes
// first, because it also works in a frame that has no permission for the clipboard, and on a page without HTTPS. A
// failed copy is no reason to end a game.
func (s *Source) copy(text string) {
	s.text.copying = text
	s.document.Call("execCommand", "copy")
	if clipboard := s.navigator.Get("clipboard"); s.text.copying != "" && clipboard.Truthy() {
		ignoreRefusal(clipboard.Call("writeText", text))
	}
	s.text.copying = ""
}
