//go:build cgo

package sdlinput

/*
// These call Xlib through pointers, since SDL loads it only when it needs it. The numbers are those of X11/XKBlib.h.

static int layout_group(void *get_state, void *display) {
	union { unsigned char group; long room[8]; } state = {0}; // an XkbStateRec, which is smaller and begins with the group
	((int (*)(void *, unsigned int, void *))get_state)(display, 0x100, &state); // XkbUseCoreKbd
	return state.group;
}

static unsigned long plain_keysym(void *to_keysym, void *display, unsigned char keycode, int group) {
	return ((unsigned long (*)(void *, unsigned char, int, int))to_keysym)(display, keycode, group, 0);
}
*/
import "C"

import (
	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/input"
)

// A dead key puts an accent on the next letter, as ^ does on a French keyboard. Under X11, SDL gives such a key no
// character, so Xlib is asked for it.

// firstDeadKeysym is XK_dead_grave. The accents follow it in the order of deadAccents.
const firstDeadKeysym = 0xfe50

var deadAccents = []rune("`´^~¯˘˙¨˚˝ˇ¸˛")

// x11Rows gives the keys of each row, as a US layout names them, by the X11 key code of the first.
var x11Rows = map[int]string{10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: `\ZXCVBNM,./`}

// addDeadKeys adds the accents of the layout's dead keys to characters, if an X11 window has the focus.
func addDeadKeys(characters map[input.Key]rune) {
	window := sdl.GetKeyboardFocus()
	if window == nil {
		return
	}
	info, err := window.GetWMInfo()
	if err != nil || info.Subsystem != sdl.SYSWM_X11 {
		return
	}
	xlib := sdl.LoadObject("libX11.so.6")
	if xlib == 0 {
		return
	}
	defer xlib.Unload()
	getState := xlib.LoadFunction("XkbGetState")
	toKeysym := xlib.LoadFunction("XkbKeycodeToKeysym")
	if getState == nil || toKeysym == nil {
		return
	}

	display := info.GetX11Info().Display
	group := C.layout_group(getState, display) // which of the player's layouts is active
	for first, row := range x11Rows {
		for i, name := range row {
			key, _ := input.ParseKey(string(name)) // each of these characters is a key's name
			accent := int(C.plain_keysym(toKeysym, display, C.uchar(first+i), group)) - firstDeadKeysym
			if accent >= 0 && accent < len(deadAccents) {
				characters[key] = deadAccents[accent]
			}
		}
	}
}
