package ui_test

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// couch is a game of two seats, each with a menu of its own and a gamepad. Seat 0 plays with WASD, and seat 1 with
// the arrows.
type couch struct {
	*rig
	seats   [2]ui.Seat
	keys    [2]input.Map
	open    [2]bool
	chosen  [2]string
	got     [2]engine.Actions // pressed in any tick
	extra   func(seat int)    // describes more controls, first in each menu
	pausing bool
}

func newCouch(t *testing.T) *couch {
	c := &couch{open: [2]bool{true, true}}
	c.keys[0] = input.Map{left: {input.KeyW, input.GamepadUp}, right: {input.KeyS}, fire: {input.KeySpace, input.MouseLeft, input.GamepadA}}
	c.keys[1] = input.Map{left: {input.KeyArrowUp, input.GamepadUp}, right: {input.KeyArrowDown}, fire: {input.KeyEnter, input.GamepadA}}
	c.seats[0] = ui.Seat{Up: []input.Key{input.KeyW}, Down: c.keys[0][right], Accept: c.keys[0][fire], Cancel: []input.Key{input.KeyQ}}
	c.seats[1] = ui.Seat{Number: 1}
	c.rig = newRig(t, func(r *rig) {
		for seat, anchor := range [...]ui.Anchor{ui.Top, ui.Bottom} {
			c.got[seat] |= r.system.Input(seat).Pressed
			if c.open[seat] {
				r.SeatPanel(c.seats[seat], ui.Panel{Anchor: anchor}, func() { c.describe(r, seat) })
			}
		}
		if c.pausing {
			r.Menu("Paused", func() { c.pausing = !r.Button("Resume") })
		}
	})
	for seat, keys := range c.keys {
		c.bindings.Bind(seat, keys)
	}
	c.frames(1)
	return c
}

func (c *couch) describe(r *rig, seat int) {
	if c.extra != nil {
		c.extra(seat)
	}
	for _, label := range [...]string{"A", "B", "C"} {
		if r.Button(label) {
			c.chosen[seat] += label
		}
	}
	c.open[seat] = !r.Canceled()
}

func (c *couch) push(pad int, buttons ...input.Key) {
	for _, button := range buttons {
		c.SetButton(pad, button, true)
		c.SetButton(pad, button, false)
	}
}

func (c *couch) expectFoci(want string) {
	c.t.Helper()
	first, _ := c.SeatFocused(0)
	second, _ := c.SeatFocused(1)
	expect(c.t, "the seats' focus", first+","+second, want)
}

func TestTwoGamepadsChooseAtOnce(t *testing.T) {
	c := newCouch(t)
	c.app.SetChecked(true)
	c.push(0, input.GamepadDown, input.GamepadA)
	c.push(1, input.GamepadUp, input.GamepadA)
	c.frames(1)
	expect(t, "the choices after one frame", c.chosen, [2]string{"B", "C"})
	c.expectFocus("")

	c.push(0, input.GamepadB)
	c.settle()
	expect(t, "which menus are open", c.open, [2]bool{false, true})
	c.expectFoci(",C")
	expect(t, "what the game got", c.got, [2]engine.Actions{})
}

func TestEachSeatRepeatsItsOwnButton(t *testing.T) {
	c := newCouch(t)
	c.SetButton(0, input.GamepadDown, true)
	c.frames(15)
	c.push(1, input.GamepadDown, input.GamepadA)
	c.frames(15)
	c.expectFoci("C,B")
}

func TestTwoSeatsShareAKeyboard(t *testing.T) {
	c := newCouch(t)
	c.tap(input.KeyS, input.KeyArrowUp)
	c.expectFoci("B,C")
	c.Press(input.KeyLeftAlt) // once it is a seat's own key, it makes no shortcuts
	c.keys[0][left] = append(c.keys[0][left], input.KeyLeftAlt)
	c.bindings.Bind(0, c.keys[0])
	c.frames(1)
	c.tap(input.KeyEnter)
	c.Release(input.KeyLeftAlt)
	c.tap(input.KeySpace)
	expect(t, "the choices", c.chosen, [2]string{"B", "C"})

	c.tap(input.KeyEscape) // seat 0 has replaced it with Q
	expect(t, "which menus are open", c.open, [2]bool{true, false})
	c.tap(input.KeyEscape)
	expect(t, "the keys that the game heard", fmt.Sprintf("%v", c.heard), "[LeftAlt Escape]")
	c.tap(input.KeyQ)
	expect(t, "which menus are open", c.open, [2]bool{})
	expect(t, "what the game got", c.got, [2]engine.Actions{})
}

func TestAltEnterInASeatsMenuIsForTheGame(t *testing.T) {
	c := newCouch(t)
	c.Press(input.KeyLeftAlt)
	c.frames(1)
	c.tap(input.KeyEnter)
	expect(t, "the choices", c.chosen, [2]string{})
	expect(t, "the keys that the game heard", fmt.Sprintf("%v", c.heard), "[LeftAlt Enter]")
}

func TestOneSeatPlaysOnWhileTheOtherChooses(t *testing.T) {
	c := newCouch(t)
	c.open[0] = false
	c.frames(1)
	for _, press := range []func(){
		func() { c.Tap(input.KeySpace) }, func() { c.push(0, input.GamepadA) }, func() { c.clickAt(vec(5, 5)) },
	} {
		c.got = [2]engine.Actions{}
		press()
		c.push(1, input.GamepadUp)
		c.Tap(input.KeyArrowDown)
		c.settle()
		expect(t, "what the game got", c.got, [2]engine.Actions{engine.Actions(0).With(fire), 0})
	}
	expect(t, "the choices", c.chosen, [2]string{})

	c.got = [2]engine.Actions{}
	c.click("B")
	expect(t, "the choices after a click", c.chosen, [2]string{"", "B"})
	expect(t, "what the game got of it", c.got, [2]engine.Actions{})
}

func TestTheKeyboardAndTheMouseWorkOnlyTheSeatThatHasThem(t *testing.T) {
	c := newCouch(t)
	c.seats[1] = c.seats[0]
	c.seats[1].Number = 1
	c.bindings.Bind(1, c.keys[0])
	for keyboard, want := range [][2]string{{"B", "C"}, {"BA", "CAA"}} {
		c.bindings.AssignKeyboard(keyboard)
		c.frames(1)
		c.click("A")                               // seat 1's, which is the topmost
		c.push(0, input.GamepadUp, input.GamepadA) // the first gamepad is the other seat's
		if keyboard == 0 {
			c.tap(input.KeyS)
		}
		c.tap(input.KeySpace)
		expect(t, "the choices", c.chosen, want)
	}
}

func TestASeatWithNoMapHasTheKeyboardIfNobodyPlaysOnIt(t *testing.T) {
	r := newRig(t, func(r *rig) { r.SeatPanel(ui.Seat{Number: 3}, ui.Panel{}, func() { r.buttons("A", "B") }) })
	r.tap(input.KeyEnter)
	r.bindings.Bind(0, nil)
	r.frames(1)
	r.tap(input.KeyTab, input.KeyEnter)
	expect(t, "the buttons pressed", r.log, "B")
}

func TestAMenuForEveryoneCoversTheSeatsMenus(t *testing.T) {
	c := newCouch(t)
	c.tap(input.KeyS, input.KeyArrowUp)
	c.pausing = true
	c.frames(1)
	c.expectFoci(",")
	c.click("A")
	c.push(1, input.GamepadDown, input.GamepadA)
	c.settle()
	expect(t, "whether the game is paused", c.pausing, false)
	expect(t, "the choices", c.chosen, [2]string{})
	c.expectFoci("B,C")
}

func TestASeatsBindingWaitsForItsOwnDevices(t *testing.T) {
	c := newCouch(t)
	c.extra = func(seat int) { c.Binding("Left", c.keys[seat], left) }
	c.frames(1)
	c.push(1, input.GamepadUp, input.GamepadA)
	c.settle()
	c.push(0, input.GamepadDown)
	c.tap(input.KeyS, input.KeyJ)
	expect(t, "the keys", fmt.Sprintf("%v %v", c.keys[0][left], c.keys[1][left]), "[W GamepadUp] [J GamepadUp]")
	c.expectFoci("C,Left")
}

func TestASeatsTextFieldHasTheWholeKeyboard(t *testing.T) {
	c := newCouch(t)
	var names [2]string
	c.extra = func(seat int) { c.TextField("Name", &names[seat], 9) }
	c.frames(1)
	c.tap(input.KeyArrowUp, input.KeyS)
	c.write("s")
	c.push(0, input.GamepadUp, input.GamepadA, input.GamepadUp)
	c.settle()
	expect(t, "the names", names, [2]string{"B", "s"})
}

func TestTypingGoesToTheFieldThatWasClicked(t *testing.T) {
	c := newCouch(t)
	var names [2]string
	labels := [...]string{"First", "Second"}
	c.extra = func(seat int) { c.TextField(labels[seat], &names[seat], 9) }
	c.frames(1)
	for _, label := range [...]string{"First", "Second", "First"} {
		c.click(label)
		c.write(label[:1])
	}
	expect(t, "the names", names, [2]string{"FF", "S"})
}

func TestAGamepadInATextFieldLeavesAnotherPlayerTheKeyboard(t *testing.T) {
	c := newCouch(t)
	c.open[0] = false
	name := ""
	c.extra = func(int) { c.TextField("Name", &name, 9) }
	c.frames(1)
	c.push(1, input.GamepadUp)
	c.settle()
	c.expectFoci(",Name")
	c.tap(input.KeyW)
	c.write("w")
	expect(t, "what the game got", c.got, [2]engine.Actions{engine.Actions(0).With(left), 0})
	expect(t, "the name", name, "")

	c.click("Name")
	c.write("w")
	expect(t, "the name after a click", name, "w")
}

func TestASeatMayAcceptWithAModifier(t *testing.T) {
	for _, key := range []input.Key{input.KeyRightAlt, input.KeyRightSuper} {
		c := newCouch(t)
		c.seats[1].Accept = []input.Key{key}
		c.frames(1)
		c.tap(key)
		expect(t, "the choices", c.chosen, [2]string{"", "A"})
	}
}

func TestSeatsMenusDoNotAllocate(t *testing.T) {
	c := newCouch(t)
	expect(t, "allocations", allocs.PerRun(5, func() {
		c.push(0, input.GamepadDown)
		c.push(1, input.GamepadDown)
		c.settle()
	}), 0)
}
