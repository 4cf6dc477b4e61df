package ui

import (
	"cmp"
	"slices"

	"github.com/colonnade-engine/colonnade/render"
)

// This file implements the containers, and keeps track of the focus. The game describes its panels anew in each
// frame, which builds GUI.next, a slice of nodes with each parent before its descendants. GUI.shown is the
// finished frame that is on screen. A node's root is the index of its panel, its id identifies it from frame to
// frame, and a frame's menu is the index of its front menu, or -1.

// Panel describes a box of controls in a column. It takes the size that they need, and scrolls
// if the window is too short. The zero value is a menu in the middle of the window.
type Panel struct {
	Title string
	// Name identifies the panel from frame to frame, if its title is missing or changes.
	Name   string
	Anchor Anchor
	Width  float32 // zero fits the contents
	// Area is the part of the screen that it is anchored in, and must fit. Zero is the window, less a margin.
	Area render.Rect

	// HUD leaves the game its input: the panel takes only the clicks that land on it, and the keyboard
	// only while a text field or a binding is in use. Any other panel is a menu, which takes
	// the game's actions and the pointer, and covers the panels described before it.
	HUD bool
	// Bare leaves out the box, and the shade behind a menu.
	Bare bool

	Layout
}

// Anchor is where in the window a panel goes.
type Anchor uint8

// The anchors.
const (
	Middle Anchor = iota
	TopLeft
	Top
	TopRight
	Left
	Right
	BottomLeft
	Bottom
	BottomRight
)

// Layout says how a container arranges its contents. Lengths are in points: zero selects the default, and a
// negative length means 0.
type Layout struct {
	Align Align
	// Gap lies between the contents, and Padding around them. Only a panel has padding by default.
	Gap, Padding float32
	// Disabled dims the contents, and makes them ignore input.
	Disabled bool
}

// Align says what happens to width that the contents do not need.
type Align uint8

// The alignments. Fill stretches the contents; in a row they share the width equally if they can.
const (
	Fill Align = iota
	Start
	Center
	End
)

// Menu is [GUI.Panel] with only a title.
func (g *GUI) Menu(title string, contents func()) { g.Panel(Panel{Title: title}, contents) }

// Panel shows a panel for this frame, over those before it. Contents describes what is in it.
func (g *GUI) Panel(p Panel, contents func()) {
	if p.Anchor > BottomRight {
		misuse("Panel", p.Title, "there is no such anchor", "use one of the package's constants")
	}
	n, was := g.add(panel, cmp.Or(p.Name, p.Title))
	n.options = p
	n.scroll = was.scroll
	if !p.HUD {
		g.next.menu = n.root
	}
	g.describeChildren(p.Layout, func() {
		if p.Title != "" {
			title, _ := g.add(heading, p.Title)
			title.align = cmp.Or(p.Align, Center)
			title.disabled = false
		}
		contents()
	})
}

// Row puts its contents side by side, centred on one line.
func (g *GUI) Row(l Layout, contents func()) {
	g.add(row, "")
	g.describeChildren(l, contents)
}

// Column puts its contents one under another.
func (g *GUI) Column(l Layout, contents func()) {
	g.add(column, "")
	g.describeChildren(l, contents)
}

// describeChildren gives the container that was just added its layout, and makes it the parent of all that
// contents adds.
func (g *GUI) describeChildren(l Layout, contents func()) {
	at := len(g.next.nodes) - 1
	outer := g.parent
	n := &g.next.nodes[at]
	n.options.Layout = l
	n.disabled = n.disabled || l.Disabled
	g.parent = at
	contents()
	g.next.nodes[at].end = len(g.next.nodes)
	g.parent = outer
}

// Canceled reports whether the user backed out of the latest panel, with Escape or a gamepad's B.
func (g *GUI) Canceled() bool {
	nodes := g.next.nodes
	if !g.describing || len(nodes) == 0 {
		return false
	}
	latestPanel := nodes[len(nodes)-1].root
	return nodes[latestPanel].id == g.canceledMenu
}

// Focus gives the focus to the control just described. Call it once, not in every frame.
func (g *GUI) Focus() {
	nodes := g.next.nodes
	if !g.describing || len(nodes) == 0 || nodes[len(nodes)-1].kind < button {
		misuse("Focus", "", "no control comes just before it", "call it after the one that should have the focus")
	}
	g.requestedFocus = nodes[len(nodes)-1].id
}

// menuVisit is a menu, and where its focus was.
type menuVisit struct{ menu, focus id }

func (g *GUI) focused() *node { return g.shown.find(g.focus) }

// setFocus gives the focus to n, or to nothing if n is nil. A binding that loses the focus stops waiting for a
// key.
func (g *GUI) setFocus(n *node) {
	if n == nil {
		g.focus = 0
	} else if g.focus != n.id {
		g.focus = n.id
		g.editor = newEditor(n, g.time)
	}
	if g.capture.owner != g.focus {
		g.capture = capture{}
	}
}

// updateFocus keeps the focus on a control that can have it, after a new frame has become GUI.shown. before is
// the previous frame.
func (g *GUI) updateFocus(before *frame) {
	f := &g.shown
	usable := func(i id) *node {
		if n := f.find(i); n != nil && n.usable() && f.inFront(n) {
			return n
		}
		return nil
	}

	remembered, same := g.updateMenuStack()
	next := cmp.Or(usable(g.requestedFocus), usable(remembered))
	g.scrollToFocus = g.scrollToFocus || next != nil
	if next == nil {
		next = usable(g.focus)
	}
	if next == nil && f.menu >= 0 {
		// If the focused control has gone, or its label has changed, the control in its place gets the focus.
		// That is the last usable control up to the index place, or failing that, the first one after it.
		place := f.menu
		if at, ok := before.index[g.focus]; ok && same {
			place += at - before.nodes[at].root
		}
		for i := f.menu; i < f.nodes[f.menu].end && (next == nil || i <= place); i++ {
			if f.nodes[i].usable() {
				next = &f.nodes[i]
			}
		}
	}

	g.requestedFocus = 0
	g.setFocus(next)
	if next != nil && next.kind == field {
		g.editor.syncText(next)
	}
	// Let go of a control that the mouse is pressing, if it can no longer be used and no scrollbar is being dragged.
	if usable(g.pointer.held) == nil && g.pointer.bar == 0 {
		g.pointer.held = 0
	}
}

// updateMenuStack records the menu on show. If the user has come back to an earlier menu, it returns the
// control that last had the focus there. same reports whether the menu is the one of the previous frame.
func (g *GUI) updateMenuStack() (focus id, same bool) {
	if g.shown.menu < 0 {
		if len(g.menuStack) > 0 {
			g.menuStack = g.menuStack[:0]
			g.focus = 0
		}
		return 0, false
	}
	menu := g.shown.nodes[g.shown.menu].id
	last := len(g.menuStack) - 1
	if last >= 0 {
		g.menuStack[last].focus = g.focus
	}
	switch i := slices.IndexFunc(g.menuStack, func(v menuVisit) bool { return v.menu == menu }); {
	case i < 0:
		const longest = 32 // bounds the stack, since a title that keeps changing is a new menu each time
		g.menuStack = slices.Delete(g.menuStack, 0, max(len(g.menuStack)-longest, 0))
		g.menuStack = append(g.menuStack, menuVisit{menu: menu})
	case i == last:
		return 0, true
	default:
		focus = g.menuStack[i].focus
		g.menuStack = g.menuStack[:i+1]
	}
	g.keys.held = 0 // a key that is still down from the previous menu must not repeat in this one
	return focus, false
}
