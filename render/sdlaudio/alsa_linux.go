//go:build cgo

package sdlaudio

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stddef.h>

typedef void (*complaint)(const char *, int, const char *, int, const char *, ...);

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}

// SDL loads ALSA at run time, if at all, so it is not linked here.
static void *loadALSA(void) { return dlopen("libasound.so.2", RTLD_LAZY); }

static void hushALSA(void *alsa, int hush) {
	int (*set)(complaint) = (int (*)(complaint))dlsym(alsa, "snd_lib_error_set_handler");
	if (set) set(hush ? ignore : NULL);
}
*/
import "C"

// silenceALSA keeps ALSA, Linux's sound library, from printing its search for a sound card, until undo is called. SDL's error still
// gives the outcome.
func silenceALSA() (undo func()) {
	alsa := C.loadALSA()
	if alsa == nil {
		return func() {}
	}
	C.hushALSA(alsa, 1)
	return func() {
		C.hushALSA(alsa, 0)
		C.dlclose(alsa)
	}
}
