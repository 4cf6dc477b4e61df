package raster

import "github.com/go-text/typesetting/font/opentype/tables"

// This file has the composite modes of colour glyphs, which are those of the W3C's Compositing and Blending Level 1.

// composite combines a source with a backdrop. An unknown mode clears both, as the specification of COLR asks.
func composite(mode tables.CompositeMode, source, backdrop rgba) rgba {
	s, b := source[alpha], backdrop[alpha]
	if mode >= tables.CompositeScreen && mode <= tables.CompositeHslLuminosity {
		both := rgba{alpha: 1}
		if s > 0 && b > 0 {
			both = blend(mode, source.times(1/s), backdrop.times(1/b))
		}
		return source.times(1 - b).plus(backdrop.times(1 - s)).plus(both.times(s * b))
	}

	shares := [...]struct{ source, backdrop float32 }{ // Porter and Duff's operators
		tables.CompositeClear:    {0, 0},
		tables.CompositeSrc:      {1, 0},
		tables.CompositeDest:     {0, 1},
		tables.CompositeSrcOver:  {1, 1 - s},
		tables.CompositeDestOver: {1 - b, 1},
		tables.CompositeSrcIn:    {b, 0},
		tables.CompositeDestIn:   {0, s},
		tables.CompositeSrcOut:   {1 - b, 0},
		tables.CompositeDestOut:  {0, 1 - s},
		tables.CompositeSrcAtop:  {b, 1 - s},
		tables.CompositeDestAtop: {1 - b, s},
		tables.CompositeXor:      {1 - b, 1 - s},
		tables.CompositePlus:     {1, 1},
	}
	if int(mode) >= len(shares) {
		return rgba{}
	}
	sum := source.times(shares[mode].source).plus(backdrop.times(shares[mode].backdrop))
	return rgba{min(sum[0], 1), min(sum[1], 1), min(sum[2], 1), min(sum[3], 1)}
}

// blend mixes two opaque colours.
func blend(mode tables.CompositeMode, source, backdrop rgba) rgba {
	switch mode { //nolint:exhaustive // the other modes treat each channel alone
	case tables.CompositeHslHue:
		return source.withSaturation(backdrop.saturation()).withLuminosity(backdrop.luminosity())
	case tables.CompositeHslSaturation:
		return backdrop.withSaturation(source.saturation()).withLuminosity(backdrop.luminosity())
	case tables.CompositeHslColor:
		return source.withLuminosity(backdrop.luminosity())
	case tables.CompositeHslLuminosity:
		return backdrop.withLuminosity(source.luminosity())
	}
	mixed := rgba{alpha: 1}
	for i := range alpha {
		mixed[i] = blendChannel(mode, saturate(source[i]), saturate(backdrop[i]))
	}
	return mixed
}

func blendChannel(mode tables.CompositeMode, s, b float32) float32 {
	switch mode { //nolint:exhaustive // composite and blend have dealt with the other modes
	case tables.CompositeScreen:
		return s + b - s*b
	case tables.CompositeOverlay:
		return hardLight(b, s)
	case tables.CompositeDarken:
		return min(s, b)
	case tables.CompositeLighten:
		return max(s, b)
	case tables.CompositeColorDodge:
		return saturate(b / (1 - s))
	case tables.CompositeColorBurn:
		return 1 - saturate((1-b)/s)
	case tables.CompositeHardLight:
		return hardLight(s, b)
	case tables.CompositeSoftLight:
		return softLight(s, b)
	case tables.CompositeDifference:
		return max(s-b, b-s)
	case tables.CompositeExclusion:
		return s + b - 2*s*b
	default:
		return s * b
	}
}

func hardLight(s, b float32) float32 {
	if s <= 0.5 {
		return 2 * s * b
	}
	return 1 - 2*(1-s)*(1-b)
}

func softLight(s, b float32) float32 {
	switch {
	case s <= 0.5:
		return b - (1-2*s)*b*(1-b)
	case b <= 0.25:
		return b + (2*s-1)*(((16*b-12)*b+4)*b-b)
	default:
		return b + (2*s-1)*(sqrt(b)-b)
	}
}

func (c rgba) luminosity() float32 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgba) saturation() float32 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

func (c rgba) withSaturation(saturation float32) rgba {
	least := min(c[0], c[1], c[2])
	span := c.saturation()
	for i := range alpha {
		c[i] = saturate((c[i]-least)/span) * saturation // a grey becomes black
	}
	return c
}

// withLuminosity lightens or darkens a colour, and greys it as far as it must to stay in range.
func (c rgba) withLuminosity(luminosity float32) rgba {
	own := c.luminosity()
	below := own - min(c[0], c[1], c[2])
	above := max(c[0], c[1], c[2]) - own
	kept := float32(1)
	if below > luminosity {
		kept = luminosity / below
	}
	if above > 1-luminosity {
		kept = min(kept, (1-luminosity)/above)
	}
	for i := range alpha {
		c[i] = luminosity + (c[i]-own)*kept
	}
	return c
}
