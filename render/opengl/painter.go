//go:build cgo

package opengl

import (
	_ "embed"
	"fmt"
	"image"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

var (
	//go:embed shape.vert
	vertexSource string
	//go:embed shape.frag
	fragmentSource string
)

// painter rasterises draw lists. It is the context's only user, so its program,
// buffer and texture stay bound, and they go when the context does.
type painter struct {
	toPixels, toClip, unit, point int32 // uniforms

	matrix     mgl32.Mat3 // a field, because a local passed to C would be allocated
	hasTexture bool
}

func newPainter() (*painter, error) {
	program, err := link()
	if err != nil {
		return nil, err
	}
	gl.UseProgram(program)
	uniform := func(name string) int32 { return gl.GetUniformLocation(program, gl.Str(name+"\x00")) }
	p := &painter{toPixels: uniform("toPixels"), toClip: uniform("toClip"), unit: uniform("unit"), point: uniform("point")}

	var array, buffer, texture uint32
	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	gl.GenBuffers(1, &buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for location := range uint32(attributes) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribDivisor(location, 1)
	}
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, glyph.Side, glyph.Side, 0, gl.RED, gl.UNSIGNED_BYTE, nil)

	gl.Disable(gl.DITHER)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE) // the picture stays opaque
	return p, glError("set up the renderer")
}

func link() (uint32, error) {
	program := gl.CreateProgram()
	var ok, length int32
	log := make([]byte, 1024)
	message := func() string { return strings.Join(strings.Fields(string(log[:length])), " ") }
	for _, stage := range []struct {
		kind   uint32
		source string
	}{{gl.VERTEX_SHADER, vertexSource}, {gl.FRAGMENT_SHADER, fragmentSource}} {
		shader := gl.CreateShader(stage.kind)
		source, free := gl.Strs(stage.source + "\x00")
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &ok); ok == gl.FALSE {
			gl.GetShaderInfoLog(shader, int32(len(log)), &length, &log[0])
			return 0, fmt.Errorf("opengl: compile a shader: %s", message())
		}
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	if gl.GetProgramiv(program, gl.LINK_STATUS, &ok); ok == gl.FALSE {
		gl.GetProgramInfoLog(program, int32(len(log)), &length, &log[0])
		return 0, fmt.Errorf("opengl: link the shaders: %s", message())
	}
	return program, nil
}

const attributes = 7

// aim points the attributes at a run's first instance; GL 3.3 has no base instance.
func aim(first int) {
	const stride = batch.Stride
	var in batch.Instance
	base := uintptr(first) * stride
	gl.VertexAttribPointerWithOffset(0, 4, gl.FLOAT, false, stride, base+unsafe.Offsetof(in.X))
	gl.VertexAttribPointerWithOffset(1, 4, gl.FLOAT, false, stride, base+unsafe.Offsetof(in.Geometry))
	gl.VertexAttribPointerWithOffset(2, 4, gl.FLOAT, false, stride, base+unsafe.Offsetof(in.Geometry)+16)
	gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, stride, base+unsafe.Offsetof(in.Fill))
	gl.VertexAttribPointerWithOffset(4, 4, gl.UNSIGNED_BYTE, true, stride, base+unsafe.Offsetof(in.Outline))
	gl.VertexAttribPointerWithOffset(5, 4, gl.UNSIGNED_BYTE, true, stride, base+unsafe.Offsetof(in.Glow))
	gl.VertexAttribIPointerWithOffset(6, 2, gl.UNSIGNED_BYTE, stride, base+unsafe.Offsetof(in.Kind))
}

// paint draws list into the bound framebuffer, which has the list's size.
func (p *painter) paint(list *batch.List) error {
	instances, runs := list.Finish()
	p.upload(&list.Atlas)

	w, h := float32(list.Pixels.X), float32(list.Pixels.Y)
	gl.Viewport(0, 0, int32(list.Pixels.X), int32(list.Pixels.Y))
	gl.Disable(gl.SCISSOR_TEST)
	back := list.Background
	gl.ClearColor(float32(back.R)/255, float32(back.G)/255, float32(back.B)/255, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	if len(instances) == 0 {
		return glError("clear the frame")
	}

	// GL copies the instances, which hold no pointers, before it returns.
	gl.BufferData(gl.ARRAY_BUFFER, len(instances)*batch.Stride, unsafe.Pointer(&instances[0]), gl.STREAM_DRAW)
	p.matrix = mgl32.Translate2D(-1, 1).Mul3(mgl32.Scale2D(2/w, -2/h))
	gl.UniformMatrix3fv(p.toClip, 1, false, &p.matrix[0])
	gl.Uniform1f(p.point, list.Projections[batch.Screen].Scale)
	gl.Enable(gl.SCISSOR_TEST)
	for _, run := range runs {
		view := &list.Projections[run.Space]
		if run.Count == 0 || view.Clip.Empty() {
			continue
		}
		p.matrix = view.Matrix
		gl.UniformMatrix3fv(p.toPixels, 1, false, &p.matrix[0])
		gl.Uniform1f(p.unit, view.Scale)
		scissor(view.Clip, list.Pixels.Y)
		aim(run.First)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(run.Count))
	}
	return glError("draw the frame")
}

func scissor(r image.Rectangle, height int) {
	gl.Scissor(int32(r.Min.X), int32(height-r.Max.Y), int32(r.Dx()), int32(r.Dy()))
}

// upload sends the atlas's changed rows. The first time it sends them all,
// since an earlier window may have taken the changes.
func (p *painter) upload(atlas *glyph.Atlas) {
	from, until := atlas.Dirty()
	if !p.hasTexture && atlas.Pix != nil {
		from, until, p.hasTexture = 0, glyph.Side, true
	}
	if from < until {
		rows := atlas.Pix[from*glyph.Side : until*glyph.Side] // all that GL reads
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(from), glyph.Side, int32(until-from),
			gl.RED, gl.UNSIGNED_BYTE, unsafe.Pointer(&rows[0]))
	}
}

func glError(operation string) error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return fmt.Errorf("opengl: %s: out of video memory", operation)
	default:
		return fmt.Errorf("opengl: %s: GL error %#x", operation, code)
	}
}
