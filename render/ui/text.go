package ui

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/render"
)

// This file measures and draws labels, and the single lines of text on controls. The pen shapes text and breaks its
// lines. g.look, often called l, is the theme, with lengths in points.

// widthTolerance is how many points text may exceed a width by and still fit, to allow for rounding.
const widthTolerance = 0.05

// lineMetrics is how the lines of a label or a heading are set.
type lineMetrics struct {
	height   float32 // from one line to the next
	spacing  float32 // the TextStyle.LineSpacing that gives that
	single   float32 // what the pen measures for one line
	baseline float32 // from the top of a line, which has its capitals in the middle
}

// measureLines returns the metrics of lines of a height, for a kind of node.
func (l *resolvedTheme) measureLines(k kind, height float32) lineMetrics {
	style := l.style(k)
	m := lineMetrics{height: height, single: l.pen.Measure("", style).Y}
	m.spacing = height / (l.pen.Measure("\n", style).Y - m.single)
	centered := l.pen.Layout("", style).Line(0).Bounds.Min.Y
	style.VAlign = render.Baseline
	m.baseline = height/2 + centered - l.pen.Layout("", style).Line(0).Bounds.Min.Y
	return m
}

// linesOf returns the metrics of the label or heading n, and the style that wraps it to a width.
func (l *resolvedTheme) linesOf(n *node, width float32) (lineMetrics, render.TextStyle) {
	m := l.labelLines
	if n.kind == heading {
		m = l.headingLines
	}
	style := l.style(n.kind)
	style.Wrap = max(width, 0) + widthTolerance
	style.LineSpacing = m.spacing
	style.VAlign = render.Baseline
	return m, style
}

// paragraphHeight returns the height of a paragraph's lines.
func (l *resolvedTheme) paragraphHeight(text string, m lineMetrics, style render.TextStyle) float32 {
	laterLines := math.Round(float64((l.pen.Measure(text, style).Y - m.single) / m.height))
	return float32(laterLines+1) * m.height
}

// labelHeight returns the height of the label or heading n, wrapped to a width.
func (l *resolvedTheme) labelHeight(n *node, width float32) (height float32) {
	m, style := l.linesOf(n, width)
	for paragraph := range strings.SplitSeq(n.label, "\n") {
		height += l.paragraphHeight(strings.TrimSuffix(paragraph, "\r"), m, style)
	}
	return height
}

// paintLabel draws a label a paragraph at a time, since each starts at the side that its own direction gives.
func (g *GUI) paintLabel(n *node) {
	l := &g.look
	m, style := l.linesOf(n, n.width)
	style.Color = g.styleOf(n).Color
	view := g.shown.nodes[n.root].rect
	top := n.rect.Min.Y
	for paragraph := range strings.SplitSeq(n.label, "\n") {
		paragraph = strings.TrimSuffix(paragraph, "\r")
		bottom := top + l.paragraphHeight(paragraph, m, style)
		if bottom > view.Min.Y && top < view.Max.Y {
			align := n.align
			if align != Center && l.rightToLeft(paragraph, style) {
				align = End
			}
			share := align.leftFraction()
			style.Align = render.Align(share * float32(render.Right))
			l.pen.Text(paragraph, vec(n.rect.Min.X+share*n.width, l.snap(top+m.baseline)), style)
		}
		top = bottom
	}
}

// rightToLeft reports whether a paragraph runs from right to left.
func (l *resolvedTheme) rightToLeft(text string, style render.TextStyle) bool {
	const hebrew = 0x590 // no earlier character runs that way, so a changing score needs no layout of its own
	return strings.ContainsFunc(text, func(r rune) bool { return r >= hebrew }) && l.pen.Layout(text, style).Line(0).RightToLeft
}

// drawFitted draws one line of text in r, cut short with an ellipsis if it is too long.
func (l *resolvedTheme) drawFitted(text string, r rect, align Align, style render.TextStyle) {
	l.drawMeasured(text, l.pen.Measure(text, style).X, r, align, style)
}

// drawMeasured is drawFitted for a text whose width is known.
func (l *resolvedTheme) drawMeasured(text string, width float32, r rect, align Align, style render.TextStyle) {
	const ellipsis = "…"
	at := vec(r.Min.X, r.Center().Y)
	room := r.Size().X
	if width <= room+widthTolerance {
		l.pen.Text(text, at.Add(vec((room-width)*align.leftFraction(), 0)), style)
		return
	}

	ellipsisWidth := l.pen.Measure(ellipsis, style).X
	if room < ellipsisWidth {
		return
	}
	if l.rightToLeft(text, style) { // the text starts at the right, and so is cut at the left
		style.Direction = render.RightToLeft
		style.Align = render.Right
		at.X = r.Max.X
	}
	text = text[:l.fittingLength(text, room-ellipsisWidth, style)]
	l.pen.Text(text, at, style)
	width = l.pen.Measure(text, style).X
	if style.Direction == render.RightToLeft {
		width = -width
	}
	l.pen.Text(ellipsis, at.Add(vec(width, 0)), style)
}

// fittingLength returns the length in bytes of the longest prefix of text that fits in width. It never splits
// a character.
func (l *resolvedTheme) fittingLength(text string, width float32, style render.TextStyle) int {
	fits := func(n int) bool {
		for n > 0 && n < len(text) && !utf8.RuneStart(text[n]) {
			n--
		}
		return l.pen.Measure(text[:n], style).X <= width+widthTolerance
	}

	// This is a binary search. Doubling first keeps its cost to that of a line, however long the text is.
	low, high := 0, min(64, len(text))
	for fits(high) {
		if high == len(text) {
			return high
		}
		low, high = high, min(2*high, len(text))
	}
	for high-low > 1 {
		if middle := (low + high) / 2; fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return l.splitter.Start(text, low) // a character may be several code points
}
