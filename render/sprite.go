package render

import (
	"math"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Sprite is the component that shows an image, or one frame of a sheet. With only
// Image set, it is all of it, centred, and one unit to the texel.
type Sprite struct {
	Image asset.Image // none draws nothing

	// Size is the width and height in units. If one is zero, it follows from the other.
	Size engine.Vec2
	// Anchor is the point that lies at the position, and that the sprite turns and flips
	// about. It is measured from the centre in widths and heights: Y: -0.5 is the feet.
	Anchor engine.Vec2

	// Region is the part of the image that is frame 0.
	Region Region
	// Tint multiplies the image's colours, and its alpha.
	Tint         Color
	FlipX, FlipY bool
	// Smooth blends texels when the sprite is scaled or turned. Pixel art leaves it off.
	Smooth bool

	// Gap is the texels between a sheet's frames.
	Gap uint8
	// Frame counts rectangles of the region's size, in rows from the region to the image's
	// right edge. One that the image does not hold shows the placeholder.
	Frame int
}

// Region is a rectangle of texels, from an image's top left corner. A width or a
// height of zero reaches to the image's edge.
type Region struct{ X, Y, W, H uint16 }

// write fills in all of a record but its pose.
func (s *Sprite) write(out *batch.Sprite, slot uint16) {
	out.Frame, out.Image = frameNumber(s.Frame), slot
	// From Size to Gap the two have one layout, as a test checks. Copying that field by field is
	// slow, and as a whole is a call; each half is one instruction.
	to, from := (*look)(unsafe.Pointer(&out.Size)), (*look)(unsafe.Pointer(&s.Size))
	to[0] = from[0]
	to[1] = from[1]
}

type look [2]batch.Word

var _ [unsafe.Sizeof(look{})]byte = [unsafe.Offsetof(Sprite{}.Gap) + 1 - unsafe.Offsetof(Sprite{}.Size)]byte{}

// frameNumber turns what is out of range into a frame that hardly any image has.
func frameNumber(frame int) uint16 { return uint16(min(uint(frame), math.MaxUint16)) }

// size returns the size at which the sprite is drawn, as the vertex shader works it out.
func (s *Sprite) size(image *atlas.Entry) engine.Vec2 {
	if s.Size.X != 0 && s.Size.Y != 0 {
		return s.Size
	}
	w, h := int32(s.Region.W), int32(s.Region.H)
	if w == 0 {
		w = max(int32(image.Width)-int32(s.Region.X), 1)
	}
	if h == 0 {
		h = max(int32(image.Height)-int32(s.Region.Y), 1)
	}
	texels := engine.Vec2{X: float32(w), Y: float32(h)}
	switch {
	case s.Size.X != 0:
		return texels.Mul(s.Size.X / texels.X)
	case s.Size.Y != 0:
		return texels.Mul(s.Size.Y / texels.Y)
	default:
		return texels
	}
}

// stretch applies a scale to a record that s has written.
func (s *Sprite) stretch(out *batch.Sprite, image *atlas.Entry, scale engine.Vec2) {
	size := s.size(image)
	out.Size = engine.Vec2{X: size.X * scale.X, Y: size.Y * scale.Y}
	if out.Size.X == 0 || out.Size.Y == 0 { // which would mean the default
		out.Tint = batch.RGBA(Color{}.chosen())
	}
}
