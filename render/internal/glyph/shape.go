package glyph

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

// This file shapes text. The result is in logical order, and does not depend on where lines will be broken.

const (
	tabSpaces     = 4                // the width of a tab
	paragraphEnds = "\n\u2028\u2029" // a carriage return before one of these belongs to it
	softHyphen    = '\u00ad'
)

// shapedText is a text's graphemes and glyphs.
type shapedText struct {
	paragraphs []paragraph
	graphemes  []grapheme
	glyphs     []shapedGlyph
}

// paragraph is the text between two newlines.
type paragraph struct {
	first, end int // its graphemes
	endByte    int // where its newline starts
	level      level
}

// grapheme is what a reader takes for one character. A caret stands only between graphemes.
type grapheme struct {
	advance              length // a ligature's is shared equally among its graphemes
	start                int32  // in bytes
	firstGlyph, endGlyph int32  // a ligature's glyphs belong to its first grapheme
	level                level
	mayBreak             bool // Unicode allows a line to start here
	joined               bool // it continues a ligature or another cluster, so no line can start here
	attached             bool // it belongs with the grapheme before it, so a long word is not broken here
	space                bool // it may hang beyond the end of a line
	softHyphen           bool // its glyph is a hyphen that is shown, with its advance, only at the end of a line
}

// shapedGlyph is a glyph with ink, placed from the left edge of its grapheme.
type shapedGlyph struct {
	face *Face
	id   font.GID
	x, y length
}

// item is what decides the run that a grapheme is shaped in.
type item struct {
	face   *Face // nil for a control character
	script language.Script
	level  level
}

// shaper shapes texts, and keeps its buffers between them.
type shaper struct {
	segmenter segmenter.Segmenter
	bidi      levelResolver
	font      *Font
	out       shapedText

	// These describe the paragraph at hand.
	runes      []rune
	offsets    []int32    // by rune: where it starts in the text
	owners     []int      // by rune: its grapheme
	firstRunes []int      // by grapheme, with the paragraph's length at the end
	items      []item     // by grapheme
	graphemes  []grapheme // the end of out.graphemes
}

// shape shapes a text.
func (s *shaper) shape(f *Font, text string, direction Direction) *shapedText {
	s.font = f
	s.out = shapedText{paragraphs: s.out.paragraphs[:0], graphemes: s.out.graphemes[:0], glyphs: s.out.glyphs[:0]}
	for start := 0; ; {
		n := strings.IndexAny(text[start:], paragraphEnds)
		if n < 0 {
			s.addParagraph(text[start:], start, direction)
			break
		}
		s.addParagraph(strings.TrimSuffix(text[start:start+n], "\r"), start, direction)
		_, size := utf8.DecodeRuneInString(text[start+n:])
		start += n + size
	}
	return &shapedText{
		paragraphs: slices.Clone(s.out.paragraphs),
		graphemes:  slices.Clone(s.out.graphemes),
		glyphs:     slices.Clone(s.out.glyphs),
	}
}

// addParagraph shapes a paragraph that starts at a byte offset in its text.
func (s *shaper) addParagraph(text string, offset int, direction Direction) {
	s.runes = s.runes[:0]
	s.offsets = s.offsets[:0]
	for i, r := range text {
		s.runes = append(s.runes, r)
		s.offsets = append(s.offsets, int32(offset+i))
	}
	levels, base := s.bidi.resolve(s.runes, direction)
	first := len(s.out.graphemes)
	s.segment(levels)
	s.out.paragraphs = append(s.out.paragraphs, paragraph{first: first, end: len(s.out.graphemes), endByte: offset + len(text), level: base})

	firstGlyph := len(s.out.glyphs)
	for !s.shapeRuns() { // each failure takes one more face out of use
		s.out.glyphs = s.out.glyphs[:firstGlyph]
		s.out.graphemes = s.out.graphemes[:first]
		s.segment(levels)
	}
}

// segment adds the paragraph's graphemes, and finds their items and the places where a line may start.
func (s *shaper) segment(levels []level) {
	s.owners = s.owners[:0]
	s.firstRunes = s.firstRunes[:0]
	s.items = s.items[:0]
	first := len(s.out.graphemes)
	s.segmenter.Init(s.runes)

	current := item{script: firstScript(s.runes)}
	for graphemes := s.segmenter.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		base := g.Text[0]
		current.level = levels[g.Offset]
		if script := language.LookupScript(base); isSpecific(script) {
			current.script = script
		}
		switch {
		case unicode.IsControl(base):
			current.face = nil
		case len(g.Text) > 1 || !isFormatting(base): // formatting stays in the run before it
			current.face = s.font.faceFor(g.Text)
		}
		for range g.Text {
			s.owners = append(s.owners, len(s.items))
		}
		s.items = append(s.items, current)
		s.firstRunes = append(s.firstRunes, g.Offset)
		s.out.graphemes = append(s.out.graphemes, grapheme{
			start:    s.offsets[g.Offset],
			level:    current.level,
			attached: g.Offset > 0 && attaches(s.runes[g.Offset-1], base),
			space:    len(g.Text) == 1 && hangs(base),
		})
	}
	s.firstRunes = append(s.firstRunes, len(s.runes))
	s.graphemes = s.out.graphemes[first:]

	for lines := s.segmenter.LineIterator(); lines.Next(); {
		at := lines.Line().Offset
		if owner := s.owners[at]; s.firstRunes[owner] == at {
			s.graphemes[owner].mayBreak = true
		}
	}
}

// hangs reports whether r is white space that a line may end with.
func hangs(r rune) bool {
	isNoBreak := r == '\u00a0' || r == '\u2007' || r == '\u202f'
	return unicode.IsSpace(r) && !isNoBreak || r == '\u200b'
}

// attaches reports whether two graphemes of Thai or Lao are parts of one syllable, because one is a vowel that is written beside
// its consonant. Those scripts have no spaces between words, so their lines are often broken where they are full.
func attaches(before, r rune) bool {
	const trailing = "ะาๅๆฯະາຽໆ" // the vowels, and the signs for repeating and shortening
	return unicode.Is(unicode.Logical_Order_Exception, before) || r > unicode.MaxLatin1 && strings.ContainsRune(trailing, r)
}

// isSpecific reports whether a script is a real one. Characters of the others take the script before them.
func isSpecific(script language.Script) bool { return script.Strong() && script != language.Unknown }

// firstScript returns the script that a paragraph starts in.
func firstScript(paragraph []rune) language.Script {
	for _, r := range paragraph {
		if script := language.LookupScript(r); isSpecific(script) {
			return script
		}
	}
	return language.Common
}

// shapeRuns gives the paragraph's graphemes their glyphs and advances. It returns false if a face broke.
func (s *shaper) shapeRuns() bool {
	for first := 0; first < len(s.items); {
		it := s.items[first]
		end := first + 1
		for end < len(s.items) && s.items[end] == it {
			end++
		}
		if it.face == nil {
			s.addTabs(first, end)
		} else if !s.shapeRun(it, first, end) {
			return false
		}
		first = end
	}
	s.addSoftHyphens()
	return true
}

// addTabs gives their width to the tabs among some control characters.
func (s *shaper) addTabs(first, end int) {
	for i := first; i < end; i++ {
		if s.runes[s.firstRunes[i]] == '\t' {
			_, space := s.font.shapeAlone(' ')
			s.graphemes[i].advance = tabSpaces * space
		}
	}
}

// addSoftHyphens gives each soft hyphen the glyph that it shows at the end of a line.
func (s *shaper) addSoftHyphens() {
	for i := range s.graphemes {
		g := &s.graphemes[i]
		if s.runes[s.firstRunes[i]] != softHyphen || g.joined || g.advance != 0 || g.firstGlyph != g.endGlyph {
			continue
		}
		hyphen, advance := s.font.shapeAlone('-')
		g.softHyphen = true
		g.advance = advance
		g.firstGlyph = int32(len(s.out.glyphs))
		g.endGlyph = g.firstGlyph + 1
		s.out.glyphs = append(s.out.glyphs, hyphen)
	}
}

// shapeAlone returns the glyph and the advance of a character that the built-in face has.
func (f *Font) shapeAlone(r rune) (shapedGlyph, length) {
	text := []rune{r}
	alone := run{paragraph: text, end: 1, script: language.Latin}
	face := f.faceFor(text)
	if !face.shape(alone) || len(face.buffer.Info) != 1 {
		face = f.builtIn()
		face.shape(alone)
	}
	return shapedGlyph{face: face, id: face.buffer.Info[0].Glyph}, length(face.buffer.Pos[0].XAdvance) * face.unit
}

// shapeRun shapes the graphemes from first to end. It returns false if their face broke.
func (s *shaper) shapeRun(it item, first, end int) bool {
	rightToLeft := it.level.rightToLeft()
	if !it.face.shape(run{paragraph: s.runes, start: s.firstRunes[first], end: s.firstRunes[end], script: it.script, rightToLeft: rightToLeft}) {
		return false
	}
	for i := first; i < end; i++ {
		s.graphemes[i].joined = i > first // until a cluster is found to start there
	}

	// A cluster is the glyphs that stand for one grapheme, or for several that the font has joined.
	info := it.face.buffer.Info
	for from := 0; from < len(info); {
		owner := s.owners[info[from].Cluster]
		until := from + 1
		for until < len(info) && s.owners[info[until].Cluster] == owner {
			until++
		}
		s.addCluster(it.face, owner, from, until)
		from = until
	}

	for from := first; from < end; {
		until := from + 1
		for until < end && s.graphemes[until].joined {
			until++
		}
		s.shareAdvance(s.graphemes[from:until], rightToLeft)
		from = until
	}
	return !it.face.broken
}

// addCluster gives a grapheme the glyphs from one index until another in a face's buffer.
func (s *shaper) addCluster(face *Face, owner, from, until int) {
	g := &s.graphemes[owner]
	g.joined = false
	g.firstGlyph = int32(len(s.out.glyphs))
	for i := from; i < until; i++ {
		id := face.buffer.Info[i].Glyph
		position := face.buffer.Pos[i]
		drawn := face.content(id)
		if drawn == missing {
			box := s.font.builtIn()
			s.out.glyphs = append(s.out.glyphs, shapedGlyph{face: box, x: g.advance})
			g.advance += length(box.source.HorizontalAdvance(0)) * box.unit
			s.font.missing(missingRune(face, s.runes[s.firstRunes[owner]:s.firstRunes[owner+1]]))
			continue
		}
		if drawn != blank {
			x := g.advance + length(position.XOffset)*face.unit
			s.out.glyphs = append(s.out.glyphs, shapedGlyph{face: face, id: id, x: x, y: -length(position.YOffset) * face.unit})
		}
		g.advance += length(position.XAdvance) * face.unit
	}
	g.endGlyph = int32(len(s.out.glyphs))
}

// missingRune returns the rune of a grapheme that a face is most likely to lack.
func missingRune(face *Face, grapheme []rune) rune {
	const searched = 32 // a longer grapheme is no real text, and would be searched for each of its boxes
	for _, r := range grapheme[:min(len(grapheme), searched)] {
		if !face.maps(r) && !isFormatting(r) && !unicode.Is(unicode.Variation_Selector, r) {
			return r
		}
	}
	return grapheme[0]
}

// shareAdvance shares the advance of a cluster among its graphemes, so that a caret can stand inside a ligature.
func (s *shaper) shareAdvance(cluster []grapheme, rightToLeft bool) {
	head := &cluster[0]
	share := head.advance / length(len(cluster))
	others := share * length(len(cluster)-1)
	for i := 1; i < len(cluster); i++ {
		cluster[i].advance = share
	}
	head.advance -= others
	if rightToLeft { // the first grapheme is at the cluster's right
		for i := head.firstGlyph; i < head.endGlyph; i++ {
			s.out.glyphs[i].x -= others
		}
	}
}
