//go:build cgo

package opengl

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file draws a frame's draw list (batch.List) with OpenGL. A run is a part of the list that takes one draw
// call. There are no vertex buffers: the vertex shader reads each quad's description, its record, from a buffer
// texture. Dots are the plain squares of render.Dots. The picture is the rendered frame, which has the window's
// size unless the game has set a resolution.

// maxDot is the greatest side, in pixels, of dots that are drawn as GL points. A point vanishes once its
// centre leaves the picture, which would be noticeable with larger ones.
const maxDot = 8

// painter rasterises draw lists. It is the GL context's only user, so its textures stay bound, and everything
// that it creates is freed with the context.
type painter struct {
	programs programs
	textures textures
	fixed    target     // holds the picture when the game has set a resolution
	matrix   mgl32.Mat3 // a field, because a local passed to C would be allocated

	drawArrays func(mode uint32, first, count int32) // gl.DrawArrays; every draw call goes through it
}

func newPainter() (*painter, error) {
	var side int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &side)
	if side < atlas.Side { // OpenGL 3.3 promises only 1,024
		return nil, fmt.Errorf("opengl: the graphics driver allows textures of %d texels a side, and %d are needed", side, atlas.Side)
	}

	p := &painter{programs: programs{gameShaders: map[*batch.Program]*gameShader{}}, drawArrays: gl.DrawArrays}
	// Link the built-in program for shapes now, so that a driver that cannot build it fails before the first frame.
	if _, err := p.programs.plain.get(batch.IsShape, "", false); err != nil {
		return nil, builtInShaderError(err)
	}

	var array uint32 // empty, but the core profile draws nothing without one
	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	p.textures.create()

	gl.Disable(gl.DITHER)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE) // the picture stays opaque
	return p, glError("set up the renderer")
}

// builtInShaderError returns the error for one of the renderer's own shaders that fails to build, given the
// driver's log.
func builtInShaderError(log error) error { return shaderError("of the renderer", log) }

// paint draws list into a framebuffer that has the size of the window. At a fixed resolution it draws into
// p.fixed first, and then magnifies that.
func (p *painter) paint(list *batch.List, framebuffer uint32) error {
	if !list.Fixed {
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		return p.draw(list)
	}

	if err := p.fixed.bind(list.Pixels); err != nil {
		return err
	}
	if err := p.draw(list); err != nil {
		return err
	}

	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	clearTo(batch.RGBA{})
	var filter uint32 = gl.NEAREST
	if list.Blended {
		filter = gl.LINEAR
	}
	// list.Pixels is the picture's size, list.Window the window's, and list.Place where the picture goes in the window.
	x, y, width, height := toGLRect(list.Place, list.Window.Y)
	gl.BlitFramebuffer(0, 0, int32(list.Pixels.X), int32(list.Pixels.Y), x, y, x+width, y+height, gl.COLOR_BUFFER_BIT, filter)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	return glError("magnify the picture")
}

// draw draws list into the bound framebuffer, which has the size of its picture.
func (p *painter) draw(list *batch.List) error {
	list.Finish() // sorts what was drawn, and groups it into runs
	p.programs.deleteStale()
	if err := p.textures.update(list); err != nil {
		return err
	}

	gl.Viewport(0, 0, int32(list.Pixels.X), int32(list.Pixels.Y))
	clearTo(list.Background)
	gl.Enable(gl.SCISSOR_TEST)
	for i := range list.Runs {
		if run := &list.Runs[i]; !run.Clip.Empty() {
			if err := p.drawRun(list, run); err != nil {
				return builtInShaderError(err)
			}
		}
	}
	return glError("draw the frame")
}

// drawRun makes the draw call for one run.
func (p *painter) drawRun(list *batch.List, run *batch.Run) error {
	gl.Scissor(toGLRect(run.Clip, list.Pixels.Y))
	side := run.DotSize * run.Projection.Scale // a dot's side in pixels; 0 unless the run draws dots
	if side > 0 && side <= maxDot && run.Shader == nil {
		program, err := p.programs.forDots()
		if err != nil {
			return err
		}
		p.use(program, list, run)
		gl.PointSize(max(side, 1))
		p.drawArrays(gl.POINTS, int32(run.First), int32(run.Count))
		return nil
	}

	program, err := p.programs.forRun(run)
	if err != nil {
		return err
	}
	p.use(program, list, run)
	p.drawArrays(gl.TRIANGLES, 6*int32(run.First), 6*int32(run.Count)) // six vertices make a quad
	return nil
}

// use makes a program current, with all its uniforms set for a run.
func (p *painter) use(program *program, list *batch.List, run *batch.Run) {
	gl.UseProgram(program.id)
	p.matrix = run.Projection.Matrix
	gl.UniformMatrix3fv(program.toPixels, 1, false, &p.matrix[0])
	gl.Uniform2f(program.picture, float32(list.Pixels.X), float32(list.Pixels.Y))
	gl.Uniform1f(program.unit, run.Projection.Scale) // pixels in a unit of the run's coordinates
	gl.Uniform1f(program.point, list.Screen.Scale)   // pixels in a unit of the screen's coordinates
	gl.Uniform1f(program.time, float32(list.Time))

	instanced := int32(-1) // the record to draw at every position, or -1 if the run is not instanced
	if run.Instanced {
		instanced = int32(run.Record)
	}
	gl.Uniform1i(program.instanced, instanced)

	// Each uniform of a game's shader gets the value that the run gives for its name, or else zero.
	for _, u := range program.gameUniforms {
		var value [4]float32
		for i := range run.Shader.Uniforms {
			if given := &run.Shader.Uniforms[i]; given.Name == u.name {
				value = given.Value
			}
		}
		u.set(value)
	}
}

// clearTo fills the whole framebuffer with an opaque colour.
func clearTo(c batch.RGBA) {
	gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// toGLRect converts r to GL's coordinates, which count y up from the bottom of the picture.
func toGLRect(r image.Rectangle, pictureHeight int) (x, y, width, height int32) {
	return int32(r.Min.X), int32(pictureHeight - r.Max.Y), int32(r.Dx()), int32(r.Dy())
}

// glError returns GL's pending error, or nil.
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
