package render

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// TextLayout says where [Pen.Text] puts each part of a text: its lines, its carets and its selections. Positions
// are in the pen's units, measured from the anchor, and follow the style's alignments. An index is a byte offset
// into the text. One inside a character counts as the next, and one outside the text as the nearer end.
//
// A layout does not change, so ask for it again in each frame to follow a font that loads or reloads. The zero
// value has no lines, and all its positions and indices are zero.
type TextLayout struct {
	layout    *glyph.Layout
	size      float32 // the em
	leftShare float32 // the fraction of each line that lies left of the anchor

	// These are in ems.
	top    float32 // of the first line
	height float32 // of a line
	pitch  float32 // from one line to the next
}

// TextLine is a line of a [TextLayout].
type TextLine struct {
	Start, End  int  // its bytes in the text; the spaces at which it was wrapped are among them, but a newline is not
	Bounds      Rect // without the spaces at which it was wrapped
	RightToLeft bool // the direction of its paragraph
}

// Layout lays a text out as [Pen.Text] would. For a text that is drawn or laid out in every frame, this is only
// a look-up.
func (p Pen) Layout(text string, style TextStyle) TextLayout {
	size := p.lengthOrPoints(style.Size, defaultTextSize)
	fonts := &p.canvas.assets.fonts
	options := fonts.options(&style, size)
	layout := fonts.layouts.Editable(text, options)
	font := options.Font
	return TextLayout{
		layout:    layout,
		size:      size,
		leftShare: style.leftShare(),
		top:       style.drop(font, len(layout.Lines)) - font.Ascent,
		height:    font.Ascent + font.Descent,
		pitch:     style.pitch(font),
	}
}

// Lines returns the number of lines. An empty text has one.
func (l TextLayout) Lines() int {
	if l.layout == nil {
		return 0
	}
	return len(l.layout.Lines)
}

// Line returns a line by its number, from 0. It panics if there is no such line.
func (l TextLayout) Line(i int) TextLine {
	if i < 0 || i >= l.Lines() {
		panic(fmt.Sprintf("render: TextLayout.Line %d: the text has %d lines; count from 0 to below Lines", i, l.Lines()))
	}
	line := &l.layout.Lines[i]
	return TextLine{Start: line.Start, End: line.End, Bounds: l.span(i, 0, line.Width), RightToLeft: line.RightToLeft}
}

// span returns the rectangle between two distances from a line's left end, which are in ems.
func (l TextLayout) span(line int, left, right float32) Rect {
	x := -l.layout.Lines[line].Width * l.leftShare
	y := l.top + float32(line)*l.pitch
	return Rect{
		Min: engine.Vec2{X: x + left, Y: y}.Mul(l.size),
		Max: engine.Vec2{X: x + right, Y: y + l.height}.Mul(l.size),
	}
}

// Caret returns the caret for an index, as a rectangle of no width. Where a line is wrapped, the caret is at the
// start of the later line.
func (l TextLayout) Caret(index int) Rect {
	if l.layout == nil {
		return Rect{}
	}
	line, x := l.layout.Caret(index)
	return l.span(line, x, x)
}

// CaretAt returns the index of the caret that is nearest to a point, on the line that is nearest to it.
func (l TextLayout) CaretAt(point engine.Vec2) int {
	if l.layout == nil {
		return 0
	}
	// The gap between two lines is shared between them.
	row := (point.Y/l.size - l.top + (l.pitch-l.height)/2) / l.pitch
	line := &l.layout.Lines[0]
	if row >= 1 {
		line = &l.layout.Lines[int(min(float64(row), float64(l.Lines()-1)))]
	}
	return line.CaretAt(point.X/l.size + line.Width*l.leftShare)
}

// Left returns the index of the caret to the left of another, as the arrow key would move it. From the edge of a
// line it goes on to the neighbouring line, and at the edge of the text it stays.
func (l TextLayout) Left(index int) int { return l.step(index, -1) }

// Right is [TextLayout.Left] for the other direction.
func (l TextLayout) Right(index int) int { return l.step(index, 1) }

func (l TextLayout) step(index, step int) int {
	if l.layout == nil {
		return 0
	}
	return l.layout.Step(index, step)
}

// AppendSelection appends to rects the rectangles that cover the text between two indices, in either order. A
// line of mixed directions may have several.
func (l TextLayout) AppendSelection(rects []Rect, from, to int) []Rect {
	for i := range l.Lines() {
		for left, right := range l.layout.Lines[i].Selected(min(from, to), max(from, to)) {
			rects = append(rects, l.span(i, left, right))
		}
	}
	return rects
}
