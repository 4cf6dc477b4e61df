//go:build cgo

package opengl

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

// x_error is Xlib's XErrorEvent, up to the code.
typedef struct {
	int type;
	void *display;
	unsigned long resource, serial;
	unsigned char code;
} x_error;

extern int colonnadeDisplayLost(void *display);
extern int colonnadeRequestRefused(void *display, x_error *error);

// SDL loads Xlib only when it needs it, so it cannot be linked to.
static inline void set_handler(const char *setter, void *handler) {
	void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
	if (!xlib) return;
	void *(*set)(void *) = dlsym(xlib, setter);
	if (set) set(handler);
	dlclose(xlib);
}

static inline void set_error_handlers(void) {
	set_handler("XSetIOErrorHandler", colonnadeDisplayLost);
	set_handler("XSetErrorHandler", colonnadeRequestRefused);
}
*/
import "C"

import "unsafe"

// catchDisplayLoss keeps Xlib from ending the process before the game can save. Xlib does that when its connection
// breaks, as when the player logs out, and when the server refuses a request, as it does for a destroyed window.
func catchDisplayLoss() { C.set_error_handlers() }

// colonnadeDisplayLost is Xlib's handler for a broken connection. It must not return, or Xlib exits, so it
// panics. The panic unwinds through the C frames, and Window.surviveDisplayLoss recovers it.
//
//export colonnadeDisplayLost
func colonnadeDisplayLost(unsafe.Pointer) C.int { panic(brokenConnection) }

// colonnadeRequestRefused is Xlib's handler for a refused request. It panics too, since the caller may wait for
// ever on a window that has gone.
//
//export colonnadeRequestRefused
func colonnadeRequestRefused(_ unsafe.Pointer, event *C.x_error) C.int { panic(xError(event.code)) }
