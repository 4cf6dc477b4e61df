//go:build cgo && linux && !static

package opengl

import (
	"os/exec"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/input/sdlinput/testdata/virtualpad"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

// typist is an app with a real window, on an X server of its own.
type typist struct {
	t      *testing.T
	app    *engine.App
	window *Window
	id     string // the window's, in X11
}

func newTypist(t *testing.T, layout string) *typist {
	t.Setenv("DISPLAY", xvfb.Start(t, 200, 200))
	t.Setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000") // whatever is really plugged in
	d := &typist{t: t, app: engine.New(engine.Options{Workers: 1})}
	d.run("setxkbmap", layout)
	input.Install(d.app)
	render.Install(d.app)
	window, err := Open(d.app, Options{Width: 50, Height: 50})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(window.Close)
	info, err := window.window.GetWMInfo()
	if err != nil {
		t.Fatal(err)
	}
	d.window = window
	d.id = strconv.Itoa(int(info.GetX11Info().Window))
	d.focus()
	return d
}

func (d *typist) run(program string, args ...string) {
	d.t.Helper()
	if out, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		d.t.Fatalf("%s %v: %v: %s", program, args, err, out)
	}
}

func (d *typist) tick() {
	d.window.Poll()
	if err := d.app.Tick(); err != nil {
		d.t.Fatal(err)
	}
}

func (d *typist) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatal("still waiting for ", what)
		}
		d.tick()
	}
}

func (d *typist) focus() {
	d.run("xdotool", "windowmap", "--sync", d.id, "windowfocus", d.id)
	d.until("the focus", func() bool { return sdl.GetKeyboardFocus() != nil })
	d.tick()
}

func TestKeysAreLabelledAsRealLayoutsHaveThem(t *testing.T) {
	d := newTypist(t, "fr")
	devices := input.DevicesOf(d.app)
	for i, c := range []struct {
		layout string
		labels map[input.Key]string
	}{
		{"fr", map[input.Key]string{input.KeyW: "Z", input.KeyQ: "A", input.KeySemicolon: "M", input.KeyM: ",", input.KeyLeftBracket: "^"}},
		{"de", map[input.Key]string{input.KeyZ: "Y", input.KeySemicolon: "Ö", input.KeyMinus: "ß", input.KeyEquals: "´"}},
		{"ru", map[input.Key]string{input.KeyW: "Ц", input.KeyGrave: "Ё", input.KeySpace: "Space", input.KeyPad1: "Pad1"}},
		{"br", map[input.Key]string{input.KeyRo: "/", input.KeySemicolon: "Ç", input.KeyApostrophe: "~"}},
		{"jp", map[input.Key]string{input.KeyLeftBracket: "@", input.KeyYen: `\`, input.KeyConvert: "Convert"}},
		{"tr", map[input.Key]string{input.KeyI: "I", input.KeyApostrophe: "İ"}},
		{"us", map[input.Key]string{input.KeyW: "W", input.KeySlash: "/", input.KeyRo: "Ro"}},
	} {
		if i > 0 { // the first was there at the start, and the others come while the game runs
			d.run("setxkbmap", c.layout)
		}
		for key, want := range c.labels {
			d.until(c.layout+" to label "+key.String()+" as "+want, func() bool { return devices.KeyLabel(key) == want })
		}
	}
}

func TestRareKeysOfARealServerAreHeard(t *testing.T) {
	// X11's key codes are those of Linux's input events, plus 8. SDL takes the ABNT2 pad's second separator, 121, as its first.
	codes := map[input.Key]int{
		input.KeyRo: 89, input.KeyYen: 124, input.KeyPadPeriod: 121, input.KeyConvert: 92, input.KeyNonConvert: 94, input.KeyKana: 93,
		input.KeyHangul: 122, input.KeyHanja: 123, input.KeyPadEquals: 117, input.KeyF13: 183, input.KeyF19: 189, input.KeyF20: 190,
		input.KeyMute: 113, input.KeyVolumeUp: 115, input.KeyMediaNext: 163, input.KeyMediaPlay: 164, input.KeyMediaStop: 166,
	}
	for _, layout := range []string{"br", "jp"} {
		t.Run(layout, func(t *testing.T) {
			d := newTypist(t, layout)
			downs := engine.NewReader[input.KeyDown](d.app.View())
			args := []string{"key", "--delay", "0"}
			var got, want []input.Key
			for key, code := range codes {
				args = append(args, strconv.Itoa(code+8))
				want = append(want, key)
			}
			d.run("xdotool", append(args, "Escape")...)
			d.until("the last key", func() bool {
				for e := range downs.All() {
					got = append(got, e.Key)
				}
				return slices.Contains(got, input.KeyEscape)
			})
			if !slices.Equal(got[:len(got)-1], want) {
				t.Errorf("heard %v,\n want %v", got, want)
			}
		})
	}
}

// SDL drops a gamepad's changes while its window lacks the focus, which only a real window shows.
func TestATriggerPulledBehindAnotherWindowIsReadAfterwards(t *testing.T) {
	d := newTypist(t, "us")
	state := engine.ReadResource[input.State](d.app.View())
	pad := virtualpad.Plug(t, "Red")
	d.tick()
	sdl.SetHint(sdl.HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "0") // as without package virtualpad
	d.run("xdotool", "windowunmap", d.id)
	d.until("the loss of focus", func() bool { return sdl.GetKeyboardFocus() == nil })
	d.tick()

	pad.Move(input.RightTrigger, 1)
	d.tick()
	// A virtual gamepad repeats its state at every poll. A real one reports a change once, so SDL must have kept it.
	known := sdl.GameControllerFromInstanceID(sdl.JoystickGetDeviceInstanceID(0)).Axis(sdl.CONTROLLER_AXIS_TRIGGERRIGHT)
	if seen := state.Gamepad(0).RightTrigger; seen != 0 || known < 32000 {
		t.Errorf("while the window is away, the game has the trigger at %v, and SDL at %d", seen, known)
	}
	d.focus()
	if seen := state.Gamepad(0).RightTrigger; seen < 0.99 {
		t.Errorf("afterwards the trigger is at %v", seen)
	}
}
