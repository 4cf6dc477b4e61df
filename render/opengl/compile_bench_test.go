//go:build cgo

package opengl

import (
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/colonnade-engine/colonnade/render"
)

// BenchmarkFirstUse times the frame in which something is first drawn, for which the driver must compile programs.
// Set MESA_SHADER_CACHE_DISABLE=true, or Mesa takes them from its cache on the disk.
func BenchmarkFirstUse(b *testing.B) {
	type drawing func(c *render.Canvas, sprite render.Sprite)
	for _, scene := range []struct {
		name    string
		draw    drawing
		effects render.Effects
	}{
		{name: "nothing"},
		{name: "sprite", draw: func(c *render.Canvas, sprite render.Sprite) { c.World(0).Sprite(sprite, vec(0, 0), 0) }},
		{name: "mixture", draw: func(c *render.Canvas, sprite render.Sprite) {
			sprite.Smooth = true
			pen := c.World(0).Flashed(render.Flash{Amount: 0.5})
			pen.Sprite(sprite, vec(0, 0), 0)
			pen.Shape(render.Circle(9), vec(0, 0), 0, render.Material{})
			pen.Text("a", vec(0, 0), render.TextStyle{})
		}},
		{name: "light", draw: func(c *render.Canvas, _ render.Sprite) {
			c.Light(render.Light{Radius: 50, Shadows: true}, vec(0, 0), 0)
			c.Wall(vec(10, -10), vec(10, 10))
		}},
		{name: "bloom", effects: render.Effects{render.Bloom{Intensity: 1}}},
	} {
		b.Run(scene.name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				st := newStage(b, Options{Width: 200, Height: 200, Offscreen: true})
				st.unwatch()
				sprite := render.Sprite{Image: st.quarters()}
				st.draw = func(c *render.Canvas) { c.World(0).Shape(render.Box(9, 9), vec(0, 0), 0, render.Material{}) }
				st.frame() // so that the driver has started its compiler
				gl.Finish()
				if scene.draw != nil {
					st.draw = func(c *render.Canvas) { scene.draw(c, sprite) }
				}
				st.View().Spawn(render.Camera{}, scene.effects)

				b.StartTimer()
				st.frame()
				gl.Finish()
				b.StopTimer()
				st.window.Close()
				b.StartTimer()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
			b.ReportMetric(0, "ns/op")
		})
	}
}
