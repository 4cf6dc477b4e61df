package ui

// This file lays out a row. Its children have been measured, so each one's natural.X is the width that it asks for.

// rowWidths is what the children of a row ask for, and the room that they have.
type rowWidths struct {
	room           float32 // for the flexible children, which are all but the spaces, springs and images
	count, springs float32 // how many flexible children and springs there are
	wanted, widest float32 // the sum of the flexible children's widths, and the greatest
	imageScale     float32 // less than 1 if the images alone are too wide
}

// measureRow adds up the children of the row at index i, which has inner points between its paddings.
func (g *GUI) measureRow(i int, inner, gap float32) rowWidths {
	w := rowWidths{room: inner + gap, imageScale: 1}
	var images float32
	for _, n := range g.shown.children(i) {
		w.room -= gap
		switch n.kind {
		case space:
			w.room -= n.natural.X
		case spring:
			w.springs++
		case picture:
			images += n.natural.X
		default:
			w.count++
			w.wanted += n.natural.X
			w.widest = max(w.widest, n.natural.X)
		}
	}
	w.room = max(w.room, 0)
	if images > w.room {
		w.imageScale = w.room / images
	}
	w.room = max(w.room-images, 0)
	return w
}

// of returns the width of the child n, in a row with an alignment.
func (w rowWidths) of(n *node, align Align) float32 {
	fill := align == Fill && w.springs == 0
	switch {
	case n.kind == space:
		return n.natural.X
	case n.kind == picture:
		return n.natural.X * w.imageScale
	case n.kind == spring:
		return max(w.room-w.wanted, 0) / w.springs
	case fill && w.widest*w.count <= w.room: // equal widths, if every child fits in one
		return w.room / w.count
	case fill || w.wanted > w.room: // otherwise they stretch or shrink in proportion
		return n.natural.X * (w.room / w.wanted)
	default:
		return n.natural.X
	}
}

// fitRow is fit for a row.
func (g *GUI) fitRow(i int, width float32) (height float32) {
	l := &g.look
	layout := g.shown.nodes[i].options.Layout
	gap, padding := l.spacing(&g.shown.nodes[i])
	widths := g.measureRow(i, width-2*padding, gap)

	x := padding
	if widths.springs == 0 {
		x += max(widths.room-widths.wanted, 0) * layout.Align.leftFraction()
	}
	for c, n := range g.shown.children(i) {
		w := widths.of(n, layout.Align)
		height = max(height, g.fit(c, l.snap(x+w)-l.snap(x)))
		l.splitLabel(n, 0)
		n.move(vec(l.snap(x), 0))
		x += w + gap
	}

	for _, n := range g.shown.children(i) {
		n.move(vec(0, padding+l.snap((height-n.natural.Y)*anchors[layout.VAlign].Y)))
	}
	return height + 2*padding
}
