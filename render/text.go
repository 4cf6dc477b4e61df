package render

import (
	"github.com/go-text/typesetting/bidi"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// TextStyle says how text looks. The zero value is white, regular and 16 screen
// points in size, with its top left corner at the anchor, the position that is passed to [Pen.Text].
type TextStyle struct {
	Size   float32    // the font's em, in the pen's units
	Color  Color      // its alpha fades the outline, the shadow and colour emoji too
	Font   asset.Font // a font or a list of them; the built-in font is the default, and ends every list
	Bold   bool       // use the bold built-in font; it has no effect on Font's own characters
	Align  Align
	VAlign VAlign

	Wrap        float32       `colonnade:"added"` // the widest that a line may be, in the pen's units; no limit unless it is positive
	LineSpacing float32       `colonnade:"added"` // a factor on the font's distance between lines; 1 unless it is positive
	Direction   TextDirection `colonnade:"added"`

	// The text has an outline if either of these is set. It lies outside the letters, and is round at their corners.
	Outline      Color   `colonnade:"added"` // black if it is not chosen
	OutlineWidth float32 `colonnade:"added"` // in the pen's units, up to half of Size; zero is Size/16, and negative is none

	// The text has a shadow if either of these is set. It has the shape of the letters and their outline.
	Shadow       Color       `colonnade:"added"` // black if it is not chosen
	ShadowOffset engine.Vec2 `colonnade:"added"` // in the pen's units, rightwards and downwards for any pen; zero is Size/16 each way
}

const defaultTextSize = 16 // in screen points

// Align says which part of each line of text is at the anchor.
type Align uint8

// The horizontal alignments.
const (
	Left Align = iota
	Center
	Right
)

// VAlign says which part of a block of text is level with the anchor.
type VAlign uint8

// The vertical alignments.
const (
	Top      VAlign = iota
	Middle          // halfway from the first line's capitals to the last baseline
	Baseline        // of the first line
	Bottom
)

// TextDirection is the direction of a paragraph. It orders the paragraph's left-to-right and right-to-left
// parts, and places the punctuation at its ends. It does not change the direction within a word, nor the alignment.
type TextDirection uint8

// The directions of a paragraph.
const (
	AutoDirection TextDirection = iota // that of the paragraph's first letter, or left to right if it has none
	LeftToRight
	RightToLeft
)

// Text draws text at an anchor, upright however the camera is turned.
// A newline starts a new line.
func (p Pen) Text(text string, at engine.Vec2, style TextStyle) {
	if !p.Active() {
		return
	}
	size := p.lengthOrPoints(style.Size, defaultTextSize)
	placed := p.canvas.assets.fonts.place(text, &style, size)
	placed.X = at.X
	placed.Y = at.Y

	// Queue the text in the draw list, with the pen's clipping and shader, and then give it its place in the order.
	p.addCall(p.canvas.list.Text(placed, p.state()))
}

// place lays text out at a size, with its anchor at the origin. The result is valid for the current frame.
func (c *fontCache) place(text string, style *TextStyle, size float32) batch.Text {
	options := c.options(style, size)
	layout := c.layouts.Layout(text, options)
	placed := batch.Text{
		Layout: layout,
		Size:   size,
		Align:  style.leftShare(),
		Drop:   style.drop(options.Font, len(layout.Lines)),
		Pitch:  style.pitch(options.Font),
		Color:  batch.RGBA(style.Color.orWhite()),
	}
	style.addCoats(&placed)
	return placed
}

// options returns what a layout takes from a style, at a size.
func (c *fontCache) options(style *TextStyle, size float32) glyph.Options {
	options := glyph.Options{Font: c.font(style.Font, style.Bold), Wrap: max(style.Wrap, 0) / size}
	switch style.Direction {
	case LeftToRight:
		options.Direction = bidi.LeftToRight
	case RightToLeft:
		options.Direction = bidi.RightToLeft
	case AutoDirection:
	}
	return options
}

// leftShare returns the fraction of each line that lies left of the anchor.
func (s *TextStyle) leftShare() float32 { return float32(s.Align) / float32(Right) }

// pitch returns the distance from one baseline to the next, in ems.
func (s *TextStyle) pitch(font *glyph.Font) float32 {
	if s.LineSpacing > 0 {
		return font.LineHeight * s.LineSpacing
	}
	return font.LineHeight
}

// drop returns the distance from the anchor down to the first baseline, in ems.
func (s *TextStyle) drop(font *glyph.Font, lines int) float32 {
	laterLines := float32(lines-1) * s.pitch(font)
	switch s.VAlign {
	case Top:
		return font.Ascent
	case Middle:
		return (font.CapHeight - laterLines) / 2
	case Bottom:
		return -font.Descent - laterLines
	case Baseline:
	}
	return 0
}

// Measure returns the width and height that [Pen.Text] takes up, in the pen's units.
func (p Pen) Measure(text string, style TextStyle) engine.Vec2 {
	size := p.lengthOrPoints(style.Size, defaultTextSize)
	fonts := &p.canvas.assets.fonts
	options := fonts.options(&style, size)
	width, lines := fonts.layouts.Measure(text, options)
	height := options.Font.Ascent + options.Font.Descent + float32(lines-1)*style.pitch(options.Font)
	return engine.Vec2{X: width, Y: height}.Mul(size)
}

// Caret returns the top of a caret that stands before the byte at index, measured from the top left corner of
// left-aligned text. The caret's height is what [Pen.Measure] gives for an empty text.
//
// Deprecated: use [Pen.Layout] and [TextLayout.Caret], which follow the text's alignment.
func (p Pen) Caret(text string, index int, style TextStyle) engine.Vec2 {
	style.Align = Left
	style.VAlign = Top
	return p.Layout(text, style).Caret(index).Min
}

// CaretAt returns the byte index of the [Pen.Caret] that is nearest to a click, given the click's offset from
// the text's top left corner. The index is never inside a character, nor between one and its combining marks.
//
// Deprecated: use [Pen.Layout] and [TextLayout.CaretAt], which follow the text's alignment.
func (p Pen) CaretAt(text string, offset engine.Vec2, style TextStyle) int {
	style.Align = Left
	style.VAlign = Top
	return p.Layout(text, style).CaretAt(offset)
}
