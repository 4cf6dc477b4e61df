package ui_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func grid(r *rig) {
	r.Menu("Grid", func() {
		r.buttons("A")
		r.Column(ui.Layout{Disabled: true}, func() { r.buttons("Off") })
		r.Row(ui.Layout{}, func() { r.buttons("B", "C") })
		r.Row(ui.Layout{}, func() { r.buttons("D", "E") })
	})
}

func TestNavigation(t *testing.T) {
	for _, keys := range [][5]input.Key{
		{input.KeyArrowUp, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowRight, input.KeyEnter},
		{input.GamepadUp, input.GamepadDown, input.GamepadLeft, input.GamepadRight, input.GamepadA},
		{input.LeftStickUp, input.LeftStickDown, input.LeftStickLeft, input.LeftStickRight, input.KeySpace},
	} {
		r := newRig(t, grid)
		for _, move := range "rdrrdldu" {
			r.tap(keys[strings.IndexRune("udlr", move)], keys[4])
		}
		expect(t, "the buttons pressed", r.log, "ABCCEDAE")
		expect(t, "what the game got", r.pressed, 0)
	}

	r := newRig(t, grid)
	r.tap(input.KeyTab, input.KeyTab)
	r.expectFocus("C")
	r.with(input.KeyLeftShift, input.KeyTab, input.KeyTab, input.KeyTab)
	r.expectFocus("E")
	r.with(input.KeyLeftAlt, input.KeyTab)
	r.expectFocus("E")
}

func TestUpAndDownDoNotMoveAlongASingleRow(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.Menu("Choose", func() { r.Row(ui.Layout{}, func() { r.buttons("A", "B", "C") }) })
	})
	r.tap(input.LeftStickRight, input.LeftStickUp, input.GamepadA, input.LeftStickDown, input.GamepadA)
	expect(t, "the buttons pressed", r.log, "BB")
}

func TestHeldKeysRepeatMovesButNotPressesAndStopAtTheEnd(t *testing.T) {
	r := newRig(t, grid)
	r.Press(input.GamepadDown)
	r.frames(20)
	r.expectFocus("B")
	r.frames(60)
	r.expectFocus("D")
	r.Disconnect(0)
	r.Press(input.KeyArrowUp)
	r.Repeat(input.KeyArrowUp)
	r.Press(input.KeyEnter)
	r.Repeat(input.KeyEnter)
	r.frames(60)
	expect(t, "the buttons pressed", r.log, "A")
}

func TestClicks(t *testing.T) {
	r := newRig(t, grid)
	r.click("C")
	r.click("Off")
	r.drag(r.rect("A").Center(), r.rect("B").Center())
	r.drag(vec(1, 1), r.rect("B").Center())
	r.Press(input.MouseLeft)
	r.ReleaseAll()
	r.settle()
	expect(t, "the buttons pressed", r.log, "C")
	expect(t, "what the game got", r.pressed, 0)
}

// pausing is a game with a pause menu that leads to another.
func pausing(t *testing.T) (r *rig, page *string) {
	page = new(string)
	return newRig(t, func(r *rig) {
		switch *page {
		case "Paused":
			r.Menu("Paused", func() {
				if r.Button("Resume") || r.Canceled() {
					*page = ""
				}
				if r.Button("More") {
					*page = "More"
				}
			})
		case "More":
			r.Menu("More", func() { r.buttons("X", "Y") })
			if r.Canceled() {
				*page = "Paused"
			}
		}
	}), page
}

func TestPressesWithinOneFrameEachReachTheirMenu(t *testing.T) {
	r, page := pausing(t)
	*page = "Paused"
	r.frames(1)
	for _, key := range []input.Key{input.KeyArrowDown, input.KeyEnter, input.KeyTab, input.KeySpace, input.KeyEscape} {
		r.Tap(key)
	}
	r.frames(10)
	expect(t, "the buttons pressed", r.log, "Y")
	expect(t, "the page", *page, "Paused")
	r.expectFocus("More")

	r.tap(input.GamepadB)
	*page = "Paused"
	r.frames(1)
	r.expectFocus("Resume")
}

func TestAMenuTakesTheActionsAndNothingSticks(t *testing.T) {
	r, page := pausing(t)
	r.Press(input.KeyD)
	r.SetAxis(0, input.LeftX, 1)
	r.Tap(input.KeyEscape) // as if it opened the menu
	*page = "Paused"
	r.settle()
	expect(t, "the page", *page, "Paused")
	expect(t, "what is held", r.seat.Held, 0)
	expect(t, "the stick", r.seat.Stick, vec(0, 0))

	r.pressed = 0
	r.heard = nil
	r.tap(input.KeyA, input.KeyArrowLeft, input.KeyF1)
	r.Press(input.KeySpace)
	r.frames(10)
	expect(t, "the page", *page, "")
	expect(t, "what the game got", r.pressed|r.seat.Held, 0)
	expect(t, "the keys that the game heard", fmt.Sprintf("%v", r.heard), "[A F1]")

	r.Release(input.KeySpace)
	r.tap(input.KeySpace)
	expect(t, "what the game got afterwards", r.pressed, engine.Actions(0).With(fire))
}

func TestMenusWorkWhileTimeIsStoppedAndInCheckedMode(t *testing.T) {
	s := newSettings()
	r := newRig(t, s.describe)
	r.app.SetTimeScale(0)
	r.app.SetChecked(true)
	r.click("Name")
	r.write("!")
	r.click("Left")
	r.tap(input.KeyJ)
	expect(t, "the name", s.name, "Zoë!")
	expect(t, "the key", s.keys[left][0], input.KeyJ)
}

func TestAHUDTakesOnlyWhatIsAimedAtIt(t *testing.T) {
	var chat, said string
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{HUD: true, Bare: true, Anchor: ui.Bottom}, func() {
			r.Label("Score")
			r.buttons("Map")
			if _, entered := r.TextField("Say", &chat, 20); entered {
				said = chat
			}
		})
	})
	r.click("Map")
	expect(t, "what the game got", r.pressed, 0)
	r.click("Score")
	r.tap(input.KeyArrowLeft, input.KeyEnter)
	expect(t, "what the game got", r.pressed, engine.Actions(0).With(fire, left))
	expect(t, "the buttons pressed", r.log, "Map")

	for _, leave := range []func(){func() { r.tap(input.KeyEscape) }, func() { r.clickAt(vec(1, 1)) }, func() { r.tap(input.KeyEnter) }} {
		r.pressed = 0
		r.heard = nil
		r.click("Say")
		r.tap(input.KeyD)
		r.write("d")
		leave()
		r.tap(input.KeyA)
		expect(t, "what the game got", r.pressed, engine.Actions(0).With(left))
		expect(t, "the keys that the game heard", fmt.Sprintf("%v", r.heard), "[A]")
	}
	expect(t, "what was said", said, "ddd")
}

func TestALaterMenuCoversAnEarlierOne(t *testing.T) {
	asking := false
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Anchor: ui.Top}, func() {
			r.buttons("Play")
			asking = r.Button("Quit") || asking
			if r.Canceled() {
				r.log += "cancelled"
			}
		})
		if asking {
			r.Menu("Sure?", func() { r.buttons("Yes", "No") })
			asking = !r.Canceled()
		}
	})
	r.click("Quit")
	r.expectFocus("Yes")
	r.click("Play")
	r.tap(input.KeyEscape)
	r.expectFocus("Quit")
	expect(t, "what the first menu heard", r.log, "")
}

func TestTheFocusSurvivesChanges(t *testing.T) {
	labels := []string{"Same", "Same", "Easy", "Last"}
	wanted := -1
	r := newRig(t, func(r *rig) {
		r.Menu("", func() {
			for i, label := range labels {
				if r.Button(label) {
					r.log += fmt.Sprint(i)
				}
				if i == wanted {
					wanted = -1
					r.Focus()
				}
			}
		})
	})
	r.tap(input.KeyTab, input.KeyEnter, input.KeyTab)
	expect(t, "the buttons pressed", r.log, "1")
	for _, step := range [][2]string{{"Same Same Hard Last", "Hard"}, {"New Same Same Hard", "Hard"}, {"New Same", "Same"}, {"", ""}, {"A B", "A"}} {
		labels = strings.Fields(step[0])
		r.settle()
		r.expectFocus(step[1])
	}
	wanted = 1
	r.frames(1)
	r.expectFocus("B")
}

func TestFramesDoNotAllocate(t *testing.T) {
	s := newSettings()
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{HUD: true}, func() {
			r.Label("Some text that is long enough to be wrapped over several lines.")
			r.buttons("A button whose label is too long, and is cut short")
		})
		s.describe(r)
	})
	for range 10 {
		r.settle()
		label, _ := r.Focused()
		expect(t, "allocations with the focus on "+label, allocs.PerRun(20, r.settle), 0)
		r.tap(input.KeyTab)
	}
}

func TestRandomUseBreaksNothing(t *testing.T) {
	keys := []input.Key{
		input.KeyTab, input.KeyEnter, input.KeyEscape, input.KeyArrowUp, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowRight,
		input.KeyHome, input.KeyPageDown, input.KeyBackspace, input.KeyLeftShift, input.MouseLeft, input.MouseLeft, input.MouseRight,
		input.GamepadA, input.GamepadB, input.GamepadX, input.GamepadUp, input.GamepadRight,
	}
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		s := newSettings()
		showing := 3
		r := newRig(t, func(r *rig) {
			if showing&1 != 0 {
				r.Panel(ui.Panel{HUD: true}, func() {
					r.TextField("", &s.name, 40)
					r.Binding("Fire", s.keys, fire)
					r.List("Empty", new(int), 0, 2, nil)
				})
			}
			if showing&2 != 0 {
				s.describe(r)
			}
			if showing&4 != 0 {
				r.SeatPanel(ui.Seat{Cancel: keys[:1]}, ui.Panel{Anchor: ui.Top, HUD: showing&8 != 0}, func() {
					r.TextField(s.name, &s.name, 40)
					r.Binding(fmt.Sprintf("%v", s.keys[fire]), s.keys, fire)
					r.Slider(fmt.Sprint(s.volume), &s.volume, 0, 1, 0.01)
				})
			}
		})
		key := func() input.Key { return keys[rng.IntN(len(keys))] }
		point := func() engine.Vec2 { return vec(320*rng.Float32(), 480*rng.Float32()) }
		steps := []func(){
			func() { r.Tap(key()) }, func() { r.Tap(key()) }, func() { r.Press(key()) }, func() { r.Release(key()) }, func() { r.Repeat(key()) },
			func() { r.MovePointer(point()) }, func() { r.Scroll(vec(0, 4*rng.Float32()-2)) }, func() { r.Type("e\u0301 ") },
			func() { r.Shortcut(input.Copy + input.EventKind(rng.IntN(3))) }, r.settle, r.settle, func() { r.frames(1) },
		}
		rare := []func(){r.ReleaseAll, func() { showing = rng.IntN(16) }, func() { r.screen.Size = point() }, func() { s.name = "" }}
		for range 60 {
			for range 10 {
				steps[rng.IntN(len(steps))]()
			}
			rare[rng.IntN(len(rare))]()
		}
		showing = 0
		r.ReleaseAll()
		r.frames(100)
		r.bindings.Bind(0, defaultKeys())
		r.Press(input.KeySpace)
		r.settle()
		if r.seat.Held != engine.Actions(0).With(fire) || s.volume < 0 || s.volume > 1 || s.level >= len(levels) || len(s.keys.Conflicts()) > 0 {
			t.Fatalf("seed %d: the seat holds %b, and the settings are %+v", seed, r.seat.Held, s)
		}
	}
}

func TestMisuse(t *testing.T) {
	inMenu := func(f func(*rig)) func(*rig) { return func(r *rig) { r.Menu("", func() { f(r) }) } }
	for want, describe := range map[string]func(*rig){
		`ui: Button "A": it is in no panel;`:        func(r *rig) { r.Button("A") },
		`ui: Panel "B": it is inside another;`:      inMenu(func(r *rig) { r.Menu("B", nil) }),
		`ui: Slider "C": its range is backwards`:    inMenu(func(r *rig) { r.IntSlider("C", new(int), 1, 0) }),
		`ui: TextField "D": its limit`:              inMenu(func(r *rig) { r.TextField("D", new(string), 0) }),
		`ui: List "E": its count`:                   inMenu(func(r *rig) { r.List("E", new(int), 1, 0, nil) }),
		`ui: Binding "F": its map is nil;`:          inMenu(func(r *rig) { r.Binding("F", nil, 0) }),
		`no button comes just before it`:            inMenu(func(r *rig) { r.Icon(render.Sprite{}) }),
		`its size is negative or not finite`:        inMenu(func(r *rig) { r.Image(render.Sprite{Size: vec(-1, 0)}) }),
		`ui: Custom "G": its size`:                  inMenu(func(r *rig) { r.Custom("G", vec(0, float32(math.NaN())), nil) }),
		`ui: Custom "H": its draw function is nil;`: inMenu(func(r *rig) { r.Custom("H", vec(1, 1), nil) }),
		`ui: Spring "": it is not in a row`:         inMenu(func(r *rig) { r.Spring() }),
		`ui: Column "": it cannot have that VAlign`: inMenu(func(r *rig) { r.Column(ui.Layout{VAlign: ui.Top}, nil) }),
		`ui: Row "": it cannot have that VAlign`:    inMenu(func(r *rig) { r.Row(ui.Layout{VAlign: ui.Left}, nil) }),
		`ui: SeatPanel "I": there is no seat -1;`:   func(r *rig) { r.SeatPanel(ui.Seat{Number: -1}, ui.Panel{Name: "I"}, nil) },
		`there is no such key`:                      func(r *rig) { r.SeatPanel(ui.Seat{Up: []input.Key{0}}, ui.Panel{}, nil) },
		`no control comes just before it`:           inMenu(func(r *rig) { r.Focus() }),
	} {
		r := newRig(t, grid)
		r.describe = describe
		if err := r.app.Frame(0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for phase, want := range map[engine.Phase]string{engine.Sample: "it would not be shown", engine.Update: "this world has no GUI"} {
		app := engine.New(engine.Options{Workers: 1})
		ui.Install(app)
		app.Add(phase, func(s *engine.System) func() {
			gui := ui.Of(s)
			return func() { gui.Menu("", func() {}) }
		})
		if err := app.Tick(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("in %v: got %v, want %s", phase, err, want)
		}
	}
}
