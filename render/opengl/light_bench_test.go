//go:build cgo

package opengl

import (
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// lightCrowd describes lights and turned boxes at random places. Neither is drawn in any other way.
type lightCrowd struct {
	lights, occluders int
	radius, box       float32     // the mean radius of a light, and the mean side of a box
	field             engine.Vec2 // the size of the world that they fill
}

func (c lightCrowd) spawn(st *stage) {
	random := rand.New(rand.NewPCG(1, 2))
	place := func() engine.Position {
		return engine.Position{X: (random.Float32() - 0.5) * c.field.X, Y: (random.Float32() - 0.5) * c.field.Y}
	}
	about := func(mean float32) float32 { return mean * (0.5 + random.Float32()) }
	for range c.lights {
		light := render.Light{Color: render.Hex(random.Uint32()), Radius: about(c.radius), Shadows: true, Softness: c.box / 4}
		st.Sim().Spawn(place(), engine.Velocity{X: 1}, light)
	}
	for range c.occluders {
		st.Sim().Spawn(place(), engine.Rotation{Angle: about(7)}, render.Occluder{Shape: render.Box(about(c.box), about(c.box))})
	}
}

// BenchmarkLights times a lit floor of 1280×720: the Draw phase, and then the driver's work.
func BenchmarkLights(b *testing.B) {
	screen := vec(1280, 720)
	usual := lightCrowd{500, 2000, 64, 8, screen}
	for _, scene := range []struct {
		name string
		lightCrowd
		lighting   render.Lighting
		resolution image.Point
		walls      int // added through the canvas, over a hundred screens
	}{
		{name: "off", lightCrowd: usual, lighting: render.Lighting{Off: true}},
		{name: "ambient"},
		{name: "1-light", lightCrowd: lightCrowd{1, 0, 64, 8, screen}},
		{name: "500-lights", lightCrowd: lightCrowd{500, 0, 64, 8, screen}},
		{name: "500x2000", lightCrowd: usual},
		{name: "500x2000-downscale-1", lightCrowd: usual, lighting: render.Lighting{Downscale: 1}},
		{name: "500x2000-downscale-4", lightCrowd: usual, lighting: render.Lighting{Downscale: 4}},
		{name: "500x2000-at-320x180", lightCrowd: usual, resolution: image.Pt(320, 180)},
		{name: "5000x20000-over-ten-screens", lightCrowd: lightCrowd{5000, 20_000, 64, 8, screen.Mul(3.162)}},
		{name: "5000x20000-shrunk-into-one", lightCrowd: lightCrowd{5000, 20_000, 64 / 3.162, 8 / 3.162, screen}},
		{name: "500-lights-100000-walls", lightCrowd: lightCrowd{500, 0, 64, 8, screen}, walls: 100_000},
	} {
		b.Run(scene.name, func(b *testing.B) {
			st := newStage(b, Options{Offscreen: true})
			st.View().SetWorkers(runtime.GOMAXPROCS(0))
			st.screen.Resolution = scene.resolution
			scene.lighting.Ambient = shade(30)
			st.View().Spawn(render.Camera{Extent: screen, Background: shade(128)}, scene.lighting)
			scene.spawn(st)
			random := rand.New(rand.NewPCG(3, 4))
			walls := make([]engine.Vec2, scene.walls)
			for i := range walls {
				walls[i] = vec((random.Float32()-0.5)*10*screen.X, (random.Float32()-0.5)*10*screen.Y)
			}
			st.draw = func(c *render.Canvas) {
				for _, from := range walls {
					c.Wall(from, from.Add(vec(16, 0)))
				}
			}
			st.frame()
			st.device.finish()

			var building, drawing []time.Duration
			for b.Loop() {
				start := time.Now()
				st.must(st.Frame(0))
				built := time.Now()
				st.must(st.window.Present())
				st.device.finish()
				building = append(building, built.Sub(start))
				drawing = append(drawing, time.Since(built))
			}
			for unit, times := range map[string][]time.Duration{"ms-before-GL": building, "ms-in-GL": drawing} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, unit)
			}
			b.ReportMetric(float64(st.window.DrawCalls()), "calls")
			b.ReportMetric(0, "ns/op")
		})
	}
}
