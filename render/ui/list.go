package ui

import "math"

// This file implements the list control. Like every control, it is described anew in each frame as a node.
// Selection and scrolling are recorded on the node that is on screen, which GUI.add returns as was in the next
// frame. The texts of the items in view are kept in the frame's lines, node.count of them from node.first.

// listState is a list's number of items, how many rows are in view, and the index of the selected item, or -1.
type listState struct{ total, rows, selected int }

// List shows a scrolling list of count items, of which rows are in view at a time. It calls item only for
// those in view, so count may be huge. Selected is an index, or -1 for none. The label is not shown.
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

	n.items = listState{total: count, rows: rows, selected: *selected}
	n.scroll = was.scroll
	if *selected < 0 || *selected >= count {
		n.items.selected = -1
	} else if was.id == 0 || *selected != was.items.selected { // the list is new, or the selection has changed
		n.showSelected()
	}
	n.scrollList(0) // clamps the scroll
	chosen = was.activated && n.items.selected >= 0

	top := n.top()
	n.first = len(g.next.lines)
	n.count = min(rows, count-top)
	for i := range n.count {
		g.next.lines = append(g.next.lines, item(top+i))
	}
	return changed, chosen
}

// top is the first item in view. A list scrolls by whole items, which is exact however long it is.
func (n *node) top() int { return int(math.Round(n.scroll)) }

// scrollList scrolls a list by a number of items, as far as its ends allow.
func (n *node) scrollList(by float64) {
	n.scroll = clamp(n.scroll+by, 0, float64(n.items.total-n.items.rows))
}

// showSelected scrolls a list just enough to bring its selected item into view.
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

// listKey moves a list's selection, and reports whether it used cmd. Up on the first item and down on the last
// are not used, unless they are auto-repeats, so the focus leaves the list.
func (n *node) listKey(cmd command, repeated bool) bool {
	at := n.items.selected
	total := n.items.total
	switch {
	case cmd == goUp && (at > 0 || repeated):
		n.selectItem(at - 1)
	case cmd == goDown && (at < total-1 || repeated):
		n.selectItem(at + 1)
	case cmd == pageUp:
		n.selectItem(at - n.items.rows)
	case cmd == pageDown:
		n.selectItem(at + n.items.rows)
	case cmd == goHome:
		n.selectItem(0)
	case cmd == goEnd:
		n.selectItem(total - 1)
	default:
		return false
	}
	return true
}

// itemAt returns the index of the list's item at the screen coordinate y, or -1.
// The items lie inside a border of the theme's listBorder.
func (l *resolvedTheme) itemAt(n *node, y float32) int {
	if row := int(math.Floor(float64((y - n.rect.Min.Y - l.listBorder.Y) / l.itemHeight))); row >= 0 && row < n.count {
		return n.top() + row
	}
	return -1
}

func (g *GUI) paintList(n *node) {
	l := &g.look
	inner := n.rect.inset(l.listBorder.X, l.listBorder.Y)
	if !l.drawPart(&l.Skin.List, g.stateOf(n), n.rect) {
		l.drawBox(n.rect, l.cornerRadius, l.wellColor)
	}
	if bar, ok := l.scrollbar(n); ok {
		inner.Max.X = bar.track.Min.X
		g.paintScrollbar(n, bar)
	}
	for i, text := range g.shown.lines[n.first:][:n.count] {
		r := rectAt(inner.Min.X, inner.Min.Y+float32(i)*l.itemHeight, inner.Size().X, l.itemHeight)
		style := g.styleOf(n)
		style.Color = g.textOn(&l.Skin.List, n)
		switch selected := n.top()+i == n.items.selected; {
		case selected && l.Skin.Selection.given():
			l.drawPart(&l.Skin.Selection, g.stateOf(n), r)
			style.Color = g.textOn(&l.Skin.Selection, n)
		case selected && g.hasFocus(n):
			l.drawBox(r, l.barWidth, l.Accent)
			style.Color = l.Panel
		case selected:
			l.drawBox(r, l.barWidth, g.faded(n, l.Control.Lerp(l.Accent, 0.3)))
		case n.id == g.pointer.hovered && r.contains(g.pointer.at):
			l.drawBox(r, l.barWidth, l.Control)
		}
		l.drawFitted(text, r.inset(l.pad-l.barWidth, 0), Start, style)
	}
}
