package ui

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file implements the simplest controls. Each call describes a control for this frame, by adding a node.
// GUI.add also returns was, the same control's node from the previous frame, on which the user's input has been
// recorded. A node's part is the rectangle beside its label, and g.look is the theme, with lengths in points.

// Label shows text, which wraps to the width that it gets.
func (g *GUI) Label(text string) { g.add(label, text) }

// Heading is a larger, bold [GUI.Label].
func (g *GUI) Heading(text string) { g.add(heading, text) }

// Space leaves an empty square whose side is the given number of points. Zero gives a small default gap.
func (g *GUI) Space(points float32) {
	n, _ := g.add(space, "")
	n.options.Width = points
}

// Button reports whether it was pressed.
func (g *GUI) Button(label string) bool {
	_, was := g.add(button, label)
	return was.activated
}

// Keycap shows a key on the button just described, as its shortcut. The game reads the key itself.
func (g *GUI) Keycap(key input.Key) {
	n := g.latest()
	if n == nil || n.kind != button {
		misuse("Keycap", key.String(), "no button comes just before it", "call it after the one that the key stands for")
	}
	// The frame being described keeps all keycaps in one list, of which this node has count from first.
	n.first = len(g.next.keys)
	n.count = 1
	g.next.keys = append(g.next.keys, keycap{key: key})
}

// Toggle shows an on/off switch for *on. It reports whether the user flipped it.
func (g *GUI) Toggle(label string, on *bool) bool {
	n, was := g.add(toggle, label)
	if was.activated {
		*on = !*on
	}
	n.on = *on
	return was.activated
}

// keycapWidth returns the width of a button's keycap.
func (g *GUI) keycapWidth(n *node) float32 { return g.look.capsWidth(g.shown.keys[n.first:][:n.count]) }

// ornamentWidth returns the width of what is at a button's left end: its keycap and its icon. The button leaves
// that much free on both sides if it can, so that its label stays central.
func (g *GUI) ornamentWidth(n *node) float32 {
	width := g.keycapWidth(n)
	if icon := g.look.spriteSize(n.sprite).X; icon > 0 {
		width += icon + g.look.gap
	}
	return width
}

// buttonSize returns the size that a button asks for.
func (g *GUI) buttonSize(n *node) engine.Vec2 {
	l := &g.look
	border := l.borderOf(&l.Skin.Button)
	icon := l.spriteSize(n.sprite)
	height := max(l.rowHeight, l.ems(1)+2*border.Y, icon.Y+2*max(border.Y, l.barWidth))
	if n.label == "" && n.count == 0 && icon.X > 0 { // an icon alone makes a square button, if it is square
		return vec(max(height, icon.X+2*max(border.X, l.barWidth)), height)
	}
	return vec(l.textWidth(n)+2*l.pad+2*max(l.pad, border.X)+2*g.ornamentWidth(n), height)
}

func (g *GUI) paintButton(n *node) {
	l := &g.look
	style := g.styleOf(n)
	style.Color = g.textOn(&l.Skin.Button, n)
	if !l.drawPart(&l.Skin.Button, g.stateOf(n), n.rect) {
		fill := g.highlighted(n, l.Control)
		if g.pointer.held == n.id && g.pointer.hovered == n.id { // the mouse is pressing it
			fill = l.Accent
			style.Color = l.Panel
		}
		l.drawBox(n.rect, l.cornerRadius, fill)
	}

	border := l.borderOf(&l.Skin.Button).X
	left := n.rect.Min.X + max(l.gap, l.bordersOf(&l.Skin.Button).Min.X)
	g.paintCaps(n, left, 1, l.Panel) // its keycap, if any, at full size
	icon := l.spriteSize(n.sprite)
	center := n.rect.Center()
	if n.count > 0 {
		center.X = left + g.keycapWidth(n) + l.gap + icon.X/2
	} else if n.label != "" {
		center.X = left + l.strokeWidth + icon.X/2
	}
	g.paintSprite(n, center, icon)

	// In a tight place, a label beside an icon gives up being central before it is cut short.
	inner := n.rect.inset(max(l.pad, border), 0)
	text := inner.inset(g.ornamentWidth(n), 0)
	if icon.X > 0 {
		text.Max.X = clamp(text.Min.X+l.textWidth(n), text.Max.X, inner.Max.X)
	}
	l.drawMeasured(n.label, n.labelWidth, text, Center, style)
}

// switchPart returns the part of the skin that shows a toggle's value.
func (l *resolvedTheme) switchPart(n *node) *NineSlice {
	if n.on {
		return &l.Skin.On
	}
	return &l.Skin.Off
}

func (g *GUI) paintToggle(n *node) {
	l := &g.look
	part := l.switchPart(n)
	size := l.sizeOf(part, l.plainSwitch())
	height := size.Y
	track := rectAt(n.part.Max.X-size.X, l.snap(n.part.Center().Y-height/2), size.X, height)
	if l.drawPart(part, g.stateOf(n), track) {
		return
	}

	fill := g.highlighted(n, l.Control)
	knob := l.dimColor
	x := track.Min.X
	if n.on {
		fill = g.highlighted(n, l.Accent)
		knob = l.Panel
		x = track.Max.X - height
	}
	l.drawBox(track, height, fill)
	l.drawBox(rectAt(x, track.Min.Y, height, height).inset(l.ems(0.2), l.ems(0.2)), height, g.faded(n, knob))
}
