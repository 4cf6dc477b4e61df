package ui

import (
	"cmp"
	"iter"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

type kind uint8

// Containers, then what only shows, then controls. Those from toggle on have a label beside them.
const (
	panel kind = iota + 1
	column
	row
	space
	label
	heading
	button
	list
	toggle
	slider
	field
	binding
)

var kindNames = [...]string{
	panel: "Panel", column: "Column", row: "Row", space: "Space", label: "Label", heading: "Heading",
	button: "Button", list: "List", toggle: "Toggle", slider: "Slider", field: "TextField", binding: "Binding",
}

// id names a node from frame to frame. Zero is none.
type id uint64

// with is a step of FNV-1a.
func (i id) with(b byte) id { return (i ^ id(b)) * 1099511628211 }

// node is one thing in a frame. Nodes are kept parent first, so a node's descendants follow it.
type node struct {
	kind      kind
	id        id
	label     string
	root, end int // its panel, and the index past its descendants
	disabled  bool

	// What the user did to it since it was shown.
	fired, changed bool

	options Panel // of a panel; of other containers, only the Layout
	align   Align // of text

	natural    engine.Vec2 // the size that it asks for; once it has a width, the height that it needs
	rect, part rect        // all of it, and the part beside its label

	text         string  // a field's, or a slider's value
	first, count int     // its part of the frame's lines or keys
	scroll       float64 // a panel's, in points, or a list's, in items
	on           bool
	limit        int
	key          input.Key
	scale        scale
	items        items
}

func (n *node) usable() bool { return n.kind >= button && !n.disabled }

// frame is everything that was described in one Draw phase.
type frame struct {
	nodes []node
	lines []string
	keys  []keycap
	index map[id]int
	menu  int // the last panel that is not a HUD, or -1
}

func (f *frame) reset() {
	if f.index == nil {
		f.index = map[id]int{}
	}
	clear(f.index)
	f.nodes = f.nodes[:0]
	f.lines = f.lines[:0]
	f.keys = f.keys[:0]
	f.menu = -1
}

func (f *frame) find(i id) *node {
	if at, ok := f.index[i]; ok {
		return &f.nodes[at]
	}
	return nil
}

func (f *frame) children(parent int) iter.Seq2[int, *node] {
	return func(yield func(int, *node) bool) {
		for i := parent + 1; i < f.nodes[parent].end && yield(i, &f.nodes[i]); i = f.nodes[i].end {
		}
	}
}

// live reports whether n's panel is not behind a menu.
func (f *frame) live(n *node) bool { return n.root >= f.menu }

// solid reports whether n stops the pointer.
func (f *frame) solid(n *node) bool { return n.kind >= button || n.kind == panel && !n.options.Bare }

// add appends a node, and returns it with its predecessor. Both pointers last until the next add.
func (g *GUI) add(k kind, text string) (n, was *node) {
	switch {
	case !g.describing:
		misuse(kindNames[k], text, "it would not be shown", "describe it in an engine.Draw system with a priority between First and Last")
	case k == panel && g.parent >= 0:
		misuse("Panel", text, "it is inside another", "describe it after that one, or use Column")
	case k != panel && g.parent < 0:
		misuse(kindNames[k], text, "it is in no panel", "describe it within Menu or Panel")
	}
	f := &g.now
	at := len(g.now.nodes)
	f.nodes = append(f.nodes, node{kind: k, label: text, root: at, end: at + 1})
	n = &f.nodes[at]
	name := id(14695981039346656037)
	if k != panel {
		parent := &f.nodes[g.parent]
		n.root, n.disabled, n.align, name = parent.root, parent.disabled, parent.options.Align, f.nodes[parent.root].id
	}
	g.fresh = node{}
	if k != panel && k < button {
		return n, &g.fresh
	}
	name = name.with(byte(k))
	for i := range len(text) {
		name = name.with(text[i])
	}
	for name == 0 || f.find(name) != nil { // namesakes are told apart by their order
		name = name.with(1)
	}
	n.id = name
	f.index[name] = at
	was = cmp.Or(g.shown.find(name), &g.fresh)
	if n.disabled {
		was.fired = false
		was.changed = false
	}
	return n, was
}
