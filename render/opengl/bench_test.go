//go:build cgo

package opengl

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// BenchmarkRasterise times what follows the building of a frame's list: sending it to the
// driver, and waiting for a picture of 1280×720.
func BenchmarkRasterise(b *testing.B) {
	sprite := render.Sprite{Image: asset.ImageAt("made")}
	for _, scene := range []struct {
		name string
		n    int
		draw func(render.Pen, []engine.Vec2)
	}{
		{"sprites=100000", 100_000, func(pen render.Pen, places []engine.Vec2) {
			for _, at := range places {
				pen.Sprite(sprite, at, 0)
			}
		}},
		{"shapes=100000", 100_000, func(pen render.Pen, places []engine.Vec2) {
			for _, at := range places {
				pen.Shape(render.Circle(3), at, 0, render.Material{})
			}
		}},
		{"dots=1000000", 1_000_000, func(pen render.Pen, places []engine.Vec2) { render.Dots(pen, places, 0, red) }},
	} {
		b.Run(scene.name, func(b *testing.B) {
			st := newStage(b, Options{Offscreen: true})
			texels := image.NewGray(image.Rect(0, 0, 8, 8))
			st.must(st.assets.AddImage(sprite.Image, texels))
			random := rand.New(rand.NewPCG(1, 2))
			places := make([]engine.Vec2, scene.n)
			for i := range places {
				places[i] = vec(1280*random.Float32(), 720*random.Float32())
			}
			st.draw = func(c *render.Canvas) { scene.draw(c.Screen(0), places) }
			st.frame()
			gl.Finish()
			for b.Loop() {
				st.must(st.window.Present())
				gl.Finish()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
			b.ReportMetric(0, "ns/op")
		})
	}
}
