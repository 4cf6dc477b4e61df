package gpu

import (
	"fmt"
	"image"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file holds the steps that every pass is made of: choosing a framebuffer, drawing and copying.

// framebuffer is something to draw into.
type framebuffer struct {
	texture Texture // 0 for the window
	layer   int
	size    image.Point
	opaque  bool // its alpha stays 1, whatever is drawn
}

func (f framebuffer) whole() image.Rectangle { return image.Rectangle{Max: f.size} }

// flip converts between a rectangle of the picture and one of the texture's rows, which run from the bottom up.
func (f framebuffer) flip(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: image.Pt(r.Min.X, f.size.Y-r.Max.Y), Max: image.Pt(r.Max.X, f.size.Y-r.Min.Y)}
}

func (p *Painter) newTexture(spec TextureSpec) Texture {
	if p.err != nil {
		return 0
	}
	texture, err := p.device.NewTexture(spec)
	if err != nil {
		p.fail(fmt.Errorf("the driver cannot make a picture of %d×%d pixels; use a smaller one: %w", spec.Size.X, spec.Size.Y, err))
	}
	return texture
}

// writeTexture is the device's method, unless the texture could not be made.
func (p *Painter) writeTexture(t Texture, layer int, area image.Rectangle, texels []byte) {
	if t != 0 {
		p.device.WriteTexture(t, layer, area, texels)
	}
}

// deleteTexture deletes a texture, if there is one, and sets *t to 0.
func (p *Painter) deleteTexture(t *Texture) {
	if *t != 0 {
		p.device.DeleteTexture(*t)
		*t = 0
	}
}

func (p *Painter) drawInto(f framebuffer) {
	p.bound = f
	if p.err == nil {
		p.fail(p.device.DrawInto(f.texture, f.layer))
	}
}

// clear fills the bound framebuffer. An opaque one ignores the colour's alpha.
func (p *Painter) clear(color batch.RGBA) {
	if p.bound.opaque {
		color.A = 255
	}
	if p.err == nil {
		p.device.Clear(premultiplied(color))
	}
}

// draw makes a draw call into the bound framebuffer. The call's rectangles count y down from the top.
func (p *Painter) draw(call Call) {
	if p.err != nil {
		return
	}
	call.Viewport = p.bound.flip(call.Viewport)
	call.Clip = p.bound.flip(call.Clip)
	if p.bound.opaque {
		call.Blend.SourceAlpha = Zero
		call.Blend.DestinationAlpha = One
	}
	p.device.Draw(call)
	p.calls++
}

// fill runs a program whose vertex shader is area.vert for each pixel of an area.
func (p *Painter) fill(area image.Rectangle, blend Blend) {
	p.draw(Call{Count: 3, Viewport: area, Clip: area, Blend: blend})
}

// texturePart is a rectangle of a texture, as the uniforms c_source and c_part give it to a shader.
type texturePart struct {
	texture      Texture
	corner, size [2]float32 // in texture coordinates; corner is read for the bottom left of the area that is filled
}

// part returns a rectangle of a framebuffer's picture, to read from.
func (f framebuffer) part(r image.Rectangle) texturePart {
	rows := f.flip(r)
	width := float32(f.size.X)
	height := float32(f.size.Y)
	return texturePart{
		texture: f.texture,
		corner:  [2]float32{float32(rows.Min.X) / width, float32(rows.Min.Y) / height},
		size:    [2]float32{float32(rows.Dx()) / width, float32(rows.Dy()) / height},
	}
}

// upsideDown returns the part with its rows reversed, for a texture whose row 0 is the top, as an image's is.
func (t texturePart) upsideDown() texturePart {
	t.corner[1] += t.size[1]
	t.size[1] = -t.size[1]
	return t
}

// read makes a program read from a part of a texture.
func (g *program) read(from texturePart) {
	g.bind("c_source", from.texture)
	g.setVector("c_part", [4]float32{from.corner[0], from.corner[1], from.size[0], from.size[1]})
}

// The programs that copy.
var (
	copyExactly  = source{vertex: "area.vert", fragment: "area.frag source.frag straight.glsl copy.frag"}
	copySmoothly = source{vertex: "area.vert", fragment: "area.frag source.frag straight.glsl copy.frag", defines: "C_SMOOTH"}
	copyStraight = source{vertex: "area.vert", fragment: "area.frag source.frag straight.glsl copy.frag", defines: "C_STRAIGHT"}
)

// copy replaces an area of the bound framebuffer by a part of a texture.
func (p *Painter) copy(how source, from texturePart, area image.Rectangle) {
	p.use(how).read(from)
	p.fill(area, replace)
}
