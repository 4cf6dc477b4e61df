package gpu

import "github.com/colonnade-engine/colonnade/render/internal/batch"

// This file draws particles. Their programs are those of quads, with particle.vert as the vertex shader's main function.

// particleTextures is the device's copy of batch.Particles.
type particleTextures struct {
	positions, ages, colors, sizes, turns array
}

// updateParticles sends the frame's particles, if it has any.
func (p *Painter) updateParticles() {
	columns := &p.list.Particles
	if len(columns.Positions) == 0 {
		return
	}
	t := &p.textures.particles
	uploadArray(p, &t.positions, RG32F, columns.Positions)
	uploadArray(p, &t.ages, R32UI, columns.Ages) // as their bits
	uploadArray(p, &t.colors, R32UI, columns.Colors)
	uploadArray(p, &t.sizes, R32UI, columns.Sizes)
	uploadArray(p, &t.turns, RG32F, columns.Turns)
}

// drawParticles makes the draw call for a run of particles.
func (p *Painter) drawParticles(run *batch.Run, surface *batch.Surface) {
	variant := variantOf(run)
	variant.main = "particle.vert"
	g := p.use(p.quadSource(variant))
	p.setRun(g, run, surface)

	kind := run.Particles
	g.setInt("c_curve", int32(kind.Curve))
	g.setInt("c_chains", int32(kind.Chains))
	g.setInt("c_turning", int32(kind.Turning))
	g.setInt("c_turnOffset", int32(kind.FirstTurn-run.First))
	g.setFloat("c_stretch", kind.Stretch)
	g.setFloat("c_frames", float32(kind.Frames))
	var random int32
	if kind.RandomFrame {
		random = 1
	}
	g.setInt("c_randomFrame", random)

	t := &p.textures.particles
	g.bind("c_positions", t.positions.texture)
	g.bind("c_ages", t.ages.texture)
	g.bind("c_colors", t.colors.texture)
	g.bind("c_sizes", t.sizes.texture)
	g.bind("c_turns", t.turns.texture)

	p.draw(Call{Primitive: Quads, First: run.First, Count: run.Count, Viewport: p.bound.whole(), Clip: run.Clip, Blend: blendOf(run.Blend)})
}
