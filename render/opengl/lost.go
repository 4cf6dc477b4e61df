//go:build cgo

package opengl

import "errors"

// errDisplayLost is what [catchDisplayLoss] panics with, from inside a call to SDL or GL.
var errDisplayLost = errors.New("the connection to the display has been lost")

// displayLost stays set for the rest of the process. The call that the panic cut short still holds Xlib's
// locks, so the window must not be touched again, even to close it.
var displayLost bool

// surviveDisplayLoss makes a lost display end the game as a closed window does. Every method
// that may talk to the display defers it.
func (w *Window) surviveDisplayLoss() {
	value := recover()
	if value == nil {
		return
	}
	if err, ok := value.(error); !ok || !errors.Is(err, errDisplayLost) {
		panic(value)
	}
	displayLost = true
	w.app.Quit()
}
