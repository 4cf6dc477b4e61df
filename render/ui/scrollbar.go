package ui

import "github.com/colonnade-engine/colonnade/engine"

// scrollbar is that of a list or a panel.
type scrollbar struct {
	track, thumb rect
	reach        float64 // the scroll when the thumb is at the end
}

// scrollbar returns false if everything in n is in view.
func (l *look) scrollbar(n *node) (bar scrollbar, ok bool) {
	var visible, total float64
	switch n.kind {
	case list:
		visible = float64(n.items.rows)
		total = float64(n.items.total)
	case panel:
		visible = float64(n.rect.Size().Y)
		total = float64(n.natural.Y)
	}
	if total-visible < 0.01 {
		return bar, false
	}
	bar.track = n.rect.inset(0, l.round)
	bar.reach = total - visible
	bar.track.Min.X = bar.track.Max.X - 3*l.bar
	length := bar.track.Size().Y
	thumb := min(max(l.snap(length*float32(visible/total)), l.line), 0.9*length)
	bar.thumb = rectAt(bar.track.Min.X, bar.track.Min.Y+l.snap((length-thumb)*float32(n.scroll/bar.reach)), 3*l.bar, thumb)
	return bar, true
}

// grip returns how far down the thumb a press at p holds it. A press beside the thumb takes its middle.
func (bar scrollbar) grip(p engine.Vec2) float32 {
	if bar.thumb.contains(p) {
		return p.Y - bar.thumb.Min.Y
	}
	return bar.thumb.Size().Y / 2
}

// scrollFor returns the scroll that puts the top of the thumb at y.
func (bar scrollbar) scrollFor(y float32) float64 {
	travel := max(bar.track.Size().Y-bar.thumb.Size().Y, 1)
	return bar.reach * float64(clamp((y-bar.track.Min.Y)/travel, 0, 1))
}

// scrollPanel reports whether there was further to go. Its contents move at once, for the next click.
func (g *GUI) scrollPanel(p *node, by float64) bool {
	bar, _ := g.look.scrollbar(p)
	to := clamp(p.scroll+by, 0, bar.reach)
	shift := vec(0, g.look.snap(float32(p.scroll))-g.look.snap(float32(to)))
	for i := p.root + 1; i < p.end; i++ {
		g.shown.nodes[i].move(shift)
	}
	p.scroll = to
	return shift.Y != 0
}

func (g *GUI) paintScrollbar(n *node, bar scrollbar) {
	l := &g.look
	color := g.look.dim.Alpha(0.5)
	if g.pointer.bar == n.id {
		color = l.Accent
	}
	l.box(bar.thumb.inset(l.bar, 0), l.bar, g.faded(n, color))
}
