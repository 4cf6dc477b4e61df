package glyph

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	// Side is the atlas's width and height in texels, of one byte each.
	Side = 2048
	// MaxSize is the largest size, in pixels per em, that Get accepts.
	MaxSize = 512

	shelfStep = 8 // a shelf's height is a multiple of this, so that glyphs of similar height share a shelf
)

// Key names one bitmap.
type Key struct {
	Face  *Face
	Size  fixed.Int26_6 // pixels to the em
	ID    font.GID
	Shift uint16 // how far into a pixel the glyph's origin lies, in 64ths
}

// Cell is a bitmap's place in the atlas. It includes a blank border of one
// texel, so that filtering never reaches a neighbour.
type Cell struct {
	X, Y, W, H int
	Left, Top  int // from the glyph's origin to the cell's corner, with y down
}

// shelf is a row of the atlas, which is filled from the left.
type shelf struct{ y, height, used int }

// Atlas packs bitmaps on shelves. The zero value is empty, and holds no memory.
type Atlas struct {
	// Pix is Side rows of Side coverage values, or nil before the first glyph.
	Pix []byte

	cells      map[Key]Cell
	shelves    []shelf
	bottom     int // where the next shelf starts
	dirtyFrom  int // the first row of Pix that has changed; see Dirty
	dirtyUntil int // the row after the last that has changed
	raster     vector.Rasterizer
	mask       image.Alpha // Pix as an image, for raster to draw on
}

// Clear forgets every bitmap.
func (a *Atlas) Clear() {
	clear(a.cells)
	a.shelves = a.shelves[:0]
	a.bottom = 0
}

// Dirty returns the rows that have changed since it was last called.
func (a *Atlas) Dirty() (from, until int) {
	from = a.dirtyFrom
	until = a.dirtyUntil
	a.dirtyFrom = 0
	a.dirtyUntil = 0
	return from, until
}

// Get returns k's bitmap, rasterising it if need be, or false if there is no room.
func (a *Atlas) Get(k Key) (Cell, bool) {
	if c, ok := a.cells[k]; ok {
		return c, true
	}
	if a.Pix == nil {
		a.Pix = make([]byte, Side*Side)
		a.cells = map[Key]Cell{}
	}

	segments, bounds := k.outline()
	pen := fixed.Point26_6{X: fixed.Int26_6(k.Shift)}
	bounds = bounds.Add(pen)
	c := Cell{Left: bounds.Min.X.Floor() - 1, Top: bounds.Min.Y.Floor() - 1}
	c.W = bounds.Max.X.Ceil() + 1 - c.Left
	c.H = bounds.Max.Y.Ceil() + 1 - c.Top
	if len(segments) == 0 || min(c.W, c.H) < 1 || max(c.W, c.H) > Side { // only in a damaged font
		a.cells[k] = Cell{}
		return Cell{}, true
	}

	if !a.place(&c) {
		return Cell{}, false
	}
	a.rasterise(segments, pen.Sub(fixed.P(c.Left, c.Top)), c)
	a.cells[k] = c
	return c, true
}

// outline returns k's outline and its bounds, in whole 64ths of a pixel with y down.
func (k Key) outline() (segments []font.Segment, bounds fixed.Rectangle26_6) {
	outline, _ := k.Face.Outlines.GlyphDataOutline(k.ID)
	scale := float64(k.Size) / float64(k.Face.Outlines.Upem())
	for i := range outline.Segments {
		points := outline.Segments[i].ArgsSlice()
		for j, p := range points {
			x := fixed.Int26_6(math.Round(float64(p.X) * scale))
			y := fixed.Int26_6(math.Round(float64(-p.Y) * scale))
			points[j] = font.SegmentPoint{X: float32(x), Y: float32(y)}
			if i == 0 && j == 0 {
				bounds.Min = fixed.Point26_6{X: x, Y: y}
				bounds.Max = bounds.Min
			}
			bounds.Min = fixed.Point26_6{X: min(bounds.Min.X, x), Y: min(bounds.Min.Y, y)}
			bounds.Max = fixed.Point26_6{X: max(bounds.Max.X, x), Y: max(bounds.Max.Y, y)}
		}
	}
	return outline.Segments, bounds
}

// place sets c's position on a shelf, and reports whether there was room. To waste little space, it passes over
// shelves that are over one and a half times the height that c needs.
func (a *Atlas) place(c *Cell) bool {
	height := (c.H + shelfStep - 1) / shelfStep * shelfStep
	for i := range a.shelves {
		if s := &a.shelves[i]; s.height >= height && s.height <= height*3/2 && s.used+c.W <= Side {
			c.X, c.Y = s.used, s.y
			s.used += c.W
			return true
		}
	}
	if a.bottom+height > Side {
		return false
	}
	c.X, c.Y = 0, a.bottom
	a.shelves = append(a.shelves, shelf{y: a.bottom, height: height, used: c.W})
	a.bottom += height
	return true
}

// rasterise draws an outline into c's part of the atlas, and marks those rows as dirty.
func (a *Atlas) rasterise(segments []font.Segment, origin fixed.Point26_6, c Cell) {
	a.raster.Reset(c.W, c.H)
	a.raster.DrawOp = draw.Src
	for _, s := range segments {
		var x, y [3]float32
		for i, p := range s.Args {
			x[i], y[i] = (p.X+float32(origin.X))/64, (p.Y+float32(origin.Y))/64 // from 26.6 fixed point
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			a.raster.ClosePath() // a PostScript outline may leave its last contour open
			a.raster.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			a.raster.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			a.raster.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			a.raster.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	a.raster.ClosePath()
	a.mask = image.Alpha{Pix: a.Pix, Stride: Side, Rect: image.Rect(0, 0, Side, Side)}
	a.raster.Draw(&a.mask, image.Rect(c.X, c.Y, c.X+c.W, c.Y+c.H), image.Opaque, image.Point{})

	if a.dirtyFrom == a.dirtyUntil {
		a.dirtyFrom = c.Y
	}
	a.dirtyFrom = min(a.dirtyFrom, c.Y)
	a.dirtyUntil = max(a.dirtyUntil, c.Y+c.H)
}
