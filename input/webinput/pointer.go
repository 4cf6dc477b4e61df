//go:build js

package webinput

import (
	"math"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file is the mouse, the wheel, pens and fingers, which all arrive as pointer events.

// buttonKeys has the key for each bit of PointerEvent.buttons. A finger or a pen that touches has the first.
var buttonKeys = [...]input.Key{input.MouseLeft, input.MouseRight, input.MouseMiddle, input.MouseBack, input.MouseForward}

func (s *Source) listenToPointer() {
	s.canvas.Get("style").Set("touchAction", "none") // or else the browser takes a drag over, to scroll the page
	listen := func(name string, handle func(js.Value)) {
		s.listen(s.canvas, name, func(event js.Value) {
			if event.Get("isPrimary").Bool() {
				handle(event)
			}
		})
	}
	listen("pointerdown", s.pointerDown)
	listen("pointermove", s.pointerMove)
	listen("pointerup", s.pointerUp)
	listen("pointercancel", func(js.Value) { s.setButtons(0) }) // it has no position
	s.listen(s.canvas, "wheel", s.wheel)

	// These would move the focus from the text field, open a menu, or go back a page.
	for _, name := range []string{"mousedown", "mouseup", "contextmenu"} {
		s.listen(s.canvas, name, prevent)
	}
}

func (s *Source) pointerDown(event js.Value) {
	s.takeFocus()
	if event.Get("isTrusted").Bool() { // a pointer that a script has made up cannot be captured
		s.canvas.Call("setPointerCapture", event.Get("pointerId")) // so that a drag can end outside the canvas
	}
	s.movePointer(event)
	s.setButtons(event.Get("buttons").Int())
}

// pointerMove also reports the buttons, because a second one is pressed and released without an event of its own. A
// drag that began elsewhere presses none.
func (s *Source) pointerMove(event js.Value) {
	s.movePointer(event)
	if s.buttons != 0 {
		s.setButtons(event.Get("buttons").Int())
	}
}

func (s *Source) pointerUp(event js.Value) {
	s.movePointer(event)
	s.setButtons(0)
	if s.text.on {
		s.takeFocus() // a phone shows its keyboard only for a focus that is taken when a finger lifts
	}
}

func (s *Source) movePointer(event js.Value) {
	at := engine.Vec2{X: float32(event.Get("offsetX").Float()), Y: float32(event.Get("offsetY").Float())}
	s.devices.MovePointer(s.FromCanvas(at))
}

func (s *Source) setButtons(buttons int) {
	s.buttons = buttons
	for bit, key := range buttonKeys {
		if buttons>>bit&1 != 0 {
			s.devices.Press(key)
		} else {
			s.devices.Release(key)
		}
	}
}

func (s *Source) wheel(event js.Value) {
	if event.Get("ctrlKey").Bool() { // the browser zooms
		return
	}
	prevent(event)
	s.movePointer(event)
	s.devices.Scroll(engine.Vec2{X: notches(event, "deltaX", "wheelDeltaX"), Y: -notches(event, "deltaY", "wheelDeltaY")})
}

// perNotch has the distance that a notch of the wheel scrolls, for each WheelEvent.deltaMode: pixels, lines and pages.
var perNotch = [...]float64{100, 3, 1}

// notches returns how far the wheel turned along one axis, in the direction in which the page would scroll. The
// distance for a notch differs between systems, but a wheel with notches also gives 120 for each in an older field.
func notches(event js.Value, distance, older string) float32 {
	if ticks := event.Get(older); ticks.Truthy() && math.Mod(ticks.Float(), 120) == 0 {
		return float32(-ticks.Float() / 120)
	}
	return float32(event.Get(distance).Float() / perNotch[event.Get("deltaMode").Int()])
}
