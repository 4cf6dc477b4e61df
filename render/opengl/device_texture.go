//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file is the device's textures and framebuffers. A gpu.Texture is GL's own name for a texture.

const (
	textureUnits = 48               // OpenGL 3.3 promises as many
	editingUnit  = textureUnits - 1 // holds a texture while it is made or written, and serves no sampler
)

// texture is what the device knows of a texture.
type texture struct {
	format
	target      uint32 // TEXTURE_2D or TEXTURE_2D_ARRAY
	framebuffer uint32 // made when the texture is first drawn into
	layer       int    // the one that is attached to framebuffer
}

// format is a gpu.Format in GL's terms.
type format struct {
	internal       int32
	channels, kind uint32
	bytes          int // of a texel
}

var formats = [...]format{
	gpu.RGBA8:    {gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, 4},
	gpu.RGB10A2:  {gl.RGB10_A2, gl.RGBA, gl.UNSIGNED_INT_2_10_10_10_REV, 4},
	gpu.R8:       {gl.R8, gl.RED, gl.UNSIGNED_BYTE, 1},
	gpu.RGBA32UI: {gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 16},
	gpu.R32UI:    {gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, 4},
	gpu.RG32F:    {gl.RG32F, gl.RG, gl.FLOAT, 8},
}

func (d *device) NewTexture(spec gpu.TextureSpec) (gpu.Texture, error) {
	if max(spec.Size.X, spec.Size.Y) > int(d.maxSide) {
		return 0, fmt.Errorf("it allows %d a side", d.maxSide)
	}
	t := &texture{format: formats[spec.Format], target: gl.TEXTURE_2D}
	if spec.Layers != 0 {
		t.target = gl.TEXTURE_2D_ARRAY
	}
	var name uint32
	gl.GenTextures(1, &name)
	id := gpu.Texture(name)
	d.textures[id] = t
	d.edit(id)

	var filter int32 = gl.NEAREST
	if spec.Smooth {
		filter = gl.LINEAR
	}
	var wrap int32 = gl.CLAMP_TO_EDGE
	if spec.Repeat {
		wrap = gl.REPEAT
	}
	gl.TexParameteri(t.target, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(t.target, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_T, wrap)

	width := int32(spec.Size.X)
	height := int32(spec.Size.Y)
	if spec.Layers != 0 {
		gl.TexImage3D(t.target, 0, t.internal, width, height, int32(spec.Layers), 0, t.channels, t.kind, nil)
	} else {
		gl.TexImage2D(t.target, 0, t.internal, width, height, 0, t.channels, t.kind, nil)
	}
	if err := d.Err(); err != nil {
		d.DeleteTexture(id)
		return 0, err
	}
	return id, nil
}

// edit makes a texture the one that GL's texture calls act on.
func (d *device) edit(id gpu.Texture) *texture {
	t := d.textures[id]
	gl.ActiveTexture(gl.TEXTURE0 + editingUnit)
	gl.BindTexture(t.target, uint32(id))
	return t
}

func (d *device) WriteTexture(id gpu.Texture, layer int, area image.Rectangle, texels []byte) {
	t := d.edit(id)
	texels = texels[:area.Dx()*area.Dy()*t.bytes] // all that GL reads, which it does before it returns
	x, y, width, height := cornerAndSize(area)
	if t.target == gl.TEXTURE_2D_ARRAY {
		gl.TexSubImage3D(t.target, 0, x, y, int32(layer), width, height, 1, t.channels, t.kind, unsafe.Pointer(&texels[0]))
	} else {
		gl.TexSubImage2D(t.target, 0, x, y, width, height, t.channels, t.kind, unsafe.Pointer(&texels[0]))
	}
}

func (d *device) DeleteTexture(id gpu.Texture) {
	name := uint32(id)
	gl.DeleteFramebuffers(1, &d.textures[id].framebuffer) // GL ignores 0
	gl.DeleteTextures(1, &name)
	delete(d.textures, id)
	clear(d.units[:]) // GL may give the name to another texture
}

func (d *device) Bind(unit int, id gpu.Texture) {
	if d.units[unit] != id {
		d.units[unit] = id
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		gl.BindTexture(d.textures[id].target, uint32(id))
	}
}

func (d *device) DrawInto(id gpu.Texture, layer int) error {
	if id == 0 {
		gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
		return nil
	}
	t := d.textures[id]
	attached := t.framebuffer != 0 && t.layer == layer
	if t.framebuffer == 0 {
		gl.GenFramebuffers(1, &t.framebuffer)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	if attached {
		return nil
	}

	t.layer = layer
	if t.target == gl.TEXTURE_2D_ARRAY {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, uint32(id), 0, int32(layer))
	} else {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, t.target, uint32(id), 0)
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("the driver cannot draw into a texture: its framebuffer has the status %#x", status)
	}
	return nil
}
