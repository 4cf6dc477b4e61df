package gpu

import (
	"image"

	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file keeps the textures of targets, which cameras draw into, and of the images that games' shaders sample.
// Sprites and shaders only ever read copies of a target, so a camera may see the very image that it draws into.

// target holds the pixels of a batch.Target.
type target struct {
	drawn   framebuffer
	sampled framebuffer // a copy for shaders, upright and with straight alpha; only if the target is Sampled
	backup  backup
}

// sampledImage is the texture of a batch.Image that comes from a file or from code.
type sampledImage struct {
	texture Texture
	pixels  *image.NRGBA // what it holds
}

// target returns a target's textures, which it makes on first use.
func (p *Painter) target(owner *batch.Target) *target {
	t := p.targets[owner]
	if t == nil || t.drawn.texture == 0 {
		t = &target{drawn: framebuffer{texture: p.newTexture(TextureSpec{Size: owner.Pixels}), size: owner.Pixels}}
		p.targets[owner] = t
	}
	return t
}

// publish copies what has been drawn into a target to where sprites and shaders read it.
func (p *Painter) publish(owner *batch.Target) {
	t := p.targets[owner]
	t.backup.idle = 0
	t.backup.fresh = false
	p.copyToAtlas(owner)
	if owner.Sampled {
		p.copyForShaders(t)
	}
}

// copyNewlySampled makes the copies of the targets that shaders have begun to sample. It runs before the passes, while
// each target still holds the frame before.
func (p *Painter) copyNewlySampled() {
	for owner, t := range p.targets {
		if owner.Sampled && t.sampled.texture == 0 {
			p.copyForShaders(t)
		}
	}
}

func (p *Painter) copyToAtlas(owner *batch.Target) {
	drawn := p.targets[owner].drawn
	p.list.Images.Tiles(owner.Slot, func(tile atlas.Tile) {
		page := framebuffer{texture: p.textures.pages, layer: tile.Page, size: p.pageSize()}
		rows := image.Rectangle{Min: tile.At, Max: tile.At.Add(tile.Part.Size())}
		p.drawInto(page)
		p.copy(copyExactly, drawn.part(tile.Part).upsideDown(), page.flip(rows))
	})
}

func (p *Painter) copyForShaders(t *target) {
	if t.sampled.texture == 0 {
		size := t.drawn.size
		t.sampled = framebuffer{texture: p.newTexture(TextureSpec{Size: size, Smooth: true}), size: size}
	}
	p.drawInto(t.sampled)
	p.copy(copyStraight, t.drawn.part(t.drawn.whole()).upsideDown(), t.sampled.whole())
}

// textureOf returns the texture that a shader samples for an image, which may be nil.
func (p *Painter) textureOf(img *batch.Image) Texture {
	switch {
	case img == nil || img.Pixels == nil:
		return p.empty
	case img.Target != nil:
		return p.textureOfTarget(img.Target)
	}

	s := p.sampled[img]
	if s == nil {
		s = &sampledImage{}
		p.sampled[img] = s
	}
	if s.pixels != img.Pixels || s.texture == 0 {
		size := img.Pixels.Rect.Size()
		p.deleteTexture(&s.texture)
		s.texture = p.newTexture(TextureSpec{Size: size, Smooth: true, Repeat: true})
		s.pixels = img.Pixels
		p.writeTexture(s.texture, 0, image.Rectangle{Max: size}, s.pixels.Pix) // the library's images have no padding
	}
	return s.texture
}

func (p *Painter) textureOfTarget(owner *batch.Target) Texture {
	t := p.targets[owner]
	if t == nil || t.sampled.texture == 0 { // it has not been published on this device
		return p.empty
	}
	return t.sampled.texture
}

// deleteStaleImages deletes the textures of the targets and images that have been released.
func (p *Painter) deleteStaleImages() {
	for owner, t := range p.targets {
		if owner.Released {
			p.deleteTexture(&t.drawn.texture)
			p.deleteTexture(&t.sampled.texture)
			delete(p.targets, owner)
		}
	}
	for img, s := range p.sampled {
		if img.Released || img.Target != nil {
			p.deleteTexture(&s.texture)
			delete(p.sampled, img)
		}
	}
}
