package raster

import (
	"image"
	"image/color"
)

// This file has the surface that colour glyphs are painted on.

// rgba is a colour in sRGB, from 0 to 1, with premultiplied alpha.
type rgba [4]float32

const alpha = 3 // the index of that channel

func toRGBA(c color.Color) rgba {
	r, g, b, a := c.RGBA()
	return rgba{float32(r), float32(g), float32(b), float32(a)}.times(1.0 / 0xffff)
}

func (c rgba) times(k float32) rgba { return rgba{c[0] * k, c[1] * k, c[2] * k, c[3] * k} }

func (c rgba) plus(d rgba) rgba { return rgba{c[0] + d[0], c[1] + d[1], c[2] + d[2], c[3] + d[3]} }

// canvas is the colours of an area of texels.
type canvas struct {
	area   image.Rectangle
	texels []rgba
}

func newCanvas(area image.Rectangle) canvas { return canvas{area, make([]rgba, area.Dx()*area.Dy())} }

func (c canvas) at(x, y int) *rgba { return &c.texels[indexIn(c.area, x, y)] }

// indexIn returns the number of a texel among those of an area, row after row.
func indexIn(area image.Rectangle, x, y int) int { return (y-area.Min.Y)*area.Dx() + x - area.Min.X }

func (c canvas) copyChannel(plane []byte, channel int) {
	for i := range c.texels {
		plane[i] = toByte(c.texels[i][channel])
	}
}

// clip is where paint may go.
type clip struct {
	area     image.Rectangle
	coverage []byte // of each texel of area, or nil for all of them in full
}

func (c clip) at(x, y int) float32 {
	if c.coverage == nil {
		return 1
	}
	return float32(c.coverage[indexIn(c.area, x, y)]) / 255
}

// paint lays colours over the canvas, within a clip.
func (c canvas) paint(within clip, colorAt func(x, y int) rgba) {
	for y := within.area.Min.Y; y < within.area.Max.Y; y++ {
		for x := within.area.Min.X; x < within.area.Max.X; x++ {
			if cover := within.at(x, y); cover > 0 {
				source := colorAt(x, y).times(cover)
				texel := c.at(x, y)
				*texel = source.plus(texel.times(1 - source[alpha]))
			}
		}
	}
}
