package render

import (
	"math"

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

	// Region is the part of the image that is frame 0. Later frames have its size, and
	// follow it in rows, Gap texels apart, as far as the image's right edge. A frame that
	// the image does not hold shows the placeholder.
	Region Region
	Frame  int
	Gap    uint8

	// Smooth blends texels when the sprite is scaled or turned. Pixel art leaves it off.
	Smooth       bool
	FlipX, FlipY bool
	// Tint multiplies the image's colours, and its alpha.
	Tint Color
}

// Region is a rectangle of texels, from an image's top left corner. A width or a
// height of zero reaches to the image's edge.
type Region struct{ X, Y, W, H uint16 }

// write fills in all of a record but its pose.
func (s *Sprite) write(out *batch.Sprite, slot uint16) {
	kind := batch.Crisp
	if s.Smooth {
		kind = batch.Smooth
	}
	out.Kind, out.Gap, out.Image = kind, s.Gap, slot
	out.Size, out.Anchor, out.Region = s.Size, s.Anchor, batch.Region(s.Region)
	out.Tint, out.Frame, out.FlipX, out.FlipY = batch.RGBA(s.Tint), frameNumber(s.Frame), s.FlipX, s.FlipY
}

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

// reach returns a distance from the position that no part of the sprite exceeds.
func (s *Sprite) reach(image *atlas.Entry, scale engine.Vec2) float32 {
	size := s.size(image)
	return abs(size.X*scale.X)*(0.5+abs(s.Anchor.X)) + abs(size.Y*scale.Y)*(0.5+abs(s.Anchor.Y))
}

// stretch applies a scale to a record that s has written.
func (s *Sprite) stretch(out *batch.Sprite, image *atlas.Entry, scale engine.Vec2) {
	size := s.size(image)
	out.Size = engine.Vec2{X: size.X * scale.X, Y: size.Y * scale.Y}
	if out.Size.X == 0 || out.Size.Y == 0 { // which would mean the default
		out.Tint = batch.RGBA(Color{}.chosen())
	}
}
