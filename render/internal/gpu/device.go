// Package gpu paints a frame's draw list (batch.List) on a graphics device.
//
// A [Painter] follows the list's passes, and owns every texture and program. It knows the machine only as a [Device],
// which asks for no more than both OpenGL 3.3 and WebGL2 promise. So there are no buffer textures and no float
// framebuffers, and the GLSL is valid both as version 3.30 and as version 3.00 es.
//
// There are no vertex buffers either, only an index buffer. A vertex shader works out its quad from gl_VertexID, and
// fetches the quad's description, its record, from a texture that serves as an array.
//
// Colours have premultiplied alpha, except in the images that a game's shader samples. The painter's rectangles count
// y down from the top, as the draw list's do. A Device's rectangles count texture rows, and row 0 of a framebuffer is
// the bottom of its picture.
package gpu

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Device is a graphics context. What it makes is freed with it. No method keeps a slice that it is given.
type Device interface {
	// MaxTextureSide returns the most texels that a texture may have along a side.
	MaxTextureSide() int
	// GLSLHeader returns the lines that begin every shader: its #version, and any default precisions. They define
	// C_COARSE if the rasteriser places corners with fewer than eight bits of a pixel. Four are promised.
	GLSLHeader() string

	// NewTexture makes a texture whose contents are undefined.
	NewTexture(TextureSpec) (Texture, error)
	// WriteTexture replaces an area of one layer. texels has its rows end to end.
	WriteTexture(t Texture, layer int, area image.Rectangle, texels []byte)
	DeleteTexture(Texture)

	// NewProgram compiles and links two shaders, and lists the uniforms in use. Its error is the compiler's log.
	NewProgram(vertex, fragment string) (Program, []Uniform, error)
	DeleteProgram(Program)

	// Use chooses the program that the Set methods and Draw act on.
	Use(Program)
	// SetFloats sets a Float or a vector from the first of the values.
	SetFloats(u Uniform, values [4]float32)
	// SetInt sets an Int, a Bool, or a sampler's texture unit.
	SetInt(u Uniform, value int32)
	SetMatrix(u Uniform, value mgl32.Mat3)
	// Bind puts a texture in a texture unit.
	Bind(unit int, t Texture)

	// DrawInto chooses the framebuffer: a layer of a texture, or the window's own if t is 0.
	DrawInto(t Texture, layer int) error
	// Clear fills the whole framebuffer.
	Clear(color [4]float32)
	// Draw makes one draw call.
	Draw(Call)
	// Read fills pixels with the framebuffer's, four bytes for each, from the bottom row up.
	Read(size image.Point, pixels []byte)

	// Err returns the first failure since it was last called, or nil.
	Err() error
}

// ESHeader begins a shader of GLSL ES 3.00, which is WebGL2's language. That has no default precision for some of
// these types, and a low one for others.
const ESHeader = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
`

// ErrLost is the failure of a Device whose context has been taken away, with all that it had made.
var ErrLost = errors.New("the graphics context has been lost")

// Texture names a texture of a Device. 0 names none.
type Texture uint32

// Program names a linked pair of shaders.
type Program uint32

// Format says what a texel holds.
type Format uint8

// The formats. The first three can be filtered and drawn into.
const (
	RGBA8 Format = iota
	RGB10A2
	R8
	RGBA32UI
	R32UI
	RG32F
)

// TextureSpec describes a texture.
type TextureSpec struct {
	Format Format
	Size   image.Point
	Layers int  // if not 0, the texture is an array
	Smooth bool // a sample blends neighbouring texels
	Repeat bool // coordinates wrap around, and are not clamped
}

// UniformType is a uniform's GLSL type.
type UniformType uint8

// The types.
const (
	OtherType UniformType = iota // an array, or a type that is not listed here
	Float
	Vec2
	Vec3
	Vec4
	Int
	Bool
	Mat3
	Sampler2D
	OtherSampler
)

// Uniform is a variable of a program.
type Uniform struct {
	Name     string
	Type     UniformType
	Location int32
}

// Call describes a draw call.
type Call struct {
	Primitive    Primitive
	First, Count int // the range of gl_VertexID, or for Quads of gl_VertexID / 4
	Viewport     image.Rectangle
	Clip         image.Rectangle
	Blend        Blend
}

// Primitive says what a draw call makes of its vertices.
type Primitive uint8

// The primitives.
const (
	Triangles Primitive = iota // of three vertices each
	Points
	Quads // of four vertices each, as the triangles 0 1 2 and 2 1 3; the device keeps an index buffer for them
)

// QuadIndexBytes is the size of one quad in an index buffer.
const QuadIndexBytes = 6 * 4

// QuadIndices returns the contents of an index buffer for n [Quads], and for some more as room to grow.
func QuadIndices(n int) [][6]uint32 {
	indices := make([][6]uint32, max(n+n/2, 1024))
	for quad := range indices {
		first := uint32(4 * quad)
		indices[quad] = [6]uint32{first, first + 1, first + 2, first + 2, first + 1, first + 3}
	}
	return indices
}

// Blend says how a fragment, the source, is combined with the framebuffer's pixel, the destination. Each is multiplied
// by its factor, and the two are added.
type Blend struct {
	Source, Destination           Factor
	SourceAlpha, DestinationAlpha Factor
}

// Factor is what a [Blend] multiplies a colour by.
type Factor uint8

// The factors.
const (
	Zero Factor = iota
	One
	SourceColor
	OneMinusSourceColor
	OneMinusSourceAlpha
	DestinationColor
)
