//go:build cgo && linux

package opengl

import (
	"bytes"
	"image"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

const patience = 30 * time.Second

// desktop is a stage whose window is on an X server of its own, 640×480.
type desktop struct {
	*stage
	display string
	id      string // the window's
	seen    *[]string
	pointer engine.Vec2 // as package input reports it
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	d := &desktop{display: xvfb.Start(t, 640, 480)}
	t.Setenv("DISPLAY", d.display)
	t.Setenv("SDL_VIDEODRIVER", "x11")
	d.stage = newStage(t, Options{Title: "stage", Width: 320, Height: 240})
	d.seen = journal(d.App)
	input.Install(d.App)
	input.BindPointer(d.App, 0, func(p engine.Vec2) engine.Vec2 {
		d.pointer = p
		return p
	})
	d.expect(render.EnterWindowMode{}, resized(320, 240))
	d.id = d.xdotool("search", "--name", "^stage$")
	return d
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	out, err := exec.Command("xdotool", args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// until runs frames until done reports true.
func (d *desktop) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !done(); d.frame() {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s; saw %q", what, *d.seen)
		}
		time.Sleep(time.Millisecond)
	}
}

// expect waits until the game has seen the events, and then forgets all that it saw.
func (d *desktop) expect(events ...any) {
	d.t.Helper()
	for _, event := range events {
		d.until(line(event), func() bool { return slices.Contains(*d.seen, line(event)) })
	}
	*d.seen = nil
}

func TestWindowShowsTheFrameAndFollowsResizes(t *testing.T) {
	d := newDesktop(t)
	d.View().Spawn(render.Camera{Extent: vec(100, 100), Background: blue})
	square(d.Sim(), red)
	d.draw = func(c *render.Canvas) { c.Screen(0).Text("top left", vec(2, 2), render.TextStyle{}) }

	d.xdotool("windowmove", d.id, "0", "0", "windowsize", d.id, "500", "200")
	d.expect(resized(500, 200))
	p := d.shoot(0)
	p.want("the square", red, 200, 50, 299, 149)
	p.want("around it", blue, 199, 50, 300, 149, 499, 199)
	x := xvfb.Find(t, d.display, "stage")
	d.until("the window to show the screenshot", func() bool { return bytes.Equal(x.Picture(500, 200).Pix, p.Pix) })

	if rate := d.window.RefreshRate(); rate <= 0 {
		t.Errorf("refresh rate %d", rate)
	}
}

func TestWindowObeysTitleAndFullscreen(t *testing.T) {
	d := newDesktop(t)
	for _, tc := range [][2]string{{"Round 2", "Round 2"}, {"", "stage"}} {
		d.screen.Title = tc[0]
		d.until("the title "+tc[1], func() bool { return d.xdotool("getwindowname", d.id) == tc[1] })
	}
	toggle := engine.NewWriter[render.ToggleFullscreen](d.View())
	toggle.Send(render.ToggleFullscreen{})
	d.expect(render.EnterFullscreenMode{}, resized(640, 480))
	toggle.Send(render.ToggleFullscreen{})
	d.expect(render.EnterWindowMode{}, resized(320, 240))
}

func TestWindowMinimisesRestoresAndCloses(t *testing.T) {
	d := newDesktop(t)
	d.xdotool("windowunmap", d.id) // as a window manager does to minimise it
	d.expect(render.WindowMinimized{})
	if !d.window.Minimized() || !d.screen.Minimized {
		t.Error("the window does not say that it is minimised")
	}
	d.xdotool("windowmap", d.id)
	d.expect(render.WindowRestored{})
	if d.window.Minimized() || d.screen.Minimized || d.Done() {
		t.Error("the window did not come back")
	}
	xvfb.Find(t, d.display, "stage").AskToClose()
	d.until("the app to quit", d.Done)
}

func TestThePointerReachesTheGameAndFindsItsShape(t *testing.T) {
	d := newDesktop(t)
	d.View().Spawn(render.Camera{Extent: vec(32, 24)})
	d.Sim().Spawn(engine.Position{X: 10, Y: 5}, render.Circle(1))
	d.xdotool("mousemove", "--window", d.id, "260", "70")
	d.until("the pointer", func() bool { return d.pointer == vec(260, 70) })
	d.shoot(0).want("under the pointer", white, 260, 70)
	nearby(t, "the pointer in the world", d.screen.ToWorld(d.pointer), vec(10, 5), 0.01)
}

func TestClicksHitASpriteInAWindowThatIsNotTheSizeAskedFor(t *testing.T) {
	d := newDesktop(t)
	d.View().Spawn(render.Camera{Extent: vec(50, 60)})
	d.Sim().Spawn(engine.Position{X: 20, Y: -25}, render.Sprite{Image: d.solid(red, 4, 4)})
	d.xdotool("windowmove", d.id, "0", "0", "windowsize", d.id, "230", "190")
	d.expect(resized(230, 190))
	x := xvfb.Find(t, d.display, "stage")
	for _, resolution := range []image.Point{{}, {X: 50, Y: 60}} {
		d.screen.Resolution = resolution
		p := d.shoot(0)
		before := d.pointer
		d.until("the window to show the screenshot", func() bool { return bytes.Equal(x.Picture(230, 190).Pix, p.Pix) })
		at := p.ink().center
		d.xdotool("mousemove", "--window", d.id, strconv.Itoa(int(at.X)), strconv.Itoa(int(at.Y)), "click", "1")
		d.until("the click", func() bool { return d.pointer != before && d.screen.ToWorld(d.pointer).Sub(vec(20, -25)).Len() < 0.5 })
	}
	if d.pointer != vec(45, 55) {
		t.Errorf("at a fixed resolution the pointer is at %v", d.pointer)
	}
}
