package render

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// BenchmarkParticles times all that a frame of particles costs before GL, at 60 frames a second and in a steady state:
// births, motion under gravity and drag, deaths, culling and the draw list. Lives last from 0.5 to 1.5 seconds. The copy
// is of the bytes that the GPU needs for the living particles: 20 each, or 28 if they turn. The rows of dead particles
// that are sent too count against the frame.
func BenchmarkParticles(b *testing.B) {
	for _, scene := range []struct {
		name     string
		n        int
		bursts   int     // in each frame; without any there is an emitter
		screens  float32 // how many screens wide and high the area of births is
		center   float32
		streaks  bool
		emitters int  // 1 if it is 0
		limited  bool // twice as many are asked for
	}{
		{name: "emitter", n: 100_000},
		{name: "streaks", n: 100_000, streaks: true},
		{name: "million", n: 1_000_000},
		{name: "1000-bursts-alive", n: 20_400, bursts: 17},
		{name: "1000-bursts-a-frame", n: 600_000, bursts: 1000},
		{name: "1000-emitters", n: 100_000, emitters: 1000},
		{name: "at-its-limit", n: 100_000, limited: true},
		{name: "sixteenth-visible", n: 100_000, screens: 4},
		{name: "out-of-sight", n: 100_000, center: 5000},
	} {
		b.Run(scene.name, func(b *testing.B) {
			kind := &ParticleKind{
				Shape: Circle(2), Life: Range{0.5, 1.5}, Speed: Range{20, 120}, Gravity: xy(0, -60), Drag: 1,
				Size: Range{0.5, 1}, Sizes: []float32{1, 0}, Colors: []Color{Hex(0xffffff), Hex(0xff0000)},
			}
			bytes := 20
			if scene.streaks {
				kind.Stretch = 0.05
				bytes = 28
			}
			app, list := newApp()
			if scene.bursts == 0 {
				kind.Area = Box(max(1280*scene.screens, 900), max(720*scene.screens, 400))
				emitters := max(scene.emitters, 1)
				rate := float32(scene.n / emitters)
				if scene.limited {
					kind.Limit = scene.n
					rate *= 2
				}
				for range emitters {
					app.View().Spawn(engine.Position{X: scene.center}, Emitter{Kind: kind, Rate: rate})
				}
			}
			var particles *Particles
			app.Add(engine.Draw, func(s *engine.System) func() {
				particles = ParticlesOf(s)
				random := s.Rand()
				return func() {
					for range scene.bursts {
						at := xy(900*random.Float32()-450, 400*random.Float32()-200)
						particles.Burst(kind, Burst{At: at, Count: scene.n / 60 / scene.bursts, Color: Hex(random.Uint32())})
					}
				}
			})
			timed := withTime(app)
			for range 200 {
				frame(b, timed)
			}
			alive := particles.Count()
			if alive < scene.n*98/100 || alive > scene.n*102/100 {
				b.Fatalf("%d particles are alive, want about %d", alive, scene.n)
			}

			from := slices.Repeat([]byte{1}, alive*bytes)
			to := make([]byte, len(from))
			race(b, alive, timed, list, func() { copy(to, from) })
			b.ReportMetric(float64(len(list.Particles.Positions))/float64(particles.Count()), "sent/alive")
		})
	}
}

// withTime returns an app whose every frame, even one that takes no time as those of race do, is a tick's time for app.
func withTime(app *engine.App) *engine.App {
	outer := engine.New(engine.Options{Workers: 1})
	outer.Add(engine.Draw, func(s *engine.System) func() {
		return func() {
			if err := app.Frame(app.Period()); err != nil {
				s.Fail(err)
			}
		}
	})
	return outer
}
