//go:build js

package webinput

import (
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/input"
)

// This file finds what each key types under the player's layout. Chromium tells that, unless the page is in a frame or
// lacks HTTPS. Elsewhere a key's character is learnt when the key is pressed.

type layout struct {
	characters map[input.Key]rune
	told       bool     // the browser has given the characters
	answers    js.Value // an array that will receive the browser's answer; undefined unless one is awaited
}

// askForLayout asks the browser, which answers later. The answer goes into an array, because a Go function that was
// still waiting when the program ended would throw.
func (s *Source) askForLayout() {
	keyboard := s.navigator.Get("keyboard")
	if !keyboard.Truthy() || !keyboard.Get("getLayoutMap").Truthy() || s.layout.answers.Truthy() {
		return
	}
	answers := js.Global().Get("Array").New()
	receive := answers.Get("push").Call("bind", answers)
	keyboard.Call("getLayoutMap").Call("then", receive, receive)
	s.layout.answers = answers
}

// readLayout reports the browser's answer, once that has come.
func (s *Source) readLayout() {
	l := &s.layout
	if !l.answers.Truthy() || l.answers.Length() == 0 {
		return
	}
	answer := l.answers.Index(0)
	l.answers = js.Undefined()
	if !answer.Get("size").Truthy() { // a refusal, or an empty map
		return
	}
	l.told = true
	clear(l.characters)
	for code, key := range keys {
		if typed := answer.Call("get", code); typed.Truthy() {
			l.characters[key], _ = utf8.DecodeRuneInString(typed.String())
		}
	}
	s.devices.SetLayout(l.characters)
}

// learnLayout notes what the layout makes of a key that was pressed. A surprise means that the player has changed it.
func (s *Source) learnLayout(c chord, meaning string) {
	l := &s.layout
	typed, size := utf8.DecodeRuneInString(meaning)
	if c != (chord{key: c.key}) || size != len(meaning) || size == 0 {
		return
	}
	typed = unicode.ToLower(typed) // Caps Lock may be on
	before, known := l.characters[c.key]
	switch {
	case before == typed:
	case l.told && known:
		s.askForLayout()
	case !l.told:
		if known {
			clear(l.characters)
		}
		l.characters[c.key] = typed
		s.devices.SetLayout(l.characters)
	}
}
