package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
)

// rgb is an opaque colour, as 0xRRGGBB. Zero paints nothing.
type rgb uint32

const (
	ink   rgb = 0x0b0a1c
	white rgb = 0xffffff
)

// ramp is the shades of one colour, from dark to light.
type ramp []rgb

// at returns the shade at a level from 0 to 1.
func (r ramp) at(level float64) rgb { return r[min(max(int(level*float64(len(r))), 0), len(r)-1)] }

// dithered is at, with a pattern where two shades meet. Width is the share of each band that it takes.
func (r ramp) dithered(level, width float64, x, y int) rgb {
	return r.at(level + (bayer(x, y)-0.5)*width/float64(len(r)))
}

func bayer(x, y int) float64 {
	return ([4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}[y&3][x&3] + 0.5) / 16
}

// picture has y down.
type picture struct{ *image.NRGBA }

func blank(width, height int) picture {
	return picture{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

func (p picture) set(x, y int, c rgb) {
	if c != 0 {
		p.SetNRGBA(x, y, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
	}
}

func (p picture) has(x, y int) bool { return p.NRGBAAt(x, y).A != 0 }

// paint asks for the colour of every pixel.
func (p picture) paint(shade func(x, y int) rgb) picture {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			p.set(x, y, shade(x, y))
		}
	}
	return p
}

func (p picture) fill(left, top, width, height int, c rgb) {
	for i := range width * height {
		p.set(left+i%width, top+i/width, c)
	}
}

// stamp lays another picture on p.
func (p picture) stamp(other picture, left, top int) {
	for y := range other.Rect.Dy() {
		for x := range other.Rect.Dx() {
			if other.has(x, y) {
				p.SetNRGBA(left+x, top+y, other.NRGBAAt(x, y))
			}
		}
	}
}

// outlined returns p with a line around what it shows.
func (p picture) outlined(c rgb) picture {
	out := blank(p.Rect.Dx(), p.Rect.Dy()).paint(func(x, y int) rgb {
		if p.has(x-1, y) || p.has(x+1, y) || p.has(x, y-1) || p.has(x, y+1) {
			return c
		}
		return 0
	})
	out.stamp(p, 0, 0)
	return out
}

// sheet lays frames of one size out in rows.
func sheet(columns, rows int, frame func(column, row int) picture) picture {
	size := frame(0, 0).Rect.Size()
	out := blank(columns*size.X, rows*size.Y)
	for i := range columns * rows {
		out.stamp(frame(i%columns, i/columns), i%columns*size.X, i/columns*size.Y)
	}
	return out
}

// drawn makes a picture of rows of letters. Those that the palette lacks are clear.
func drawn(palette map[byte]rgb, art string) picture {
	rows := strings.Fields(art)
	return blank(len(rows[0]), len(rows)).paint(func(x, y int) rgb { return palette[rows[y][x]] })
}

// from returns how far a pixel's centre is from a point.
func from(x, y int, cx, cy float64) (dx, dy float64) {
	return float64(x) + 0.5 - cx, float64(y) + 0.5 - cy
}

// dice gives the same numbers in every run.
func dice(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// noise is smooth, from 0 to 1, and has features one unit across.
func noise(x, y float64) float64 {
	corner := func(i, j float64) float64 {
		h := uint32(int32(i))*374761393 + uint32(int32(j))*668265263
		h = (h ^ h>>13) * 1274126177
		return float64((h^h>>16)&0xffff) / 0xffff
	}
	mix := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	i, j := math.Floor(x), math.Floor(y)
	return mix(mix(corner(i, j), corner(i+1, j), x-i), mix(corner(i, j+1), corner(i+1, j+1), x-i), y-j)
}
