// Package glyph measures text and rasterises it into one atlas of fixed size.
//
// A Font gives metrics in ems, so a text's width is proportional to its size
// and does not depend on the display. An Atlas holds coverage bitmaps at the
// pixel sizes in use. It never evicts one glyph: when it is full its owner
// clears it and lays the frame's text out again. Neither type is safe for
// concurrent use.
package glyph

import (
	"cmp"
	"fmt"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	tabSpaces = 4       // the width of a tab
	maxPairs  = 1 << 16 // the most pairs whose kerning is remembered
)

// Font is a typeface. Its lengths are in ems.
type Font struct {
	Ascent, Descent, CapHeight, LineHeight float32

	outlines *sfnt.Font
	fallback *Font       // supplies the glyphs that this font lacks; nil for a built-in font
	report   func(error) // gets the first error in reading the font, and is nil after that
	buf      sfnt.Buffer
	chars    map[rune]Char                  // a cache of only the runes that the font maps to a glyph, so its size is bounded
	kerning  map[[2]sfnt.GlyphIndex]float32 // by pair of glyphs
	missing  Char                           // drawn for a rune that no font has
}

// Char is what is drawn for a rune.
type Char struct {
	Font    *Font // the font that has the glyph; nil if none does
	Advance float32
	Index   sfnt.GlyphIndex
	Blank   bool // nothing to draw
}

// Fonts holds the built-in typefaces, each parsed on first use.
type Fonts struct{ regular, bold *Font }

// Get returns the regular or the bold font.
func (fs *Fonts) Get(bold bool) *Font {
	slot := &fs.regular
	ttf := goregular.TTF
	if bold {
		slot = &fs.bold
		ttf = gobold.TTF
	}
	if *slot == nil {
		fail := func(err error) { panic(fmt.Errorf("render: read the built-in font: %w", err)) } // a damaged build
		outlines, err := sfnt.Parse(ttf)
		if err != nil {
			fail(err)
		}
		*slot = New(outlines, nil, fail)
		(*slot).missing, _ = (*slot).load(0) // glyph 0 is a font's symbol for a missing character
	}
	return *slot
}

// New returns a font that takes from fallback the glyphs that it lacks or cannot read.
// The first error in reading the font, now or later, is passed to report. If the font's metrics cannot be
// read, New returns fallback itself.
func New(outlines *sfnt.Font, fallback *Font, report func(error)) *Font {
	f := &Font{outlines: outlines, fallback: fallback, report: report, chars: map[rune]Char{}}
	m, err := outlines.Metrics(&f.buf, f.em(), font.HintingNone)
	if !f.check(err) {
		return fallback
	}
	f.Ascent = f.ems(m.Ascent)
	f.Descent = f.ems(m.Descent)
	f.CapHeight = cmp.Or(f.ems(max(m.CapHeight, -m.CapHeight)), 0.7) // sfnt's is negative if it had to measure an H; 0.7 is a typical value
	f.LineHeight = cmp.Or(f.ems(m.Height), 1)
	if fallback != nil { // the built-in fonts have no kerning
		f.kerning = map[[2]sfnt.GlyphIndex]float32{}
	}
	return f
}

// check reports whether err is nil. It passes the font's first error to f.report.
func (f *Font) check(err error) bool {
	if err != nil && f.report != nil {
		f.report(err)
		f.report = nil
	}
	return err == nil
}

// em returns the size to ask package sfnt for. At that size, the least step of its 26.6 fixed-point results is one
// of the font's own design units, so that nothing is rounded.
func (f *Font) em() fixed.Int26_6 { return fixed.Int26_6(f.outlines.UnitsPerEm()) }

// ems converts font units to ems.
func (f *Font) ems(v fixed.Int26_6) float32 { return float32(v) / float32(f.em()) }

// load reads a glyph's metrics, and reports whether it is undamaged.
func (f *Font) load(i sfnt.GlyphIndex) (Char, bool) {
	advance, err := f.outlines.GlyphAdvance(&f.buf, i, f.em(), font.HintingNone)
	segments, loadErr := f.outlines.LoadGlyph(&f.buf, i, f.em(), nil)
	ok := f.check(cmp.Or(err, loadErr))
	return Char{Font: f, Index: i, Advance: f.ems(advance), Blank: len(segments) == 0}, ok
}

// Char looks r up. A rune that no font has gets a placeholder box, unless it is not
// meant to be seen.
func (f *Font) Char(r rune) Char {
	if c, ok := f.chars[r]; ok {
		return c
	}
	if r == '\t' {
		return Char{Advance: tabSpaces * f.Char(' ').Advance, Blank: true}
	}
	if unicode.IsControl(r) || unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r) {
		return Char{Blank: true}
	}
	i, err := f.outlines.GlyphIndex(&f.buf, r)
	switch {
	case f.check(err) && i != 0:
		c, ok := f.load(i)
		if !ok {
			c = f.fallback.Char(r)
		}
		f.chars[r] = c
		return c
	case f.fallback != nil:
		return f.fallback.Char(r)
	case unicode.IsSpace(r):
		return f.Char(' ')
	default:
		return f.missing
	}
}

// kern returns what to add to the gap between two glyphs.
func (f *Font) kern(left, right sfnt.GlyphIndex) float32 {
	pair := [2]sfnt.GlyphIndex{left, right}
	gap, ok := f.kerning[pair]
	if !ok {
		if len(f.kerning) == maxPairs {
			clear(f.kerning)
		}
		units, _ := f.outlines.Kern(&f.buf, left, right, f.em(), font.HintingNone) // most pairs are not found
		gap = f.ems(units)
		f.kerning[pair] = gap
	}
	return gap
}
