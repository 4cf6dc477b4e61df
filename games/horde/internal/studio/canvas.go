package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
)

// paint is a colour, as 0xRRGGBB. Zero is transparent.
type paint uint32

const outline paint = 0x120e1e

// mixed returns the colour a part of the way to another.
func (p paint) mixed(other paint, part float64) (mix paint) {
	for shift := 0; shift < 24; shift += 8 {
		from := float64(p >> shift & 0xff)
		to := float64(other >> shift & 0xff)
		mix |= paint(from+(to-from)*part) << shift
	}
	return mix
}

// A shader gives the colour of each pixel of a picture, with y down.
type shader func(x, y int) paint

// canvas is a sheet of pictures.
type canvas struct{ *image.NRGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

// put paints a rectangle of the canvas. The shader's origin is the rectangle's top left corner.
func (c canvas) put(left, top, width, height int, shade shader) {
	for i := range width * height {
		x := i % width
		y := i / width
		if p := shade(x, y); p != 0 {
			c.Set(left+x, top+y, color.RGBA{R: uint8(p >> 16), G: uint8(p >> 8), B: uint8(p), A: 255})
		}
	}
}

// png encodes the canvas, with a palette if its colours fit one.
func (c canvas) png() ([]byte, error) {
	var palette color.Palette
	seen := map[color.Color]bool{}
	for i := range c.Rect.Dx() * c.Rect.Dy() {
		if pixel := c.At(i%c.Rect.Dx(), i/c.Rect.Dx()); !seen[pixel] {
			seen[pixel] = true
			palette = append(palette, pixel)
		}
	}
	var picture image.Image = c.NRGBA
	if len(palette) <= 256 {
		indexed := image.NewPaletted(c.Rect, palette)
		draw.Draw(indexed, c.Rect, c, image.Point{}, draw.Src)
		picture = indexed
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, picture)
	return file.Bytes(), err
}

// inks gives the colour of each letter of a drawing. A capital is the darker shade.
var inks = map[byte]paint{
	'k': outline, 'w': 0xf4f0e0, 'W': 0xb4ac9c, 'g': 0x9cd070, 'G': 0x5a9050, 'r': 0xe84048, 'R': 0x9c2440,
	'y': 0xffe070, 'Y': 0xd89838, 'b': 0x58a8f8, 'B': 0x3860c0, 'p': 0xb878e8, 'P': 0x6c3ca0, 's': 0xf8c8a0,
	'S': 0xcc8878, 'n': 0xa87850, 'N': 0x644434, 'm': 0xc0cce0, 'M': 0x74809c, 'd': 0x484c68, 'o': 0xff9030,
	'O': 0xc85828, 'c': 0xa8f8ff, 'C': 0x40c0d0, 'l': 0xd8f060, 'L': 0x98a838, 'e': 0xff3030,
}

// drawing reads rows of letters, one to a pixel.
func drawing(art string) shader {
	rows := strings.Fields(art)
	return func(x, y int) paint {
		if y < 0 || y >= len(rows) || x < 0 || x >= len(rows[y]) {
			return 0
		}
		return inks[rows[y][x]]
	}
}

// mirrored completes a picture from its left half.
func (s shader) mirrored(width int) shader {
	return func(x, y int) paint { return s(min(x, width-1-x), y) }
}

func (s shader) moved(right, down int) shader {
	return func(x, y int) paint { return s(x-right, y-down) }
}

// outlined draws a dark line round a picture, outside it.
func (s shader) outlined() shader {
	return s.over(func(x, y int) paint {
		if s(x-1, y)|s(x+1, y)|s(x, y-1)|s(x, y+1) != 0 {
			return outline
		}
		return 0
	})
}

func (s shader) over(under shader) shader {
	return func(x, y int) paint {
		if p := s(x, y); p != 0 {
			return p
		}
		return under(x, y)
	}
}

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(values ...int) float64 {
	h := uint64(0x9e3779b97f4a7c15)
	for _, v := range values {
		h = (h ^ uint64(v)) * 0xbf58476d1ce4e5b9
		h ^= h >> 29
	}
	return float64(h>>11) / (1 << 53)
}

// pick returns the shade at a level from 0 to 1.
func pick(level float64, shades ...paint) paint {
	return shades[min(max(int(level*float64(len(shades))), 0), len(shades)-1)]
}
