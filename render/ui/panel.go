package ui

import (
	"cmp"

	"github.com/colonnade-engine/colonnade/render"
)

// This file implements the containers. The game describes its panels anew in each frame, which builds GUI.next, a
// slice of nodes with each parent before its descendants. A node's root is the index of its panel.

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

	// Guard is for how many seconds after the panel opens its controls and [GUI.Canceled] ignore the user, who can
	// only move the focus and scroll. It is for a menu that opens by itself while the player is tapping a key.
	// A panel opens in a frame if it was not described in the one before.
	Guard float32 `colonnade:"added"`
	// ResetFocus puts the focus on a menu's first control each time that the menu opens. Otherwise a user who comes
	// back from another menu finds the focus where it was.
	ResetFocus bool `colonnade:"added"`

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
	// VAlign lines the contents of a row up by their Middle, Top or Bottom.
	VAlign Anchor `colonnade:"added"`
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
func (g *GUI) Panel(p Panel, contents func()) { g.addPanel(0, p, contents) }

// addPanel adds a panel for the user whose index is owner.
func (g *GUI) addPanel(owner int, p Panel, contents func()) {
	if p.Anchor > BottomRight {
		misuse("Panel", p.Title, "there is no such anchor", "use one of the package's constants")
	}
	if !(p.Guard >= 0) { // negated so that NaN fails too
		misuse("Panel", cmp.Or(p.Name, p.Title), "its Guard is negative or not a number", "give 0 or more seconds")
	}
	n, was := g.addFor(owner, panel, cmp.Or(p.Name, p.Title))
	n.options = p
	n.scroll = was.scroll
	n.openedAt = was.openedAt
	if was.id == 0 { // the panel opens
		n.openedAt = g.guardClock.seconds
		if p.ResetFocus {
			g.userOf(n).forgetFocusIn(n.id)
		}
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

// Row puts its contents side by side.
func (g *GUI) Row(l Layout, contents func()) {
	g.add(row, "")
	g.describeChildren(l, contents)
}

// Spring takes up the spare width of a row, and so pushes what comes before it and after it to the two ends.
// Several springs share that width equally.
func (g *GUI) Spring() {
	if g.describing && g.parent >= 0 && g.next.nodes[g.parent].kind != row {
		misuse("Spring", "", "it is not in a row, so it has no room to take up", "describe it within Row, or use Space")
	}
	g.add(spring, "")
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
	if l.VAlign != Middle && (n.kind != row || l.VAlign != Top && l.VAlign != Bottom) {
		misuse(kindNames[n.kind], n.label, "it cannot have that VAlign", "give one only to a Row, and use Middle, Top or Bottom")
	}
	n.options.Layout = l
	n.disabled = n.disabled || l.Disabled
	g.parent = at
	contents()
	g.next.nodes[at].end = len(g.next.nodes)
	g.parent = outer
}

// Canceled reports whether the user backed out of the latest panel, with Escape or a gamepad's B.
func (g *GUI) Canceled() bool {
	n := g.latest()
	return n != nil && g.next.nodes[n.root].id == g.userOf(n).canceledMenu
}
