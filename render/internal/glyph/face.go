package glyph

import (
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// length is a distance in fixed point. Sums of integers do not depend on their order, so every way of laying a
// text out gives the same bits.
type length int64

const em length = 1 << 36

func (l length) ems() float32 { return float32(l) * (1 / float32(em)) }

// content says what a face has for a glyph.
type content uint8

const (
	unexamined content = iota
	missing            // glyph 0, or one that cannot be read
	blank
	monochrome
	coloured
)

// Face is one typeface, with its variation axes set.
type Face struct {
	// Outlines is for the rasteriser, which may call SetPpem on it. Shaping uses a font.Face of its own.
	Outlines *font.Face
	// Language chooses among the face's forms of a character. It may be empty, and is set before the face is used.
	Language language.Language

	report   func(error) // gets the first error in reading the face, and is nil after that
	source   *font.Face
	shaper   *harfbuzz.Font   // made on first use
	buffer   *harfbuzz.Buffer // holds the face's shaping plans, and the latest result
	unit     length           // one of the face's design units
	contents []content        // by glyph
	emoji    bool             // it is a font of emoji, whose digits and space are only parts of sequences
	broken   bool             // shaping with it has failed, so it is passed over

	// These serve plain text, and are made on first use; see plain.go.
	rules     *plainRules
	gaps      *[plainScripts]pairGaps // nil if the face has no lookups
	plainText []rune
}

// NewFace returns a face that passes the first error in reading source to report.
func NewFace(source *font.Face, report func(error)) *Face {
	f := &Face{Outlines: font.NewFace(source.Font), report: report, source: source, unit: em / length(source.Upem())}
	f.Outlines.SetCoords(source.Coords())
	f.emoji = !f.maps('A') && f.maps('😀')
	return f
}

// Report reports that a glyph cannot be drawn, unless the face has reported an error before.
func (f *Face) Report(id font.GID, err error) {
	if f.report == nil {
		return
	}
	const lastEmoji = 0x1faff
	for r := range rune(lastEmoji + 1) {
		if f.nominal(r) == id && id != 0 {
			f.fail(fmt.Errorf("draw %#U: %w", r, err))
			return
		}
	}
	f.fail(fmt.Errorf("draw glyph %d: %w", id, err))
}

// fail reports the face's first error.
func (f *Face) fail(err error) {
	if report := f.report; report != nil {
		f.report = nil
		report(err)
	}
}

// survive is deferred around calls into go-text, which trusts some of a font's offsets and so may panic.
func (f *Face) survive() {
	if p := recover(); p != nil {
		f.broken = true
		f.fail(fmt.Errorf("it is damaged, so the next font takes its place: %v", p))
	}
}

// nominal returns the glyph that the face maps r to, or 0.
func (f *Face) nominal(r rune) font.GID {
	defer f.survive()
	id, _ := f.source.NominalGlyph(r)
	return id
}

func (f *Face) maps(r rune) bool { return f.nominal(r) != 0 }

// hasVariant reports whether the face lists a glyph for r with a variation selector.
func (f *Face) hasVariant(r, selector rune) bool {
	defer f.survive()
	_, ok := f.source.VariationGlyph(r, selector)
	return ok
}

// content returns what the face has for a glyph.
func (f *Face) content(id font.GID) content {
	const maxGlyphs = 1 << 16
	if id == 0 || id >= maxGlyphs {
		return missing
	}
	if more := int(id) + 1 - len(f.contents); more > 0 {
		f.contents = append(f.contents, make([]content, more)...)
	}
	if f.contents[id] == unexamined {
		f.contents[id] = max(f.examine(id), missing)
	}
	return f.contents[id]
}

// examine reads a glyph to find its content.
func (f *Face) examine(id font.GID) content {
	defer f.survive()
	if _, ok := f.source.GlyphDataColor(id); ok {
		return coloured
	}
	bitmap, hasBitmap := f.source.GlyphDataBitmap(id)
	if hasBitmap && bitmap.Format != font.BlackAndWhite && bitmap.Format != font.BlackAndWhiteByteAligned {
		return coloured
	}
	outline, hasOutline := f.source.GlyphDataOutline(id)
	switch {
	case id == f.nominal(' ') && len(outline.Segments) == 0: // a font of bitmaps has nothing at all for its space
		return blank
	case len(outline.Segments) > 0 || hasBitmap || f.hasSVG(id):
		return monochrome
	case hasOutline:
		return blank
	default:
		return missing
	}
}

// hasSVG reports whether a glyph is described in SVG. The rasteriser shows a box for one that has nothing else.
func (f *Face) hasSVG(id font.GID) bool {
	_, ok := f.source.GlyphDataSVG(id)
	return ok
}

// run is a piece of a paragraph that is shaped in one call. The rest of the paragraph is its context.
type run struct {
	paragraph   []rune
	start, end  int
	script      language.Script
	rightToLeft bool
}

// shape shapes a run into f.buffer, in design units and from left to right. A glyph's cluster is an index into
// the paragraph. shape returns false if the face is broken.
func (f *Face) shape(r run) bool {
	defer f.survive()
	if f.broken {
		return false
	}
	if f.shaper == nil {
		f.shaper = newShaper(f.source)
		f.buffer = harfbuzz.NewBuffer()
	}
	f.buffer.Clear()
	f.buffer.AddRunes(r.paragraph, r.start, r.end-r.start)
	f.buffer.Props = harfbuzz.SegmentProperties{Language: f.Language, Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.rightToLeft {
		f.buffer.Props.Direction = harfbuzz.RightToLeft
	}
	f.buffer.Shape(f.shaper, nil)
	return true
}
