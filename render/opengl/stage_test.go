//go:build cgo

package opengl

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// TestMain leaves the examples out of a short run. They open a window, and an example cannot skip itself.
func TestMain(m *testing.M) {
	flag.Parse()
	if skip := flag.Lookup("test.skip").Value; testing.Short() && skip.String() == "" {
		if err := skip.Set("^Example"); err != nil {
			panic(err)
		}
	}
	m.Run()
}

var (
	black   = render.Hex(0x000000)
	white   = render.Hex(0xffffff)
	red     = render.Hex(0xff0000)
	green   = render.Hex(0x00ff00)
	blue    = render.Hex(0x0000ff)
	magenta = render.Hex(0xff00ff)
)

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

// stage is an app with a window.
type stage struct {
	*engine.App
	t       testing.TB
	window  *Window
	device  *watchedDevice
	screen  *render.Screen
	assets  *asset.Library
	files   fstest.MapFS
	reports []error              // from the library; a test must take those that it expects
	draw    func(*render.Canvas) // if set, runs in every Draw phase
}

func newStage(t testing.TB, o Options) *stage {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a window")
	}
	app := engine.New(engine.Options{Workers: 1})
	render.Install(app)
	st := &stage{App: app, t: t, screen: engine.Resource[render.Screen](app.View())}
	st.assets = asset.Install(app)
	st.files = fstest.MapFS{}
	st.assets.Mount(st.files)
	st.assets.OnError(func(err error) { st.reports = append(st.reports, err) })
	t.Cleanup(func() { st.must(errors.Join(st.reports...)) })
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := render.NewCanvas(s)
		return func() {
			if st.draw != nil {
				st.draw(canvas)
			}
		}
	})
	window, err := Open(app, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(window.Close)
	st.window = window
	st.device = watchDevice(t, window)
	return st
}

// offscreen returns a stage of 200×200 pixels. Through the default camera the
// world point x, y is at pixel 100+x, 100-y.
func offscreen(t *testing.T) *stage {
	t.Helper()
	t.Setenv("DISPLAY", "")
	return newStage(t, Options{Width: 200, Height: 200, Offscreen: true})
}

// resize stands in for a system that changes the window's size and density.
func (st *stage) resize(width, height int, density float32) {
	pixels := image.Pt(int(float32(width)*density), int(float32(height)*density))
	st.window.status.Update(image.Pt(width, height), pixels, false)
}

func (st *stage) must(err error) {
	st.t.Helper()
	if err != nil {
		st.t.Fatal(err)
	}
}

// reported takes the one error that must have been reported.
func (st *stage) reported(words string) {
	st.t.Helper()
	wantError(st.t, errors.Join(st.reports...), words)
	st.reports = nil
}

// paint gives a handle an image.
func (st *stage) paint(path string, width, height int, at func(x, y int) render.Color) asset.Image {
	st.t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, color.NRGBA(at(i%width, i/width)))
	}
	st.must(st.assets.AddImage(asset.ImageAt(path), img))
	return asset.ImageAt(path)
}

func (st *stage) solid(c render.Color, width, height int) asset.Image {
	st.t.Helper()
	return st.paint(fmt.Sprint(c, width, height), width, height, func(int, int) render.Color { return c })
}

// quarters is 20×10 texels: red and green above, blue and white below.
func (st *stage) quarters() asset.Image {
	st.t.Helper()
	return st.paint("quarters", 20, 10, func(x, y int) render.Color { return [...]render.Color{red, green, blue, white}[x/10+y/5*2] })
}

// drawCalls returns how many times GL is asked to draw a frame.
func (st *stage) drawCalls() int {
	st.t.Helper()
	st.frame()
	return st.window.DrawCalls()
}

// shoot runs a frame and returns its picture.
func (st *stage) shoot(elapsed time.Duration) picture {
	st.t.Helper()
	st.must(st.Frame(elapsed))
	img, err := st.window.Screenshot()
	st.must(err)
	return picture{img, st.t}
}

// sketch returns the picture of a frame in which draw runs.
func (st *stage) sketch(draw func(*render.Canvas)) picture {
	st.t.Helper()
	st.draw = draw
	return st.shoot(0)
}

type picture struct {
	*image.NRGBA
	t testing.TB
}

func (p picture) color(x, y int) render.Color { return render.Color(p.NRGBAAt(x, y)) }

// want checks the pixels at the given x, y pairs, allowing for rounding.
func (p picture) want(what string, want render.Color, xy ...int) {
	p.t.Helper()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	for i := 0; i < len(xy); i += 2 {
		if got := p.color(xy[i], xy[i+1]); !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || got.A != 255 {
			p.t.Errorf("%s: pixel %d,%d is %v, want %v", what, xy[i], xy[i+1], got, want)
		}
	}
}

// fills checks every pixel of a rectangle exactly.
func (p picture) fills(what string, want render.Color, r image.Rectangle) {
	p.t.Helper()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if got := p.color(x, y); got != want {
				p.t.Errorf("%s: pixel %d,%d is %v, want %v", what, x, y, got, want)
				return
			}
		}
	}
}

// covers checks the bounds of the pixels that are not of a background's colour.
func (p picture) covers(what string, background render.Color, want image.Rectangle) {
	p.t.Helper()
	var got image.Rectangle
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if p.color(x, y) != background {
				got = got.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if got != want {
		p.t.Errorf("%s covers %v, want %v", what, got, want)
	}
}

// ink describes the red channel of a picture drawn on black.
type ink struct {
	area    float64
	center  engine.Vec2
	bounds  image.Rectangle // of the pixels more than a quarter covered
	partial int             // pixels on an edge
}

func (p picture) ink() (k ink) {
	var sumX, sumY float64
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			cover := float64(p.color(x, y).R) / 255
			k.area += cover
			sumX += cover * (float64(x) + 0.5)
			sumY += cover * (float64(y) + 0.5)
			if cover > 0.25 {
				k.bounds = k.bounds.Union(image.Rect(x, y, x+1, y+1))
			}
			if cover > 0.1 && cover < 0.9 {
				k.partial++
			}
		}
	}
	k.center = vec(float32(sumX/k.area), float32(sumY/k.area))
	return k
}

func within[F float32 | float64](t *testing.T, what string, got, want, tolerance F) {
	t.Helper()
	if gap := math.Abs(float64(got - want)); math.IsNaN(gap) || gap > float64(tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func nearby(t *testing.T, what string, got, want engine.Vec2, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}
