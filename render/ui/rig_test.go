package ui_test

import (
	"image"
	"strconv"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

const (
	left engine.Action = iota
	right
	fire
)

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

func defaultKeys() input.Map {
	return input.Map{
		left:  {input.KeyA, input.KeyArrowLeft, input.GamepadLeft},
		right: {input.KeyD, input.KeyArrowRight, input.GamepadRight},
		fire:  {input.KeySpace, input.MouseLeft, input.GamepadA},
	}
}

// rig is a game of 320×480 whose GUI is whatever describe says.
type rig struct {
	*ui.GUI
	*input.Devices
	t        testing.TB
	app      *engine.App
	screen   *render.Screen
	size     engine.Vec2 // of the window, if a test opens one
	describe func(*rig)
	bindings *input.Bindings
	system   *engine.System // the one that describes

	seat    engine.Input   // of the latest tick
	pressed engine.Actions // in any tick
	heard   []input.Key    // by the game, as KeyDown
	log     string         // of the buttons pressed
}

func newRig(t testing.TB, describe func(*rig)) *rig {
	app := engine.New(engine.Options{Workers: 1})
	ui.Install(app)
	ui.Install(app)
	input.Bind(app, 0, defaultKeys())
	r := &rig{t: t, app: app, Devices: input.DevicesOf(app), screen: engine.Resource[render.Screen](app.View()), describe: describe}
	r.size = vec(320, 480)
	r.screen.Size, r.screen.Pixels = vec(320, 480), image.Pt(320, 480)
	app.Add(engine.Draw, func(s *engine.System) func() {
		r.GUI, r.bindings = ui.Of(s), engine.Resource[input.Bindings](s)
		r.system = s
		downs := engine.NewReader[input.KeyDown](s)
		return func() {
			r.seat = s.Input(0)
			r.pressed |= r.seat.Pressed
			for down := range downs.All() {
				r.heard = append(r.heard, down.Key)
			}
			r.describe(r)
		}
	})
	r.frames(1)
	return r
}

func (r *rig) frames(n int) {
	r.t.Helper()
	for range n {
		if err := r.app.Frame(r.app.Period()); err != nil {
			r.t.Fatal(err)
		}
	}
}

// settle runs enough frames for the game to answer and the answer to be shown.
func (r *rig) settle() { r.frames(3) }

func (r *rig) tap(keys ...input.Key) {
	for _, key := range keys {
		r.Tap(key)
		r.settle()
	}
}

func (r *rig) with(modifier input.Key, keys ...input.Key) {
	r.Press(modifier)
	r.tap(keys...)
	r.Release(modifier)
}

func (r *rig) write(text string) {
	r.Type(text)
	r.settle()
}

func (r *rig) rect(label string) render.Rect {
	r.t.Helper()
	rect, ok := r.Find(label)
	if !ok {
		r.t.Fatalf("%q is not on show", label)
	}
	return rect
}

func (r *rig) clickAt(p engine.Vec2) {
	r.MovePointer(p)
	r.tap(input.MouseLeft)
}

func (r *rig) click(label string) { r.clickAt(r.rect(label).Center()) }

func (r *rig) drag(from, to engine.Vec2) {
	r.MovePointer(from)
	r.Press(input.MouseLeft)
	r.frames(1)
	r.MovePointer(to)
	r.Release(input.MouseLeft)
	r.settle()
}

// buttons describes buttons that log their labels.
func (r *rig) buttons(labels ...string) {
	for _, label := range labels {
		if r.Button(label) {
			r.log += label
		}
	}
}

func (r *rig) expectFocus(want string) {
	r.t.Helper()
	got, _ := r.Focused()
	expect(r.t, "the focus", got, want)
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %#v, want %#v", what, got, want)
	}
}

// settings is a menu with one of everything.
type settings struct {
	name       string
	fullscreen bool
	volume     float32
	lives      int
	level      int
	keys       input.Map
}

func newSettings() *settings {
	return &settings{name: "Zoë", fullscreen: true, volume: 0.7, lives: 5, level: 1, keys: defaultKeys()}
}

var levels = func() []string {
	names := []string{"Foundry", "Salt flats", "The long stair"}
	for len(names) < 12 {
		names = append(names, "Sector "+strconv.Itoa(len(names)))
	}
	return names
}()

func (s *settings) describe(r *rig) {
	r.Menu("Settings", func() {
		r.TextField("Name", &s.name, 40)
		r.Toggle("Fullscreen", &s.fullscreen)
		r.Slider("Volume", &s.volume, 0, 1, 0.05)
		r.IntSlider("Lives", &s.lives, 1, 9)
		r.List("Level", &s.level, len(levels), 3, func(i int) string { return levels[i] })
		for action, name := range [...]string{left: "Left", right: "Right"} {
			if r.Binding(name, s.keys, engine.Action(action)) {
				r.bindings.Bind(0, s.keys)
			}
		}
		r.Row(ui.Layout{}, func() { r.buttons("Defaults", "Back") })
	})
}
