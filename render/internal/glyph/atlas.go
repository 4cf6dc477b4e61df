package glyph

import (
	"image/color"

	"github.com/go-text/typesetting/font"

	"github.com/colonnade-engine/colonnade/render/internal/raster"
)

// This file packs the bitmaps of glyphs into one texture of one channel. A bitmap with more channels, such as an emoji's,
// has its planes side by side. So colour costs no second texture, and no draw call.

const (
	// Side is the atlas's width and height in texels, of one byte each.
	Side = raster.MaxWidth
	// MaxSize is the largest size, in pixels per em, that a Style can have.
	MaxSize = 512
	// Shifts is how many places within a pixel a glyph's origin can have.
	Shifts = 4

	shelfStep  = 8       // a shelf's height is a multiple of this, so that glyphs of similar height share a shelf
	maxCells   = 1 << 17 // blank cells take no room, so the room alone would not bound the memory
	recentBits = 12
)

// Style is all that a bitmap depends on besides its glyph. It is one number, so that keys compare quickly.
type Style uint64

// The fields of a Style, by their lowest bits. Below sizeBit is the shift. The size and the spread are in eighths of a pixel.
const (
	sizeBit       = 2
	spreadBit     = 16
	silhouetteBit = 30
	foregroundBit = 32

	lengthMask = 1<<14 - 1
	perPixel   = 8
)

// NewStyle returns the style for a size in pixels to the em. Unless spread is 0, the bitmap also has the glyph grown by
// that many pixels. Neither may be negative, or over MaxSize.
func NewStyle(size, spread float32) Style {
	return Style(int32(size*perPixel+0.5))<<sizeBit | Style(int32(spread*perPixel+0.5))<<spreadBit
}

// Shifted returns s with the glyph's origin some steps into its pixel, from 0 to below Shifts.
func (s Style) Shifted(steps int) Style { return s | Style(steps) }

// Silhouette returns s for only the coverage of a colour glyph.
func (s Style) Silhouette() Style { return s | 1<<silhouetteBit }

// Inked returns s for a colour glyph that has parts in the text's colour.
func (s Style) Inked(r, g, b uint8) Style {
	return s | (Style(r)|Style(g)<<8|Style(b)<<16)<<foregroundBit
}

// Key names one bitmap.
type Key struct {
	Face  *Face
	ID    font.GID
	Style Style
}

func (k Key) request() raster.Request {
	ink := k.Style >> foregroundBit
	return raster.Request{
		Face:       k.Face.Outlines,
		Glyph:      k.ID,
		Size:       float32(k.Style>>sizeBit&lengthMask) / perPixel,
		Shift:      float32(k.Style%Shifts) / Shifts,
		Spread:     float32(k.Style>>spreadBit&lengthMask) / perPixel,
		Silhouette: k.Style == k.Style.Silhouette(),
		Foreground: color.NRGBA{R: uint8(ink), G: uint8(ink >> 8), B: uint8(ink >> 16), A: 255},
	}
}

// Cell is a bitmap's place in the atlas. That of a blank glyph is zero.
type Cell struct {
	X, Y, W, H float32 // the first plane, in texels; any others follow on its right
	Left, Top  float32 // from the glyph's origin to the plane's corner, in texels with y down
	Zoom       float32 // pixels to the texel

	Format         raster.Format
	UsesForeground bool // the glyph needs a style that is [Style.Inked]
}

// shelf is a row of the atlas, which is filled from the left.
type shelf struct{ y, height, used int }

type recentCell struct {
	key  Key
	cell Cell
}

// Atlas packs bitmaps on shelves. The zero value is empty, and holds no memory.
type Atlas struct {
	// Pix is Side rows of Side values, or nil before the first glyph.
	Pix []byte

	cells      map[Key]Cell
	recent     []recentCell // a direct-mapped cache in front of cells, which would cost more than all else for a glyph
	shelves    []shelf
	bottom     int // where the next shelf starts
	dirtyFrom  int // the first row of Pix that has changed; see Dirty
	dirtyUntil int // the row after the last that has changed
	raster     raster.Rasterizer
}

// Clear forgets every bitmap.
func (a *Atlas) Clear() {
	clear(a.cells)
	clear(a.recent)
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

// hash returns k's place in Atlas.recent.
func (k Key) hash() uint64 {
	return (uint64(k.Style) + uint64(k.ID)<<44) * 0x9e3779b97f4a7c15 >> (64 - recentBits)
}

// Recent is a quick [Atlas.Get] that can be inlined. It returns nil unless k has been asked for lately.
func (a *Atlas) Recent(k Key) *Cell {
	if i := k.hash(); i < uint64(len(a.recent)) && a.recent[i].key == k {
		return &a.recent[i].cell
	}
	return nil
}

// Get returns k's cell, which is valid until the next call, or nil if there is no room. It rasterises the glyph if need be.
func (a *Atlas) Get(k Key) *Cell {
	if a.Pix == nil {
		a.Pix = make([]byte, Side*Side)
		a.cells = map[Key]Cell{}
		a.recent = make([]recentCell, 1<<recentBits)
	}
	cell, found := a.cells[k]
	if !found {
		if len(a.cells) == maxCells || !a.add(k, &cell) {
			return nil
		}
		a.cells[k] = cell
	}
	recent := &a.recent[k.hash()]
	*recent = recentCell{k, cell}
	return &recent.cell
}

// add rasterises a glyph into a new cell, and reports whether there was room.
func (a *Atlas) add(k Key, cell *Cell) bool {
	bitmap, err := a.raster.Draw(k.request())
	if err != nil {
		k.Face.Report(k.ID, err)
	}
	if bitmap.Bounds.Empty() {
		return true
	}
	width, height := bitmap.Bounds.Dx(), bitmap.Bounds.Dy()
	x, y, ok := a.place(width*int(bitmap.Format), height)
	if !ok {
		return false
	}

	for i := range int(bitmap.Format) {
		plane := bitmap.Plane(i)
		for row := range height {
			copy(a.Pix[(y+row)*Side+x+i*width:], plane[row*width:][:width])
		}
	}
	if a.dirtyFrom == a.dirtyUntil {
		a.dirtyFrom = y
	}
	a.dirtyFrom = min(a.dirtyFrom, y)
	a.dirtyUntil = max(a.dirtyUntil, y+height)

	*cell = Cell{
		X: float32(x), Y: float32(y), W: float32(width), H: float32(height),
		Left: float32(bitmap.Bounds.Min.X), Top: float32(bitmap.Bounds.Min.Y), Zoom: bitmap.Zoom,
		Format: bitmap.Format, UsesForeground: bitmap.UsesForeground,
	}
	return true
}

// place finds room on a shelf. To waste little space, it passes over shelves that are over one and a half times as high
// as it needs.
func (a *Atlas) place(width, height int) (x, y int, ok bool) {
	height = (height + shelfStep - 1) / shelfStep * shelfStep
	for i := range a.shelves {
		if s := &a.shelves[i]; s.height >= height && s.height <= height*3/2 && s.used+width <= Side {
			s.used += width
			return s.used - width, s.y, true
		}
	}
	if a.bottom+height > Side {
		return 0, 0, false
	}
	a.shelves = append(a.shelves, shelf{y: a.bottom, height: height, used: width})
	a.bottom += height
	return 0, a.bottom - height, true
}
