package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
)

// This file holds the tools with which ShapeWar's pixel art is painted: colour ramps, dithering, sprite sheets and
// noise.

// rgb is an opaque colour, as 0xRRGGBB. Zero paints nothing.
type rgb uint32

const (
	ink   rgb = 0x0b0a1c // nearly black, for outlines
	white rgb = 0xffffff
)

// ramp is the shades of one colour, from dark to light.
type ramp []rgb

// at returns the shade at a level from 0 to 1.
func (r ramp) at(level float64) rgb { return r[min(max(int(level*float64(len(r))), 0), len(r)-1)] }

// dithered is like at, but mixes two shades in a pattern where they meet. width is the share of each shade's
// band that the pattern takes.
func (r ramp) dithered(level, width float64, x, y int) rgb {
	return r.at(level + (bayer(x, y)-0.5)*width/float64(len(r)))
}

// bayer returns a pixel's threshold, from 0 to 1, in a 4×4 ordered dither.
func bayer(x, y int) float64 {
	return ([4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}[y&3][x&3] + 0.5) / 16
}

// picture is an image under construction, with y down.
type picture struct{ *image.NRGBA }

func blank(width, height int) picture {
	return picture{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

func (p picture) set(x, y int, c rgb) {
	if c != 0 {
		p.SetNRGBA(x, y, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
	}
}

// has reports whether a pixel has been painted.
func (p picture) has(x, y int) bool { return p.NRGBAAt(x, y).A != 0 }

// paint sets every pixel to the colour that shade gives for it, and returns p.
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

// overlay lays another picture on p.
func (p picture) overlay(other picture, left, top int) {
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
	out.overlay(p, 0, 0)
	return out
}

// sheet lays frames of one size out in rows.
func sheet(columns, rows int, frame func(column, row int) picture) picture {
	size := frame(0, 0).Rect.Size()
	out := blank(columns*size.X, rows*size.Y)
	for i := range columns * rows {
		out.overlay(frame(i%columns, i/columns), i%columns*size.X, i/columns*size.Y)
	}
	return out
}

// fromArt makes a picture from rows of letters, one to a pixel. Letters that the palette lacks are
// transparent.
func fromArt(palette map[byte]rgb, art string) picture {
	rows := strings.Fields(art)
	return blank(len(rows[0]), len(rows)).paint(func(x, y int) rgb { return palette[rows[y][x]] })
}

// offsetFrom returns how far a pixel's centre is from a point.
func offsetFrom(x, y int, cx, cy float64) (dx, dy float64) {
	return float64(x) + 0.5 - cx, float64(y) + 0.5 - cy
}

// seededRand returns a generator that gives the same numbers in every run.
func seededRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// noise returns smooth value noise, from 0 to 1, whose features are one unit across.
func noise(x, y float64) float64 {
	// corner hashes a point of the whole-number grid to a level. mix blends two levels along an S-curve.
	corner := func(i, j float64) float64 {
		h := uint32(int32(i))*374761393 + uint32(int32(j))*668265263
		h = (h ^ h>>13) * 1274126177
		return float64((h^h>>16)&0xffff) / 0xffff
	}
	mix := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	i, j := math.Floor(x), math.Floor(y)
	return mix(mix(corner(i, j), corner(i+1, j), x-i), mix(corner(i, j+1), corner(i+1, j+1), x-i), y-j)
}
