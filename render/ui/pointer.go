package ui

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file applies the mouse to GUI.shown, the tree of nodes (panels, labels and controls) that is on screen.
// A node's root is the index of its panel, and its part is the rectangle beside its label. An event is claimed if the
// GUI has kept it from the game; see input.Claim.

const (
	doubleClickTime = 0.4 // in seconds
	linesPerNotch   = 3   // how far one notch of the wheel scrolls
)

// pointer is what the mouse is doing.
type pointer struct {
	at        engine.Vec2
	hovered   id      // the control under the pointer
	held      id      // the control on which the left button went down
	clicked   id      // the control on which it went down last
	bar       id      // the list or panel whose scrollbar is being dragged
	grip      float32 // the distance to the pointer from the top of that scrollbar's thumb, or from the middle of a held knob
	track     rect    // the held slider's track when it was grabbed; a label that shows the value may move it
	lastClick click
}

// click is a press of the left button, remembered to detect a double click.
type click struct {
	on   id
	at   engine.Vec2
	time float64
}

// blocksPointer reports whether n keeps clicks from reaching what is behind it. A Bare HUD has nothing to click on
// but its controls.
func (g *GUI) blocksPointer(n *node) bool {
	solid := n.kind >= button || n.kind == panel && (!n.options.Bare || !n.options.HUD)
	return solid && g.userOf(n).mouse
}

// dropLostGrab lets go of a control that the mouse is pressing, if it can no longer be used and no scrollbar is being
// dragged.
func (g *GUI) dropLostGrab() {
	n := g.shown.find(g.pointer.held)
	if (n == nil || !n.usable() || !g.shown.inFront(n)) && g.pointer.bar == 0 {
		g.pointer.held = 0
	}
}

// hitTest returns the topmost panel at p that is not behind a menu, and the usable control there. Either may
// be nil.
func (g *GUI) hitTest(p engine.Vec2) (top, control *node) {
	for i := len(g.shown.nodes) - 1; i >= 0; i-- {
		n := &g.shown.nodes[i]
		root := &g.shown.nodes[n.root]
		if root.covered || !g.userOf(n).mouse || !n.rect.contains(p) || !root.rect.contains(p) {
			continue
		}
		if n.usable() {
			return root, n
		}
		if g.blocksPointer(n) {
			return root, nil
		}
	}
	return nil, nil
}

// movePointer updates what the pointer is over, and continues any drag of a scrollbar, a slider or a text
// selection.
func (g *GUI) movePointer(to engine.Vec2) {
	p := &g.pointer
	moved := to != p.at
	sideways := to.X != p.at.X
	p.at = to
	p.hovered = 0
	if _, n := g.hitTest(to); n != nil && p.bar == 0 && (p.held == 0 || p.held == n.id) {
		p.hovered = n.id
	}

	if n := g.shown.find(p.bar); n != nil && moved {
		g.dragBar(n)
	}
	switch n := g.shown.find(p.held); {
	case n == nil:
	case n.kind == slider && sideways:
		n.slideAlong(p.track, to.X-p.grip)
	case n.kind == field && g.hasFocus(n) && (moved || !n.part.contains(to)): // held past an end, the text goes on scrolling
		g.moveCaretTo(n, to.X, true)
	}
}

// dragBar scrolls the list or panel n so that its thumb follows the pointer.
func (g *GUI) dragBar(n *node) {
	bar, _ := g.look.scrollbar(n)
	to := bar.scrollFor(g.pointer.at.Y - g.pointer.grip)
	if n.kind == list {
		n.scroll = to
	} else {
		g.scrollPanel(n, to-n.scroll)
	}
}

// handleMouse applies a button or wheel event. A press that was not claimed has gone to the game, and does not
// work a control.
func (g *GUI) handleMouse(e input.Event) {
	top, n := g.hitTest(e.Pointer)
	switch {
	case e.Kind == input.Up && e.Key == input.MouseLeft:
		if n != nil && n.id == g.pointer.held && (n.kind == button || n.kind == custom || n.kind == toggle || n.kind == binding) {
			g.activate(n)
		}
		g.pointer.held = 0
		g.pointer.bar = 0
	case e.Kind == input.Scrolled && e.Claimed && top != nil:
		lines := -linesPerNotch * float64(e.Wheel.Y)
		if n != nil && n.kind == list && n.items.total > n.items.rows {
			n.scrollList(lines)
		} else {
			g.scrollPanel(top, lines*float64(g.look.lineHeight))
		}
	case e.Kind != input.Down:
	case e.Key == input.MouseLeft:
		for i := range g.users { // a click elsewhere takes the focus from a HUD
			u := &g.users[i]
			if f := g.focused(u); u.mouse && f != nil && f != n && !g.shown.inMenu(f) {
				g.setFocus(u, nil)
			}
		}
		onPanel := e.Claimed && top != nil
		grabbed := onPanel && g.grabBar(top)
		if onPanel && !grabbed && n != nil {
			g.press(n, e)
		} else {
			g.pointer.lastClick = click{}
		}
	case e.Key == input.MouseRight && e.Claimed && n != nil && n.kind == binding && !g.guarded(n):
		g.userOf(n).bind(n, 0) // takes all keys away from the action that this control binds
	}
}

// grabBar starts to drag n's scrollbar if the pointer is on it, and reports whether it is.
func (g *GUI) grabBar(n *node) bool {
	bar, ok := g.look.scrollbar(n)
	if !ok || !bar.track.contains(g.pointer.at) {
		return false
	}
	g.pointer.bar = n.id
	g.pointer.grip = bar.grip(g.pointer.at)
	if !bar.thumb.contains(g.pointer.at) {
		g.dragBar(n)
	}
	return true
}

// press handles the left button going down on the control n.
func (g *GUI) press(n *node, e input.Event) {
	p := &g.pointer
	p.clicked = n.id
	g.userOf(n).onGamepad = false
	hadFocus := g.hasFocus(n)
	// The clicks of a double click are close in time, and within barWidth, the theme's smallest spacing, of each other.
	double := p.lastClick.on == n.id && g.time-p.lastClick.time < doubleClickTime && e.Pointer.Sub(p.lastClick.at).Len() < g.look.barWidth
	p.lastClick = click{on: n.id, at: e.Pointer, time: g.time}
	if double {
		p.lastClick = click{}
	}
	if g.shown.inMenu(n) || n.kind == field {
		g.setFocus(g.userOf(n), n)
	}

	if g.grabBar(n) {
		return
	}
	if g.guarded(n) {
		p.lastClick = click{} // so that it is not the first half of a double click
		return
	}
	onLabel := e.Pointer.X < n.part.Min.X
	switch {
	case onLabel && (n.kind == slider || n.kind == field): // the label only takes the focus
	case n.kind == list:
		if i := g.look.itemAt(n, e.Pointer.Y); i >= 0 && double && i == n.items.selected {
			g.activate(n)
		} else if i >= 0 {
			n.selectItem(i)
		}
	case n.kind == field && double:
		g.userOf(n).editor.SelectWord()
	case n.kind == field:
		p.held = n.id
		g.moveCaretTo(n, e.Pointer.X, e.Shift && hadFocus)
	case n.kind == slider:
		p.held = n.id
		g.grabKnob(n)
	default:
		p.held = n.id
	}
}
