package batch

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/math/fixed"

	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// Sizes in pixels to the em.
const (
	minSize = 1 // smaller text is not drawn
	// Up to subpixelSize a glyph has a bitmap for each quarter of a pixel that
	// it may start at, or the spacing would look uneven.
	subpixelSize = 32
	// Up to exactSize a bitmap is made for the size in use. Larger text shares
	// bitmaps at powers of two, or a growing title would flood the atlas.
	exactSize = 96
	// Every glyph of both fonts fits in the atlas at all powers of two up to floorSize.
	floorSize = 32
)

// Text places a string, which is always drawn upright.
type Text struct {
	Font  *glyph.Font
	X, Y  float32 // the anchor, in the units of the key's space
	Size  float32 // the em, in the same units
	Align float32 // how much of each line lies left of the anchor, from 0 to 1
	Drop  float32 // from the anchor down to the first baseline, in ems
	Color RGBA
}

type queuedText struct {
	Text
	space                Space
	firstRune, endRune   int
	firstGlyph, endGlyph int
}

// lettering is the part of a List that concerns text.
type lettering struct {
	texts  []queuedText
	runes  []rune
	glyphs []Instance

	// When one frame's text overflows the whole atlas, bitmaps are held to
	// sizeLimit until the demand is well below what it was then.
	sizeLimit     float32
	crowdedDemand float32
}

// AddText queues s. It is laid out by Finish, when the projections are known.
func (l *List) AddText(key Key, s string, t Text) {
	l.finished = false
	first := len(l.runes)
	for _, r := range s {
		l.runes = append(l.runes, r)
	}
	l.items = append(l.items, item{key: key, index: uint32(len(l.texts)), isText: true})
	l.texts = append(l.texts, queuedText{Text: t, space: key.space(), firstRune: first, endRune: len(l.runes)})
}

func (l *List) layOutTexts() {
	var demand float32
	for i := range l.texts {
		t := &l.texts[i]
		if size := min(t.Size*l.Projections[t.space].Scale, glyph.MaxSize); size >= minSize {
			demand += size * size * float32(t.endRune-t.firstRune)
		}
	}
	if l.sizeLimit != 0 && demand < l.crowdedDemand/2 {
		l.sizeLimit = 0
	}
	if l.tryTexts() {
		return
	}
	for l.Atlas.Clear(); !l.tryTexts() && l.sizeLimit != floorSize; l.Atlas.Clear() {
		if l.sizeLimit == 0 {
			l.sizeLimit = glyph.MaxSize
		}
		l.sizeLimit, l.crowdedDemand = l.sizeLimit/2, demand
	}
}

// tryTexts lays out all text, and reports whether the atlas had room for it.
func (l *List) tryTexts() bool {
	l.glyphs = l.glyphs[:0]
	fits := true
	for i := range l.texts {
		t := &l.texts[i]
		t.firstGlyph = len(l.glyphs)
		fits = fits && l.layOut(t)
		t.endGlyph = len(l.glyphs)
	}
	return fits
}

func (l *List) layOut(t *queuedText) bool {
	view := &l.Projections[t.space]
	size := t.Size * view.Scale
	if !(size >= minSize) || math.IsInf(float64(size), 0) {
		return true
	}
	anchor := view.Matrix.Mul3x1(mgl32.Vec3{t.X, t.Y, 1})
	baseline := anchor.Y() + t.Drop*size
	for rest := l.runes[t.firstRune:t.endRune]; len(rest) > 0; baseline += t.Font.LineHeight * size {
		line := rest
		rest = nil
		if i := slices.Index(line, '\n'); i >= 0 {
			line, rest = line[:i], line[i+1:]
		}
		if baseline+size > float32(view.Clip.Min.Y) && baseline-2*size < float32(view.Clip.Max.Y) &&
			!l.layOutLine(t, line, anchor.X(), round(baseline), size) {
			return false
		}
	}
	return true
}

func (l *List) layOutLine(t *queuedText, line []rune, x, y, size float32) bool {
	if t.Align != 0 {
		for _, r := range line {
			x -= t.Font.Char(r).Advance * size * t.Align
		}
	}
	x = round(x) // so that a moving label keeps its looks
	clip := l.Projections[t.space].Clip
	bitmap, stretch := l.bitmapSize(size)
	steps := float32(1)
	if size <= subpixelSize && l.sizeLimit == 0 {
		steps = 4
	}
	for _, r := range line {
		char := t.Font.Char(r)
		pen := round(x*steps) / steps
		x += char.Advance * size
		if char.Blank || !(pen+2*size > float32(clip.Min.X) && pen-size < float32(clip.Max.X)) {
			continue
		}
		whole := float32(math.Floor(float64(pen)))
		cell, ok := l.Atlas.Get(glyph.Key{
			Font: t.Font, Index: char.Index, Size: fixed.Int26_6(bitmap * 64), Shift: uint16((pen - whole) * 64),
		})
		if !ok {
			return false
		}
		w, h := float32(cell.W), float32(cell.H)
		l.glyphs = append(l.glyphs, Instance{
			Kind: Glyph, Opacity: math.MaxUint8, Fill: t.Color,
			X: whole + float32(cell.Left)*stretch, Y: y + float32(cell.Top)*stretch,
			Geometry: [6]float32{w * stretch, h * stretch, float32(cell.X), float32(cell.Y), w, h},
		})
	}
	return true
}

// bitmapSize returns the size at which to rasterise text, and by how much to stretch it.
func (l *List) bitmapSize(size float32) (bitmap, stretch float32) {
	limit := l.sizeLimit
	if limit == 0 {
		if size <= exactSize {
			return round(size*4) / 4, 1
		}
		limit = glyph.MaxSize
	}
	bitmap = minSize
	for bitmap < size && bitmap < limit {
		bitmap *= 2
	}
	return bitmap, size / bitmap
}

func round(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }
