package ui

import (
	"cmp"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file implements images, icons and bars. g.look, often called l, is the theme, with lengths in points.

// Image shows a sprite, upright. Its Size is in points; without one, each texel has the skin's Scale. It shrinks,
// in proportion, if it is too wide for its place.
func (g *GUI) Image(sprite render.Sprite) {
	checkSize("Image", sprite.Image.String, sprite.Size)
	n, _ := g.add(picture, "")
	n.sprite = sprite
}

// Icon shows a sprite on the button just described, at its left end, or in its middle if it has no label. The
// sprite has the size that [GUI.Image] would give it, and the button grows to hold it.
func (g *GUI) Icon(sprite render.Sprite) {
	checkSize("Icon", sprite.Image.String, sprite.Size)
	n := g.latest()
	if n == nil || n.kind != button {
		misuse("Icon", sprite.Image.String(), "no button comes just before it", "call it after the one that it belongs on")
	}
	n.sprite = sprite
}

// Bar shows a bar that is filled to a fraction, from 0 to 1, such as health or progress. Its label, if it has one,
// is written on it. color is that of the fill, or tints the skin's; zero is the default. Only 0 looks empty, and
// only 1 looks full. NaN counts as 0.
func (g *GUI) Bar(label string, fraction float32, color render.Color) {
	n, _ := g.add(bar, label)
	n.color = color
	if fraction > 0 {
		n.fraction = min(fraction, 1)
	}
}

// checkSize panics if a size is negative or not finite. subject names what has the size.
func checkSize(operation string, subject func() string, size engine.Vec2) {
	if !(min(size.X, size.Y) >= 0 && max(size.X, size.Y) <= math.MaxFloat32) { // negated so that NaN fails too
		misuse(operation, subject(), "its size is negative or not finite", "give a size in points, or zero for the default")
	}
}

// spriteSize returns the size in points at which the GUI shows a sprite.
func (l *resolvedTheme) spriteSize(sprite render.Sprite) engine.Vec2 {
	if sprite.Image.IsZero() && sprite.Size == (engine.Vec2{}) {
		return engine.Vec2{}
	}
	scale := l.scale
	if sprite.Size == (engine.Vec2{}) {
		scale = l.texelSize(sprite.Smooth)
	}
	size := l.pen.MeasureSprite(sprite).Mul(scale)
	return vec(l.snap(size.X), l.snap(size.Y))
}

// pictureSize returns the size of an image that may be as wide as width.
func (l *resolvedTheme) pictureSize(n *node, width float32) engine.Vec2 {
	size := l.spriteSize(n.sprite)
	if size.X > width {
		return vec(width, l.snap(size.Y*width/size.X))
	}
	return size
}

// paintSprite draws n's image or icon at a size, on whole pixels, around a point.
func (g *GUI) paintSprite(n *node, center, size engine.Vec2) {
	l := &g.look
	if size.X <= 0 || size.Y <= 0 { // to a sprite, a size of zero would mean the default
		return
	}
	sprite := n.sprite
	if n.disabled {
		sprite = faint(sprite)
	}
	sprite.Size = size
	sprite.Anchor = engine.Vec2{}
	l.pen.Sprite(sprite, l.boxAround(center, size).Center(), 0)
}

// barHeight returns the height of the bar n, which has room for its label.
func (l *resolvedTheme) barHeight(n *node) float32 {
	height := l.sizeOf(&l.Skin.Bar, vec(0, l.ems(0.75))).Y
	if n.label != "" {
		return max(height, l.lineHeight, l.ems(1)+2*l.borderOf(&l.Skin.Bar).Y)
	}
	return height
}

// share returns a fraction of a length, in whole pixels. It is neither none nor all of it, unless the fraction is.
func (l *resolvedTheme) share(length, fraction float32) float32 {
	if fraction <= 0 || fraction >= 1 {
		return length * clamp(fraction, 0, 1)
	}
	pixel := 1 / l.density
	return min(clamp(l.snap(length*fraction), pixel, length-pixel), length)
}

func (g *GUI) paintBar(n *node) {
	l := &g.look
	skin := &l.Skin
	radius := min(l.cornerRadius, n.rect.Size().Y/2)
	if !l.drawPart(&skin.Bar, g.stateOf(n), n.rect) {
		l.drawBox(n.rect, radius, g.faded(n, l.Control))
	}

	filled := n.rect
	filled.Max.X = n.rect.Min.X + l.fillWidth(&skin.BarFill, n.rect.Size().X, n.fraction)
	empty := rect{vec(filled.Max.X, n.rect.Min.Y), n.rect.Max}
	onFill := g.textOn(&skin.BarFill, n)
	if skin.BarFill.given() {
		sprite := skin.BarFill.sprite(g.stateOf(n))
		sprite.Tint = tinted(sprite.Tint, n.color)
		l.drawSliced(&skin.BarFill, sprite, filled)
	} else if !filled.empty() {
		color := cmp.Or(n.color, l.Accent)
		outer := l.clip(filled)
		l.drawBox(n.rect, radius, g.faded(n, color))
		l.pen = outer
		if contrast(color, l.Panel) > contrast(color, l.Text) {
			onFill = l.Panel
		}
	}
	if n.label == "" {
		return
	}

	// The label changes colour where the fill ends, so that it can be read on both sides.
	style := g.styleOf(n)
	for i, side := range [...]rect{filled, empty} {
		style.Color = [...]render.Color{onFill, g.textOn(&skin.Bar, n)}[i]
		outer := l.clip(side)
		l.drawFitted(n.label, n.rect.inset(l.barWidth, 0), Center, style)
		l.pen = outer
	}
}

// contrast returns how far apart two colours are in luma.
func contrast(a, b render.Color) int {
	luma := func(c render.Color) int { return 299*int(c.R) + 587*int(c.G) + 114*int(c.B) }
	return max(luma(a)-luma(b), luma(b)-luma(a))
}
