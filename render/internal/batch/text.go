package batch

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/math/fixed"

	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// This file turns strings into quads, one for each glyph. Text is only queued while a frame is built, because
// its size in pixels depends on the camera. List.Finish then lays it out: each glyph's bitmap goes into the
// glyph atlas, its record (the description of its quad) into List.Words, and a Ref to the record into
// List.Order.

// Font sizes, in pixels per em.
const (
	minSize = 1 // smaller text is not drawn
	// Up to subpixelSize a glyph has a bitmap for each quarter of a pixel that
	// it may start at, or the spacing would look uneven.
	subpixelSize = 32
	// Up to exactSize a bitmap is made for the size in use. Larger text shares
	// bitmaps at powers of two, or a growing title would flood the atlas.
	exactSize = 96
	// Every glyph of both built-in fonts fits in the atlas at all powers of two up to floorSize, so sizeLimit
	// never goes lower.
	floorSize = 32
)

// Text places a layout, which is always drawn upright.
type Text struct {
	Layout *glyph.Layout
	X, Y   float32 // the anchor, in world or screen units
	Size   float32 // the em, in the same units
	Align  float32 // how much of each line lies left of the anchor, from 0 to 1
	Drop   float32 // from the anchor down to the first baseline, in ems
	Pitch  float32 // from one baseline to the next, in ems
	Color  RGBA
}

// textQueue is the part of a List that concerns text.
type textQueue struct {
	texts []Text

	full   bool    // a glyph has found no room in the atlas
	demand float32 // an estimate of the atlas area that the frame's text needs

	// When one frame's text overflows the whole atlas, bitmaps are made no larger than sizeLimit, which is
	// otherwise 0. The limit is lifted once the demand is well below overflowDemand, the demand of that frame.
	sizeLimit      float32
	overflowDemand float32
}

// Text queues t, and returns a Ref that draws it. Its glyphs are placed by Finish, for each view,
// when the projections are known.
func (l *List) Text(t Text, state State) Ref {
	l.texts = append(l.texts, t)
	return l.addSpecial(special{State: state, record: IsShape, text: len(l.texts)})
}

// ForgetGlyphs empties the glyph atlas, and lets go of every font. Call it right after Reset.
func (l *List) ForgetGlyphs() {
	l.Glyphs.Clear()
	clear(l.texts[:cap(l.texts)])
}

// fitGlyphs calls emit, which lays out all text, until every glyph has found room in the atlas. If they do not
// fit, it clears the atlas, and then tries ever smaller bitmaps.
func (l *List) fitGlyphs(emit func()) {
	fits := func() bool {
		l.full = false
		l.demand = 0
		emit()
		return !l.full
	}
	done := fits()
	if l.sizeLimit != 0 && l.demand < l.overflowDemand/2 {
		l.sizeLimit = 0
		done = fits()
	}
	if done {
		return
	}
	for {
		l.Glyphs.Clear()
		if fits() || l.sizeLimit == floorSize {
			return
		}
		if l.sizeLimit == 0 {
			l.sizeLimit = glyph.MaxSize
		}
		l.sizeLimit /= 2
		l.overflowDemand = l.demand
	}
}

// layOut adds to Words and Order the glyphs of t that may be visible in run, the draw call that will draw them.
func (l *List) layOut(t *Text, run *Run) {
	size := t.Size * run.Projection.Scale
	if !(size >= minSize) || math.IsInf(float64(size), 0) {
		return
	}
	bitmap := min(size, glyph.MaxSize)
	l.demand += bitmap * bitmap * float32(t.Layout.Glyphs)

	anchor := run.Projection.Matrix.Mul3x1(mgl32.Vec3{t.X, t.Y, 1})
	baseline := anchor.Y() + t.Drop*size
	for i := 0; i < len(t.Layout.Lines) && !l.full; i, baseline = i+1, baseline+t.Pitch*size {
		line := &t.Layout.Lines[i]
		// Skip a line that is clipped away. Glyphs are taken to reach at most two ems above the baseline and one below.
		if baseline+size > float32(run.Clip.Min.Y) && baseline-2*size < float32(run.Clip.Max.Y) {
			l.layOutLine(t, line, run.Clip, anchor.X(), round(baseline), size)
		}
	}
}

// layOutLine adds the glyphs of one line. x is its anchor and y its baseline, and they and size are in pixels.
func (l *List) layOutLine(t *Text, line *glyph.Line, clip image.Rectangle, x, y, size float32) {
	x -= line.Width * size * t.Align
	x = round(x) // so that a moving label does not shimmer
	bitmap, stretch := l.bitmapSize(size)
	steps := float32(1) // how many positions within a pixel a glyph may start at
	if size <= subpixelSize && l.sizeLimit == 0 {
		steps = 4
	}

	for _, g := range line.Glyphs {
		pen := round((x+g.X*size)*steps) / steps // the glyph's origin, in pixels
		// A glyph is taken to reach at most one em left of its origin and two right.
		if !(pen+2*size > float32(clip.Min.X) && pen-size < float32(clip.Max.X)) {
			continue
		}
		whole := float32(math.Floor(float64(pen)))
		// A cell is a bitmap's place in the atlas. Size and Shift, the origin's offset into its pixel, are in 64ths of a pixel.
		cell, ok := l.Glyphs.Get(glyph.Key{
			Face: g.Face, ID: g.ID, Size: fixed.Int26_6(bitmap * 64), Shift: uint16((pen - whole) * 64),
		})
		if !ok {
			l.full = true
			return
		}

		w, h := float32(cell.W), float32(cell.H)
		record, ref := l.Shape()
		record.Kind = Glyph
		record.Opacity = math.MaxUint8
		record.Fill = t.Color
		record.X = whole + float32(cell.Left)*stretch
		record.Y = y + round(g.Y*size) + float32(cell.Top)*stretch
		record.Geometry = [6]float32{w * stretch, h * stretch, float32(cell.X), float32(cell.Y), w, h}
		l.Order = append(l.Order, ref)
	}
}

// bitmapSize returns the size at which to rasterise text, and by how much to stretch it.
func (l *List) bitmapSize(size float32) (bitmap, stretch float32) {
	limit := l.sizeLimit
	if limit == 0 {
		if size <= exactSize {
			return round(size*4) / 4, 1 // to the nearest quarter of a pixel, so that close sizes share bitmaps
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
