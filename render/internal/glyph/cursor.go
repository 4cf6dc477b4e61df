package glyph

import (
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
)

// Cursor steps along a line of text, and adds up the characters' advances and kerning. Like all lengths in this
// file, its position is in ems. Drawing and measuring both use it, so they agree.
type Cursor struct {
	X float32 // the position after the latest character

	font *Font
	last sfnt.GlyphIndex // the latest glyph, for kerning; 0 if it came from the fallback font, or the font has no kerning
}

// Cursor returns a cursor at the start of a line.
func (f *Font) Cursor() Cursor { return Cursor{font: f} }

// Next steps over r, and returns its glyph and the glyph's position.
func (c *Cursor) Next(r rune) (char Char, x float32) {
	char = c.font.Char(r)
	var own sfnt.GlyphIndex
	if char.Font == c.font && c.font.kerning != nil {
		own = char.Index
	}
	if own != 0 && c.last != 0 {
		c.X += c.font.kern(c.last, own)
	}
	x = c.X
	c.X = x + char.Advance
	c.last = own
	return char, x
}

// Measure returns the width of text's longest line and the height of all its lines.
func (f *Font) Measure(text string) (width, height float32) {
	height = f.Ascent + f.Descent
	cursor := f.Cursor()
	for _, r := range text {
		if r == '\n' {
			cursor = f.Cursor()
			height += f.LineHeight
			continue
		}
		cursor.Next(r)
		width = max(width, cursor.X)
	}
	return width, height
}

// Caret returns the position of the top of a text caret that stands before the byte at index.
func (f *Font) Caret(text string, index int) (x, y float32) {
	cursor := f.Cursor()
	for i, r := range text {
		_, start := cursor.Next(r)
		if i >= index {
			return start, y
		}
		if r == '\n' {
			cursor = f.Cursor()
			y += f.LineHeight
		}
	}
	return cursor.X, y
}

// CaretAt returns the byte index of the caret position that is nearest to a point.
func (f *Font) CaretAt(text string, x, y float32) int {
	first := 0
	for ; y >= f.LineHeight; y -= f.LineHeight {
		end := strings.IndexByte(text[first:], '\n')
		if end < 0 {
			break
		}
		first += end + 1
	}
	cursor := f.Cursor()
	for i, r := range text[first:] {
		char, start := cursor.Next(r)
		beforeMiddle := x < start+char.Advance/2
		if r == '\n' || r == '\r' || beforeMiddle && (i == 0 || !unicode.IsMark(r)) {
			return first + i
		}
	}
	return len(text)
}
