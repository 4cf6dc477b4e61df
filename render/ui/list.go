package ui

import "math"

// items is a list's size and selection.
type items struct{ total, rows, selected int }

// List shows rows of count items at a time, and scrolls. It asks item only for those in view, so
// count may be huge. Selected is an index, or -1 for none. The label is not shown.
//
// It reports whether the user changed the selection, and whether they chose the selected item, with
// Enter, a gamepad's A or a double click.
func (g *GUI) List(label string, selected *int, count, rows int, item func(i int) string) (changed, chosen bool) {
	if count < 0 || rows < 1 {
		misuse("List", label, "its count is negative, or it has no rows", "give a count of 0 or more, and at least one row")
	}
	n, was := g.add(list, label)
	changed = was.changed && was.items.selected != *selected && was.items.selected < count
	if changed {
		*selected = was.items.selected
	}
	n.items = items{count, rows, *selected}
	n.scroll = was.scroll
	if *selected < 0 || *selected >= count {
		n.items.selected = -1
	} else if was.id == 0 || *selected != was.items.selected {
		n.showSelected()
	}
	n.scrollList(0)
	chosen = was.fired && n.items.selected >= 0
	top := n.top()
	n.first = len(g.now.lines)
	n.count = min(rows, count-top)
	for i := range n.count {
		g.now.lines = append(g.now.lines, item(top+i))
	}
	return changed, chosen
}

// top is the first item in view. A list scrolls by whole items, which is exact however long it is.
func (n *node) top() int { return int(math.Round(n.scroll)) }

func (n *node) scrollList(by float64) {
	n.scroll = clamp(n.scroll+by, 0, float64(n.items.total-n.items.rows))
}

func (n *node) showSelected() {
	n.scroll = float64(clamp(n.top(), n.items.selected-n.items.rows+1, n.items.selected))
}

func (n *node) selectItem(i int) {
	if n.items.total > 0 {
		n.items.selected = clamp(i, 0, n.items.total-1)
		n.changed = true
		n.showSelected()
	}
}

// listKey reports whether the list had a use for m. A fresh press at either end leaves it.
func (n *node) listKey(m meaning, repeated bool) bool {
	at := n.items.selected
	total := n.items.total
	switch {
	case m == goUp && (at > 0 || repeated):
		n.selectItem(at - 1)
	case m == goDown && (at < total-1 || repeated):
		n.selectItem(at + 1)
	case m == pageUp:
		n.selectItem(at - n.items.rows)
	case m == pageDown:
		n.selectItem(at + n.items.rows)
	case m == goHome:
		n.selectItem(0)
	case m == goEnd:
		n.selectItem(total - 1)
	default:
		return false
	}
	return true
}

// itemAt returns the item at a height, or -1.
func (l *look) itemAt(n *node, y float32) int {
	if row := int(math.Floor(float64((y - n.rect.Min.Y - l.bar) / l.item))); row >= 0 && row < n.count {
		return n.top() + row
	}
	return -1
}

func (g *GUI) paintList(n *node) {
	l := &g.look
	inner := n.rect.inset(g.look.bar, g.look.bar)
	l.box(n.rect, l.round, l.well)
	if bar, ok := l.scrollbar(n); ok {
		inner.Max.X = bar.track.Min.X
		g.paintScrollbar(n, bar)
	}
	for i, text := range g.shown.lines[n.first:][:n.count] {
		r := rectAt(inner.Min.X, inner.Min.Y+float32(i)*l.item, inner.Size().X, l.item)
		style := g.styleOf(n)
		switch {
		case n.top()+i == n.items.selected && n.id == g.focus:
			l.box(r, l.bar, l.Accent)
			style.Color = l.Panel
		case n.top()+i == n.items.selected:
			l.box(r, l.bar, g.faded(n, l.Control.Lerp(l.Accent, 0.3)))
		case n.id == g.pointer.over && r.contains(g.pointer.at):
			l.box(r, l.bar, l.Control)
		}
		l.fitted(text, r.inset(l.pad-l.bar, 0), Start, style)
	}
}
