//go:build cgo && linux && !static

package ui_test

import (
	"flag"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/input/sdlinput/testdata/virtualpad"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
	"github.com/colonnade-engine/colonnade/render/ui"
)

var screenshot = flag.String("screenshot", "", "write the manual's picture to this file")

func (r *rig) open(o opengl.Options) *opengl.Window {
	r.t.Helper()
	if testing.Short() {
		r.t.Skip("needs a window")
	}
	o.Width = int(r.size.X)
	o.Height = int(r.size.Y)
	window, err := opengl.Open(r.app, o)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(window.Close)
	return window
}

// picture is a frame from the GL renderer, read by window points.
type picture struct {
	*image.NRGBA
	density float32
}

func (r *rig) shoot(window *opengl.Window, density float32) picture {
	r.t.Helper()
	r.screen.Pixels = image.Pt(int(r.size.X*density), int(r.size.Y*density))
	r.frames(1)
	img, err := window.Screenshot()
	if err != nil {
		r.t.Fatal(err)
	}
	return picture{img, density}
}

func (p picture) at(point engine.Vec2) render.Color {
	return render.Color(p.NRGBAAt(int(point.X*p.density), int(point.Y*p.density)))
}

// count returns the area, in square points, that has exactly a colour.
func (p picture) count(r render.Rect, c render.Color) (area float32) {
	for y := r.Min.Y; y < r.Max.Y; y += 1 / p.density {
		for x := r.Min.X; x < r.Max.X; x += 1 / p.density {
			if p.at(vec(x, y).Add(vec(0.01, 0.01))) == c {
				area += 1 / (p.density * p.density)
			}
		}
	}
	return area
}

var plain = ui.Theme{
	Panel: render.Hex(0x000040), Control: render.Hex(0x404040), Text: render.Hex(0xffffff),
	Accent: render.Hex(0x00ff00), Shade: render.Hex(0x000000),
}

func TestPixelsShowTheStateAtEveryDensity(t *testing.T) {
	s := newSettings()
	r := newRig(t, s.describe)
	window := r.open(opengl.Options{Offscreen: true})
	r.Theme = plain
	for _, density := range []float32{1, 2, 1.5} {
		*s = *newSettings()
		before := r.shoot(window, density)
		r.click("Fullscreen")
		r.clickAt(r.rect("Volume").Min.Add(vec(1, 17)))
		r.click("Back")
		r.MovePointer(vec(0, 0))
		after := r.shoot(window, density)

		back := r.rect("Back")
		defaults := r.rect("Defaults")
		expect(t, "the shade", after.at(vec(0, 0)), plain.Shade)
		expect(t, "the focus ring's first pixel", after.at(vec(back.Center().X, back.Min.Y+0.1)), plain.Accent)
		expect(t, "the pixel above it", after.at(vec(back.Center().X, back.Min.Y-0.1)), plain.Panel)
		expect(t, "the other button's edge", after.at(vec(defaults.Center().X, defaults.Min.Y+0.1)), plain.Control)
		expect(t, "whether a button has text", after.count(defaults, plain.Text) > 10, true)
		for _, label := range []string{"Fullscreen", "Volume"} {
			if on, off := before.count(r.rect(label), plain.Accent), after.count(r.rect(label), plain.Accent); on < 200 || off > 0 {
				t.Errorf("at density %v, %s has an accent of %v when on and %v when off", density, label, on, off)
			}
		}
	}
}

func TestAFixedResolution(t *testing.T) {
	r := newRig(t, grid)
	window := r.open(opengl.Options{Offscreen: true})
	r.Theme, r.screen.Resolution = plain, image.Pt(160, 240)
	r.Theme.Size = 9
	p := r.shoot(window, 1)
	a := r.rect("A")
	p.density = float32(p.Rect.Dx()) / 160
	expect(t, "whether the menu fits", within(r.rect("E"), render.RectAt(0, 0, 160, 240)), true)
	expect(t, "the focus ring", p.at(vec(a.Center().X, a.Min.Y+0.1)), plain.Accent)
	expect(t, "the pixel above it", p.at(vec(a.Center().X, a.Min.Y-0.1)), plain.Panel)
}

func TestNothingIsDrawnOutsideItsBox(t *testing.T) {
	text := strings.Repeat("W", 60)
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Name: "box", Width: 200}, func() {
			r.TextField("", &text, 99)
			for range 20 {
				r.Button(text)
				r.Label(text)
			}
		})
	})
	window := r.open(opengl.Options{Offscreen: true})
	r.Theme = plain
	r.tap(input.KeyArrowLeft, input.KeyArrowLeft)
	r.MovePointer(vec(160, 240))
	for range 3 {
		p := r.shoot(window, 1)
		box := r.rect("box")
		for _, outside := range []render.Rect{
			{Max: vec(320, box.Min.Y)}, {Min: vec(0, box.Max.Y), Max: vec(320, 480)},
			{Max: vec(box.Min.X, 480)}, {Min: vec(box.Max.X, 0), Max: vec(320, 480)},
		} {
			expect(t, "the shade's area", p.count(outside, plain.Shade), outside.Size().X*outside.Size().Y)
		}
		expect(t, "the text in the padding", p.count(render.Rect{Min: box.Min, Max: vec(box.Min.X+14, box.Max.Y)}, plain.Text), 0)
		r.Scroll(vec(0, -1.3))
	}
}

func TestTheDefaultThemeFitsASmallWindow(t *testing.T) {
	r := newRig(t, newSettings().describe)
	window := r.open(opengl.Options{Offscreen: true})
	r.with(input.KeyLeftShift, input.KeyArrowLeft)
	p := r.shoot(window, 2)
	expect(t, "whether the last button is in view", within(r.rect("Back"), render.Rect{Max: vec(320, 460)}), true)
	p.save(t)
}

// save writes the picture to the file that -screenshot names, if it names one.
func (p picture) save(t *testing.T) {
	t.Helper()
	if *screenshot == "" {
		return
	}
	file, err := os.Create(*screenshot)
	if err == nil {
		err = png.Encode(file, p)
	}
	if err != nil || file.Close() != nil {
		t.Fatalf("write %s: %v", *screenshot, err)
	}
}

func TestARealWindow(t *testing.T) {
	t.Setenv("DISPLAY", xvfb.Start(t, 320, 480))
	t.Setenv("SDL_VIDEODRIVER", "x11")
	t.Setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1") // or SDL drops a click that comes with the focus
	s := newSettings()
	r := newRig(t, s.describe)
	window := r.open(opengl.Options{Title: "menu"})
	until := func(what string, done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("gave up waiting for %s; the settings are %+v", what, s)
			}
			window.Poll()
			r.frames(1)
		}
	}
	xdotool := func(args ...string) {
		t.Helper()
		if out, err := exec.CommandContext(t.Context(), "xdotool", args...).CombinedOutput(); err != nil {
			t.Fatalf("xdotool %v: %v: %s", args, err, out)
		}
	}
	click := func(label string, button ...string) {
		at := r.rect(label).Center()
		xdotool(append([]string{"mousemove", strconv.Itoa(int(at.X)), strconv.Itoa(int(at.Y)), "click"}, button...)...)
	}
	xdotool("search", "--sync", "--onlyvisible", "--name", "^menu$", "windowmove", "0", "0", "windowfocus", "--sync")

	click("Fullscreen", "1")
	until("the toggle", func() bool { return !s.fullscreen })
	click("Name", "1")
	xdotool("key", "ctrl+a", "type", "Ada L±")
	until("the typing", func() bool { return s.name == "Ada L±" })
	xdotool("key", "shift+Left", "shift+Left", "ctrl+x")
	until("the clipboard", func() bool { text, _ := sdl.GetClipboardText(); return text == "L±" })
	if err := sdl.SetClipboardText("Ελένη\n"); err != nil {
		t.Fatal(err)
	}
	xdotool("key", "ctrl+v")
	until("the paste", func() bool { return s.name == "Ada Ελένη" })
	xdotool("keydown", "BackSpace")
	until("the key to repeat", func() bool { return s.name == "" })
	xdotool("keyup", "BackSpace")

	click("Level", "5", "click", "1")
	until("the wheel", func() bool { return s.level == 4 })
	xdotool("key", "Tab", "Return", "j")
	until("the binding", func() bool { return s.keys[left][0] == input.KeyJ })

	pad := virtualpad.Plug(t, "Pad")
	state := engine.ReadResource[input.State](r.app.View())
	until("the gamepad", func() bool { return state.Gamepad(0).Connected })
	pad.Move(input.LeftY, -1)
	until("the stick to repeat", func() bool { label, _ := r.Focused(); return label == "Defaults" })
	pad.Press(input.GamepadA)
	until("the button", func() bool { return r.log == "Defaults" })
	expect(t, "what the game got", r.pressed, 0)

	r.describe = func(*rig) {}
	until("text entry to end", func() bool { return !sdl.IsTextInputActive() })
	xdotool("keydown", "j")
	until("the new key to work", func() bool { return r.seat.Held == engine.Actions(0).With(left) })
}
