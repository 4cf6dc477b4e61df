//go:build cgo && linux

package opengl

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"net"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

const patience = 30 * time.Second

// desktop is a stage whose window is on an X server of its own, 640×480.
type desktop struct {
	*stage
	display string // its number
	id      string // the window's
	seen    *[]string
	pointer engine.Vec2 // as package input reports it
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a window")
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("start Xvfb, which `make test` installs: %v", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n') // written once it is ready
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d := &desktop{display: strings.TrimSpace(number)}
	t.Setenv("DISPLAY", ":"+d.display)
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
	x := d.connect()
	d.until("the window to show the screenshot", func() bool { return bytes.Equal(x.picture(500, 200).Pix, p.Pix) })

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
	d.connect().askToClose()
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
	x := d.connect()
	for _, resolution := range []image.Point{{}, {X: 50, Y: 60}} {
		d.screen.Resolution = resolution
		p, before := d.shoot(0), d.pointer
		d.until("the window to show the screenshot", func() bool { return bytes.Equal(x.picture(230, 190).Pix, p.Pix) })
		at := p.ink().center
		d.xdotool("mousemove", "--window", d.id, strconv.Itoa(int(at.X)), strconv.Itoa(int(at.Y)), "click", "1")
		d.until("the click", func() bool { return d.pointer != before && d.screen.ToWorld(d.pointer).Sub(vec(20, -25)).Len() < 0.5 })
	}
	if d.pointer != vec(45, 55) {
		t.Errorf("at a fixed resolution the pointer is at %v", d.pointer)
	}
}

// xClient speaks the three X requests that xdotool has no command for.
type xClient struct {
	t      testing.TB
	conn   net.Conn
	window uint32
}

func (d *desktop) connect() xClient {
	d.t.Helper()
	conn, err := net.Dial("unix", "/tmp/.X11-unix/X"+d.display)
	d.must(err)
	d.t.Cleanup(func() { _ = conn.Close() })
	d.must(conn.SetDeadline(time.Now().Add(2 * patience)))
	id, err := strconv.ParseUint(d.id, 10, 32)
	d.must(err)
	x := xClient{d.t, conn, uint32(id)}
	x.send([]byte{'l', 0}, []uint16{11, 0, 0, 0, 0}) // little-endian, version 11, no authority
	x.read(4 * int(binary.LittleEndian.Uint16(x.read(8)[6:])))
	return x
}

func (x xClient) send(fields ...any) {
	for _, field := range fields {
		if err := binary.Write(x.conn, binary.LittleEndian, field); err != nil {
			x.t.Fatal(err)
		}
	}
}

func (x xClient) read(n int) []byte {
	data := make([]byte, n)
	if _, err := io.ReadFull(x.conn, data); err != nil {
		x.t.Fatal(err)
	}
	return data
}

func (x xClient) reply() []byte {
	head := x.read(32)
	if head[0] != 1 {
		x.t.Fatalf("X error %d", head[1])
	}
	return append(head, x.read(4*int(binary.LittleEndian.Uint32(head[4:])))...)
}

// atom is InternAtom, for a name whose length is a multiple of four.
func (x xClient) atom(name string) uint32 {
	x.send([]byte{16, 0}, []uint16{uint16(2 + len(name)/4), uint16(len(name)), 0}, []byte(name))
	return binary.LittleEndian.Uint32(x.reply()[8:])
}

// askToClose is the SendEvent that a window manager makes for the close button.
func (x xClient) askToClose() {
	protocols, deleteWindow := x.atom("WM_PROTOCOLS"), x.atom("WM_DELETE_WINDOW")
	x.send([]byte{25, 0}, uint16(11), []uint32{x.window, 0},
		[]byte{33, 32, 0, 0}, []uint32{x.window, protocols, deleteWindow, 0, 0, 0, 0})
}

// picture is GetImage: what the server really shows.
func (x xClient) picture(width, height int) *image.NRGBA {
	x.send([]byte{73, 2}, uint16(5), x.window, []uint16{0, 0, uint16(width), uint16(height)}, ^uint32(0))
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	data := x.reply()[32:]
	for i := 0; i < len(img.Pix); i += 4 {
		img.Pix[i], img.Pix[i+1], img.Pix[i+2], img.Pix[i+3] = data[i+2], data[i+1], data[i], 255
	}
	return img
}
