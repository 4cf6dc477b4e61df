package batch

import "unsafe"

// Kind selects an instance's geometry. The shaders repeat these numbers.
type Kind uint8

// The kinds, each with the meaning of Instance.Geometry.
const (
	None     Kind = iota // not drawn
	Box                  // half width, half height
	Triangle             // three corners
	Arc                  // x and y radius, hole as a fraction of them, first angle, sweep
	Glyph                // width and height, then a cell of the atlas: x, y, width, height
)

// RGBA is a colour, not premultiplied.
type RGBA struct{ R, G, B, A uint8 }

// Instance is one quad, exactly as the vertex shader reads it. Lengths are in
// the units of its space, except that a glyph is placed by its top left corner
// in drawable pixels, to stay on their grid.
type Instance struct {
	X, Y, Angle float32
	Round       float32 // corner radius
	Geometry    [6]float32

	OutlineWidth float32 // zero is one point
	GlowRadius   float32

	Fill, Outline, Glow RGBA

	Kind    Kind
	Opacity uint8
	_       [2]uint8 // free for flags; a textured quad fits Glyph's geometry
}

// Stride is the size of an Instance: one cache line.
const Stride = 64

var _ [Stride]byte = [unsafe.Sizeof(Instance{})]byte{}
