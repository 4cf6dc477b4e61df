package render

import "image/color"

// Color is sRGB with an alpha that is not premultiplied.
//
// The zero Color means that none was chosen, and stands for a default where
// there is one. No function here returns the zero Color, so a black that has faded to transparent stays
// invisible, and does not turn into the default.
type Color struct{ R, G, B, A uint8 }

// Hex returns the opaque colour written as 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// RGB returns the opaque colour with the given channels, clamped to 0..1.
func RGB(r, g, b float32) Color { return Color{R: channel(r), G: channel(g), B: channel(b), A: 255} }

// Alpha returns c with its alpha multiplied by a, which is clamped to 0..1.
func (c Color) Alpha(a float32) Color {
	c.A = uint8(float32(c.A)*saturate(a) + 0.5)
	return c.nonZero()
}

// Lerp returns the colour that is t of the way from c to other, with t clamped to 0..1.
func (c Color) Lerp(other Color, t float32) Color {
	t = saturate(t)
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*t + 0.5) }
	return Color{R: mix(c.R, other.R), G: mix(c.G, other.G), B: mix(c.B, other.B), A: mix(c.A, other.A)}.nonZero()
}

// RGBA implements image/color.Color.
func (c Color) RGBA() (r, g, b, a uint32) { return color.NRGBA(c).RGBA() }

// nonZero turns transparent black into another transparent colour, because the zero Color stands for a
// default.
func (c Color) nonZero() Color {
	if c == (Color{}) {
		c.B = 1
	}
	return c
}

// orWhite returns c, or white if no colour was chosen.
func (c Color) orWhite() Color {
	if c == (Color{}) {
		return Color{255, 255, 255, 255}
	}
	return c
}

// channel converts 0..1 to 0..255.
func channel(v float32) uint8 { return uint8(saturate(v)*255 + 0.5) }

// saturate clamps v to 0..1. NaN becomes 0.
func saturate(v float32) float32 {
	switch {
	case v >= 1:
		return 1
	case v > 0:
		return v
	default:
		return 0
	}
}
