//go:build cgo

package opengl

import (
	"errors"
	"fmt"
)

// This file lets a game end cleanly when it loses its X11 display. By default, Xlib exits the process on an
// error. The handlers that catchDisplayLoss installs panic instead, and surviveDisplayLoss recovers.

var errDisplayLost = errors.New("the connection to the display has been lost")

// xError is what the handlers of [catchDisplayLoss] panic with, from inside a call to SDL or GL.
// It is the code of an error of the X protocol, or brokenConnection.
type xError uint8

const (
	brokenConnection xError = 0
	badWindow        xError = 3 // this and the next come when another program has destroyed the window
	badDrawable      xError = 9
)

// displayLost is set by the first X error, and stays set for the rest of the process. The call that was cut
// short still holds Xlib's locks, so the window must not be touched again, even to close it.
var displayLost bool

// surviveDisplayLoss makes a lost display or a destroyed window end the game as a closed window does. Any
// other X error is left for Present to return. Every method that may talk to the display defers it.
func (w *Window) surviveDisplayLoss() {
	switch value := recover().(type) {
	case nil:
	case xError:
		displayLost = true
		if value == brokenConnection || value == badWindow || value == badDrawable {
			w.app.Quit()
		} else {
			w.displayFailure = fmt.Errorf("opengl: the X server has refused a request, with error %d", value)
		}
	default:
		panic(value)
	}
}
