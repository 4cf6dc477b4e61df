package render

import (
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// TextStyle says how text looks. The zero value is white, regular and 16 screen
// points in size, with its top left corner at the anchor, the position that is passed to [Pen.Text].
type TextStyle struct {
	Size   float32 // the font's em, in the pen's units
	Color  Color
	Font   asset.Font // the built-in font is the default, and supplies missing characters
	Bold   bool       // use the bold built-in font; it has no effect on Font's own characters
	Align  Align
	VAlign VAlign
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

// Text draws text at an anchor, upright however the camera is turned.
// A newline starts a new line.
func (p Pen) Text(text string, at engine.Vec2, style TextStyle) {
	if !p.Active() {
		return
	}
	font := p.canvas.assets.font(style.Font, style.Bold)
	laterLines := float32(strings.Count(text, "\n")) * font.LineHeight
	var drop float32 // from the anchor down to the first baseline, in ems
	switch style.VAlign {
	case Top:
		drop = font.Ascent
	case Middle:
		drop = (font.CapHeight - laterLines) / 2
	case Bottom:
		drop = -font.Descent - laterLines
	case Baseline:
	}

	// Queue the text in the draw list, with the pen's clipping and shader, and then give it its place in the order.
	ref := p.canvas.list.Text(text, batch.Text{
		Font:  font,
		X:     at.X,
		Y:     at.Y,
		Size:  p.lengthOrPoints(style.Size, defaultTextSize), // a Size of zero gives the default
		Align: float32(style.Align) / float32(Right),         // the fraction of each line that lies left of the anchor
		Drop:  drop,
		Color: batch.RGBA(style.Color.orWhite()),
	}, p.state())
	p.addCall(ref)
}

// Measure returns the width and height that [Pen.Text] takes up, in the pen's units.
func (p Pen) Measure(text string, style TextStyle) engine.Vec2 {
	width, height := p.canvas.assets.font(style.Font, style.Bold).Measure(text)
	return engine.Vec2{X: width, Y: height}.Mul(p.lengthOrPoints(style.Size, defaultTextSize))
}

// Caret returns the top of a caret that stands before the byte at index, measured from the top left corner of
// left-aligned text. The caret's height is what [Pen.Measure] gives for an empty text.
func (p Pen) Caret(text string, index int, style TextStyle) engine.Vec2 {
	x, y := p.canvas.assets.font(style.Font, style.Bold).Caret(text, index)
	return engine.Vec2{X: x, Y: y}.Mul(p.lengthOrPoints(style.Size, defaultTextSize))
}

// CaretAt returns the byte index of the [Pen.Caret] that is nearest to a click, given the click's offset from
// the text's top left corner. The index is never inside a character, nor between one and its combining marks.
func (p Pen) CaretAt(text string, offset engine.Vec2, style TextStyle) int {
	offset = offset.Mul(1 / p.lengthOrPoints(style.Size, defaultTextSize))
	return p.canvas.assets.font(style.Font, style.Bold).CaretAt(text, offset.X, offset.Y)
}
