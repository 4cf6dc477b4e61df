//go:build js

package webgl

import (
	"errors"
	"fmt"
	"syscall/js"
)

// glContext is a WebGL2RenderingContext. The methods that a warm frame uses are looked up once, because Call would
// decode the method's name each time.
type glContext struct {
	js.Value

	activeTexture, bindFramebuffer, bindTexture, framebufferTextureLayer js.Value
	blendFuncSeparate, disable, enable, scissor, viewport                js.Value
	clear, clearColor, drawArrays, drawElements                          js.Value
	texSubImage2D, texSubImage3D                                         js.Value
	uniform1f, uniform2f, uniform3f, uniform4f, uniform1i                js.Value
	uniformMatrix3fv, useProgram, isContextLost                          js.Value
}

// ErrNoWebGL2 is wrapped by the error from [Open] when the browser gives the canvas no WebGL2 context.
var ErrNoWebGL2 = errors.New("this game needs WebGL2, which the browser lacks or has turned off")

// newContext returns a canvas's context.
func newContext(canvas js.Value) (*glContext, error) {
	reason := "turn on its graphics acceleration, or try a newer browser"
	var listeners listeners
	defer listeners.remove()
	listeners.add(canvas, "webglcontextcreationerror", func(event js.Value) {
		if message := event.Get("statusMessage"); message.Truthy() {
			reason += " (the browser says: " + message.String() + ")"
		}
	})

	// The canvas has alpha, which the painter keeps at 1, because some browsers emulate a canvas without it slowly.
	// Edges must fall as they do in a screenshot, so there is no multisampling.
	gl := canvas.Call("getContext", "webgl2", map[string]any{"antialias": false, "depth": false})
	if !gl.Truthy() {
		return nil, fmt.Errorf("webgl: %w; %s", ErrNoWebGL2, reason)
	}

	method := func(name string) js.Value { return gl.Get(name).Call("bind", gl) }
	return &glContext{
		Value:                   gl,
		activeTexture:           method("activeTexture"),
		bindFramebuffer:         method("bindFramebuffer"),
		bindTexture:             method("bindTexture"),
		framebufferTextureLayer: method("framebufferTextureLayer"),
		blendFuncSeparate:       method("blendFuncSeparate"),
		disable:                 method("disable"),
		enable:                  method("enable"),
		scissor:                 method("scissor"),
		viewport:                method("viewport"),
		clear:                   method("clear"),
		clearColor:              method("clearColor"),
		drawArrays:              method("drawArrays"),
		drawElements:            method("drawElements"),
		texSubImage2D:           method("texSubImage2D"),
		texSubImage3D:           method("texSubImage3D"),
		uniform1f:               method("uniform1f"),
		uniform2f:               method("uniform2f"),
		uniform3f:               method("uniform3f"),
		uniform4f:               method("uniform4f"),
		uniform1i:               method("uniform1i"),
		uniformMatrix3fv:        method("uniformMatrix3fv"),
		useProgram:              method("useProgram"),
		isContextLost:           method("isContextLost"),
	}, nil
}

// lost reports whether the browser has taken the context away. It is true before the event that says so.
func (c *glContext) lost() bool { return c.isContextLost.Invoke().Bool() }

// The numbers of WebGL2's constants, which its specification fixes.
const (
	glNoError     = 0
	glOutOfMemory = 0x0505

	glPoints    = 0
	glTriangles = 4

	glZero             = 0
	glOne              = 1
	glSrcColor         = 0x0300
	glOneMinusSrcColor = 0x0301
	glOneMinusSrcAlpha = 0x0303
	glDstColor         = 0x0306

	glDither          = 0x0BD0
	glBlend           = 0x0BE2
	glScissorTest     = 0x0C11
	glUnpackAlignment = 0x0CF5
	glMaxTextureSize  = 0x0D33
	glSubpixelBits    = 0x0D50
	glColorBufferBit  = 0x4000

	glElementArrayBuffer = 0x8893
	glStaticDraw         = 0x88E4

	glTexture2D        = 0x0DE1
	glTexture2DArray   = 0x8C1A
	glTexture0         = 0x84C0
	glTextureMagFilter = 0x2800
	glTextureMinFilter = 0x2801
	glTextureWrapS     = 0x2802
	glTextureWrapT     = 0x2803
	glNearest          = 0x2600
	glLinear           = 0x2601
	glRepeat           = 0x2901
	glClampToEdge      = 0x812F

	glRGBA8       = 0x8058
	glRGB10A2     = 0x8059
	glR8          = 0x8229
	glRG32F       = 0x8230
	glR32UI       = 0x8236
	glRGBA32UI    = 0x8D70
	glRed         = 0x1903
	glRGBA        = 0x1908
	glRG          = 0x8227
	glRedInteger  = 0x8D94
	glRGBAInteger = 0x8D99

	glUnsignedByte          = 0x1401
	glInt                   = 0x1404
	glUnsignedInt           = 0x1405
	glFloat                 = 0x1406
	glUnsignedInt2101010Rev = 0x8368
	glFloatVec2             = 0x8B50
	glFloatVec3             = 0x8B51
	glFloatVec4             = 0x8B52
	glBool                  = 0x8B56
	glFloatMat3             = 0x8B5B
	glSampler2D             = 0x8B5E
	glSampler2DArray        = 0x8DC1
	glUnsignedIntSampler2D  = 0x8DD2

	glFramebuffer         = 0x8D40
	glFramebufferComplete = 0x8CD5
	glColorAttachment0    = 0x8CE0

	glFragmentShader = 0x8B30
	glVertexShader   = 0x8B31
	glCompileStatus  = 0x8B81
	glLinkStatus     = 0x8B82
	glActiveUniforms = 0x8B86
)
