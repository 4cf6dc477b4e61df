package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for sbix
	_ "image/png"
	"math"

	"github.com/go-text/typesetting/font"
)

// This file draws the glyphs that a font holds as images. A strike is a set of such images, made for one size.

const maxImageSide = 2048

// strikeGlyph is a glyph's image, and where it lies, in font units.
type strikeGlyph struct {
	font.GlyphBitmap
	extents font.GlyphExtents
}

// findStrike returns a glyph's image from the smallest strike that is large enough, or else from the largest that has it.
func findStrike(q Request) (glyph strikeGlyph, found bool) {
	sizes := q.Face.BitmapSizes()
	if len(sizes) == 0 {
		return strikeGlyph{}, false
	}
	defer q.Face.SetPpem(q.Face.Ppem()) // the size chooses the strike, but shaping depends on it too

	wanted := uint16(math.Ceil(float64(q.Size)))
	var best uint16
	for _, size := range sizes {
		ppem := max(size.XPpem, size.YPpem)
		better := best < wanted && ppem > best || wanted <= ppem && ppem < best
		if found && !better {
			continue
		}
		q.Face.SetPpem(ppem, ppem)
		if bitmap, has := q.Face.GlyphDataBitmap(q.Glyph); has {
			glyph.GlyphBitmap = bitmap
			glyph.extents, _ = q.Face.GlyphExtents(q.Glyph)
			best = ppem
			found = true
		}
	}
	return glyph, found
}

func (g *strikeGlyph) isMonochrome() bool {
	return g.Format == font.BlackAndWhite || g.Format == font.BlackAndWhiteByteAligned
}

// decode returns the glyph's image.
func (g *strikeGlyph) decode() (image.Image, error) {
	if g.isMonochrome() {
		return g.unpackBits(), nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(g.Data))
	if err != nil {
		return nil, err
	}
	if max(config.Width, config.Height) > maxImageSide {
		return nil, fmt.Errorf("it is %d×%d pixels, and the limit is %d a side", config.Width, config.Height, maxImageSide)
	}
	picture, _, err := image.Decode(bytes.NewReader(g.Data))
	return picture, err
}

func (g *strikeGlyph) unpackBits() image.Image {
	rowBits := g.Width
	if g.Format == font.BlackAndWhiteByteAligned {
		rowBits = (g.Width + 7) &^ 7
	}
	picture := image.NewAlpha(image.Rect(0, 0, g.Width, g.Height))
	for y := range g.Height {
		for x := range g.Width {
			bit := y*rowBits + x
			if g.Data[bit/8]<<(bit%8)&0x80 != 0 {
				picture.SetAlpha(x, y, color.Alpha{A: 255})
			}
		}
	}
	return picture
}

// drawStrike scales a glyph's image to the size that is asked for.
func (r *Rasterizer) drawStrike(q Request, glyph strikeGlyph) (Bitmap, error) {
	if glyph.Width == 0 || glyph.Height == 0 {
		return Bitmap{}, nil
	}
	picture, err := glyph.decode()
	if err != nil {
		return Bitmap{}, fmt.Errorf("its image cannot be read: %w", err)
	}
	e := glyph.extents
	if !(e.Width > 0 && e.Height < 0) {
		return Bitmap{}, errors.New("its image has no size")
	}
	box := extent{point{X: e.XBearing, Y: e.YBearing + e.Height}, point{X: e.XBearing + e.Width, Y: e.YBearing}}

	format := Coverage
	zoom := float32(1)
	if glyph.isMonochrome() {
		q.Shift = floor(q.Shift + 0.5) // keeps a pixel font sharp at its own size, and at multiples of that
	} else {
		format = Color
		// The GPU enlarges the image, which is smoother than resample, and takes less room.
		zoom = max(1, e.Width/float32(q.Face.Upem())*q.Size/float32(picture.Bounds().Dx()))
		q.Shift = floor(q.Shift/zoom+0.5) * zoom
	}
	f, err := newFrame(q, box, format, zoom)
	if err != nil {
		return Bitmap{}, err
	}
	painted := newCanvas(f.area())
	painted.resample(picture, f.toTexels.applyToExtent(box))
	return r.fromCanvas(q, &f, painted, format == Color), nil
}

// resample paints an image into a box. Each pixel adds to the texels that it overlaps, by the area that they share.
func (c canvas) resample(picture image.Image, box extent) {
	from := picture.Bounds()
	step := point{X: (box.max.X - box.min.X) / float32(from.Dx()), Y: (box.max.Y - box.min.Y) / float32(from.Dy())}
	toTexels := affine{xx: step.X, yy: step.Y, dx: box.min.X, dy: box.min.Y}
	inner := c.area.Inset(1)
	for i := range from.Dx() * from.Dy() {
		column, row := i%from.Dx(), i/from.Dx()
		source := toRGBA(picture.At(from.Min.X+column, from.Min.Y+row))
		if source[alpha] == 0 {
			continue
		}
		corner := toTexels.apply(point{X: float32(column), Y: float32(row)})
		pixel := extent{corner, point{X: corner.X + step.X, Y: corner.Y + step.Y}}
		touched := pixel.texels().Intersect(inner)
		for y := touched.Min.Y; y < touched.Max.Y; y++ {
			height := overlap(y, pixel.min.Y, pixel.max.Y)
			for x := touched.Min.X; x < touched.Max.X; x++ {
				texel := c.at(x, y)
				*texel = texel.plus(source.times(height * overlap(x, pixel.min.X, pixel.max.X)))
			}
		}
	}
}

// overlap returns how much of a row or a column of texels lies between two positions.
func overlap(texel int, from, to float32) float32 {
	return min(to, float32(texel+1)) - max(from, float32(texel))
}
