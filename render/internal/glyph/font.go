// Package glyph measures text and rasterises it into one atlas of fixed size.
//
// A Font gives metrics in ems, so a text's width is proportional to its size
// and does not depend on the display. An Atlas holds coverage bitmaps at the
// pixel sizes in use. It never evicts one glyph: when it is full its owner
// clears it and lays the frame's text out again. Neither type is safe for
// concurrent use.
package glyph

import (
	"fmt"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// tabSpaces is the width of a tab.
const tabSpaces = 4

// Font is a typeface. Its lengths are in ems.
type Font struct {
	Ascent, Descent, CapHeight, LineHeight float32

	outlines *sfnt.Font
	buf      sfnt.Buffer
	chars    map[rune]Char // only the runes that the font has, which bounds it
	missing  Char
}

// Char is what a font draws for a rune.
type Char struct {
	Index   sfnt.GlyphIndex
	Advance float32
	Blank   bool // nothing to draw
}

// Fonts holds the built-in typefaces, each parsed on first use.
type Fonts struct{ regular, bold *Font }

// Get returns the regular or the bold font.
func (fs *Fonts) Get(bold bool) *Font {
	slot, ttf := &fs.regular, goregular.TTF
	if bold {
		slot, ttf = &fs.bold, gobold.TTF
	}
	if *slot == nil {
		*slot = parse(ttf)
	}
	return *slot
}

func parse(ttf []byte) *Font {
	f := &Font{outlines: must(sfnt.Parse(ttf)), chars: map[rune]Char{}}
	m := must(f.outlines.Metrics(&f.buf, f.em(), font.HintingNone))
	f.Ascent, f.Descent = f.ems(m.Ascent), f.ems(m.Descent)
	f.CapHeight, f.LineHeight = f.ems(m.CapHeight), f.ems(m.Height)
	f.missing = f.load(0)
	return f
}

// must is for reads of the embedded fonts, which fail only in a damaged build.
func must[T any](v T, err error) T {
	if err != nil {
		panic(fmt.Errorf("render: read the built-in font: %w", err))
	}
	return v
}

// em is the size at which one 26.6 step is one font unit, so nothing rounds.
func (f *Font) em() fixed.Int26_6 { return fixed.Int26_6(f.outlines.UnitsPerEm()) }

func (f *Font) ems(v fixed.Int26_6) float32 { return float32(v) / float32(f.em()) }

func (f *Font) load(i sfnt.GlyphIndex) Char {
	advance := must(f.outlines.GlyphAdvance(&f.buf, i, f.em(), font.HintingNone))
	segments := must(f.outlines.LoadGlyph(&f.buf, i, f.em(), nil))
	return Char{Index: i, Advance: f.ems(advance), Blank: len(segments) == 0}
}

// Char looks r up. A rune that the font lacks gets its placeholder box, unless
// it is not meant to be seen.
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
	i := must(f.outlines.GlyphIndex(&f.buf, r))
	switch {
	case i != 0:
		c := f.load(i)
		f.chars[r] = c
		return c
	case unicode.IsSpace(r):
		return f.Char(' ')
	default:
		return f.missing
	}
}

// Measure returns the width of text's longest line and the height of all its lines.
func (f *Font) Measure(text string) (width, height float32) {
	height = f.Ascent + f.Descent
	var x float32
	for _, r := range text {
		if r == '\n' {
			x = 0
			height += f.LineHeight
			continue
		}
		x += f.Char(r).Advance
		width = max(width, x)
	}
	return width, height
}
