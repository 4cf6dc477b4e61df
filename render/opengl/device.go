//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file is the gpu.Device of OpenGL 3.3: its state, and its draw calls. device_texture.go and device_program.go
// have the rest.

// device is the current GL context. It remembers what it has bound, because a call into C is dear.
type device struct {
	header   string // begins every shader
	maxSide  int32
	textures map[gpu.Texture]*texture

	quads int // how many the index buffer holds

	program gpu.Program
	units   [textureUnits]gpu.Texture
	call    gpu.Call // the latest, whose viewport, clip and blend are still set

	matrix mgl32.Mat3 // a field, because a local passed to C would be allocated
}

func newDevice() *device {
	d := &device{header: "#version 330 core\n", textures: map[gpu.Texture]*texture{}}
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &d.maxSide)

	var array, indices uint32 // the array has no attributes, only the index buffer
	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	gl.GenBuffers(1, &indices)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices)

	gl.Disable(gl.DITHER)
	gl.Disable(gl.MULTISAMPLE) // edges must fall as they do in a screenshot, even if the driver multisamples the window
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.Enable(gl.SCISSOR_TEST)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	return d
}

func (d *device) MaxTextureSide() int { return int(d.maxSide) }
func (d *device) GLSLHeader() string  { return d.header }

func (d *device) Clear(color [4]float32) {
	gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(color[0], color[1], color[2], color[3])
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.Enable(gl.SCISSOR_TEST)
}

func (d *device) Draw(call gpu.Call) {
	if call.Viewport != d.call.Viewport {
		gl.Viewport(cornerAndSize(call.Viewport))
	}
	if call.Clip != d.call.Clip {
		gl.Scissor(cornerAndSize(call.Clip))
	}
	if call.Blend != d.call.Blend {
		setBlend(call.Blend)
	}
	d.call = call

	switch call.Primitive {
	case gpu.Triangles:
		gl.DrawArrays(gl.TRIANGLES, int32(call.First), int32(call.Count))
	case gpu.Points:
		gl.DrawArrays(gl.POINTS, int32(call.First), int32(call.Count))
	case gpu.Quads:
		d.indexQuads(call.First + call.Count)
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(6*call.Count), gl.UNSIGNED_INT, uintptr(call.First*gpu.QuadIndexBytes))
	}
}

// indexQuads makes the index buffer hold at least n quads.
func (d *device) indexQuads(n int) {
	if n <= d.quads {
		return
	}
	indices := gpu.QuadIndices(n)
	d.quads = len(indices)
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, d.quads*gpu.QuadIndexBytes, unsafe.Pointer(&indices[0]), gl.STATIC_DRAW) // GL copies them
}

func cornerAndSize(r image.Rectangle) (x, y, width, height int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}

var factors = [...]uint32{
	gpu.Zero:                gl.ZERO,
	gpu.One:                 gl.ONE,
	gpu.SourceColor:         gl.SRC_COLOR,
	gpu.OneMinusSourceColor: gl.ONE_MINUS_SRC_COLOR,
	gpu.OneMinusSourceAlpha: gl.ONE_MINUS_SRC_ALPHA,
	gpu.DestinationColor:    gl.DST_COLOR,
}

func setBlend(b gpu.Blend) {
	if b == (gpu.Blend{Source: gpu.One, SourceAlpha: gpu.One}) { // the source replaces the destination
		gl.Disable(gl.BLEND)
		return
	}
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(factors[b.Source], factors[b.Destination], factors[b.SourceAlpha], factors[b.DestinationAlpha])
}

func (d *device) Read(size image.Point, pixels []byte) {
	pixels = pixels[:4*size.X*size.Y] // all that GL writes
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
}

func (d *device) Err() error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return errors.New("out of video memory")
	default:
		return fmt.Errorf("GL error %#x", code)
	}
}
