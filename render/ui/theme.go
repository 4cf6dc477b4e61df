package ui

import (
	"cmp"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui/internal/edit"
)

// Theme says how the GUI looks. Each field left at zero has a default, and the defaults make a dark theme.
type Theme struct {
	// Size is the size of ordinary text, 16 points by default. Controls and spacing scale with it.
	Size float32
	// Font is the font of all text, or a list of fonts from [asset.Font.Or]. The built-in font is the default, and
	// supplies any characters that Font lacks.
	Font asset.Font
	// Fit, if set, is the window size that the GUI was designed for. The GUI is scaled by the ratio of the real
	// size to Fit. Lengths in [Panel] and [Layout] are scaled too.
	Fit engine.Vec2
	// Pixelated suits a pixel font, which is sharp only at whole multiples of its size: headings
	// are twice Size, all other text is at Size, and corners are square.
	Pixelated bool

	Panel   render.Color
	Control render.Color
	Text    render.Color
	Accent  render.Color // the focus, and what is on or selected
	Warning render.Color // keys that conflict
	Shade   render.Color // covers whatever is behind a menu

	// Skin holds the pictures that are drawn in place of plain boxes.
	Skin Skin

	// Layer is where the GUI is drawn, 30,000 by default.
	Layer render.Layer
}

// resolvedTheme is a theme with its defaults filled in, and the pen that draws it, for one frame. Its lengths
// are in screen points.
type resolvedTheme struct {
	Theme
	pen     render.Pen
	screen  engine.Vec2
	density float32 // pixels per point
	scale   float32 // points per unit of the lengths in Panel and Layout

	em           float32 // the size of ordinary text
	lineHeight   float32 // the height of a line of a label
	rowHeight    float32 // the height of a control or a heading
	itemHeight   float32 // the height of a list's item
	gap          float32 // between a container's children
	margin       float32 // around panels, and around a field's text
	pad          float32 // inside a control, at each side
	cornerRadius float32
	strokeWidth  float32 // the width of the focus's outline
	barWidth     float32 // the width of a scrollbar's thumb and a slider's track; also the smallest spacing

	labelLines, headingLines lineMetrics

	knob       engine.Vec2 // the size of a slider's knob
	toggle     engine.Vec2 // the room for a toggle's switch
	listBorder engine.Vec2 // around a list's items

	headingScale, capScale float32 // the text sizes of headings and keycaps, in ems

	wellColor render.Color // the background of fields, lists and the focused row
	edgeColor render.Color // a field's outline and a slider's track
	dimColor  render.Color // secondary text

	// These are kept from frame to frame only for their memory.
	slices    [2][]slice    // drawSliced's columns and rows
	selection []render.Rect // of a text field
	splitter  edit.Splitter // for text that is cut short
}

// resolve makes l the given theme: it fills in the defaults, and works out the lengths and colours that follow.
func (l *resolvedTheme) resolve(given *Theme, canvas *render.Canvas, screen *render.Screen) {
	l.Theme = *given
	t := &l.Theme
	t.Panel = cmp.Or(t.Panel, render.Hex(0x1b2030))
	t.Control = cmp.Or(t.Control, render.Hex(0x323a52))
	t.Text = cmp.Or(t.Text, render.Hex(0xe9edf6))
	t.Accent = cmp.Or(t.Accent, render.Hex(0x5cb3ff))
	t.Warning = cmp.Or(t.Warning, render.Hex(0xffa552))
	t.Shade = cmp.Or(t.Shade, render.Hex(0x05070c).Alpha(0.6))
	if !(t.Size > 0) {
		t.Size = 16
	}
	if !(t.Skin.Scale > 0 && t.Skin.Scale <= math.MaxFloat32) {
		t.Skin.Scale = 1
	}

	l.pen = canvas.Screen(cmp.Or(t.Layer, 30_000))
	l.screen = screen.Size
	l.density = 1
	l.scale = 1
	// If the game has fixed a resolution, it draws in that picture's pixels, and the density stays 1.
	if screen.Resolution.Y == 0 && screen.Size.Y > 0 && screen.Pixels.Y > 0 {
		l.density = float32(screen.Pixels.Y) / screen.Size.Y
	}
	if t.Fit.X > 0 && t.Fit.Y > 0 {
		l.scale = max(min(screen.Size.X/t.Fit.X, screen.Size.Y/t.Fit.Y), 0.1)
	}

	l.em = t.Size * l.scale
	l.lineHeight = l.ems(1.375)
	l.rowHeight = l.ems(2.125)
	l.itemHeight = l.ems(1.625)
	l.gap = l.ems(0.375)
	l.margin = l.ems(0.5)
	l.pad = l.ems(0.625)
	l.cornerRadius = l.ems(0.375)
	l.strokeWidth = l.ems(0.125)
	l.barWidth = l.ems(0.25)
	l.headingScale = 1.375
	l.capScale = 0.8125
	if t.Pixelated {
		l.headingScale = 2
		l.capScale = 1
		l.cornerRadius = 0
	}

	l.wellColor = t.Panel.Lerp(t.Control, 0.4)
	l.edgeColor = t.Control.Lerp(t.Text, 0.12)
	l.dimColor = t.Text.Lerp(t.Panel, 0.35)

	l.labelLines = l.measureLines(label, l.lineHeight)
	l.headingLines = l.measureLines(heading, l.rowHeight)
	l.knob = l.sizeOf(&t.Skin.Knob, vec(l.ems(1), l.ems(1)))
	l.toggle = larger(l.sizeOf(&t.Skin.On, l.plainSwitch()), l.sizeOf(&t.Skin.Off, l.plainSwitch()))
	l.listBorder = larger(l.borderOf(&t.Skin.List), vec(l.barWidth, l.barWidth))
}

// plainSwitch returns the size of a toggle's switch that has no skin.
func (l *resolvedTheme) plainSwitch() engine.Vec2 { return vec(l.ems(2.25), l.ems(1.25)) }

// panelBorder returns the width and the height of the border that the skin gives the panel p.
func (l *resolvedTheme) panelBorder(p *node) engine.Vec2 {
	if p.options.Bare {
		return engine.Vec2{}
	}
	return l.borderOf(&l.Skin.Panel)
}

// boxAround returns the rectangle of a size that is as nearly centred on a point as whole pixels allow.
func (l *resolvedTheme) boxAround(center, size engine.Vec2) rect {
	return rectAt(l.snap(center.X-size.X/2), l.snap(center.Y-size.Y/2), size.X, size.Y)
}

// snap rounds to whole pixels, which keeps edges sharp at any density.
func (l *resolvedTheme) snap(v float32) float32 {
	return float32(math.Round(float64(v*l.density))) / l.density
}

// ems converts ems to points. The result is a whole number of pixels, and at least one.
func (l *resolvedTheme) ems(n float32) float32 { return max(l.snap(n*l.em), 1/l.density) }

// length converts a length from a Panel or a Layout to points. Zero gives byDefault, and a negative length
// gives 0.
func (l *resolvedTheme) length(given, byDefault float32) float32 {
	switch {
	case given > 0:
		return l.snap(given * l.scale)
	case given < 0:
		return 0
	default:
		return byDefault
	}
}

// style returns the text style for a kind of node, such as a label or a button. Only headings differ.
func (l *resolvedTheme) style(k kind) render.TextStyle {
	style := render.TextStyle{Size: l.em, Color: l.Text, Font: l.Font, VAlign: render.Middle}
	if k == heading {
		style.Size = l.headingScale * l.em
		style.Bold = true
	}
	return style
}

func (l *resolvedTheme) width(text string, k kind) float32 { return l.pen.Measure(text, l.style(k)).X }
