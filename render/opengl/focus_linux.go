//go:build cgo

package opengl

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

// SDL loads Xlib only when it needs it, so it cannot be linked to.
static inline void clear_user_time(void *display, unsigned long window) {
	void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
	if (!xlib) return;
	unsigned long (*intern)(void *, const char *, int) = dlsym(xlib, "XInternAtom");
	int (*change)(void *, unsigned long, unsigned long, unsigned long, int, int, const void *, int) = dlsym(xlib, "XChangeProperty");
	const unsigned long cardinal = 6; // XA_CARDINAL
	const int replace = 0;            // PropModeReplace
	const long never = 0;
	if (intern && change) {
		unsigned long property = intern(display, "_NET_WM_USER_TIME", 0);
		change(display, window, property, cardinal, 32, replace, &never, 1);
	}
	dlclose(xlib);
}
*/
import "C"

import "github.com/veandco/go-sdl2/sdl"

// declineFocus asks that a hidden window is not given the keyboard when it is shown. An X11 window manager takes a
// _NET_WM_USER_TIME of zero as that request, and SDL 2 has no call that sets it. Wayland has no such request.
func declineFocus(window *sdl.Window) {
	info, err := window.GetWMInfo()
	if err != nil || info.Subsystem != sdl.SYSWM_X11 {
		return
	}
	x11 := info.GetX11Info()
	C.clear_user_time(x11.Display, C.ulong(x11.Window))
}
