package batch

import (
	"math"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
	"github.com/colonnade-engine/colonnade/render/internal/raster"
)

// This file turns a text into quads. Each glyph's bitmap goes into the glyph atlas, its record into List.Words, and a Ref
// to the record into List.Order.
//
// A text has up to three coats, each of one quad for every glyph: the shadows, then the outlines, then the letters. If
// they are opaque, that is all. If not, the lower coats would show through the upper ones, and look darker where two
// glyphs' outlines overlap. So their records are then of the kinds GlyphOutline and GlyphShadow. Such a record is linked to
// its two neighbours in the line, and the shader leaves out what they and the upper coat cover.

// glyphRecord is a Shape of one of the glyphs' kinds, with its fields named for that.
type glyphRecord struct {
	corner engine.Vec2 // the top left one, in pixels
	angle  float32     // about the corner, clockwise
	kind   uint32      // the Kind, in the place that a Shape has it

	size           engine.Vec2 // in pixels; negative in a mirror
	cell, cellSize engine.Vec2 // in the atlas

	// The fields below, apart from fill, are for GlyphOutline and GlyphShadow. Their lengths are in texels.
	place engine.Vec2 // the corner in the text's frame, to find the neighbours by
	fill  RGBA
	links glyphLinks
	shift engine.Vec2 // how far this coat lies from the one above
}

// glyphLinks holds, from its low byte up: the alpha of the coat above, and the words back to the previous record and on to
// the next, or 0 for none.
type glyphLinks uint32

const previousBit, nextBit = 8, 16

// This fails to compile unless the two kinds of record have the same size.
var _ [unsafe.Sizeof(Shape{})]byte = [unsafe.Sizeof(glyphRecord{})]byte{}

// coat is one layer of a text's quads.
type coat struct {
	kind   Kind
	color  RGBA
	under  bool        // it is a shadow or an outline
	spread float32     // how much larger its glyphs are than the letters, in the frame's units
	offset engine.Vec2 // in the frame's units
	cover  uint8       // the alpha of the coat above
	style  Style
}

// addGlyphs adds all the coats of a text.
func (l *List) addGlyphs(t *Text, f *textFrame, style Style) {
	if t.Outline.A != 0 || t.Shadow.A != 0 {
		l.addLowerCoats(t, f, style)
	}
	l.addCoat(t, f, &coat{kind: Glyph, color: t.Color, style: style})
}

func (l *List) addLowerCoats(t *Text, f *textFrame, style Style) {
	rim := max(defaultRim*f.size, 1)
	c := coat{under: true, style: style}
	if style.Blend == Alpha { // in the other modes, nothing hides what is under it
		c.cover = t.Color.A
	}
	if t.Outline.A != 0 {
		c.spread = rim
		if t.OutlineWidth > 0 {
			c.spread = min(t.OutlineWidth, maxOutline) * f.size
		}
	}

	if t.Shadow.A != 0 {
		shadow := c
		shadow.offset = t.ShadowOffset.Mul(f.size)
		if t.ShadowOffset == (engine.Vec2{}) {
			shadow.offset = engine.Vec2{X: rim, Y: rim}
		}
		if !f.transformed {
			shadow.offset = engine.Vec2{X: round(shadow.offset.X), Y: round(shadow.offset.Y)}
		}
		shadow.paint(GlyphShadow, t.Shadow, t.Color.A)
		l.addCoat(t, f, &shadow)
	}
	if c.spread >= f.stretch/16 { // a thinner outline rounds to none
		c.paint(GlyphOutline, t.Outline, t.Color.A)
		l.addCoat(t, f, &c)
	}
}

// paint gives a lower coat its colour, and the kind of record that it needs if anything shows through.
func (c *coat) paint(translucent Kind, color RGBA, opacity uint8) {
	c.color = color
	c.color.A = uint8((uint32(color.A)*uint32(opacity) + 127) / 255)
	c.kind = translucent
	if c.color.A == math.MaxUint8 && c.cover == math.MaxUint8 {
		c.kind = Glyph
	}
}

// addCoat adds a coat of each line that may be visible.
func (l *List) addCoat(t *Text, f *textFrame, c *coat) {
	top := f.visible.Min.Y - reachDown*f.size - c.offset.Y
	bottom := f.visible.Max.Y + reachUp*f.size - c.offset.Y
	baseline := f.anchor.Y + t.Drop*f.size
	for i := range t.Layout.Lines {
		if line := &t.Layout.Lines[i]; baseline > top && baseline < bottom && !l.full {
			start := engine.Vec2{X: f.anchor.X - line.Width*f.size*t.Align, Y: baseline}
			if !f.transformed {
				start = engine.Vec2{X: round(start.X), Y: round(start.Y)} // so that a moving label does not shimmer
			}
			l.addLine(line.Glyphs, start.Add(c.offset), f, c)
		}
		baseline += t.Pitch * f.size
	}
}

// addLine adds a coat of the glyphs of one line, whose baseline begins at start.
func (l *List) addLine(glyphs []glyph.Glyph, start engine.Vec2, f *textFrame, c *coat) {
	flags := IsShape
	stride := ShapeWords
	if c.style.Flags()&IsStyled != 0 {
		flags |= c.style.Flags()
		stride++
	}
	l.Words = grow(l.Words, len(glyphs)*stride)
	l.Order = grow(l.Order, len(glyphs))

	style := glyph.NewStyle(f.bitmap, c.spread/f.stretch)
	left := f.visible.Min.X - reachRight*f.size
	right := f.visible.Max.X + reachLeft*f.size
	var previous *glyphRecord
	var previousZoom float32
	for i := range glyphs {
		g := &glyphs[i]
		pen := engine.Vec2{X: start.X + g.X*f.size, Y: start.Y}
		if !(pen.X > left && pen.X < right) {
			continue
		}
		key := glyph.Key{Face: g.Face, ID: g.ID, Style: style}
		pen, key.Style = f.snap(pen, g.Y*f.size, style)
		cell := l.Glyphs.Recent(key)
		kind := c.kind
		if cell == nil || cell.Format == raster.Color {
			cell, kind = l.findCell(key, c)
		}
		if cell == nil {
			l.full = true
			return
		}
		if cell.W == 0 {
			continue
		}

		first := len(l.Words) + stride - ShapeWords
		l.Words = l.Words[:first+ShapeWords]
		if stride > ShapeWords {
			l.Words[first-1] = c.style.Word()
		}
		l.Order = append(l.Order, Ref(first)|flags)
		out := (*glyphRecord)(unsafe.Pointer(&l.Words[first])) // it has ShapeWords words, and no pointers

		zoom := cell.Zoom * f.stretch
		corner := engine.Vec2{X: pen.X + cell.Left*zoom, Y: pen.Y + cell.Top*zoom}
		out.corner = corner
		out.angle = f.angle
		out.kind = uint32(kind)
		out.size = engine.Vec2{X: cell.W * zoom, Y: cell.H * zoom}
		out.cell = engine.Vec2{X: cell.X, Y: cell.Y}
		out.cellSize = engine.Vec2{X: cell.W, Y: cell.H}
		out.place = engine.Vec2{}
		out.fill = c.color
		out.links = 0
		out.shift = engine.Vec2{}
		if f.transformed {
			out.corner = f.origin.Add(f.across.Mul(corner.X)).Add(f.below.Mul(corner.Y))
			out.size = engine.Vec2{X: out.size.X * f.scale.X, Y: out.size.Y * f.scale.Y}
		}
		if kind >= GlyphOutline {
			out.place = corner.Mul(1 / zoom)
			out.shift = c.offset.Mul(1 / zoom)
			out.links = glyphLinks(c.cover)
			if zoom == previousZoom { // or the two would count in different texels
				out.links |= glyphLinks(stride) << previousBit
				previous.links |= glyphLinks(stride) << nextBit
			}
			previous = out
			previousZoom = zoom
		}
	}
}

// snap returns where a glyph's bitmap has its origin, and the style of that bitmap. drop is how far the glyph lies below pen.
func (f *textFrame) snap(pen engine.Vec2, drop float32, style glyph.Style) (engine.Vec2, glyph.Style) {
	switch {
	case f.transformed:
		return engine.Vec2{X: pen.X, Y: pen.Y + drop}, style
	case drop != 0:
		pen.Y += round(drop)
	}
	if !f.shifts {
		return engine.Vec2{X: round(pen.X), Y: pen.Y}, style
	}
	steps := int(round(pen.X * glyph.Shifts))
	shift := steps & (glyph.Shifts - 1)
	return engine.Vec2{X: float32(steps-shift) / glyph.Shifts, Y: pen.Y}, style.Shifted(shift)
}

// findCell returns the cell that shows a glyph in a coat, or nil if the atlas is full, and the kind of record for it.
func (l *List) findCell(key glyph.Key, c *coat) (*glyph.Cell, Kind) {
	cell := l.Glyphs.Get(key)
	switch {
	case cell == nil || cell.Format != raster.Color:
		return cell, c.kind
	case c.under:
		key.Style = key.Style.Silhouette()
		return l.Glyphs.Get(key), c.kind
	case cell.UsesForeground:
		key.Style = key.Style.Inked(c.color.R, c.color.G, c.color.B)
		cell = l.Glyphs.Get(key)
	}
	return cell, ColorGlyph
}
