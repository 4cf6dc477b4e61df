package ui_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// ticking is a menu of every control, whose labels all change in every frame.
type ticking struct {
	*rig
	*settings
	frame int
}

func (m *ticking) label(name string) string { return name + strconv.Itoa(m.frame) }

func newTicking(t *testing.T) *ticking {
	m := &ticking{settings: newSettings()}
	m.rig = newRig(t, func(r *rig) {
		m.frame++
		r.Panel(ui.Panel{Width: 300}, func() {
			r.TextField(m.label("Name"), &m.name, 40)
			r.Toggle(m.label("Full"), &m.fullscreen)
			r.IntSlider(m.label("Lives"), &m.lives, 1, 99)
			r.List(m.label("Level"), &m.level, len(levels), 3, func(i int) string { return levels[i] })
			r.Binding(m.label("Left"), m.keys, left)
			for _, name := range []string{"A", "B"} {
				if r.Button(m.label(name)) {
					r.log += name
				}
			}
			if r.Custom(m.label("C"), vec(0, 0), func(ui.Control) {}) {
				r.log += "C"
			}
		})
	})
	return m
}

func TestControlsWhoseLabelsKeepChangingWorkByKeys(t *testing.T) {
	m := newTicking(t)
	m.tap(input.KeyHome, input.KeyArrowRight)
	m.with(input.KeyLeftShift, input.KeyArrowRight)
	for _, letter := range []string{"a", "b", "c"} {
		m.Type(letter)
		m.frames(1)
	}
	m.tap(input.KeyTab, input.KeyEnter, input.KeyTab, input.KeyArrowRight, input.KeyArrowRight, input.KeyTab, input.KeyEnd, input.KeyArrowUp)
	m.tap(input.KeyTab, input.KeyEnter)
	m.frames(10)
	m.tap(input.KeyJ)
	for range 3 {
		m.Tap(input.KeyTab)
		m.Tap(input.KeyEnter)
	}
	m.frames(20)
	expect(t, "the settings", fmt.Sprint(m.name, " ", m.fullscreen, m.lives, m.level, m.keys[left][0]), "Zabcë false 7 10 J")
	expect(t, "the buttons pressed", m.log, "ABC")
}

func TestControlsWhoseLabelsKeepChangingWorkByMouse(t *testing.T) {
	m := newTicking(t)
	for _, name := range []string{"B", "C", "Full"} {
		at := m.rect(m.label(name)).Center()
		m.drag(at, at)
	}
	expect(t, "the buttons pressed", m.log, "BC")
	expect(t, "the toggle", m.fullscreen, false)

	m.drag(m.rect(m.label("Lives")).Center(), vec(319, 0))
	expect(t, "the slider", m.lives, 99)
	m.drag(m.rect(m.label("Name")).Center(), vec(0, 0))
	m.write("x")
	expect(t, "the text, after typing over a selection", m.name, "x")

	box := m.rect(m.label("Level"))
	m.drag(vec(box.Max.X-5, box.Min.Y+12), vec(0, 479))
	m.clickAt(box.Center())
	expect(t, "the middle item, with the thumb at the bottom", m.level, 10)
}

func TestADraggedSlidersLabelMayPassAnothers(t *testing.T) {
	values := []int{10, 50, 10}
	r := newRig(t, func(r *rig) {
		r.Panel(ui.Panel{Width: 300}, func() {
			for i := range values {
				r.IntSlider(strconv.Itoa(values[i]), &values[i], 0, 120)
			}
		})
	})
	part := r.rect("50")
	r.MovePointer(vec(part.Min.X+8, part.Center().Y-40))
	r.Press(input.MouseLeft)
	for x := part.Min.X; x < part.Max.X; x++ {
		before := values[0]
		r.MovePointer(vec(x, 0))
		r.frames(1)
		if x > part.Min.X+2 && values[0] < before {
			t.Fatalf("a drag to the right took the value from %d to %d", before, values[0])
		}
	}
	r.settle()
	expect(t, "the values", fmt.Sprint(values), "[120 50 10]")
}

func TestAPressGoesToTheControlThatWasSeen(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"A B C", "A New B C", "2"},
		{"A B C", "B C", "0"},
		{"A B C", "A C", ""},
		{"A B C", "C B A", "1"},
		{"A B C", "New A B2 C", "2"},
		{"A A C", "New A A C", "2"},
	} {
		labels := c.before
		r := newRig(t, func(r *rig) {
			r.Menu("", func() {
				for i, label := range strings.Fields(labels) {
					if r.Button(label) {
						r.log += strconv.Itoa(i)
					}
				}
			})
		})
		r.tap(input.KeyTab)
		labels = c.after
		r.tap(input.KeyEnter)
		expect(t, "the button pressed as "+c.before+" became "+c.after, r.log, c.want)
	}
}

func TestTheFocusComesBackToAButtonThatWasRenamedMeanwhile(t *testing.T) {
	level := "Easy"
	choosing := false
	r := newRig(t, func(r *rig) {
		if choosing {
			r.Menu("Level", func() { choosing = !r.Button("Choose") })
			level = "Hard"
			return
		}
		r.Menu("Main", func() {
			r.buttons("Play")
			choosing = r.Button(level)
		})
	})
	r.tap(input.KeyTab, input.KeyEnter, input.KeyEnter)
	r.expectFocus("Hard")
}

func TestShortcutsWithAltOrSuperAreForTheGame(t *testing.T) {
	for _, modifier := range []input.Key{input.KeyLeftAlt, input.KeyRightAlt, input.KeyLeftSuper} {
		r, page := pausing(t)
		*page = "Paused"
		r.frames(1)
		r.Press(modifier)
		r.frames(1)
		r.tap(input.KeyEnter, input.KeyPadEnter, input.KeySpace, input.KeyEscape, input.KeyTab)
		r.expectFocus("Resume")
		expect(t, "the keys that the game heard", fmt.Sprintf("%v", r.heard[1:]), "[Enter PadEnter Space Escape Tab]")
		r.tap(input.GamepadA)
		expect(t, "the page after a gamepad's press", *page, "")
		expect(t, "what the game got", r.pressed, 0)
	}
}

func TestTheArrowsWorkAMenuWhileAltOrSuperIsHeld(t *testing.T) {
	for _, modifier := range []input.Key{input.KeyLeftAlt, input.KeyRightSuper} {
		lives := 1
		r := newRig(t, func(r *rig) {
			r.Menu("", func() {
				r.buttons("A")
				r.IntSlider("Lives", &lives, 1, 9)
			})
		})
		r.with(modifier, input.KeyArrowDown, input.KeyArrowRight)
		expect(t, "the lives", lives, 2)
		expect(t, "the keys that the game heard", fmt.Sprintf("%v", r.heard), "["+modifier.String()+"]")
	}
}

func TestAKnobIsDraggedFromWhereItIsGrabbed(t *testing.T) {
	for _, offset := range []float32{-7, 0, 7} {
		value := 0
		r := newRig(t, func(r *rig) { r.Menu("", func() { r.IntSlider("Gain", &value, 0, 1000) }) })
		part := r.rect("Gain")
		start := vec(part.Min.X+8, part.Center().Y)
		r.clickAt(start.Add(vec(60, 0)))
		at60 := value
		r.clickAt(start.Add(vec(30, 0)))
		value++ // between two pixels
		at30 := value

		grip := start.Add(vec(30+offset, 0))
		r.drag(grip, grip.Add(vec(0, 5)))
		expect(t, "the value after a grab", value, at30)
		r.drag(grip, grip.Add(vec(30, 0)))
		expect(t, "the value after a drag", value, at60)
	}
}
