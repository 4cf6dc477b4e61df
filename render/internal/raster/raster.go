// Package raster turns one glyph of a font into a bitmap.
//
// A font may describe a glyph by contours, by layers of coloured paint (COLR), or by images at some sizes (strikes: CBDT,
// sbix and EBDT). Package typesetting reads all three, in font units with y up. A [Bitmap] is in texels with y down.
package raster

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/go-text/typesetting/font"
)

const (
	// MaxWidth is the most texels that a bitmap's planes take up side by side. A bitmap is at most half as high.
	MaxWidth = 2048

	maxEms    = 32 // how far from its origin a glyph may reach
	maxSpread = 48 // in texels; the time to grow a glyph rises with the square of it
)

// Request says which bitmap to make. Its lengths are in pixels.
type Request struct {
	Face  *font.Face
	Glyph font.GID
	Size  float32 // the em
	Shift float32 // how far right of a pixel's edge the glyph's origin lies

	Spread     float32     // if positive, the result is Grown by this much
	Silhouette bool        // a colour glyph is to give only its Coverage
	Foreground color.NRGBA // for the parts of a colour glyph that take the text's colour
}

// Format says what a bitmap's planes hold. Its value is their number.
type Format uint8

// The formats. A blank glyph has none.
const (
	Coverage Format = 1 // how much of each texel the glyph covers
	Grown    Format = 2 // the coverage of the glyph with its outline, and then without
	Color    Format = 4 // red, green, blue and alpha, premultiplied
)

// Bitmap is a glyph's picture. Each plane has a blank border of one texel, so that filtering never reaches a neighbour.
type Bitmap struct {
	Format Format
	Pix    []byte          // the planes, end to end
	Bounds image.Rectangle // of each plane, in texels from the glyph's origin
	Zoom   float32         // pixels to the texel: 1, unless the picture has less detail than was asked for

	UsesForeground bool
}

// Rasterizer holds scratch space. The zero value is ready to use.
type Rasterizer struct {
	edges     []edge // of the latest shape, in texels
	pix       []byte
	scans     [][]crossing // for fill
	crossings int          // how many those hold
	steps     []int32      // for fill
	gaps      []float32    // for grow
}

// Draw returns a glyph's bitmap, which is valid until the next call. If the glyph cannot be drawn, Draw returns a hollow
// box in its place, and the reason.
func (r *Rasterizer) Draw(q Request) (Bitmap, error) {
	bitmap, err := r.draw(q)
	if err != nil {
		bitmap, _ = r.drawContours(q, hollowBox(q.Face, q.Glyph)) // the box is never too large
		return bitmap, fmt.Errorf("a box takes its place, because %w", err)
	}
	return bitmap, nil
}

func (r *Rasterizer) draw(q Request) (bitmap Bitmap, err error) {
	defer func() { // typesetting does not check every index in a damaged table
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its data is damaged: %v", cause)
		}
	}()

	if layers, found := q.Face.GlyphDataColor(q.Glyph); found {
		return r.drawLayers(q, layers.Paint)
	}
	outline, hasOutline := q.Face.GlyphDataOutline(q.Glyph)
	strike, hasStrike := findStrike(q)
	switch {
	case hasStrike && (!strike.isMonochrome() || len(outline.Segments) == 0): // contours scale better than one bit to a pixel
		return r.drawStrike(q, strike)
	case len(outline.Segments) > 0:
		return r.drawContours(q, outline.Segments)
	}

	if _, found := q.Face.GlyphDataSVG(q.Glyph); found {
		return Bitmap{}, errors.New("the font has it only as SVG; use a COLR, CBDT or sbix edition of the font")
	}
	if !hasOutline && len(q.Face.BitmapSizes()) == 0 { // a font of strikes leaves its spaces out
		return Bitmap{}, errors.New("its contours are missing or damaged")
	}
	return Bitmap{}, nil
}

// frame is where a glyph lies in its bitmap.
type frame struct {
	toTexels affine // from font units, to texels from the bitmap's corner
	bounds   image.Rectangle
	zoom     float32
	spread   float32 // in texels
}

// newFrame returns the frame for a glyph that lies within a box of font units. Its zoom is at least leastZoom.
func newFrame(q Request, box extent, format Format, leastZoom float32) (frame, error) {
	em := float32(q.Face.Upem())
	if reach := max(-box.min.X, -box.min.Y, box.max.X, box.max.Y) / em; !(reach <= maxEms) {
		return frame{}, fmt.Errorf("it reaches %.0f ems from its origin, and the limit is %d", reach, maxEms)
	}
	if q.Spread > 0 {
		format = max(format, Grown)
	}

	for zoom := leastZoom; ; zoom *= 2 {
		scale := q.Size / em / zoom
		f := frame{toTexels: affine{xx: scale, yy: -scale, dx: q.Shift / zoom}, zoom: zoom, spread: q.Spread / zoom}
		f.bounds = f.toTexels.applyToExtent(box).grown(f.spread).texels().Inset(-1)
		if f.bounds.Dx()*int(format) <= MaxWidth && f.bounds.Dy() <= MaxWidth/2 && f.spread <= maxSpread {
			f.toTexels.dx -= float32(f.bounds.Min.X)
			f.toTexels.dy -= float32(f.bounds.Min.Y)
			return f, nil
		}
	}
}

// area returns the frame's texels, from the bitmap's corner.
func (f *frame) area() image.Rectangle { return image.Rectangle{Max: f.bounds.Size()} }

// newBitmap returns a bitmap of stale texels.
func (r *Rasterizer) newBitmap(f *frame, format Format) Bitmap {
	r.pix = resized(r.pix, f.bounds.Dx()*f.bounds.Dy()*int(format))
	return Bitmap{Format: format, Pix: r.pix, Bounds: f.bounds, Zoom: f.zoom}
}

// Plane returns one of the bitmap's planes, row after row.
func (b *Bitmap) Plane(i int) []byte {
	size := b.Bounds.Dx() * b.Bounds.Dy()
	return b.Pix[i*size:][:size]
}

// newMask returns a bitmap without colours, and the plane for the glyph's own coverage.
func (r *Rasterizer) newMask(f *frame) (bitmap Bitmap, coverage []byte) {
	format := Coverage
	if f.spread > 0 {
		format = Grown
	}
	bitmap = r.newBitmap(f, format)
	return bitmap, bitmap.Plane(int(format) - 1)
}

// drawContours draws a glyph of one colour.
func (r *Rasterizer) drawContours(q Request, segments []font.Segment) (Bitmap, error) {
	f, err := newFrame(q, extentOf(segments, identity()), Coverage, 1)
	if err != nil {
		return Bitmap{}, err
	}
	bitmap, coverage := r.newMask(&f)
	r.flatten(segments, f.toTexels)
	if err := r.fill(coverage, f.area()); err != nil {
		return Bitmap{}, err
	}
	if bitmap.Format == Grown {
		r.grow(&bitmap, f.spread)
	}
	return bitmap, nil
}

// fromCanvas returns the bitmap for a glyph that has been painted. If it is not colored, only the alpha counts.
func (r *Rasterizer) fromCanvas(q Request, f *frame, painted canvas, colored bool) Bitmap {
	if colored && !q.Silhouette && f.spread == 0 {
		bitmap := r.newBitmap(f, Color)
		for channel := range int(Color) {
			painted.copyChannel(bitmap.Plane(channel), channel)
		}
		return bitmap
	}

	bitmap, coverage := r.newMask(f)
	painted.copyChannel(coverage, alpha)
	if bitmap.Format == Grown {
		r.trace(coverage, f.bounds.Size())
		r.grow(&bitmap, f.spread)
	}
	return bitmap
}

// resized returns n stale values, in the memory of s if that has room.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// saturate clamps v to 0..1. NaN becomes 0.
func saturate(v float32) float32 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

// toByte converts 0..1 to 0..255.
func toByte(v float32) byte { return byte(saturate(v)*255 + 0.5) }

func sqrt(v float32) float32  { return float32(math.Sqrt(float64(v))) }
func floor(v float32) float32 { return float32(math.Floor(float64(v))) }
