package ui_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// guardedMenu is a menu that ignores presses for a second, which is 60 frames.
type guardedMenu struct {
	closed bool
	volume float32
	name   string
	keys   input.Map
}

func (m *guardedMenu) describe(r *rig) {
	if m.closed {
		return
	}
	r.Panel(ui.Panel{Guard: 1}, func() {
		r.buttons("A", "B")
		r.Slider("Volume", &m.volume, 0, 1, 0.1)
		r.TextField("Name", &m.name, 10)
		r.Binding("Fire", m.keys, fire)
	})
	if r.Canceled() {
		r.log += "canceled"
	}
}

func TestAGuardedPanelOnlyMovesItsFocus(t *testing.T) {
	m := &guardedMenu{keys: defaultKeys()}
	r := newRig(t, m.describe)
	r.tap(input.KeyEnter, input.KeyEscape, input.KeyArrowDown, input.KeySpace)
	r.expectFocus("B")
	r.tap(input.KeyArrowDown, input.KeyArrowRight)
	r.click("Volume")
	r.click("Name")
	r.expectFocus("Name")
	r.write("x")
	r.click("Fire")
	r.tap(input.KeyDelete, input.MouseRight)
	r.MovePointer(r.rect("A").Center())
	r.Press(input.MouseLeft)
	r.frames(60)
	r.Release(input.MouseLeft) // a click that began too early
	r.settle()
	if r.log != "" || m.volume != 0 || m.name != "" || len(m.keys[fire]) != 3 {
		t.Fatalf("the guarded panel logged %q, and has %+v", r.log, m)
	}

	r.tap(input.KeyEnter, input.KeyEscape)
	r.click("B")
	expect(t, "the log after the guard", r.log, "AcanceledB")

	m.closed = true
	r.frames(1)
	m.closed = false
	r.frames(1)
	r.tap(input.KeyEnter)
	expect(t, "the log after opening again", r.log, "AcanceledB")
}

func TestAGuardLastsAsLongByEveryClock(t *testing.T) {
	for name, prepare := range map[string]func(r *rig) (run func(frames int)){
		"frames":     func(r *rig) func(int) { return r.frames },
		"enginetest": func(r *rig) func(int) { return enginetest.New(t, r.app).Step },
		"stopped":    func(r *rig) func(int) { r.app.SetTimeScale(0); return r.frames },
		"fast":       func(r *rig) func(int) { r.app.SetTimeScale(4); return r.frames },
	} {
		r := newRig(t, (&guardedMenu{keys: defaultKeys()}).describe)
		run := prepare(r)
		run(56)
		r.Tap(input.KeyEnter)
		run(6)
		expect(t, name+": the log before a second", r.log, "")
		r.Tap(input.KeyEnter)
		run(3)
		expect(t, name+": the log after it", r.log, "A")
	}
}

func TestEachSeatsPanelHasItsOwnGuard(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.SeatPanel(ui.Seat{Accept: []input.Key{input.KeyF}}, ui.Panel{Anchor: ui.Left, Guard: 1}, func() { r.buttons("A") })
		r.SeatPanel(ui.Seat{Number: 1, Accept: []input.Key{input.KeyJ}}, ui.Panel{Anchor: ui.Right}, func() { r.buttons("B") })
	})
	r.tap(input.KeyF, input.KeyJ)
	r.frames(60)
	r.tap(input.KeyF)
	expect(t, "the log", r.log, "BA")
}

func TestABadGuardIsRefused(t *testing.T) {
	for _, guard := range []float32{-1, float32(math.NaN())} {
		r := newRig(t, func(*rig) {})
		r.describe = func(r *rig) { r.Panel(ui.Panel{Guard: guard}, func() {}) }
		if err := r.app.Frame(0); !strings.Contains(fmt.Sprint(err), "its Guard is negative or not a number") {
			t.Errorf("a guard of %v gives %v", guard, err)
		}
	}
}

func TestResetFocusActsWhenAMenuOpensButNotWhenItIsUncovered(t *testing.T) {
	for reset, want := range map[bool]string{false: "Restart", true: "Resume"} {
		paused := true
		other := false
		r := newRig(t, func(r *rig) {
			if paused {
				r.Panel(ui.Panel{Title: "Paused", ResetFocus: reset}, func() { r.buttons("Resume", "Restart") })
			}
			if other {
				r.Menu("Other", func() { r.buttons("Back") })
			}
		})
		visitOther := func(pausedMeanwhile bool) {
			paused = pausedMeanwhile
			other = true
			r.settle()
			paused = true
			other = false
			r.settle()
		}
		r.tap(input.KeyArrowDown)
		visitOther(true)
		r.expectFocus("Restart")
		visitOther(false)
		r.expectFocus(want)
	}
}

func TestACustomControlKnowsItsSeat(t *testing.T) {
	seats := map[string]int{}
	draw := func(c ui.Control) { seats[c.Label] = c.Seat }
	newRig(t, func(r *rig) {
		r.Panel(ui.Panel{HUD: true}, func() { r.Custom("nobody's", vec(20, 20), draw) })
		r.SeatPanel(ui.Seat{Number: 3}, ui.Panel{}, func() { r.Custom("fourth", vec(20, 20), draw) })
		r.SeatPanel(ui.Seat{}, ui.Panel{}, func() { r.Custom("first", vec(20, 20), draw) })
	})
	expect(t, "the seats", fmt.Sprint(seats), "map[first:0 fourth:3 nobody's:0]")
}
