package ui

import (
	"cmp"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file lays out GUI.shown, the frame's tree of nodes: panels, rows, columns, labels and controls. The tree
// is a slice in which each node is followed by its descendants, up to the index node.end. A node's natural size
// is the size that it asks for, and a control's part is its rectangle beside its label.
//
// Lengths are in screen points. They come from the theme, g.look, which is often called l:
//   - l.ems(x) is x times the text size;
//   - l.length(x, usual) scales a length from the game's options, and takes usual if x is zero;
//   - l.snap(x) rounds to whole pixels;
//   - l.pad is the space inside a control, at each side.

// Widths, in ems.
const (
	narrowestMenu = 15
	widestText    = 24 // the most that a label asks for; longer text wraps
)

// anchors gives the share of the spare room that lies to the left of a panel, and above it.
var anchors = [...]engine.Vec2{
	TopLeft: {}, Top: {X: 0.5}, TopRight: {X: 1},
	Left: {Y: 0.5}, Middle: {X: 0.5, Y: 0.5}, Right: {X: 1, Y: 0.5},
	BottomLeft: {Y: 1}, Bottom: {X: 0.5, Y: 1}, BottomRight: {X: 1, Y: 1},
}

// leftFraction returns how much of the spare width lies to the left of the contents.
func (a Align) leftFraction() float32 {
	switch a {
	case Center:
		return 0.5
	case End:
		return 1
	default:
		return 0
	}
}

// layOut gives every node its rectangle, in three passes over each panel. measure finds the widths that the
// nodes ask for, fit gives them widths and finds their heights, and place makes their positions absolute.
func (g *GUI) layOut() {
	l := &g.look
	f := &g.shown
	for i := 0; i < len(f.nodes); i = f.nodes[i].end {
		p := &f.nodes[i]
		window := cmp.Or(rect(p.options.Area), rect{Max: l.screen}.inset(l.margin, l.margin))
		width := g.measure(i)
		if !p.options.HUD { // a panel that is not a HUD is a menu
			width = max(width, l.ems(narrowestMenu))
		}
		width = clamp(l.length(max(p.options.Width, 0), width), 0, window.Size().X)
		height := clamp(g.fit(i, width), 0, window.Size().Y)
		spare := window.Size().Sub(vec(width, height))
		share := anchors[p.options.Anchor]
		g.place(i, vec(l.snap(window.Min.X+spare.X*share.X), l.snap(window.Min.Y+spare.Y*share.Y)))
		p.rect.Max.Y = p.rect.Min.Y + height
		p.part = p.rect

		// The contents were placed unscrolled, so apply the panel's scroll again.
		scroll := p.scroll
		p.scroll = 0
		g.scrollPanel(p, scroll)
		// If the focused control is in this panel, scroll just enough to show it. If it cannot fit, its top is shown.
		if n := g.focused(g.userOf(p)); g.userOf(p).scrollToFocus && n != nil && n.root == i {
			view := p.rect.inset(0, min(l.rowHeight, height/8)) // with a glimpse of what is beyond
			below := n.rect.Max.Y - view.Max.Y
			g.scrollPanel(p, float64(min(max(below, 0), n.rect.Min.Y-view.Min.Y)))
		}
	}
	for i := range g.users {
		g.users[i].scrollToFocus = false
	}
}

// spacing returns a container's gap and padding, in points.
func (l *resolvedTheme) spacing(n *node) (gap, padding float32) {
	if n.kind == panel && !n.options.Bare { // a Bare panel has no box
		border := l.panelBorder(n)
		padding = max(l.ems(0.875), max(border.X, border.Y)+3*l.barWidth) // with room for a scrollbar
	}
	return l.length(n.options.Gap, l.gap), l.length(n.options.Padding, padding)
}

// textWidth returns the width of n's label, rounded up to a whole pixel, so that rounding never cuts it short.
func (l *resolvedTheme) textWidth(n *node) float32 {
	return float32(math.Ceil(float64(n.labelWidth*l.density))) / l.density // density is pixels per point
}

// hasSideLabel reports whether n is a control with its label beside it, such as a slider. Those kinds are declared last.
func (n *node) hasSideLabel() bool { return n.kind >= toggle }

// labelRoom returns the width of the label beside a control, with the space on both sides.
func (l *resolvedTheme) labelRoom(n *node) float32 {
	if !n.hasSideLabel() || n.label == "" {
		return 0
	}
	return l.textWidth(n) + 2*l.pad
}

// sharedLabelRoom returns the room for the widest label among a column's sliders and fields, so that they line
// up.
func (g *GUI) sharedLabelRoom(parent int) (room float32) {
	for _, n := range g.shown.children(parent) {
		if (n.kind == slider || n.kind == field) && g.shown.nodes[parent].kind != row {
			room = max(room, g.look.labelRoom(n))
		}
	}
	return room
}

// partWidth returns the width that a control asks for beside its label. The width does not depend on the
// control's value, or a panel would change its size under the pointer.
func (l *resolvedTheme) partWidth(n *node) float32 {
	if n.kind == toggle {
		return l.toggle.X
	}
	return l.ems(12) // room for a slider's track, a field's text or a binding's keys
}

// measure finds and returns the width that node i asks for, and does the same for its descendants.
func (g *GUI) measure(i int) (width float32) {
	l := &g.look
	n := &g.shown.nodes[i]
	if n.kind == label || n.kind == heading || n.kind == button || n.hasSideLabel() {
		n.labelWidth = l.width(n.label, n.kind)
	}
	switch n.kind {
	case panel, column, row:
		gap, padding := l.spacing(n)
		for c := range g.shown.children(i) {
			w := g.measure(c)
			if n.kind != row || c == i+1 { // node i+1 is the first child, which has no gap before it
				width = max(width, w)
			} else {
				width += gap + w
			}
		}
		width += 2 * padding
	case space:
		width = l.length(n.options.Width, l.margin)
	case label, heading:
		width = min(l.textWidth(n), l.ems(widestText))
	case spring:
	case picture:
		width = l.spriteSize(n.sprite).X
	case button:
		width = g.buttonSize(n).X
	case custom:
		width = l.length(n.custom.size.X, 4*l.pad)
	case list, bar:
		width = l.ems(12)
	default:
		width = max(l.labelRoom(n), l.pad) + l.partWidth(n) + l.pad
	}
	n.natural.X = width
	return width
}

// fit gives node i its width, and returns its height. It places the node's children relative to the node.
func (g *GUI) fit(i int, width float32) (height float32) {
	l := &g.look
	n := &g.shown.nodes[i]
	switch n.kind {
	case panel, column:
		height = g.fitColumn(i, width)
	case row:
		height = g.fitRow(i, width)
	case space:
		height = n.natural.X // a space is as tall as it is wide
	case label, heading:
		n.width = width
		height = l.labelHeight(n, width)
	case spring:
	case picture:
		height = l.pictureSize(n, width).Y
	case bar:
		height = l.barHeight(n)
	case button:
		height = g.buttonSize(n).Y
	case custom:
		height = l.length(n.custom.size.Y, l.rowHeight)
	case list:
		height = float32(n.items.rows)*l.itemHeight + 2*l.listBorder.Y
	case toggle:
		height = max(l.rowHeight, l.toggle.Y)
	case slider:
		height = max(l.rowHeight, l.knob.Y)
	default:
		height = l.rowHeight
	}
	n.natural.Y = height
	n.rect = rectAt(0, 0, width, height)
	n.part = n.rect
	return height
}

// splitLabel divides a control's width between its label and its part.
// In a tight place, a slider's or a field's label gets at most half, and a binding's 60%. A toggle keeps its switch.
// shared is the sharedLabelRoom of the control's column, or 0 in a row.
func (l *resolvedTheme) splitLabel(n *node, shared float32) {
	if !n.hasSideLabel() {
		return
	}
	room := l.labelRoom(n) // the label's share of width
	width := n.rect.Size().X - l.pad
	switch {
	case n.kind == toggle:
		room = width - l.partWidth(n)
	case n.kind != binding && room > 0: // a slider or a field with a label, which lines up with its neighbours
		room = min(max(room, shared), max(l.snap(width/2), width-l.partWidth(n)))
	default: // a binding, or a control with no label
		room = min(max(room, l.pad), max(l.snap(width*0.6), width-l.partWidth(n)))
	}
	n.part.Min.X = room
	n.part.Max.X = max(width, room)
}

func (n *node) move(by engine.Vec2) {
	n.rect = n.rect.moved(by)
	n.part = n.part.moved(by)
}

// fitColumn is fit for a panel or a column.
func (g *GUI) fitColumn(i int, width float32) float32 {
	l := &g.look
	align := g.shown.nodes[i].options.Align
	gap, padding := l.spacing(&g.shown.nodes[i])
	inner := max(width-2*padding, 0)
	y := padding
	shared := g.sharedLabelRoom(i)
	for c, n := range g.shown.children(i) {
		w := inner
		if align != Fill {
			w = min(n.natural.X, inner)
		}
		if c > i+1 { // not the first child
			y += gap
		}
		height := g.fit(c, w)
		l.splitLabel(n, shared)
		n.move(vec(padding+l.snap((inner-w)*align.leftFraction()), y))
		y += height
	}
	return y + padding
}

// place moves node i and its descendants from relative to absolute positions. origin is the corner of its
// parent.
func (g *GUI) place(i int, origin engine.Vec2) {
	n := &g.shown.nodes[i]
	n.move(origin)
	for c := range g.shown.children(i) {
		g.place(c, n.rect.Min)
	}
}
