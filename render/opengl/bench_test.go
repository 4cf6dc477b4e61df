//go:build cgo

package opengl

import (
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// benchScene fills a picture of 1280×720 with n things, at random places.
type benchScene struct {
	name  string
	n     int
	spawn func(i int) []any               // if set, returns the components of an entity, apart from its position
	draw  func(render.Pen, []engine.Vec2) // if set, draws in the world
}

func benchScenes() []benchScene {
	plain := render.Sprite{Image: asset.ImageAt("made")}
	faint := plain
	faint.Tint = white.Alpha(0.5)
	smooth := plain
	smooth.Smooth = true
	small := render.Sprite{Image: asset.ImageAt("mipmapped"), Size: vec(16, 16)}

	all := func(components ...any) func(int) []any { return func(int) []any { return components } }
	turned := func(i int) []any { return []any{plain, engine.Rotation{Angle: float32(i)}} }
	everyTenth := func(shapes ...render.Shape) func(int) []any {
		return func(i int) []any {
			if i%10 == 0 {
				return []any{shapes[i/10%len(shapes)]}
			}
			return []any{plain}
		}
	}
	labels := func(pen render.Pen, places []engine.Vec2) {
		for _, at := range places[:200] {
			pen.Text("Goblin 12", at, render.TextStyle{})
		}
	}
	shapes := []render.Shape{render.Box(16, 4), render.Circle(8), render.Triangle(vec(-8, 0), vec(8, 0), vec(0, 8))}
	return []benchScene{
		{name: "plain=20000", n: 20_000, spawn: all(plain)},
		{name: "plain=200000", n: 200_000, spawn: all(plain)},
		{name: "translucent=20000", n: 20_000, spawn: all(faint)},
		{name: "turned=20000", n: 20_000, spawn: turned},
		{name: "smooth=20000", n: 20_000, spawn: all(smooth)},
		{name: "mipmapped=20000", n: 20_000, spawn: all(small)},
		{name: "crowd=20000", n: 20_000, draw: func(pen render.Pen, places []engine.Vec2) { render.Sprites(pen, places, plain) }},
		{name: "with-text=20000", n: 20_000, spawn: all(plain), draw: labels},
		{name: "with-boxes=20000", n: 20_000, spawn: everyTenth(shapes[0])},
		{name: "with-everything=20000", n: 20_000, spawn: everyTenth(shapes...), draw: labels},
		{name: "circles=20000", n: 20_000, spawn: all(render.Circle(3))},
		{name: "dots=1000000", n: 1_000_000, draw: func(pen render.Pen, places []engine.Vec2) { render.Dots(pen, places, 0, red) }},
	}
}

// BenchmarkFrame times whole frames: building the list, sending it to the driver, and waiting for the picture. It
// uses a window if there is a display.
func BenchmarkFrame(b *testing.B) {
	for _, scene := range benchScenes() {
		b.Run(scene.name, func(b *testing.B) {
			st := newStage(b, Options{Offscreen: os.Getenv("DISPLAY") == ""})
			scene.fill(st)
			frame := func() {
				st.must(st.Frame(0))
				st.must(st.window.Present())
				st.device.finish()
			}
			frame()
			frame()
			for b.Loop() {
				frame()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func (s benchScene) fill(st *stage) {
	texels := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		texels.SetNRGBA(i%16, i/16, color.NRGBA{R: uint8(i), G: uint8(7 * i), B: 200, A: 255})
	}
	st.must(st.assets.AddImage(asset.ImageAt("made"), texels))
	large := asset.ImageAt("mipmapped")
	st.must(st.assets.AddImage(large, image.NewGray(image.Rect(0, 0, 100, 100))))
	st.mipmaps().Images = []asset.Image{large}

	random := rand.New(rand.NewPCG(1, 2))
	places := make([]engine.Vec2, s.n)
	for i := range places {
		places[i] = vec(1280*random.Float32()-640, 720*random.Float32()-360)
		if s.spawn != nil {
			st.View().Spawn(append([]any{engine.Position(places[i])}, s.spawn(i)...)...)
		}
	}
	if s.draw != nil {
		st.draw = func(c *render.Canvas) { s.draw(c.World(0), places) }
	}
}
