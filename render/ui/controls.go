package ui

import "github.com/colonnade-engine/colonnade/input"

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
	nodes := g.next.nodes
	if !g.describing || len(nodes) == 0 || nodes[len(nodes)-1].kind != button {
		misuse("Keycap", key.String(), "no button comes just before it", "call it after the one that the key stands for")
	}
	n := &nodes[len(nodes)-1]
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

// keycapWidth returns the width of a button's keycap. The button leaves that much free on both sides, so that
// its label stays central.
func (g *GUI) keycapWidth(n *node) float32 { return g.look.capsWidth(g.shown.keys[n.first:][:n.count]) }

func (g *GUI) paintButton(n *node) {
	l := &g.look
	style := g.styleOf(n)
	fill := g.highlighted(n, l.Control)
	if g.pointer.held == n.id && g.pointer.hovered == n.id { // the mouse is pressing it
		fill = l.Accent
		style.Color = l.Panel
	}
	l.drawBox(n.rect, l.cornerRadius, fill)
	l.drawFitted(n.label, n.rect.inset(l.pad+g.keycapWidth(n), 0), Center, style)
	g.paintCaps(n, n.rect.Min.X+l.gap, 1, l.Panel) // its keycap, if any, at the left and at full size
}

func (g *GUI) paintToggle(n *node) {
	l := &g.look
	height := g.look.ems(1.25)
	// The switch is 2.25 ems wide, which is the room that partWidth reserves for it. An em is the text's size.
	track := rectAt(n.part.Max.X-l.ems(2.25), l.snap(n.part.Center().Y-height/2), l.ems(2.25), height)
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
