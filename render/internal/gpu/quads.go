package gpu

import (
	"errors"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file draws runs. A run is a part of the draw list that takes one draw call. It draws sprites, shapes or both
// (its kinds of record), and may have a game's shader. Dots are the plain squares of render.Dots.

// maxDot is the greatest side, in pixels, of dots that are drawn as points. A point vanishes once its
// centre leaves the picture, which would be noticeable with larger ones.
const maxDot = 8

var dotSource = source{vertex: "common.vert dot.vert", fragment: "dot.frag"}

// brokenShader draws the placeholder for a game's shader that is missing or does not compile.
var (
	brokenShader         = &batch.Shader{Program: &batch.Program{Source: readGLSL("broken.frag"), Report: func(error) {}}}
	errBrokenPlaceholder = errors.New("the driver cannot build the placeholder for a faulty shader")
)

// quadVariant is what decides a run's program.
type quadVariant struct {
	kinds  batch.Ref
	shaded bool
}

// quadSources holds what quadSource returns, so that a frame joins no strings.
var quadSources = func() map[quadVariant]source {
	sources := map[quadVariant]source{}
	for _, kinds := range []batch.Ref{batch.IsSprite, batch.IsShape, batch.IsSprite | batch.IsShape} {
		for _, variant := range []quadVariant{{kinds, false}, {kinds, true}, {kinds | batch.IsStyled, false}, {kinds | batch.IsStyled, true}} {
			sources[variant] = variant.source()
		}
	}
	return sources
}()

// quadSource returns what the program for some kinds of record is made of. If shaded is set, a game's shader must follow.
func quadSource(kinds batch.Ref, shaded bool) source { return quadSources[quadVariant{kinds, shaded}] }

// source includes only the code that the variant needs, because a software rasteriser pays for every branch, taken or not.
func (v quadVariant) source() source {
	from := source{vertex: "varyings.glsl common.vert", fragment: "varyings.glsl"}
	if v.kinds&batch.IsSprite != 0 {
		from.defines += " C_SPRITES"
		from.vertex += " sprite.vert"
		from.fragment += " sprite.frag"
	}
	if v.kinds&batch.IsShape != 0 {
		from.defines += " C_SHAPES"
		from.vertex += " shape.vert"
		from.fragment += " shape.frag"
	}
	if v.kinds&batch.IsStyled != 0 {
		from.defines += " C_STYLED"
	}
	if v.shaded {
		from.defines += " C_SHADED"
	}
	from.vertex += " main.vert"
	from.fragment += " main.frag"
	return from
}

// drawRun makes the draw call for one run.
func (p *Painter) drawRun(run *batch.Run, surface *batch.Surface) {
	if run.Clip.Empty() {
		return
	}
	call := Call{First: run.First, Count: run.Count, Viewport: p.bound.whole(), Clip: run.Clip, Blend: blendOf(run.Blend)}

	var g *program
	side := run.DotSize * run.Projection.Scale // a dot's side in pixels; 0 unless the run draws dots
	if side > 0 && side <= maxDot && run.Shader == nil {
		g = p.use(dotSource)
		g.setFloat("c_side", max(side, 1))
		call.Points = true
	} else {
		g = p.useQuads(quadSource(run.Kinds, run.Shader != nil), run.Shader)
		call.First *= 6 // six vertices make a quad
		call.Count *= 6
	}
	p.setRun(g, run, surface)
	p.draw(call)
}

// useQuads makes a program for quads current. The placeholder stands in for a game's shader that is faulty.
func (p *Painter) useQuads(from source, shader *batch.Shader) *program {
	if shader == nil {
		return p.use(from)
	}
	if g := p.useShader(from, shader); g != nil {
		return g
	}
	if g := p.useShader(from, brokenShader); g != nil {
		return g
	}
	p.fail(errBrokenPlaceholder)
	return &program{}
}

// setRun sets the uniforms of common.vert, and binds the frame's textures.
func (p *Painter) setRun(g *program, run *batch.Run, surface *batch.Surface) {
	g.setMatrix("c_toPixels", run.Projection.Matrix)
	g.setVector("c_picture", [4]float32{float32(surface.Pixels.X), float32(surface.Pixels.Y)})
	g.setFloat("c_unit", run.Projection.Scale)
	g.setFloat("c_point", surface.Screen.Scale)

	instanced := int32(-1)
	if run.Instanced {
		instanced = int32(run.Record)
	}
	g.setInt("c_instanced", instanced)

	t := &p.textures
	g.bind("c_words", t.words.texture)
	g.bind("c_order", t.order.texture)
	g.bind("c_images", t.images.texture)
	g.bind("c_points", t.points.texture)
	g.bind("c_glyphs", t.glyphs)
	g.bind("c_pages", t.pages)
}
