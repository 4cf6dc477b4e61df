package ui

import (
	"cmp"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws the parts of the GUI from the game's pictures. A texel is a pixel of such a picture.

// Skin gives the GUI the game's own pictures. A part that is left at zero is drawn plainly, in the theme's colours.
type Skin struct {
	// Scale is the size of a texel in points, 1 by default. It also holds for images and icons that have no Size.
	// Unless a picture is Smooth, it is rounded to whole pixels of the screen, so that pixel art stays crisp.
	Scale float32

	Panel  NineSlice
	Button NineSlice
	Row    NineSlice // behind a toggle, a slider, a text field or a binding, with its label
	Field  NineSlice // the box around a text field's text
	Keycap NineSlice

	List      NineSlice
	Selection NineSlice // a list's selected item
	Thumb     NineSlice // of a scrollbar

	On, Off NineSlice // a toggle's switch, at the picture's own size
	Knob    NineSlice // a slider's, at the picture's own size

	// A slider's track and a bar have their pictures' height. A fill is drawn over them from the left end, at the same height.
	Track, TrackFill NineSlice
	Bar, BarFill     NineSlice
}

// NineSlice is a picture that fits a box of any size. Its corners keep their size, its edges stretch one way, and
// its middle stretches both ways.
type NineSlice struct {
	// The picture of each state. A sprite's Size and Anchor are not used.
	//
	// A sprite with no Image takes all that it leaves at zero from Normal, so render.Sprite{Frame: 1} is enough for
	// a sheet. A state that is left out looks like Normal: with the theme's outline if focused, darker if pressed, and
	// faint if disabled.
	Normal, Hovered, Focused, Pressed, Disabled render.Sprite

	// Border is the part of the picture that does not stretch. It is cut down if it leaves no middle.
	Border Border
	// Tiled repeats the edges and the middle, in place of stretching them. Each repeat costs a sprite.
	Tiled bool

	// Text is the colour of text on the picture, and FocusedText its colour while focused or pressed. The theme's
	// Text is the default for the first, and the first for the second.
	Text, FocusedText render.Color
}

// Border is a width at each side of a picture, in texels.
type Border struct{ Left, Top, Right, Bottom uint8 }

// state is how a part of a skin is to look.
type state uint8

const (
	normal state = iota
	hovered
	focused
	pressed
	disabled
)

// pressTime is for how many seconds a control looks pressed, since a key presses it in an instant.
const pressTime = 0.12

// stateOf returns the state in which a node is drawn.
func (g *GUI) stateOf(n *node) state {
	switch u := g.userOf(n); {
	case n.disabled:
		return disabled
	case n.kind < button:
		return normal
	case g.pointer.held == n.id && (g.pointer.hovered == n.id || n.kind == slider):
		return pressed
	case u.pressed == n.id && g.time < u.pressedAt+pressTime:
		return pressed
	case g.hasFocus(n):
		return focused
	case g.pointer.hovered == n.id:
		return hovered
	default:
		return normal
	}
}

// given reports whether the part has a picture for any state.
func (s *NineSlice) given() bool {
	return !s.Normal.Image.IsZero() || !s.Hovered.Image.IsZero() || !s.Focused.Image.IsZero() ||
		!s.Pressed.Image.IsZero() || !s.Disabled.Image.IsZero()
}

// showsFocus reports whether the part has a picture for the focus, which then needs no outline.
func (s *NineSlice) showsFocus() bool { return s.given() && s.Focused != render.Sprite{} }

// sprite returns the picture for a state, which may have no Image.
func (s *NineSlice) sprite(st state) render.Sprite {
	sprite := *[...]*render.Sprite{&s.Normal, &s.Hovered, &s.Focused, &s.Pressed, &s.Disabled}[st]
	switch {
	case sprite == render.Sprite{} && st == pressed:
		sprite = s.sprite(focused)
		sprite.Tint = tinted(sprite.Tint, render.Hex(0xb8b8b8))
	case sprite == render.Sprite{} && st == disabled:
		sprite = faint(s.Normal)
	case sprite.Image.IsZero():
		base := &s.Normal
		sprite = render.Sprite{
			Image: base.Image, Region: cmp.Or(sprite.Region, base.Region), Frame: cmp.Or(sprite.Frame, base.Frame),
			Gap: cmp.Or(sprite.Gap, base.Gap), Tint: cmp.Or(sprite.Tint, base.Tint), Smooth: sprite.Smooth || base.Smooth,
			FlipX: sprite.FlipX || base.FlipX, FlipY: sprite.FlipY || base.FlipY,
		}
	}
	sprite.Size = engine.Vec2{}
	sprite.Anchor = engine.Vec2{}
	return sprite
}

// tinted multiplies two tints. A tint of zero is white.
func tinted(a, b render.Color) render.Color {
	if a == (render.Color{}) || b == (render.Color{}) {
		return cmp.Or(a, b)
	}
	times := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	// Alpha keeps a transparent black from becoming the zero Color.
	return render.Color{R: times(a.R, b.R), G: times(a.G, b.G), B: times(a.B, b.B), A: times(a.A, b.A)}.Alpha(1)
}

// faint returns a sprite as a disabled control shows it.
func faint(sprite render.Sprite) render.Sprite {
	sprite.Tint = tinted(sprite.Tint, render.Hex(0xffffff).Alpha(0.4))
	return sprite
}

// textOn returns the colour of n's text where it lies on a part of the skin.
func (g *GUI) textOn(part *NineSlice, n *node) render.Color {
	color := cmp.Or(part.Text, g.look.Text)
	if st := g.stateOf(n); st == focused || st == pressed {
		color = cmp.Or(part.FocusedText, color)
	}
	return g.faded(n, color)
}

// texelSize returns the size in points at which a texel is drawn.
func (l *resolvedTheme) texelSize(smooth bool) float32 {
	size := l.Skin.Scale * l.scale
	if smooth || size*l.density < 1 {
		return size
	}
	return l.snap(size)
}

// sizeOf returns the size in points of a part's picture, or byDefault if the skin lacks that part.
func (l *resolvedTheme) sizeOf(part *NineSlice, byDefault engine.Vec2) engine.Vec2 {
	sprite := part.sprite(normal)
	if sprite.Image.IsZero() {
		return byDefault
	}
	return l.spriteSize(sprite)
}

// bordersOf returns a part's borders in points: the left and the top one as Min, and the others as Max.
func (l *resolvedTheme) bordersOf(part *NineSlice) rect {
	if !part.given() {
		return rect{}
	}
	b := part.Border
	points := func(texels uint8) float32 { return l.snap(l.texelSize(part.Normal.Smooth) * float32(texels)) }
	return rect{vec(points(b.Left), points(b.Top)), vec(points(b.Right), points(b.Bottom))}
}

// borderOf returns the wider of a part's left and right borders, and of its top and bottom ones, in points.
func (l *resolvedTheme) borderOf(part *NineSlice) engine.Vec2 {
	borders := l.bordersOf(part)
	return larger(borders.Min, borders.Max)
}

// drawPart draws a part of the skin to fill r. It reports false, and draws nothing, if the skin lacks that part.
func (l *resolvedTheme) drawPart(part *NineSlice, st state, r rect) bool {
	if !part.given() {
		return false
	}
	l.drawSliced(part, part.sprite(st), r)
	return true
}

// drawSliced draws one of a part's pictures to fill r.
func (l *resolvedTheme) drawSliced(part *NineSlice, sprite render.Sprite, r rect) {
	r = rect{vec(l.snap(r.Min.X), l.snap(r.Min.Y)), vec(l.snap(r.Max.X), l.snap(r.Max.Y))}
	if sprite.Image.IsZero() || r.empty() {
		return
	}
	texels := l.pen.MeasureSprite(sprite)
	left, top := l.frameOrigin(sprite, texels)
	texel := l.texelSize(sprite.Smooth)
	columns := l.sliceAxis(l.slices[0][:0], int(texels.X), part.Border.Left, part.Border.Right, r.Size().X, texel, part.Tiled)
	rows := l.sliceAxis(l.slices[1][:0], int(texels.Y), part.Border.Top, part.Border.Bottom, r.Size().Y, texel, part.Tiled)
	l.slices = [2][]slice{columns, rows}

	coordinate := func(v int) uint16 { return uint16(min(v, math.MaxUint16)) } // outside the image shows the placeholder
	piece := sprite
	piece.Frame = 0
	for _, row := range rows {
		for _, column := range columns {
			piece.Region = render.Region{X: coordinate(left + column.first), Y: coordinate(top + row.first), W: uint16(column.count), H: uint16(row.count)}
			piece.Size = vec(column.to-column.from, row.to-row.from)
			at := r.Min.Add(vec(column.from+column.to, row.from+row.to).Mul(0.5))
			if sprite.FlipX {
				at.X = r.Min.X + r.Max.X - at.X
			}
			if sprite.FlipY {
				at.Y = r.Min.Y + r.Max.Y - at.Y
			}
			l.pen.Sprite(piece, at, 0)
		}
	}
}

// frameOrigin returns the top left texel of a sprite's frame, given the frame's size.
func (l *resolvedTheme) frameOrigin(sprite render.Sprite, texels engine.Vec2) (x, y int) {
	gap := int(sprite.Gap)
	frame := int(min(uint(sprite.Frame), math.MaxUint16))
	imageWidth := int(l.pen.MeasureSprite(render.Sprite{Image: sprite.Image}).X)
	columns := max((imageWidth-int(sprite.Region.X)+gap)/(int(texels.X)+gap), 1)
	return int(sprite.Region.X) + frame%columns*(int(texels.X)+gap), int(sprite.Region.Y) + frame/columns*(int(texels.Y)+gap)
}

// slice is a run of a picture's columns or rows of texels, and where it is drawn, in points from the box's corner.
type slice struct {
	first, count int
	from, to     float32
}

// sliceAxis appends the slices that draw a picture of so many texels over a length. Borders and repeats that do not
// fit are cropped, since squeezing them would make their texels uneven.
func (l *resolvedTheme) sliceAxis(to []slice, texels int, startBorder, endBorder uint8, length, texel float32, tiled bool) []slice {
	const rounding = 1e-3
	add := func(first, count int, from, until float32) {
		if count > 0 && l.snap(until) > l.snap(from) {
			to = append(to, slice{first, count, l.snap(from), l.snap(until)})
		}
	}
	start := min(int(startBorder), texels-1)
	end := min(int(endBorder), texels-1-start)
	first := start
	middle := texels - start - end
	if fitting := int(length/texel + rounding); start+end > fitting {
		start = start * fitting / (start + end)
		end = fitting - start
	}

	at := float32(start) * texel
	until := length - float32(end)*texel
	add(0, start, 0, at)
	add(texels-end, end, until, length)
	if !tiled || middle == 1 {
		add(first, middle, at, until)
		return to
	}

	repeat := max(float32(middle)*texel, 1/l.density)
	for ; at+repeat <= until+rounding; at += repeat {
		add(first, middle, at, at+repeat)
	}
	whole := min(int((until-at)/texel+rounding), middle-1)
	add(first, whole, at, at+float32(whole)*texel)
	add(first+whole, 1, at+float32(whole)*texel, until) // the part of a texel that is left
	return to
}

// fillWidth returns how much of a width a fill covers. A skin's fill keeps both its ends, so it grows from the width
// of its borders.
func (l *resolvedTheme) fillWidth(part *NineSlice, width, fraction float32) float32 {
	if fraction <= 0 {
		return 0
	}
	borders := l.bordersOf(part)
	ends := min(borders.Min.X+borders.Max.X, width)
	return ends + l.share(width-ends, fraction)
}
