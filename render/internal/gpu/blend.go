package gpu

import "github.com/colonnade-engine/colonnade/render/internal/batch"

// The ways to blend premultiplied colours.
var (
	replace = Blend{Source: One, Destination: Zero, SourceAlpha: One, DestinationAlpha: Zero}
	cover   = Blend{Source: One, Destination: OneMinusSourceAlpha, SourceAlpha: One, DestinationAlpha: OneMinusSourceAlpha}
	// multiply leaves the alpha as it is, because where nothing has been drawn there is nothing to darken.
	multiply = Blend{Source: DestinationColor, Destination: OneMinusSourceAlpha, SourceAlpha: Zero, DestinationAlpha: One}
	screen   = Blend{Source: One, Destination: OneMinusSourceColor, SourceAlpha: One, DestinationAlpha: OneMinusSourceAlpha}
)

// blendOf returns the Blend of a draw call. An additive quad covers, but with an alpha of zero.
func blendOf(mode batch.Blend) Blend {
	switch mode {
	case batch.Multiply:
		return multiply
	case batch.Screen:
		return screen
	case batch.Alpha, batch.Add:
	}
	return cover
}

// straight returns a colour's channels, from 0 to 1.
func straight(c batch.RGBA) [4]float32 {
	return [4]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, float32(c.A) / 255}
}

// premultiplied is straight, with the colour multiplied by its alpha.
func premultiplied(c batch.RGBA) [4]float32 {
	v := straight(c)
	return [4]float32{v[0] * v[3], v[1] * v[3], v[2] * v[3], v[3]}
}
