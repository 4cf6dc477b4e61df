package gpu

import (
	"image"
	"math"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file makes bright pixels glow. It puts the light above the threshold into a texture of half the size, and halves
// that again and again, blurring as it goes. The glow is the mean of those levels, so it is strong near its source and
// has a long, faint tail. Its cost hardly depends on its radius.

const maxBloomLevels = 9

var (
	brightSource = source{vertex: "area.vert", fragment: "area.frag source.frag bright.frag"}
	blurSource   = source{vertex: "area.vert", fragment: "area.frag source.frag blur.frag"}

	glowOverSource        = source{vertex: "area.vert", fragment: "area.frag source.frag glow.frag"}
	glowWithPictureSource = source{vertex: "area.vert", fragment: "area.frag source.frag glow.frag", defines: "C_WITH_PICTURE"}
)

// bloom gives an area of to the pixels that from has there, and their glow. The two may be the same framebuffer.
func (p *Painter) bloom(effect *batch.Effect, from, to framebuffer, area image.Rectangle) {
	threshold := effect.Values[0]
	intensity := effect.Values[1]
	radius := effect.Values[2]
	light := p.spreadLight(from, area, threshold, radius)
	defer p.giveBack(light)

	how := glowOverSource
	blend := cover
	if from != to {
		how = glowWithPictureSource
		blend = replace
	}
	part := light.part(light.whole())
	part.size = [2]float32{ // an odd side was rounded up
		float32(area.Dx()) / float32(2*light.size.X),
		float32(area.Dy()) / float32(2*light.size.Y),
	}
	p.drawInto(to)
	g := p.use(how)
	g.read(part)
	g.bind("c_picture", from.texture)
	g.setFloat("c_intensity", intensity)
	p.fill(area, blend)
}

// spreadLight returns the glow of an area, at half its size, in a borrowed framebuffer.
func (p *Painter) spreadLight(from framebuffer, area image.Rectangle, threshold, radius float32) framebuffer {
	// n levels reach about 2^(n+1) pixels. The last level may count only in part, so that the radius can change smoothly.
	depth := float32(min(max(math.Log2(float64(radius))-1, 1), maxBloomLevels))
	var storage [maxBloomLevels]framebuffer
	levels := storage[:int(math.Ceil(float64(depth)))]
	size := area.Size()
	for i := range levels {
		size = image.Pt((size.X+1)/2, (size.Y+1)/2)
		levels[i] = p.borrow(RGB10A2, size) // with eight bits, the faint tail would show bands
	}

	p.drawInto(levels[0])
	bright := p.use(brightSource)
	rows := from.flip(area)
	bright.bind("c_source", from.texture)
	bright.setVector("c_bounds", [4]float32{float32(rows.Min.X), float32(rows.Min.Y), float32(rows.Max.X - 1), float32(rows.Max.Y - 1)})
	bright.setFloat("c_threshold", threshold)
	p.fill(levels[0].whole(), replace)

	for i := 1; i < len(levels); i++ {
		p.blur(levels[i-1], levels[i], 1, replace)
	}
	for i := len(levels) - 2; i >= 0; i-- {
		smaller := depth - float32(i+1) // how many levels the smaller one is the mean of
		p.blur(levels[i+1], levels[i], smaller/(smaller+1), cover)
		p.giveBack(levels[i+1])
	}
	return levels[0]
}

// blur draws one level over another, blurred and with the given opacity.
func (p *Painter) blur(from, to framebuffer, opacity float32, blend Blend) {
	p.drawInto(to)
	g := p.use(blurSource)
	g.read(from.part(from.whole()))
	g.setFloat("c_opacity", opacity)
	p.fill(to.whole(), blend)
}
