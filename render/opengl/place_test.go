//go:build cgo && linux

package opengl

import (
	"image"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func TestAWindowIsPlacedInTheUsableBounds(t *testing.T) {
	whole := image.Rect(0, 0, 1366, 768)
	laptop := display{whole: whole, usable: image.Rect(0, 0, 1366, 728)}
	bare := display{whole: whole, usable: whole, maybeBare: true}
	for name, c := range map[string]struct {
		display display
		size    image.Point
		want    image.Rectangle
		moved   bool
	}{
		"small":            {laptop, image.Pt(640, 480), image.Rect(363, 144, 1003, 624), false},
		"no room for bar":  {laptop, image.Pt(1280, 720), image.Rect(71, 40, 1294, 728), true},
		"too wide":         {laptop, image.Pt(2732, 200), image.Rect(0, 334, 1366, 434), true},
		"a sliver":         {laptop, image.Pt(1, 16384), image.Rect(682, 40, 683, 728), true},
		"beside a dock":    {display{whole: whole, usable: image.Rect(100, 0, 1366, 768)}, image.Pt(1200, 600), image.Rect(133, 104, 1333, 704), true},
		"all of a display": {bare, image.Pt(1366, 768), whole, false},
		"nearly all":       {bare, image.Pt(1366, 740), image.Rect(0, 28, 1366, 768), true},
		"unknown bounds":   {display{whole: whole}, image.Pt(1366, 768), whole, false},
	} {
		if got, moved := c.display.place(c.size); got != c.want || moved != c.moved {
			t.Errorf("%s: got %v, %v; want %v, %v", name, got, moved, c.want, c.moved)
		}
	}
}

func TestAWindowThatIsTooTallIsShrunkOntoTheScreen(t *testing.T) {
	t.Setenv("DISPLAY", xvfb.Start(t, 400, 340))
	t.Setenv("SDL_VIDEODRIVER", "x11")
	d := &desktop{stage: newStage(t, Options{Title: "stage", Width: 640, Height: 960})}
	d.seen = journal(d.App)
	d.expect(resized(200, 300))
	geometry := d.xdotool("search", "--name", "^stage$", "getwindowgeometry")
	if !strings.Contains(geometry, "Position: 100,40 ") || !strings.Contains(geometry, "Geometry: 200x300") {
		t.Errorf("the server says:\n%s", geometry)
	}

	toggle := engine.NewWriter[render.ToggleFullscreen](d.View())
	toggle.Send(render.ToggleFullscreen{})
	d.expect(resized(400, 340))
	toggle.Send(render.ToggleFullscreen{})
	d.expect(resized(200, 300))
}

func TestAWindowThatOpensFullscreenLeavesItAtASizeThatFits(t *testing.T) {
	t.Setenv("DISPLAY", xvfb.Start(t, 400, 340))
	t.Setenv("SDL_VIDEODRIVER", "x11")
	d := &desktop{stage: newStage(t, Options{Width: 640, Height: 960, Fullscreen: true})}
	d.seen = journal(d.App)
	d.expect(render.EnterFullscreenMode{})
	engine.NewWriter[render.ToggleFullscreen](d.View()).Send(render.ToggleFullscreen{})
	d.expect(resized(200, 300))
}
