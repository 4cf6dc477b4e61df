package glyph

import (
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
)

// This file lays out plain text without shaping it or caching it, so that numbers which change in every frame are
// cheap and allocate nothing.
//
// A plain character is a grapheme by itself, is Latin or of no script, and never runs from right to left, so a line
// of them is shaped in one run for each face. lookups.go finds the characters and pairs that a face does more to
// than kern. For a text without those, the shaper's result is each character's own glyph and advance, plus a gap for
// each pair. Both are learned from the shaper, at first sight. Any other text is left to the shaper.

// A plain character has an index below plainCount. That is its code, for those of Latin-1. The symbols take the
// place of Latin-1's second block of control codes.
const (
	plainCount       = 256
	firstSymbolIndex = 0x80
)

var plainSymbols = [...]rune{'–', '—', '‘', '’', '“', '”', '•', '…', '€', '™', '←', '↑', '→', '↓', '−', '∞', '★', '☆', '♥', '✓'} // sorted

// plainRune returns the character that has an index, if there is one.
func plainRune(index int) (r rune, ok bool) {
	if symbol := index - firstSymbolIndex; symbol >= 0 && symbol < len(plainSymbols) {
		return plainSymbols[symbol], true
	}
	return rune(index), index >= ' ' && index <= '~' || index >= '\u00a0' && index != softHyphen
}

// plainIndex returns the index of a character beyond ASCII, or 0 if it is not plain.
func plainIndex(r rune) uint8 {
	if r >= '\u00a0' && r < plainCount {
		return uint8(r)
	}
	if symbol, ok := slices.BinarySearch(plainSymbols[:], r); ok {
		return uint8(firstSymbolIndex + symbol)
	}
	return 0
}

// plainScript is the script that a line of plain text is shaped in. A font may draw digits differently in each.
type plainScript uint8

const (
	noLetters plainScript = iota
	latin
	plainScripts
)

// scriptOf returns the script of a text's first line, if that is plain.
func scriptOf(text string) plainScript {
	for _, r := range text {
		if r == '\n' {
			break
		}
		if r >= 'A' && language.LookupScript(r) == language.Latin {
			return latin
		}
	}
	return noLetters
}

// plainChar is how a font draws a plain character by itself.
type plainChar struct {
	face    *Face // nil if the character needs the shaper
	advance length
	id      font.GID
	known   bool // the other fields have been filled in
	inked   bool
}

// pairGaps holds what a face adds between two plain characters, in design units, by their indices.
type pairGaps [plainCount][plainCount]int16

// A gap is stored with gapBias added, which leaves these two values free.
const (
	unknownGap  = 0
	needsShaper = 1
	gapBias     = 1 << 14
)

// plainLayouts holds the layouts of one frame's plain texts.
type plainLayouts struct {
	layouts []Layout
	lines   []Line
	glyphs  []Glyph
}

func (p *plainLayouts) reset() {
	p.layouts = p.layouts[:0]
	p.lines = p.lines[:0]
	p.glyphs = p.glyphs[:0]
}

// layOut returns the layout of a text, without carets or the lines' byte ranges. It returns nil if the text is not
// plain, or is to be wrapped.
func (p *plainLayouts) layOut(text string, o Options) *Layout {
	if o.Direction == bidi.RightToLeft {
		return nil
	}
	firstLine := len(p.lines)
	firstGlyph := len(p.glyphs)
	var widest float32
	for {
		end, width, ok := p.addLine(text, o.Font)
		if !ok || width > o.Wrap && o.Wrap > 0 {
			p.lines = p.lines[:firstLine]
			p.glyphs = p.glyphs[:firstGlyph]
			return nil
		}
		widest = max(widest, width)
		if end == len(text) {
			break
		}
		text = text[end+1:]
	}
	p.layouts = append(p.layouts, Layout{Lines: p.lines[firstLine:], Width: widest, Glyphs: len(p.glyphs) - firstGlyph})
	return &p.layouts[len(p.layouts)-1]
}

// addLine adds the first line of a text, and returns where it ends. It returns false if the line is not plain.
func (p *plainLayouts) addLine(text string, f *Font) (end int, width float32, ok bool) {
	firstGlyph := len(p.glyphs)
	script := scriptOf(text)
	var x length
	var lastFace *Face
	var last uint8
	for end < len(text) && text[end] != '\n' {
		index := text[end]
		size := 1
		if index >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(text[end:])
			index = plainIndex(r)
		}
		end += size

		char := &f.plain[script][index]
		if !char.known {
			*char = f.learnChar(script, index)
		}
		face := char.face
		if face == nil {
			return 0, 0, false
		}
		if face == lastFace && face.gaps != nil {
			gap := face.gaps[script][last][index]
			if gap == unknownGap {
				gap = f.learnGap(script, last, index)
				face.gaps[script][last][index] = gap
			}
			if gap == needsShaper {
				return 0, 0, false
			}
			x += length(gap-gapBias) * face.unit
		}
		if char.inked {
			p.glyphs = append(p.glyphs, Glyph{Face: face, ID: char.id, X: x.ems()})
		}
		x += char.advance
		lastFace = face
		last = index
	}
	width = max(x, 0).ems()
	p.lines = append(p.lines, Line{Glyphs: p.glyphs[firstGlyph:], Width: width})
	return end, width, true
}

// learnChar asks the shaper how a plain character is drawn.
func (f *Font) learnChar(script plainScript, index uint8) plainChar {
	r, ok := plainRune(int(index))
	if !ok {
		return plainChar{known: true}
	}
	face := f.faceFor([]rune{r})
	if face.rules == nil {
		face.rules = readRules(face)
		if face.rules.hasLookups {
			face.gaps = new([plainScripts]pairGaps)
		}
	}
	if !face.rules.simple.has(index) || !face.shapePlain(script, r) {
		return plainChar{known: true}
	}
	id := face.buffer.Info[0].Glyph
	position := face.buffer.Pos[0]
	drawn := face.content(id)
	if drawn == missing || position.XOffset != 0 || position.YOffset != 0 {
		return plainChar{known: true}
	}
	return plainChar{face: face, advance: length(position.XAdvance) * face.unit, id: id, known: true, inked: drawn != blank}
}

// learnGap asks the shaper for the gap between two known characters of one face, and returns its stored form.
func (f *Font) learnGap(script plainScript, left, right uint8) int16 {
	chars := &f.plain[script]
	face := chars[left].face
	leftRune, _ := plainRune(int(left))
	rightRune, _ := plainRune(int(right))
	if face.rules.contextual[left].has(right) || !face.shapePlain(script, leftRune, rightRune) {
		return needsShaper
	}
	// A kern table gives half of its gap to the second glyph, as both an offset and an advance.
	first := face.buffer.Pos[0]
	second := face.buffer.Pos[1]
	gap := length(first.XAdvance+second.XOffset) - chars[left].advance/face.unit
	secondIsWhole := length(second.XAdvance-second.XOffset)*face.unit == chars[right].advance
	isOnlyGap := secondIsWhole && first.XOffset == 0 && first.YOffset == 0 && second.YOffset == 0
	if !isOnlyGap || gap+gapBias <= needsShaper || gap >= gapBias {
		return needsShaper
	}
	return int16(gap + gapBias)
}

// shapePlain shapes plain characters into f.buffer, and reports whether there is one glyph for each.
func (f *Face) shapePlain(script plainScript, text ...rune) bool {
	f.plainText = append(f.plainText[:0], text...) // the buffer keeps a pointer, which would move text to the heap
	r := run{paragraph: f.plainText, end: len(text), script: language.Common}
	if script == latin {
		r.script = language.Latin
	}
	return f.shape(r) && len(f.buffer.Info) == len(text)
}
