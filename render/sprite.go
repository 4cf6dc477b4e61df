package render

import (
	"math"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file defines the Sprite component, and converts it to a record (batch.Sprite), which describes the
// sprite's quad to the vertex shader. A record names its image by a slot, the image's number in the texture
// atlas.

// Sprite is the component that shows an image, or one frame of a sheet. With only Image set, it shows the
// whole image, centred, with each texel one unit wide.
type Sprite struct {
	Image asset.Image // none draws nothing

	// Size is the width and height in units. If one of them is zero, it is computed from the other, keeping the
	// frame's aspect ratio.
	Size engine.Vec2
	// Anchor is the point that lies at the position, and that the sprite turns and flips
	// about. It is measured from the centre in widths and heights: Y: -0.5 is the feet.
	Anchor engine.Vec2

	// Region is the part of the image that is frame 0.
	Region Region
	// Tint multiplies the image's colours, and its alpha.
	Tint         Color
	FlipX, FlipY bool
	// Smooth blends texels when the sprite is scaled or turned. Pixel art leaves it off. For sprites that are drawn
	// small, see [Mipmaps].
	Smooth bool

	// Gap is the texels between a sheet's frames.
	Gap uint8
	// Frame selects a frame of a sheet. Frames have Region's size, and are numbered row by row, starting at
	// Region. Each row runs from Region's left edge to the image's right edge. A frame that lies outside the
	// image shows the placeholder, a pattern of magenta and black checks.
	Frame int
}

// Region is a rectangle of texels, from an image's top left corner. A width or a
// height of zero reaches to the image's edge.
type Region struct{ X, Y, W, H uint16 }

// write fills in a record, except for its position and angle.
func (s *Sprite) write(out *batch.Sprite, slot uint16) {
	out.Frame = frameNumber(s.Frame)
	out.Image = slot
	// From Size to Gap, a Sprite and its record have the same layout, as a test checks. Copying that field by
	// field is slow, and copying it as one value compiles to a call, so it is copied as four words.
	to := (*spriteBytes)(unsafe.Pointer(&out.Size))
	from := (*spriteBytes)(unsafe.Pointer(&s.Size))
	to[0], to[1], to[2], to[3] = from[0], from[1], from[2], from[3]
}

// spriteBytes covers the fields of a Sprite from Size to Gap.
type spriteBytes [4]uint64

// This fails to compile unless spriteBytes has the size of those fields.
var _ [unsafe.Sizeof(spriteBytes{})]byte = [unsafe.Offsetof(Sprite{}.Gap) + 1 - unsafe.Offsetof(Sprite{}.Size)]byte{}

// frameNumber converts a frame for a record. One that is out of range becomes 65,535, which hardly any image
// has, so the placeholder shows.
func frameNumber(frame int) uint16 { return uint16(min(uint(frame), math.MaxUint16)) }

// texels returns the size of the sprite's frames, given its image's entry in the atlas.
func (s *Sprite) texels(image *atlas.Entry) engine.Vec2 {
	w, h := int32(s.Region.W), int32(s.Region.H)
	if w == 0 {
		w = max(int32(image.Width)-int32(s.Region.X), 1)
	}
	if h == 0 {
		h = max(int32(image.Height)-int32(s.Region.Y), 1)
	}
	return engine.Vec2{X: float32(w), Y: float32(h)}
}

// size returns the size at which the sprite is drawn, as the vertex shader works it out.
// It is small enough to be inlined, as are the other helpers in this file.
func (s *Sprite) size(texels engine.Vec2) engine.Vec2 {
	size := s.Size
	switch {
	case size == engine.Vec2{}:
		return texels
	case size.X == 0:
		size.X = texels.X * (size.Y / texels.Y)
	case size.Y == 0:
		size.Y = texels.Y * (size.X / texels.X)
	}
	return size
}

// spriteReach returns how far a sprite extends from its position along one axis, given its size and anchor on
// that axis.
func spriteReach(size, anchor float32) float32 { return abs(size * (0.5 + abs(anchor))) }

// stretch sets a record's size to size times scale.
func stretch(out *batch.Sprite, size engine.Vec2, scale engine.Scale) {
	x, y := size.X*scale.X, size.Y*scale.Y
	out.Size = engine.Vec2{X: x, Y: y}
	if x == 0 || y == 0 { // a zero size would mean the default size, so hide the sprite instead
		out.Tint = batch.RGBA{B: 1} // transparent, but not the zero value, which means no tint
	}
}
