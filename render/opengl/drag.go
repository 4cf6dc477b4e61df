//go:build cgo

package opengl

import "github.com/veandco/go-sdl2/sdl"

// drag is what a window needs to run frames from inside Poll.
type drag struct {
	frame    func()
	polling  bool // SDL is asking the system for events
	panicked any  // what frame panicked with
}

// OnDrag keeps the game going on Windows, where Poll does not return while the player drags or resizes the window.
// Meanwhile Poll calls frame, up to 100 times a second. The function should run the app's Frame and call Present,
// and must call neither Poll nor Close. On other systems it is never called.
func (w *Window) OnDrag(frame func()) { w.drag.frame = frame }

// nextEvent returns the next waiting event, or nil.
func (w *Window) nextEvent() sdl.Event {
	w.drag.polling = true
	event := sdl.PollEvent()
	w.drag.polling = false
	if value := w.drag.panicked; value != nil {
		w.drag.panicked = nil
		panic(value)
	}
	return event
}
