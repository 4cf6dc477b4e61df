package ui

import (
	"cmp"
	"slices"
)

// This file keeps track of each user's focus. GUI.shown is the tree of nodes that is on screen. A node's root is the
// index of its panel, and its id identifies it from frame to frame.

// Focus gives the focus to the control just described. Call it once, not in every frame.
func (g *GUI) Focus() {
	n := g.latest()
	if n == nil || n.kind < button {
		misuse("Focus", "", "no control comes just before it", "call it after the one that should have the focus")
	}
	g.userOf(n).requestedFocus = n.id
}

// Focused returns the label of the control that has the focus, if one has. Each seat has a focus of its own, which
// [GUI.SeatFocused] reports.
func (g *GUI) Focused() (label string, ok bool) { return g.focusedLabel(anySeat) }

func (g *GUI) focusedLabel(seat int) (label string, ok bool) {
	for i := range g.users {
		if n := g.focused(&g.users[i]); n != nil && g.users[i].seat == seat {
			return n.label, true
		}
	}
	return "", false
}

// menuVisit is a menu, and where its focus was.
type menuVisit struct {
	menu, focus id
	place       int // the focused control's index, counted from the menu's
}

// forgetFocusIn makes u's next visit to a menu start on its first control.
func (u *user) forgetFocusIn(menu id) {
	for i := range u.menuStack {
		if u.menuStack[i].menu == menu {
			u.menuStack[i] = menuVisit{menu: menu}
		}
	}
}

// focused returns the control that u's keys go to, or nil.
func (g *GUI) focused(u *user) *node {
	if n := g.shown.find(u.focus); n != nil && g.shown.inFront(n) {
		return n
	}
	return nil
}

func (g *GUI) hasFocus(n *node) bool {
	return n.id != 0 && n.id == g.userOf(n).focus && g.shown.inFront(n)
}

// setFocus gives u's focus to n, or to nothing if n is nil. A binding that loses the focus stops waiting for a
// key.
func (g *GUI) setFocus(u *user, n *node) {
	if n == nil {
		u.focus = 0
	} else if u.focus != n.id {
		u.focus = n.id
		u.editor.reset(n, g.time)
	}
	if u.capture.owner != u.focus {
		u.capture = capture{}
	}
}

// updateFocus keeps u's focus on a control that can have it, after a new frame has become GUI.shown. before is
// the previous frame.
func (g *GUI) updateFocus(u *user, before *frame) {
	f := &g.shown
	// A seat keeps its focus while a menu for everyone covers its own, so only u's own menu rules a control out.
	usable := func(i id) *node {
		if n := f.find(i); n != nil && n.usable() && n.root >= u.menu {
			return n
		}
		return nil
	}

	visit, returned := g.updateMenuStack(u, before)
	next := cmp.Or(usable(u.requestedFocus), usable(visit.focus))
	u.scrollToFocus = u.scrollToFocus || returned || usable(u.requestedFocus) != nil
	if u.menu < 0 {
		next = cmp.Or(next, usable(u.focus))
	} else if next == nil {
		// If the focused control has gone, the control in its place gets the focus. That is the last usable control
		// up to that place, or failing that, the first one after it.
		for i := u.menu; i < f.nodes[u.menu].end && (next == nil || i <= u.menu+visit.place); i++ {
			if f.nodes[i].usable() {
				next = &f.nodes[i]
			}
		}
	}

	u.requestedFocus = 0
	g.setFocus(u, next)
	if next != nil && next.kind == field {
		u.editor.syncText(next)
	}
	if !g.listening(u) {
		u.capture = capture{}
		u.keys.held = 0
	}
}

// updateMenuStack records u's front menu, and returns where the focus last was in it. returned reports whether
// the user has come back to it from another.
func (g *GUI) updateMenuStack(u *user, before *frame) (visit menuVisit, returned bool) {
	if u.menu < 0 {
		if len(u.menuStack) > 0 {
			u.menuStack = u.menuStack[:0]
			u.focus = 0
		}
		return menuVisit{}, false
	}
	menu := g.shown.nodes[u.menu].id
	last := len(u.menuStack) - 1
	if last >= 0 {
		u.menuStack[last].focus = u.focus
		u.menuStack[last].place = 0
		if at, ok := before.index[u.focus]; ok {
			u.menuStack[last].place = at - before.nodes[at].root
		}
	}

	i := slices.IndexFunc(u.menuStack, func(v menuVisit) bool { return v.menu == menu })
	if i < 0 || i != last {
		u.keys.held = 0 // a key that is still down from the previous menu must not repeat in this one
	}
	if i < 0 {
		const longest = 32 // bounds the stack, since a title that keeps changing is a new menu each time
		u.menuStack = slices.Delete(u.menuStack, 0, max(len(u.menuStack)-longest, 0))
		u.menuStack = append(u.menuStack, menuVisit{menu: menu})
		return menuVisit{focus: u.focus}, false
	}
	u.menuStack = u.menuStack[:i+1]
	return u.menuStack[i], i != last
}
