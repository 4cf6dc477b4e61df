//go:build cgo

package opengl

import (
	"fmt"
	"sync"
	"syscall"

	"golang.org/x/sys/windows"
)

// While the player drags or resizes a window, or has its menu open, Windows runs a message loop of its own, and SDL's
// PollEvent does not return. That loop still delivers the ticks of a timer. So this file puts a window procedure in
// front of SDL's, which runs a timer for as long as the loop lasts, and a frame at each tick.

// Windows' messages, and their arguments.
const (
	wmNCLButtonDown = 0x00a1
	wmTimer         = 0x0113
	wmMouseMove     = 0x0200
	wmEnterMenuLoop = 0x0211
	wmExitMenuLoop  = 0x0212
	wmEnterSizeMove = 0x0231
	wmExitSizeMove  = 0x0232

	htCaption   = 2           // the title bar, in wmNCLButtonDown
	gwlpWndProc = ^uintptr(3) // -4: the window procedure, for SetWindowLongPtr
)

const (
	dragTimer    = 0xc010 // SDL's own timers are numbered by addresses
	dragInterval = 10     // in milliseconds; the shortest that Windows allows
)

var (
	user32          = windows.NewLazySystemDLL("user32.dll")
	callWindowProc  = user32.NewProc("CallWindowProcW")
	killTimer       = user32.NewProc("KillTimer")
	postMessage     = user32.NewProc("PostMessageW")
	setTimer        = user32.NewProc("SetTimer")
	setWindowLong32 = user32.NewProc("SetWindowLongW")
	setWindowLong64 = user32.NewProc("SetWindowLongPtrW")
)

// A process has one window at a time, and Windows calls its procedure only on the thread that opened it.
var (
	watched      *Window
	sdlProcedure uintptr
)

// procedureAddress makes the callback once, since Go never frees one.
var procedureAddress = sync.OnceValue(func() uintptr { return syscall.NewCallback(windowProcedure) })

// watchDrags makes Windows call w.duringDrag while it holds up Poll.
func watchDrags(w *Window) error {
	info, err := w.window.GetWMInfo()
	if err != nil {
		return fmt.Errorf("opengl: cannot find the window's handle: %w", err)
	}
	setWindowLong := setWindowLong64
	if setWindowLong.Find() != nil { // only 64-bit Windows has it
		setWindowLong = setWindowLong32
	}
	watched = w
	sdlProcedure, _, err = setWindowLong.Call(uintptr(info.GetWindowsInfo().Window), gwlpWndProc, procedureAddress())
	if sdlProcedure == 0 {
		return fmt.Errorf("opengl: cannot watch the window's messages: %w", err)
	}
	return nil
}

// windowProcedure sees each of the window's messages before SDL does. It ignores the failures of its
// calls, after which a drag only stops the game as it otherwise would.
func windowProcedure(window, message, wParam, lParam uintptr) uintptr {
	switch message {
	case wmNCLButtonDown:
		if wParam == htCaption {
			// Windows waits up to half a second for the mouse to move before it starts its loop. This ends the wait.
			_, _, _ = syscall.SyscallN(postMessage.Addr(), window, wmMouseMove, 0, 0)
		}
	case wmEnterSizeMove, wmEnterMenuLoop:
		_, _, _ = syscall.SyscallN(setTimer.Addr(), window, dragTimer, dragInterval, 0)
	case wmExitSizeMove, wmExitMenuLoop:
		_, _, _ = syscall.SyscallN(killTimer.Addr(), window, dragTimer)
	case wmTimer:
		if wParam == dragTimer {
			watched.duringDrag()
			return 0
		}
	}
	result, _, _ := syscall.SyscallN(callWindowProc.Addr(), sdlProcedure, window, message, wParam, lParam)
	return result
}

// duringDrag runs the frame of [Window.OnDrag], if Poll is waiting for Windows. A panic must
// not unwind through the frames of Windows and SDL, so it is kept for Poll to raise again.
func (w *Window) duringDrag() {
	if w.drag.frame == nil || !w.drag.polling || w.drag.panicked != nil {
		return
	}
	w.drag.polling = false // since Present may handle messages too
	defer func() {
		w.drag.polling = true
		w.drag.panicked = recover()
	}()
	w.updateStatus()
	w.drag.frame()
}
