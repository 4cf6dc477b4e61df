package ui

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

const (
	doubleClickTime = 0.4
	linesPerNotch   = 3
)

// pointer is what the mouse is doing.
type pointer struct {
	at   engine.Vec2
	over id      // the control under it
	held id      // the control on which its button went down
	bar  id      // the list or panel whose scrollbar it holds
	grip float32 // how far down that one's thumb
	last click
}

type click struct {
	on   id
	at   engine.Vec2
	time float64
}

// under returns the topmost live panel at p, and the usable control there.
func (g *GUI) under(p engine.Vec2) (top, control *node) {
	for i := len(g.shown.nodes) - 1; i >= 0 && g.shown.live(&g.shown.nodes[i]); i-- {
		n := &g.shown.nodes[i]
		root := &g.shown.nodes[n.root]
		if !n.rect.contains(p) || !root.rect.contains(p) {
			continue
		}
		if n.usable() {
			return root, n
		}
		if g.shown.solid(n) || n.root == g.shown.menu {
			return root, nil
		}
	}
	return nil, nil
}

func (g *GUI) movePointer(to engine.Vec2) {
	p := &g.pointer
	moved := to != p.at
	p.at = to
	p.over = 0
	if _, n := g.under(to); n != nil && p.bar == 0 && (p.held == 0 || p.held == n.id) {
		p.over = n.id
	}
	if n := g.shown.find(p.bar); n != nil && moved {
		g.dragBar(n)
	}
	switch n := g.shown.find(p.held); {
	case n == nil:
	case n.kind == slider && moved:
		g.look.dragSlider(n, to.X)
	case n.kind == field && n.id == g.focus && (moved || !n.part.contains(to)): // held past an end, the text goes on scrolling
		g.pointAt(n, to.X, true)
	}
}

func (g *GUI) dragBar(n *node) {
	bar, _ := g.look.scrollbar(n)
	if to := bar.scrollFor(g.pointer.at.Y - g.pointer.grip); n.kind == list {
		n.scroll = to
	} else {
		g.scrollPanel(n, to-n.scroll)
	}
}

// point takes an event from the mouse. A press that was not claimed has gone to the game.
func (g *GUI) point(e input.Event) {
	top, n := g.under(e.Pointer)
	switch {
	case e.Kind == input.Up && e.Key == input.MouseLeft:
		if n != nil && n.id == g.pointer.held && (n.kind == button || n.kind == toggle || n.kind == binding) {
			g.activate(n)
		}
		g.pointer.held = 0
		g.pointer.bar = 0
	case e.Kind == input.Scrolled && e.Claimed && top != nil:
		lines := -linesPerNotch * float64(e.Wheel.Y)
		if n != nil && n.kind == list && n.items.total > n.items.rows {
			n.scrollList(lines)
		} else {
			g.scrollPanel(top, lines*float64(g.look.line))
		}
	case e.Kind != input.Down:
	case e.Key == input.MouseLeft:
		if f := g.focused(); f != nil && f != n && f.root != g.shown.menu {
			g.setFocus(nil)
		}
		if e.Claimed && top != nil && !g.grabBar(top) && n != nil {
			g.press(n, e)
		} else {
			g.pointer.last = click{}
		}
	case e.Key == input.MouseRight && e.Claimed && n != nil && n.kind == binding:
		g.bind(n, 0)
	}
}

func (g *GUI) grabBar(n *node) bool {
	bar, ok := g.look.scrollbar(n)
	if !ok || !bar.track.contains(g.pointer.at) {
		return false
	}
	g.pointer.bar, g.pointer.grip = n.id, bar.grip(g.pointer.at)
	if !bar.thumb.contains(g.pointer.at) {
		g.dragBar(n)
	}
	return true
}

func (g *GUI) press(n *node, e input.Event) {
	p := &g.pointer
	hadFocus := g.focus == n.id
	double := p.last.on == n.id && g.time-p.last.time < doubleClickTime && e.Pointer.Sub(p.last.at).Len() < g.look.bar
	p.last = (click{n.id, e.Pointer, g.time})
	if double {
		p.last = click{}
	}
	if n.root == g.shown.menu || n.kind == field {
		g.setFocus(n)
	}
	switch onLabel := e.Pointer.X < n.part.Min.X; {
	case g.grabBar(n), onLabel && (n.kind == slider || n.kind == field):
	case n.kind == list:
		if i := g.look.itemAt(n, e.Pointer.Y); i >= 0 && double && i == n.items.selected {
			g.activate(n)
		} else if i >= 0 {
			n.selectItem(i)
		}
	case n.kind == field && double:
		g.editor.SelectWord()
	case n.kind == field:
		p.held = n.id
		g.pointAt(n, e.Pointer.X, e.Shift && hadFocus)
	case n.kind == slider:
		p.held = n.id
		g.look.dragSlider(n, e.Pointer.X)
	default:
		p.held = n.id
	}
}
