package gpu

import (
	"image"
	"slices"
)

// This file lends framebuffers to passes. A texture that a frame has not borrowed is idle. Some idle ones are kept,
// because a light or an effect may come and go from frame to frame.

// The most that is kept of idle textures.
const (
	maxIdleTextures = 32
	maxIdleWindows  = 3 // their texels, in multiples of the window's pixels
)

// scratchPool holds the textures that passes borrow.
type scratchPool []scratchTexture

type scratchTexture struct {
	framebuffer
	format Format
	lent   bool
	idle   int // the frames that have begun since it was last borrowed
}

// borrow returns a framebuffer whose contents are undefined. Its texture is smooth, and clamped at the edges.
func (p *Painter) borrow(format Format, size image.Point) framebuffer {
	for i := range p.scratch {
		if s := &p.scratch[i]; !s.lent && s.format == format && s.size == size {
			s.lent = true
			s.idle = 0
			return s.framebuffer
		}
	}
	f := framebuffer{texture: p.newTexture(TextureSpec{Format: format, Size: size, Smooth: true}), size: size}
	if f.texture != 0 {
		p.scratch = append(p.scratch, scratchTexture{framebuffer: f, format: format, lent: true})
	}
	return f
}

func (p *Painter) giveBack(f framebuffer) {
	for i := range p.scratch {
		if p.scratch[i].texture == f.texture {
			p.scratch[i].lent = false
		}
	}
}

// trimScratch ends a frame. It deletes the textures that have been idle longest, such as those of a window's former
// sizes, until the rest are within the limits.
func (p *Painter) trimScratch() {
	slices.SortStableFunc(p.scratch, func(a, b scratchTexture) int { return a.idle - b.idle })
	textures := maxIdleTextures
	texels := maxIdleWindows * p.list.Window.X * p.list.Window.Y
	for i := range p.scratch {
		s := &p.scratch[i]
		if s.idle > 0 {
			textures--
			texels -= s.size.X * s.size.Y
		}
		if textures < 0 || texels < 0 {
			p.deleteTexture(&s.texture)
		}
		s.idle++
	}
	p.scratch = slices.DeleteFunc(p.scratch, func(s scratchTexture) bool { return s.texture == 0 })
}
