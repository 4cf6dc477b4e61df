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
	features batch.Features
	shaded   bool   // a game's shader follows
	main     string // the files that end the vertex shader
}

// variantOf returns the variant that draws a run.
func variantOf(run *batch.Run) quadVariant {
	return quadVariant{features: run.Features, shaded: run.Shader != nil, main: "main.vert"}
}

// featureMacros names the macro that the GLSL gets if a run has any of some features.
var featureMacros = []struct {
	features batch.Features
	name     string
}{
	{batch.HasSprites, "C_SPRITES"},
	{batch.HasSmooth, "C_SMOOTH"},
	{batch.HasTints, "C_TINTS"},
	{batch.HasTiles, "C_TILES"},
	{batch.HasMipmaps, "C_MIPMAPS"},
	{batch.HasShapes, "C_SHAPES"},
	{batch.HasGlyphs, "C_GLYPHS"},
	{batch.HasColorGlyphs, "C_COLOR_GLYPHS"},
	{batch.HasUndercoats, "C_UNDERCOATS"},
	{batch.HasBoxes, "C_BOXES"},
	{batch.HasCurves, "C_CURVES"},
	{batch.HasStyles, "C_STYLED"},
}

// source includes only the code that the variant needs.
func (v quadVariant) source() source {
	from := source{vertex: "varyings.glsl common.vert", fragment: "varyings.glsl"}
	if v.features&batch.HasSprites != 0 {
		from.vertex += " sprite.vert"
		from.fragment += " sprite.frag"
	}
	if v.features&batch.HasGlyphs != 0 {
		from.vertex += " glyph.vert"
		from.fragment += " glyph.frag"
	}
	if v.features&batch.HasShapes != 0 {
		from.vertex += " shape.vert"
		from.fragment += " shape.frag"
	}
	for _, macro := range featureMacros {
		if v.features&macro.features != 0 {
			from.defines += " " + macro.name
		}
	}
	if v.shaded {
		from.defines += " C_SHADED"
		from.fragment += " straight.glsl"
	}
	from.vertex += " " + v.main
	from.fragment += " main.frag"
	return from
}

// quadSource returns a variant's source, which it remembers so that a frame joins no strings.
func (p *Painter) quadSource(v quadVariant) source {
	from, known := p.programs.quads[v]
	if !known {
		from = v.source()
		p.programs.quads[v] = from
	}
	return from
}

// drawRun makes the draw call for one run.
func (p *Painter) drawRun(run *batch.Run, surface *batch.Surface) {
	if run.Clip.Empty() {
		return
	}
	if run.Particles != nil {
		p.drawParticles(run, surface)
		return
	}
	call := Call{First: run.First, Count: run.Count, Viewport: p.bound.whole(), Clip: run.Clip, Blend: blendOf(run.Blend)}

	var g *program
	side := run.DotSize * run.Projection.Scale // a dot's side in pixels; 0 unless the run draws dots
	if side > 0 && side <= maxDot && run.Shader == nil {
		g = p.use(dotSource)
		g.setFloat("c_side", max(side, 1))
		call.Primitive = Points
	} else {
		g = p.useQuads(p.quadSource(variantOf(run)), run.Shader)
		call.Primitive = Quads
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
