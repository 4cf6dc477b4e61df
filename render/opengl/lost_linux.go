//go:build cgo

package opengl

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef int (*io_error_handler)(void *display);

extern int colonnadeDisplayLost(void *display);

// SDL loads Xlib only when it needs it, so it cannot be linked to.
static inline void set_io_error_handler(void) {
	void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
	if (!xlib) return;
	io_error_handler (*set)(io_error_handler) = dlsym(xlib, "XSetIOErrorHandler");
	if (set) set(colonnadeDisplayLost);
	dlclose(xlib);
}
*/
import "C"

import "unsafe"

// catchDisplayLoss keeps Xlib from ending the process when its connection breaks, as happens when the player
// logs out or the window is killed. Otherwise the game would have no chance to save.
func catchDisplayLoss() { C.set_io_error_handler() }

// colonnadeDisplayLost must not return, or Xlib exits. A panic unwinds through the C frames.
//
//export colonnadeDisplayLost
func colonnadeDisplayLost(unsafe.Pointer) C.int { panic(errDisplayLost) }
