//go:build js

package webgl

import (
	"errors"
	"fmt"
	"image"
	"syscall/js"
	"unsafe"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file is the gpu.Device of WebGL2: its state, and its draw calls. device_texture.go and device_program.go have
// the rest.

// device is a WebGL2 context, from when it is made or restored until it is lost. It remembers all that it has set,
// because a call into JavaScript is dear.
type device struct {
	gl      *glContext
	header  string // begins every shader
	maxSide int32
	staging staging

	names    uint32 // how many textures and programs have been made; no name is used twice
	textures map[gpu.Texture]*texture
	programs map[gpu.Program]*linkedProgram
	indices  js.Value // the index buffer
	quads    int      // how many that holds

	program gpu.Program
	current *linkedProgram // the one that program names
	units   [textureUnits]gpu.Texture
	unit    int      // the active one
	into    js.Value // the bound framebuffer
	call    gpu.Call // the latest, whose viewport, clip and blend are still set

	// mayHaveFailed says that memory has been asked for since Err last asked the context. That question waits for the
	// browser's graphics process, so a warm frame must not ask it.
	mayHaveFailed bool
}

// newDevice takes over a context. That may have served another device, which has been released.
func newDevice(gl *glContext) *device {
	d := &device{
		gl:       gl,
		header:   gpu.ESHeader,
		staging:  newStaging(),
		textures: map[gpu.Texture]*texture{},
		programs: map[gpu.Program]*linkedProgram{},
		indices:  gl.Call("createBuffer"),
		into:     js.Null(),
	}
	if side := gl.Call("getParameter", glMaxTextureSize); side.Truthy() { // a lost context answers null
		d.maxSide = int32(side.Int())
	}
	if bits := gl.Call("getParameter", glSubpixelBits); bits.Truthy() && bits.Int() < 8 {
		d.header += "#define C_COARSE\n"
	}
	gl.Call("bindBuffer", glElementArrayBuffer, d.indices)
	gl.Call("pixelStorei", glUnpackAlignment, 1)
	gl.disable.Invoke(glDither)
	gl.enable.Invoke(glScissorTest)
	gl.activeTexture.Invoke(glTexture0)
	gl.bindFramebuffer.Invoke(glFramebuffer, d.into)
	return d
}

// release frees all that the device has made. The page's canvas, and so its context, outlives a window.
func (d *device) release() {
	for id := range d.textures {
		d.DeleteTexture(id)
	}
	for id := range d.programs {
		d.DeleteProgram(id)
	}
	d.gl.Call("deleteBuffer", d.indices)
}

func (d *device) MaxTextureSide() int { return int(d.maxSide) }
func (d *device) GLSLHeader() string  { return d.header }

func (d *device) Clear(color [4]float32) {
	d.gl.disable.Invoke(glScissorTest)
	d.gl.clearColor.Invoke(color[0], color[1], color[2], color[3])
	d.gl.clear.Invoke(glColorBufferBit)
	d.gl.enable.Invoke(glScissorTest)
}

func (d *device) Draw(call gpu.Call) {
	if r := call.Viewport; r != d.call.Viewport {
		d.gl.viewport.Invoke(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	}
	if r := call.Clip; r != d.call.Clip {
		d.gl.scissor.Invoke(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	}
	if call.Blend != d.call.Blend {
		d.setBlend(call.Blend)
	}
	d.call = call

	switch call.Primitive {
	case gpu.Triangles:
		d.gl.drawArrays.Invoke(glTriangles, call.First, call.Count)
	case gpu.Points:
		d.gl.drawArrays.Invoke(glPoints, call.First, call.Count)
	case gpu.Quads:
		d.indexQuads(call.First + call.Count)
		d.gl.drawElements.Invoke(glTriangles, 6*call.Count, glUnsignedInt, call.First*gpu.QuadIndexBytes)
	}
}

// indexQuads makes the index buffer hold at least n quads.
func (d *device) indexQuads(n int) {
	if n <= d.quads {
		return
	}
	indices := gpu.QuadIndices(n)
	d.quads = len(indices)
	data := unsafe.Slice((*byte)(unsafe.Pointer(&indices[0])), d.quads*gpu.QuadIndexBytes) // the indices' own bytes, which are only read
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	d.gl.Call("bufferData", glElementArrayBuffer, array, glStaticDraw)
	d.mayHaveFailed = true
}

var factors = [...]int{
	gpu.Zero:                glZero,
	gpu.One:                 glOne,
	gpu.SourceColor:         glSrcColor,
	gpu.OneMinusSourceColor: glOneMinusSrcColor,
	gpu.OneMinusSourceAlpha: glOneMinusSrcAlpha,
	gpu.DestinationColor:    glDstColor,
}

func (d *device) setBlend(b gpu.Blend) {
	if b == (gpu.Blend{Source: gpu.One, SourceAlpha: gpu.One}) { // the source replaces the destination
		d.gl.disable.Invoke(glBlend)
		return
	}
	d.gl.enable.Invoke(glBlend)
	d.gl.blendFuncSeparate.Invoke(factors[b.Source], factors[b.Destination], factors[b.SourceAlpha], factors[b.DestinationAlpha])
}

func (d *device) Read(size image.Point, pixels []byte) {
	array := js.Global().Get("Uint8Array").New(4 * size.X * size.Y)
	d.gl.Call("readPixels", 0, 0, size.X, size.Y, glRGBA, glUnsignedByte, array)
	if !d.gl.lost() { // or else the array is blank, and pixels may hold the last good backup of a target
		js.CopyBytesToGo(pixels, array)
	}
	d.mayHaveFailed = true
}

func (d *device) Err() error {
	if !d.mayHaveFailed {
		return nil
	}
	d.mayHaveFailed = false
	switch code := d.gl.Call("getError").Int(); {
	case d.gl.lost():
		return gpu.ErrLost
	case code == glNoError:
		return nil
	case code == glOutOfMemory:
		return errors.New("out of video memory")
	default:
		return fmt.Errorf("WebGL error %#x", code)
	}
}
