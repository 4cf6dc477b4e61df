//go:build cgo && linux

package opengl

import (
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func TestAWindowOpensAtAPlacement(t *testing.T) {
	t.Setenv("DISPLAY", xvfb.StartManaged(t, 640, 480))
	t.Setenv("SDL_VIDEODRIVER", "x11")
	bounds := image.Rect(90, 110, 290, 260)

	for name, want := range map[string]Placement{
		"focused":     {Bounds: bounds, Focused: true},
		"not focused": {Bounds: bounds},
		"maximised":   {Bounds: bounds, Maximized: true, Focused: true},
		"fullscreen":  {Bounds: bounds, Fullscreen: true, Focused: true},
	} {
		t.Run(name, func(t *testing.T) {
			d := &desktop{stage: newStage(t, Options{Title: "stage", Placement: want})}
			d.seen = journal(d.App)
			d.until("the placement", func() bool { return d.window.Placement() == want })
			if want.Maximized || want.Fullscreen {
				return
			}

			// The manager answers in order, so by the end of a move it has given any focus that it was going to.
			d.xdotool("search", "--name", "^stage$", "windowmove", "300", "200")
			d.until("the move", func() bool { return d.window.Placement().Bounds.Min.X >= 300 })
			if got := d.window.Placement(); got.Focused != want.Focused || got.Bounds.Size() != bounds.Size() {
				t.Errorf("after a move, the window is at %+v", got)
			}
		})
	}

	t.Run("on no display", func(t *testing.T) {
		gone := Placement{Bounds: bounds.Add(image.Pt(5000, 0))}
		got := newStage(t, Options{Width: 320, Height: 240, Placement: gone}).window.Placement().Bounds
		if got.Size() != image.Pt(320, 240) || !got.In(image.Rect(0, 0, 640, 480)) {
			t.Errorf("the window is at %v", got)
		}
	})
}
