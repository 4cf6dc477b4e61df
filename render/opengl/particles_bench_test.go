//go:build cgo

package opengl

import (
	"testing"

	"github.com/colonnade-engine/colonnade/render"
)

// BenchmarkParticles times a whole frame of 1280 × 720 with 100,000 added discs that are 4 pixels across, and reading it back.
func BenchmarkParticles(b *testing.B) {
	b.Setenv("DISPLAY", "")
	st := newStage(b, Options{Width: 1280, Height: 720, Offscreen: true})
	kind := &render.ParticleKind{Shape: render.Circle(2), Blend: render.BlendAdd, Area: render.Box(1200, 640), Speed: render.Range{Max: 40}}
	st.View().Spawn(render.Emitter{Kind: kind, Rate: 100_000, Prewarm: true})
	st.shoot(0)
	for b.Loop() {
		st.shoot(st.Period())
	}
}
