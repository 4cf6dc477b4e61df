package gpu

import (
	"image"
	"strings"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file applies post-processing to an area of a framebuffer. A vignette and a fade blend over the area. The other
// effects need its pixels, and a program cannot read what it draws into, so they read one texture and draw into another.

var (
	vignetteSource   = source{vertex: "area.vert", fragment: "area.frag vignette.frag"}
	fadeSource       = source{vertex: "area.vert", fragment: "area.frag fade.frag"}
	gradeSource      = source{vertex: "area.vert", fragment: "area.frag source.frag straight.glsl grade.frag"}
	gradeTableSource = source{vertex: "area.vert", fragment: "area.frag source.frag straight.glsl grade.frag", defines: "C_TABLE"}
	customSource     = source{vertex: "area.vert", fragment: "area.frag source.frag straight.glsl custom.frag"}
)

// applyEffect changes an area of into, which is the bound framebuffer.
func (p *Painter) applyEffect(effect *batch.Effect, into framebuffer, area image.Rectangle) {
	switch effect.Kind {
	case batch.Bloom:
		p.bloom(effect, into, into, area)
	case batch.Vignette:
		p.shadeOver(vignetteSource, effect, area)
	case batch.Fade:
		p.shadeOver(fadeSource, effect, area)
	case batch.Grade, batch.Custom:
		before := p.borrow(RGBA8, area.Size())
		p.drawInto(before)
		p.copy(copyExactly, into.part(area), before.whole())
		p.drawInto(into)
		p.recolor(effect, before.part(before.whole()), area)
		p.giveBack(before)
	}
}

// applyEffectInto fills to with the picture in from, changed by a pass whose effect reads pixels.
func (p *Painter) applyEffectInto(to framebuffer, pass *batch.Pass, from framebuffer) {
	p.drawInto(to)
	p.clear(batch.RGBA{})
	covered := pass.Area
	if p.mayDiscard(pass.Effect) {
		covered = image.Rectangle{}
	}
	for _, part := range batch.Around(covered, from.whole()) {
		if !part.Empty() {
			p.copy(copyExactly, from.part(part), part)
		}
	}
	if pass.Effect.Kind == batch.Bloom {
		p.bloom(pass.Effect, from, to, pass.Area)
	} else {
		p.recolor(pass.Effect, from.part(pass.Area), pass.Area)
	}
}

// mayDiscard reports whether an effect is a game's shader that may leave some pixels undrawn.
func (p *Painter) mayDiscard(effect *batch.Effect) bool {
	return effect.Kind == batch.Custom && strings.Contains(p.list.Shader(effect.Shader).Program.Source, "discard")
}

// shadeOver covers an area with the effect's colour, by an alpha that the program works out.
func (p *Painter) shadeOver(from source, effect *batch.Effect, area image.Rectangle) {
	g := p.use(from)
	g.setVector("c_tint", premultiplied(effect.Color))
	g.setVector("c_values", effect.Values)
	p.fill(area, cover)
}

// recolor fills an area with what a Grade or a game's shader makes of some pixels. A faulty shader changes nothing,
// since the placeholder would hide the whole game.
func (p *Painter) recolor(effect *batch.Effect, pixels texturePart, area image.Rectangle) {
	var g *program
	if effect.Kind == batch.Grade {
		g = p.useGrade(effect)
	} else {
		g = p.useShader(customSource, p.list.Shader(effect.Shader))
	}
	if g == nil {
		g = p.use(copyExactly)
	}
	g.read(pixels)
	p.fill(area, replace)
}

func (p *Painter) useGrade(effect *batch.Effect) *program {
	from := gradeSource
	if effect.Table != nil {
		from = gradeTableSource
	}
	g := p.use(from)
	g.bind("c_table", p.textureOf(effect.Table))
	g.setVector("c_tint", straight(effect.Color))
	g.setVector("c_values", effect.Values)
	return g
}
