package glyph

import (
	"math"

	"github.com/go-text/typesetting/font"
)

// This file breaks shaped text into lines, and puts each line in visual order.

// Layout is a text that is ready to draw. It does not change. Its lengths are in ems.
type Layout struct {
	Lines  []Line  // at least one
	Width  float32 // of the widest line
	Glyphs int     // how many the lines have in all

	text *shapedText // nil in a layout that has no carets
}

// Line is a row of a [Layout].
type Line struct {
	Glyphs []Glyph // those that have ink
	Width  float32 // without the spaces that hang beyond a wrapped line

	Start, End  int  // its bytes in the text, without the newline
	RightToLeft bool // its paragraph's direction

	cells []cell // its graphemes from left to right, and one more for its right edge
}

// Glyph is a glyph's place in its line.
type Glyph struct {
	Face *Face
	ID   font.GID
	X, Y float32 // its origin, from the left end of the baseline, with y down
}

// cell is a grapheme's place in its line.
type cell struct {
	left  float32
	start int32 // the grapheme's first byte
	caret int32 // the index of the caret that stands at left, or noCaret
}

// noCaret marks the end of a wrapped line, whose index is shown at the start of the next.
const noCaret = -1

const unlimited length = math.MaxInt64

// wrapLimit returns the widest that a line may be, for a width in ems. Any width but a positive one is no limit.
func wrapLimit(width float32) length {
	const widest = 1 << 24
	if !(width > 0 && width < widest) {
		return unlimited
	}
	// The slack lets a text fit in its own measured width, which has been rounded on its way to a size and back.
	return length((float64(width)*(1+1e-6) + 1e-4) * float64(em))
}

// lineBreaker makes layouts, and keeps its buffers between them.
type lineBreaker struct {
	text   *shapedText
	limit  length
	lines  []Line
	glyphs []Glyph
	cells  []cell

	// These describe the line at hand.
	levels []level // by grapheme
	order  []int   // the graphemes from left to right
	places []int   // by grapheme: its index in order
}

// layOut returns a layout whose lines are no wider than limit, unless they hold a single cluster.
func (b *lineBreaker) layOut(text *shapedText, limit length) *Layout {
	b.text = text
	b.limit = limit
	b.lines = make([]Line, 0, len(text.paragraphs))
	b.glyphs = make([]Glyph, 0, len(text.glyphs))
	b.cells = make([]cell, 0, len(text.graphemes)+len(text.paragraphs))
	for _, p := range text.paragraphs {
		for first := p.first; ; {
			end := first + fitting(text.graphemes[first:p.end], limit)
			b.addLine(p, first, end)
			if end == p.end {
				break
			}
			first = end
		}
	}
	layout := &Layout{Lines: b.lines, Glyphs: len(b.glyphs), text: text}
	for i := range layout.Lines {
		layout.Width = max(layout.Width, layout.Lines[i].Width)
	}
	return layout
}

// fitting returns how many graphemes go on a line. A word that is too long for a line is broken between clusters.
func fitting(graphemes []grapheme, limit length) int {
	var width length
	var lastBreak, lastCluster int
	for i, g := range graphemes {
		if i > 0 && !g.joined {
			if !g.attached {
				lastCluster = i
			}
			before := graphemes[i-1]
			if g.mayBreak && (!before.softHyphen || width+before.advance <= limit) {
				lastBreak = i
			}
		}
		if g.softHyphen {
			continue
		}
		width += g.advance
		switch {
		case width <= limit || g.space:
		case lastBreak > 0:
			return lastBreak
		case lastCluster > 0:
			return lastCluster
		}
	}
	return len(graphemes)
}

// addLine adds the line that holds the graphemes of p from first to end.
func (b *lineBreaker) addLine(p paragraph, first, end int) {
	graphemes := b.text.graphemes[first:end]
	wrapped := end < p.end
	line := Line{Start: p.endByte, End: p.endByte, RightToLeft: p.level.rightToLeft()}
	if len(graphemes) > 0 {
		line.Start = int(graphemes[0].start)
	}
	if wrapped {
		line.End = int(b.text.graphemes[end].start)
	}
	shown := func(i int) bool {
		return !graphemes[i].softHyphen || wrapped && i == len(graphemes)-1 && b.text.graphemes[end].mayBreak
	}

	beforeSpaces := len(graphemes)
	for beforeSpaces > 0 && graphemes[beforeSpaces-1].space && !graphemes[beforeSpaces-1].joined {
		beforeSpaces--
	}
	var whole, width length
	b.levels = b.levels[:0]
	for i, g := range graphemes {
		if shown(i) {
			whole += g.advance
		}
		if i < beforeSpaces {
			width = whole
			b.levels = append(b.levels, g.level)
		} else {
			b.levels = append(b.levels, p.level) // rule L1
		}
	}
	if !wrapped && whole <= b.limit {
		width = whole
	}
	line.Width = max(width, 0).ems()

	var x length
	if line.RightToLeft {
		x = width - whole // the spaces hang at the left
	}
	firstGlyph := len(b.glyphs)
	firstCell := len(b.cells)
	b.order = visualOrder(b.order[:0], b.levels)
	for _, i := range b.order {
		g := &graphemes[i]
		b.cells = append(b.cells, cell{left: x.ems(), start: g.start, caret: noCaret})
		if !shown(i) {
			continue
		}
		for _, shaped := range b.text.glyphs[g.firstGlyph:g.endGlyph] {
			b.glyphs = append(b.glyphs, Glyph{Face: shaped.face, ID: shaped.id, X: (x + shaped.x).ems(), Y: shaped.y.ems()})
		}
		x += g.advance
	}
	b.cells = append(b.cells, cell{left: x.ems(), caret: noCaret})
	line.Glyphs = b.glyphs[firstGlyph:]
	line.cells = b.cells[firstCell:]
	b.placeCarets(&line, graphemes, wrapped)
	b.lines = append(b.lines, line)
}

// placeCarets gives each edge of a line's cells its caret. Where the direction changes, the two graphemes around
// an index lie apart, and the caret stays with the one at the lower level. That gives each edge exactly one index.
func (b *lineBreaker) placeCarets(line *Line, graphemes []grapheme, wrapped bool) {
	startEdge := 0
	endEdge := len(graphemes)
	if line.RightToLeft {
		startEdge, endEdge = endEdge, startEdge
	}
	line.cells[startEdge].caret = int32(line.Start)
	if !wrapped {
		line.cells[endEdge].caret = int32(line.End)
	}

	b.places = append(b.places[:0], b.order...)
	for place, i := range b.order {
		b.places[i] = place
	}
	for i := 1; i < len(graphemes); i++ {
		edge := b.places[i] + int(b.levels[i]%2) // the leading edge of the grapheme after the index
		if b.levels[i-1] < b.levels[i] {
			edge = b.places[i-1] + 1 - int(b.levels[i-1]%2) // the trailing edge of the one before
		}
		line.cells[edge].caret = graphemes[i].start
	}
}
