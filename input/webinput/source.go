//go:build js

package webinput

import (
	"strings"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// Source passes a canvas's input to one app.
type Source struct {
	// FromCanvas converts a position on the canvas, in CSS pixels from inside its border, to the pointer's coordinates.
	// ToCanvas is its inverse, by which an input method (IME) finds the text cursor. New sets both to change nothing.
	FromCanvas, ToCanvas func(engine.Vec2) engine.Vec2

	devices *input.Devices // where events are reported
	claim   *input.Claim   // holds the game's requests for text entry and for the clipboard

	document, navigator, canvas js.Value
	apple                       bool // shortcuts use Command in place of Ctrl
	wasFocusable                bool // the page gave the canvas a tabindex

	handlers []js.Func
	stop     js.Value // the AbortController that removes the handlers

	focused  bool // the canvas or the text field has the keyboard
	buttons  int  // the mouse buttons that are down, as in a PointerEvent
	text     textField
	layout   layout
	gamepads gamepads
}

// New returns a source for app, which sees its events if [input.Install] was called. It gives the canvas the focus,
// unless something else on the page has that.
func New(app *engine.App, canvas js.Value) *Source {
	same := func(p engine.Vec2) engine.Vec2 { return p }
	s := &Source{
		FromCanvas: same,
		ToCanvas:   same,
		devices:    input.DevicesOf(app),
		claim:      engine.Resource[input.Claim](app.View()),
		document:   js.Global().Get("document"),
		navigator:  js.Global().Get("navigator"),
		canvas:     canvas,
		layout:     layout{characters: map[input.Key]rune{}},
		stop:       js.Global().Get("AbortController").New(),
	}
	system := s.navigator.Get("platform").String()
	s.apple = strings.HasPrefix(system, "Mac") || strings.HasPrefix(system, "iP")

	s.wasFocusable = canvas.Call("hasAttribute", "tabindex").Bool()
	if !s.wasFocusable {
		canvas.Set("tabIndex", 0) // so that it can have the focus
	}
	s.listenToText()
	s.listenToKeys()
	s.listenToPointer()
	s.listenToGamepads()
	s.listenToFocus()
	s.askForLayout()
	return s
}

// Sync reads the gamepads, and carries out the requests that the last frame made through [input.Claim]: it starts or
// stops text entry, and writes the clipboard. It also starts and stops rumble. Call it before each frame.
func (s *Source) Sync() {
	r := s.claim.Requests()
	if r.Clipboard != "" {
		s.copy(r.Clipboard)
	}
	s.syncText(r.Text, r.Caret)
	s.readLayout()
	s.readGamepads()
	s.rumble()
}

// Close stops listening, and releases what is held. Call it before the program ends. Closing twice is harmless.
func (s *Source) Close() {
	s.stop.Call("abort")
	for _, handler := range s.handlers {
		handler.Release()
	}
	s.handlers = nil
	s.text.element.Call("remove")
	if !s.wasFocusable {
		s.canvas.Call("removeAttribute", "tabindex")
	}
	s.setFocused(false)
	s.disconnectGamepads()
}

// listen handles a target's events of one name, until Close.
func (s *Source) listen(target js.Value, name string, handle func(event js.Value)) {
	handler := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	s.handlers = append(s.handlers, handler)
	target.Call("addEventListener", name, handler, map[string]any{"passive": false, "signal": s.stop.Get("signal")})
}

// prevent keeps the browser from acting on an event.
func prevent(event js.Value) { event.Call("preventDefault") }

// ignoreRefusal keeps a promise's rejection from becoming an error of the page. Boolean is any harmless function.
func ignoreRefusal(promise js.Value) { promise.Call("catch", js.Global().Get("Boolean")) }

func (s *Source) listenToFocus() {
	for _, element := range []js.Value{s.canvas, s.text.element} {
		s.listen(element, "focus", func(js.Value) { s.setFocused(true) })
		s.listen(element, "blur", func(event js.Value) { s.setFocused(s.owns(event.Get("relatedTarget"))) })
	}
	s.listen(s.document, "visibilitychange", func(js.Value) {
		s.setFocused(!s.document.Get("hidden").Bool() && s.hasFocus())
	})

	if active := s.document.Get("activeElement"); active.IsNull() || active.Equal(s.document.Get("body")) {
		s.takeFocus()
	}
	s.focused = s.hasFocus()
}

// owns reports whether an element is one of the two that take the game's keys.
func (s *Source) owns(element js.Value) bool {
	return element.Equal(s.canvas) || element.Equal(s.text.element)
}

func (s *Source) hasFocus() bool {
	return s.owns(s.document.Get("activeElement")) && s.document.Call("hasFocus").Bool()
}

// takeFocus gives the keyboard to the text field during text entry, and otherwise to the canvas.
func (s *Source) takeFocus() {
	element := s.canvas
	if s.text.on {
		element = s.text.element
	}
	element.Call("focus", map[string]any{"preventScroll": true})
}

func (s *Source) setFocused(focused bool) {
	if s.focused && !focused { // the releases will go elsewhere
		s.devices.ReleaseAll()
		s.buttons = 0
		s.rumble() // stops it now, since a hidden tab may run no further frame
	}
	if focused && !s.focused {
		s.askForLayout()
	}
	s.focused = focused
}
