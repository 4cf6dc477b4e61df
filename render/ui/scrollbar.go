package ui

import "github.com/colonnade-engine/colonnade/engine"

// This file computes and draws the scrollbars of lists and panels. The thumb is the part that slides along the
// track. A node is one element of the GUI, and its scroll is in items for a list and in points for a panel. A
// panel's natural height is the height that its contents need, and its descendants are the nodes after it, up
// to the index node.end. The theme's barWidth is the thumb's visible width, and snap rounds to whole pixels.

// scrollbar is the geometry of a list's or a panel's scrollbar.
type scrollbar struct {
	track, thumb rect
	maxScroll    float64 // the scroll when the thumb is at the end
}

// scrollbar returns n's scrollbar, or false if everything in n is in view.
func (l *resolvedTheme) scrollbar(n *node) (bar scrollbar, ok bool) {
	var visible, total float64
	border := l.borderOf(&l.Skin.List)
	switch n.kind {
	case list:
		visible = float64(n.items.rows)
		total = float64(n.items.total)
	case panel:
		visible = float64(n.rect.Size().Y)
		total = float64(n.natural.Y)
		border = l.panelBorder(n)
	}
	if total-visible < 0.01 { // allows for rounding
		return bar, false
	}

	bar.track = n.rect.inset(border.X, max(l.cornerRadius, border.Y))
	bar.maxScroll = total - visible
	bar.track.Min.X = bar.track.Max.X - 3*l.barWidth // wider than the thumb is drawn, so that it is easy to grab
	length := bar.track.Size().Y
	// The thumb shows the share that is in view, but is at least a line long, and always leaves room to move.
	thumb := min(max(l.snap(length*float32(visible/total)), l.lineHeight), 0.9*length)
	bar.thumb = rectAt(bar.track.Min.X, bar.track.Min.Y+l.snap((length-thumb)*float32(n.scroll/bar.maxScroll)), 3*l.barWidth, thumb)
	return bar, true
}

// grip returns the distance from the top of the thumb to where a press at p grabs it. A press elsewhere on the
// track grabs the thumb's middle.
func (bar scrollbar) grip(p engine.Vec2) float32 {
	if bar.thumb.contains(p) {
		return p.Y - bar.thumb.Min.Y
	}
	return bar.thumb.Size().Y / 2
}

// scrollFor returns the scroll that puts the top of the thumb at y.
func (bar scrollbar) scrollFor(y float32) float64 {
	travel := max(bar.track.Size().Y-bar.thumb.Size().Y, 1)
	return bar.maxScroll * float64(clamp((y-bar.track.Min.Y)/travel, 0, 1))
}

// scrollPanel scrolls a panel by some points, and reports whether it moved. The contents move at once, so that
// the next click finds them where they now are.
func (g *GUI) scrollPanel(p *node, by float64) bool {
	bar, _ := g.look.scrollbar(p)
	to := clamp(p.scroll+by, 0, bar.maxScroll)
	shift := vec(0, g.look.snap(float32(p.scroll))-g.look.snap(float32(to)))
	for i := p.root + 1; i < p.end; i++ { // a panel's root is its own index
		g.shown.nodes[i].move(shift)
	}
	p.scroll = to
	return shift.Y != 0
}

func (g *GUI) paintScrollbar(n *node, bar scrollbar) {
	l := &g.look
	color := l.dimColor.Alpha(0.5)
	st := g.stateOf(n)
	if g.pointer.bar == n.id { // it is being dragged
		color = l.Accent
		st = pressed
	}
	width := min(l.sizeOf(&l.Skin.Thumb, vec(l.barWidth, 0)).X, bar.thumb.Size().X)
	if !l.drawPart(&l.Skin.Thumb, st, l.boxAround(bar.thumb.Center(), vec(width, bar.thumb.Size().Y))) {
		l.drawBox(bar.thumb.inset(l.barWidth, 0), l.barWidth, g.faded(n, color))
	}
}
