package ui_test

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func TestToggle(t *testing.T) {
	s := newSettings()
	r := newRig(t, s.describe)
	r.click("Fullscreen")
	expect(t, "after a click it", s.fullscreen, false)
	for range 3 {
		r.Tap(input.GamepadA)
	}
	r.frames(10)
	expect(t, "after three more presses it", s.fullscreen, true)
}

func TestSlider(t *testing.T) {
	value := float32(-3)
	changes := 0
	r := newRig(t, func(r *rig) {
		r.Menu("", func() {
			if r.Slider("Volume", &value, 0, 1, 0.1) {
				changes++
			}
		})
	})
	expect(t, "a value that nobody touched", value, -3)
	for _, want := range []float32{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1} {
		r.tap(input.KeyArrowRight)
		expect(t, "the value", value, want)
	}
	expect(t, "the number of changes", changes, 10)

	part := r.rect("Volume")
	r.clickAt(part.Min.Add(vec(-20, 5)))
	expect(t, "after a click on the label the value", value, 1)
	r.drag(part.Center(), vec(-50, 0))
	expect(t, "after a drag off the end the value", value, 0)
	r.MovePointer(part.Max)
	r.settle()
	expect(t, "after the release the value", value, 0)
	r.click("Volume")
	if value < 0.5 || value > 0.8 {
		t.Errorf("a click in the middle gives %v", value)
	}
}

func TestIntSlider(t *testing.T) {
	s := newSettings()
	r := newRig(t, s.describe)
	r.click("Lives")
	r.tap(input.KeyEnd, input.GamepadLeft)
	expect(t, "the value", s.lives, 8)
	r.Press(input.LeftStickLeft)
	r.frames(90)
	expect(t, "the value", s.lives, 1)
}

func TestALongList(t *testing.T) {
	count := 1_000_000_000
	selected := -1
	top := 0
	asked := 0
	chosen := -1
	r := newRig(t, func(r *rig) {
		r.Menu("", func() {
			asked = 0
			if _, ok := r.List("Saves", &selected, count, 5, func(i int) string {
				top = i - asked
				asked++
				return "Save"
			}); ok {
				chosen = selected
			}
			r.buttons("Back")
		})
	})
	check := func(when string, want ...int) {
		t.Helper()
		expect(t, when+", the selection, the top and the rows", fmt.Sprint([]int{selected, top, asked}), fmt.Sprint(want))
	}
	r.tap(input.KeyEnter)
	expect(t, "the choice", chosen, -1)
	r.tap(input.KeyArrowDown, input.GamepadRightShoulder)
	check("a page down", 5, 1, 5)
	r.tap(input.KeyEnd, input.KeyArrowUp)
	check("near the end", count-2, count-5, 5)
	r.tap(input.KeyArrowDown, input.KeyArrowDown)
	r.expectFocus("Back")

	box := r.rect("Saves")
	r.drag(box.Max.Sub(vec(5, 12)), vec(0, 0))
	check("with the thumb at the top", count-1, 0, 5)
	r.MovePointer(box.Center())
	r.Scroll(vec(0, -2))
	r.click("Saves")
	check("after the wheel and a click", 8, 6, 5)
	expect(t, "the choice", chosen, -1)
	r.click("Saves")
	expect(t, "the choice", chosen, 8)
	r.tap(input.GamepadRight)
	r.expectFocus("Back")

	selected = 500
	r.frames(1)
	check("set by the game", 500, 496, 5)
	count = 2
	r.frames(1)
	check("shrunk", 500, 0, 2)
}

func TestBinding(t *testing.T) {
	s := newSettings()
	r := newRig(t, s.describe)
	check := func(when, want string) {
		t.Helper()
		expect(t, when+", the map", fmt.Sprintf("%v %v", s.keys[left], s.keys[right]), want)
	}
	r.click("Left")
	r.Press(input.KeyD)
	r.settle()
	check("after a swap", "[D Left GamepadLeft] [A Right GamepadRight]")
	r.tap(input.GamepadA)
	r.SetAxis(3, input.LeftY, -1)
	r.frames(60)
	r.expectFocus("Left")
	r.tap(input.KeyEnter)
	r.Scroll(vec(0, -1))
	r.settle()
	check("after a stick and the wheel", "[WheelDown Left LeftStickDown] [A Right GamepadRight]")

	for _, giveUp := range []func(){func() { r.Tap(input.KeyEscape) }, r.ReleaseAll, func() { r.frames(310) }} {
		r.tap(input.KeyEnter)
		giveUp()
		r.tap(input.KeyZ)
	}
	expect(t, "the keys that the game heard", fmt.Sprintf("%v", r.heard), "[Z]") // the others came before the claim had lapsed
	r.tap(input.KeyTab, input.KeyDelete)
	check("after giving up, and clearing", "[WheelDown Left LeftStickDown] []")
	r.click("Right")
	r.click("Back")
	check("after a click", "[WheelDown Left LeftStickDown] [MouseLeft]")
	expect(t, "the buttons pressed", r.log, "")

	r.describe = func(*rig) {}
	r.settle()
	r.tap(input.MouseLeft, input.KeyA)
	expect(t, "what the game got", r.pressed, engine.Actions(0).With(right))
}
