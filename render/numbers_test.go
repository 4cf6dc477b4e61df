package render

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestNumbersAreSpelledAsFmtSpellsThem(t *testing.T) {
	for _, format := range []string{"%d", "%0d", "%02d", "%005d", "%030d", "%d%%", "%%d %d %%%%", "é%dd", "%01000d"} {
		for _, n := range []int{0, 7, -7, 42, -420, 123456, math.MaxInt, math.MinInt} {
			got, err := appendNumbers(nil, format, []int{n})
			if want := fmt.Sprintf(format, n); err != nil || string(got) != want {
				t.Errorf("%q of %d: got %q, %v, want %q", format, n, got, err, want)
			}
		}
	}
}

func TestABadFormatIsExplained(t *testing.T) {
	for format, words := range map[string]string{
		"%s":                      "a verb other than",
		"%2d":                     "a verb other than",
		"%02x":                    "a verb other than",
		"%d%":                     "a verb other than",
		"%02":                     "a verb other than",
		"%099999999999999999999d": "a width over 1000",
		"none":                    "it has 0, and was given 1",
		"%d:%02d":                 "it has 2, and was given 1",
	} {
		app, _ := newApp()
		app.Add(engine.Draw, func(s *engine.System) func() {
			pen := NewCanvas(s).Debug() // a mistake shows even while the pen draws nothing
			return func() { pen.Numbers(format, engine.Vec2{}, TextStyle{}, 1) }
		})
		if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), words) || !strings.Contains(err.Error(), format) {
			t.Errorf("%q: got %v, want %q", format, err, words)
		}
	}
}

func TestChangingNumbersAllocateNothing(t *testing.T) {
	app, list := newApp()
	score := 1234567890
	app.Add(engine.Draw, func(s *engine.System) func() {
		pen := NewCanvas(s).Screen(0)
		return func() {
			score += 1111
			pen.Numbers("A score that is longer than a small buffer: %d, at %d:%02d", engine.Vec2{}, TextStyle{}, score, score%9, score%60)
		}
	})
	step := func() {
		frame(t, app)
		list.Finish()
	}
	step()
	if n := allocs.PerRun(20, step); n != 0 || len(list.Order) == 0 {
		t.Errorf("%v allocations a frame, for %d quads", n, len(list.Order))
	}
}
