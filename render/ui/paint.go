package ui

import "github.com/colonnade-engine/colonnade/render"

// This file draws GUI.shown, the frame's tree of nodes, once it has been laid out. The tree is a slice in which
// each panel is followed by its descendants, up to the index node.end. A control's part is its rectangle beside
// its label. g.look is the theme, with its lengths in screen points and the pen to draw with.

// paint draws the frame on show, a panel at a time.
func (g *GUI) paint() {
	l := &g.look
	f := &g.shown
	for i := 0; i < len(f.nodes); i = f.nodes[i].end {
		p := &f.nodes[i]
		if !p.options.Bare { // a Bare panel has no box
			g.paintPanel(p)
		}

		view := p.rect
		outer := l.pen
		if bar, ok := l.scrollbar(p); ok {
			g.paintScrollbar(p, bar)
			l.clip(view.inset(0, max(l.barWidth, l.panelBorder(p).Y)))
		}
		for c := i + 1; c < p.end; c++ {
			n := &f.nodes[c]
			if !n.rect.intersect(view).empty() {
				g.paintNode(n)
			}
			n.custom.draw = nil // it may hold the game's variables
		}
		l.pen = outer
	}
}

// paintPanel draws a panel's box. A front menu first shades what is behind it, which for a seat's is its Area.
func (g *GUI) paintPanel(p *node) {
	l := &g.look
	if g.shown.inMenu(p) && g.userOf(p).seat == anySeat {
		l.drawBox(rect{Max: l.screen}.inset(-1, -1), 0, l.Shade)
	} else if area := rect(p.options.Area); g.shown.inMenu(p) && !area.empty() {
		l.drawBox(area, 0, l.Shade)
	}
	if !l.drawPart(&l.Skin.Panel, g.stateOf(p), p.rect) {
		l.pen.Rect(render.Rect(p.rect), 2*l.cornerRadius, render.Material{
			Fill: l.Panel, Outline: l.Control, OutlineWidth: l.ems(1.0 / 16), Glow: l.Shade, GlowRadius: l.em,
		})
	}
}

func (g *GUI) paintNode(n *node) {
	l := &g.look
	if n.hasSideLabel() {
		if !l.drawPart(&l.Skin.Row, g.stateOf(n), n.rect) && (g.hasFocus(n) || n.id == g.pointer.hovered) {
			l.drawBox(n.rect, l.cornerRadius, l.wellColor)
		}
		labelRect := rect{vec(n.rect.Min.X+l.pad, n.rect.Min.Y), vec(n.part.Min.X-l.barWidth, n.rect.Max.Y)}
		l.drawMeasured(n.label, n.labelWidth, labelRect, Start, g.styleOf(n))
	}
	switch n.kind {
	case picture:
		g.paintSprite(n, n.rect.Center(), l.pictureSize(n, n.rect.Size().X))
	case label, heading:
		g.paintLabel(n)
	case bar:
		g.paintBar(n)
	case button:
		g.paintButton(n)
	case custom:
		g.paintCustom(n)
	case list:
		g.paintList(n)
	case toggle:
		g.paintToggle(n)
	case slider:
		g.paintSlider(n)
	case field:
		g.paintField(n)
	case binding:
		g.paintBinding(n)
	}
	if g.hasFocus(n) && !l.showsOwnFocus(n) {
		l.pen.Rect(render.Rect(n.rect), l.cornerRadius, render.Material{Outline: l.Accent, OutlineWidth: l.strokeWidth})
	}
}

// showsOwnFocus reports whether the skin or the game shows that the control n has the focus.
func (l *resolvedTheme) showsOwnFocus(n *node) bool {
	switch n.kind {
	case custom:
		return true
	case button:
		return l.Skin.Button.showsFocus()
	case list:
		return l.Skin.List.showsFocus()
	case toggle:
		return l.Skin.Row.showsFocus() || l.switchPart(n).showsFocus()
	case slider:
		return l.Skin.Row.showsFocus() || l.Skin.Knob.showsFocus()
	case field:
		return l.Skin.Row.showsFocus() || l.Skin.Field.showsFocus()
	default:
		return l.Skin.Row.showsFocus()
	}
}

// faded returns c, dimmed if n is disabled.
func (g *GUI) faded(n *node, c render.Color) render.Color {
	if n.disabled {
		return c.Lerp(g.look.Panel, 0.6)
	}
	return c
}

// highlighted returns c, brightened while the pointer is over n, and dimmed if n is disabled.
func (g *GUI) highlighted(n *node, c render.Color) render.Color {
	if n.id == g.pointer.hovered {
		c = c.Lerp(g.look.Text, 0.12)
	}
	return g.faded(n, c)
}

// styleOf returns the style of n's label, in the colour for what it is written on.
func (g *GUI) styleOf(n *node) render.TextStyle {
	skin := &g.look.Skin
	style := g.look.style(n.kind)
	switch {
	case n.hasSideLabel() && (skin.Row.Text != render.Color{} || skin.Row.FocusedText != render.Color{}):
		style.Color = g.textOn(&skin.Row, n)
	case g.shown.nodes[n.root].options.Bare:
		style.Color = g.faded(n, style.Color)
	default:
		style.Color = g.textOn(&skin.Panel, n)
	}
	return style
}

func (l *resolvedTheme) drawBox(r rect, round float32, fill render.Color) {
	l.pen.Shape(render.Box(r.Size().X, r.Size().Y).Rounded(round), r.Center(), 0, render.Material{Fill: fill})
}

// clip confines the pen to r, and returns the previous pen, for the caller to restore.
func (l *resolvedTheme) clip(r rect) (before render.Pen) {
	before = l.pen
	l.pen = l.pen.Clipped(render.Rect(r))
	return before
}
