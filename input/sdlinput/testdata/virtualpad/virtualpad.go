//go:build cgo && !static

package virtualpad

/*
#cgo windows LDFLAGS: -lSDL2
#cgo !windows pkg-config: sdl2
#ifdef _WIN32
#include <SDL2/SDL.h>
#else
#include <SDL.h>
#endif
#include <stdlib.h>

#if SDL_VERSION_ATLEAST(2, 24, 0)
static int SDLCALL rumble(void *motors, Uint16 low, Uint16 high) {
	((Uint16 *)motors)[0] = low;
	((Uint16 *)motors)[1] = high;
	return 0;
}
static SDL_Joystick *plug(const char *name, Uint16 *motors) {
	SDL_VirtualJoystickDesc desc = {
		.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION, .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
		.naxes = SDL_CONTROLLER_AXIS_MAX, .nbuttons = SDL_CONTROLLER_BUTTON_TOUCHPAD + 1, .name = name,
		.userdata = motors, .Rumble = rumble,
	};
	SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); // a test's window may never get the focus
	int index = SDL_JoystickAttachVirtualEx(&desc);
	return index < 0 ? NULL : SDL_JoystickOpen(index);
}
static SDL_Joystick *plugUnknown(void) {
	int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_ARCADE_STICK, 2, 4, 0);
	return index < 0 ? NULL : SDL_JoystickOpen(index);
}
static int unplug(SDL_Joystick *j) {
	SDL_JoystickID id = SDL_JoystickInstanceID(j);
	SDL_JoystickClose(j);
	for (int i = 0; i < SDL_NumJoysticks(); i++)
		if (SDL_JoystickGetDeviceInstanceID(i) == id) return SDL_JoystickDetachVirtual(i);
	return -1;
}
static int button(SDL_Joystick *j, int b, int down) { return SDL_JoystickSetVirtualButton(j, b, down); }
static int axis(SDL_Joystick *j, int a, int value) { return SDL_JoystickSetVirtualAxis(j, a, value); }
#else
static SDL_Joystick *plug(const char *name, Uint16 *motors) { SDL_SetError("it needs SDL 2.24"); return NULL; }
static SDL_Joystick *plugUnknown(void) { return plug(NULL, NULL); }
static int unplug(SDL_Joystick *j) { return -1; }
static int button(SDL_Joystick *j, int b, int down) { return -1; }
static int axis(SDL_Joystick *j, int a, int value) { return -1; }
#endif
*/
import "C"

import (
	"math"
	"testing"
	"unsafe"

	"github.com/colonnade-engine/colonnade/input"
)

// Pad is a virtual gamepad. SDL sees a change when it next polls, so poll between a press and its release.
type Pad struct {
	t        testing.TB
	joystick *C.SDL_Joystick
	motors   *[2]C.Uint16 // in C's memory, and never freed, since SDL may write there until it quits
}

// Plug connects a gamepad. Those with the same name count as the same model.
func Plug(t testing.TB, name string) *Pad {
	t.Helper()
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text)) // SDL has copied it
	p := &Pad{t: t, motors: (*[2]C.Uint16)(C.calloc(2, C.sizeof_Uint16))}
	p.joystick = C.plug(text, &p.motors[0])
	p.must("Plug", p.joystick != nil)
	return p
}

// PlugUnknown connects a joystick for which SDL has no mapping. It has two axes, four buttons and no motors.
func PlugUnknown(t testing.TB) *Pad {
	t.Helper()
	p := &Pad{t: t, joystick: C.plugUnknown()}
	p.must("PlugUnknown", p.joystick != nil)
	return p
}

// GUID returns the 32 digits by which a mapping names the device. sdl.JoystickGetGUIDString would cut them short.
func (p *Pad) GUID() string {
	var text [33]C.char
	C.SDL_JoystickGetGUIDString(C.SDL_JoystickGetGUID(p.joystick), &text[0], C.int(len(text)))
	return C.GoString(&text[0])
}

// Motors returns the strengths that SDL last gave the motors of a gamepad from [Plug], from 0 to 65,535.
func (p *Pad) Motors() [2]int { return [2]int{int(p.motors[0]), int(p.motors[1])} }

// numberOf returns SDL's number for a button.
func numberOf(button input.Key) C.int {
	if button >= input.GamepadMisc {
		return C.int(input.GamepadRight-input.GamepadA) + 1 + C.int(button-input.GamepadMisc)
	}
	return C.int(button - input.GamepadA)
}

// Unplug disconnects the gamepad for good.
func (p *Pad) Unplug() {
	p.t.Helper()
	p.must("Unplug", C.unplug(p.joystick) == 0)
	p.joystick = nil
}

// Press puts a button down. It must not be a trigger or a direction of a stick.
func (p *Pad) Press(button input.Key) {
	p.t.Helper()
	p.must("Press", C.button(p.joystick, numberOf(button), 1) == 0)
}

// Release lets a button up.
func (p *Pad) Release(button input.Key) {
	p.t.Helper()
	p.must("Release", C.button(p.joystick, numberOf(button), 0) == 0)
}

// Move puts a stick or a trigger at a raw value, in the range that [input.Axis] describes.
func (p *Pad) Move(axis input.Axis, value float32) {
	p.t.Helper()
	switch axis {
	case input.LeftY, input.RightY:
		value = -value
	case input.LeftTrigger, input.RightTrigger:
		value = 2*value - 1
	}
	p.must("Move", C.axis(p.joystick, C.int(axis), C.int(min(max(value, -1), 1)*math.MaxInt16)) == 0)
}

func (p *Pad) must(operation string, ok bool) {
	p.t.Helper()
	if !ok {
		p.t.Fatalf("virtualpad: %s: %s", operation, C.GoString(C.SDL_GetError()))
	}
}
