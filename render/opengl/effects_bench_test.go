//go:build cgo

package opengl

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// BenchmarkEffects times a nearly empty picture of 1280×720 under each effect.
func BenchmarkEffects(b *testing.B) {
	for _, scene := range []struct {
		name    string
		effects render.Effects
	}{
		{"none", nil},
		{"fade", render.Effects{render.Fade{Amount: 0.5}}},
		{"vignette", render.Effects{render.Vignette{Strength: 0.5}}},
		{"grade", render.Effects{render.Grade{Contrast: 0.5}}},
		{"bloom", render.Effects{render.Bloom{Intensity: 1}}},
		{"bloom-ten-times-as-wide", render.Effects{render.Bloom{Intensity: 1, Radius: 320}}},
	} {
		b.Run(scene.name, func(b *testing.B) {
			st := newStage(b, Options{Offscreen: true})
			st.View().Spawn(render.Camera{}, scene.effects)
			st.View().Spawn(engine.Position{}, render.Circle(20))
			st.frame()
			st.device.finish()
			for b.Loop() {
				st.must(st.window.Present())
				st.device.finish()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
			b.ReportMetric(float64(st.window.DrawCalls()), "calls")
			b.ReportMetric(0, "ns/op")
		})
	}
}
