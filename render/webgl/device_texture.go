//go:build js

package webgl

import (
	"fmt"
	"image"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file is the device's textures and framebuffers.

const (
	textureUnits = 32               // WebGL2 promises as many
	editingUnit  = textureUnits - 1 // holds a texture while it is made or written, and serves no sampler
)

// texture is what the device knows of a texture.
type texture struct {
	format
	object      js.Value
	target      int      // TEXTURE_2D or TEXTURE_2D_ARRAY
	framebuffer js.Value // made when the texture is first drawn into
	layer       int      // the one that is attached to framebuffer
}

// format is a gpu.Format in WebGL's terms.
type format struct {
	internal, channels, kind int
	bytes                    int // of a texel
}

var formats = [...]format{
	gpu.RGBA8:    {glRGBA8, glRGBA, glUnsignedByte, 4},
	gpu.RGB10A2:  {glRGB10A2, glRGBA, glUnsignedInt2101010Rev, 4},
	gpu.R8:       {glR8, glRed, glUnsignedByte, 1},
	gpu.RGBA32UI: {glRGBA32UI, glRGBAInteger, glUnsignedInt, 16},
	gpu.R32UI:    {glR32UI, glRedInteger, glUnsignedInt, 4},
	gpu.RG32F:    {glRG32F, glRG, glFloat, 8},
}

// stagingBytes is the most that one call uploads. It holds many rows of the widest texture.
const stagingBytes = 1 << 20

// staging is the one JavaScript buffer through which Go's memory reaches the context, so that an upload leaves no
// garbage on either side. WebGL wants an array of the texels' own type, so the buffer has a view for each.
type staging struct{ bytes, words, floats js.Value }

func newStaging() staging {
	buffer := js.Global().Get("ArrayBuffer").New(stagingBytes)
	view := func(class string) js.Value { return js.Global().Get(class).New(buffer) }
	return staging{bytes: view("Uint8Array"), words: view("Uint32Array"), floats: view("Float32Array")}
}

// load copies data to the start of the buffer, and returns the view for a type of WebGL's.
func (s *staging) load(data []byte, kind int) js.Value {
	js.CopyBytesToJS(s.bytes, data)
	switch kind {
	case glUnsignedByte:
		return s.bytes
	case glFloat:
		return s.floats
	default:
		return s.words
	}
}

func (d *device) NewTexture(spec gpu.TextureSpec) (gpu.Texture, error) {
	if max(spec.Size.X, spec.Size.Y) > int(d.maxSide) {
		return 0, fmt.Errorf("it allows %d a side", d.maxSide)
	}
	t := &texture{format: formats[spec.Format], object: d.gl.Call("createTexture"), target: glTexture2D, framebuffer: js.Null()}
	if spec.Layers != 0 {
		t.target = glTexture2DArray
	}
	d.names++
	id := gpu.Texture(d.names)
	d.textures[id] = t
	d.edit(id)

	filter := glNearest
	if spec.Smooth {
		filter = glLinear
	}
	wrap := glClampToEdge
	if spec.Repeat {
		wrap = glRepeat
	}
	d.gl.Call("texParameteri", t.target, glTextureMinFilter, filter)
	d.gl.Call("texParameteri", t.target, glTextureMagFilter, filter)
	d.gl.Call("texParameteri", t.target, glTextureWrapS, wrap)
	d.gl.Call("texParameteri", t.target, glTextureWrapT, wrap)

	if spec.Layers != 0 {
		d.gl.Call("texStorage3D", t.target, 1, t.internal, spec.Size.X, spec.Size.Y, spec.Layers)
	} else {
		d.gl.Call("texStorage2D", t.target, 1, t.internal, spec.Size.X, spec.Size.Y)
	}
	d.mayHaveFailed = true
	if err := d.Err(); err != nil {
		d.DeleteTexture(id)
		return 0, err
	}
	return id, nil
}

// edit makes a texture the one that WebGL's texture calls act on.
func (d *device) edit(id gpu.Texture) *texture {
	d.activate(editingUnit)
	d.Bind(editingUnit, id)
	return d.textures[id]
}

func (d *device) activate(unit int) {
	if d.unit != unit {
		d.unit = unit
		d.gl.activeTexture.Invoke(glTexture0 + unit)
	}
}

func (d *device) Bind(unit int, id gpu.Texture) {
	if d.units[unit] == id {
		return
	}
	d.units[unit] = id
	d.activate(unit)
	t := d.textures[id]
	d.gl.bindTexture.Invoke(t.target, t.object)
}

func (d *device) WriteTexture(id gpu.Texture, layer int, area image.Rectangle, texels []byte) {
	t := d.edit(id)
	rowBytes := area.Dx() * t.bytes
	for y := area.Min.Y; y < area.Max.Y; {
		rows := min(area.Max.Y-y, stagingBytes/rowBytes)
		strip := d.staging.load(texels[:rows*rowBytes], t.kind)
		if t.target == glTexture2DArray {
			d.gl.texSubImage3D.Invoke(t.target, 0, area.Min.X, y, layer, area.Dx(), rows, 1, t.channels, t.kind, strip, 0)
		} else {
			d.gl.texSubImage2D.Invoke(t.target, 0, area.Min.X, y, area.Dx(), rows, t.channels, t.kind, strip, 0)
		}
		texels = texels[rows*rowBytes:]
		y += rows
	}
}

func (d *device) DeleteTexture(id gpu.Texture) {
	t := d.textures[id]
	if d.into.Equal(t.framebuffer) {
		d.into = js.Null() // WebGL falls back on the canvas
	}
	d.gl.Call("deleteFramebuffer", t.framebuffer) // WebGL ignores null
	d.gl.Call("deleteTexture", t.object)
	delete(d.textures, id)
}

func (d *device) DrawInto(id gpu.Texture, layer int) error {
	if id == 0 {
		d.bindFramebuffer(js.Null())
		return nil
	}
	t := d.textures[id]
	if t.framebuffer.IsNull() {
		return d.newFramebuffer(t, layer)
	}
	d.bindFramebuffer(t.framebuffer)
	if t.layer != layer {
		d.attachLayer(t, layer)
	}
	return nil
}

func (d *device) bindFramebuffer(framebuffer js.Value) {
	if !d.into.Equal(framebuffer) {
		d.into = framebuffer
		d.gl.bindFramebuffer.Invoke(glFramebuffer, framebuffer)
	}
}

// newFramebuffer gives a texture its framebuffer, and binds that.
func (d *device) newFramebuffer(t *texture, layer int) error {
	t.framebuffer = d.gl.Call("createFramebuffer")
	d.bindFramebuffer(t.framebuffer)
	if t.target == glTexture2DArray {
		d.attachLayer(t, layer)
	} else {
		d.gl.Call("framebufferTexture2D", glFramebuffer, glColorAttachment0, t.target, t.object, 0)
	}
	if status := d.gl.Call("checkFramebufferStatus", glFramebuffer).Int(); status != glFramebufferComplete {
		return fmt.Errorf("the browser cannot draw into a texture: its framebuffer has the status %#x", status)
	}
	return nil
}

func (d *device) attachLayer(t *texture, layer int) {
	t.layer = layer
	d.gl.framebufferTextureLayer.Invoke(glFramebuffer, glColorAttachment0, t.object, 0, layer)
}
