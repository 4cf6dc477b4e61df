package ui

import (
	"iter"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file holds the GUI's tree of nodes, which the game rebuilds in every frame by describing its panels.
// There are two trees: GUI.next is being described, and GUI.shown is on screen and receives the input. A panel
// is a top-level box. It is either a menu, which blocks input to the panels before it, or a HUD, which does
// not. A menu that belongs to a seat blocks only that seat's panels.

// kind says what a node is.
type kind uint8

// The kinds are compared by order. Containers come first, and then the kinds that are only displayed. Every
// kind >= button is an interactive control, and every kind >= toggle has a label beside it.
const (
	panel kind = iota + 1
	column
	row
	space
	spring
	picture
	label
	heading
	bar
	button
	custom
	list
	toggle
	slider
	field
	binding
)

var kindNames = [...]string{
	panel: "Panel", column: "Column", row: "Row", space: "Space", label: "Label", heading: "Heading",
	button: "Button", list: "List", toggle: "Toggle", slider: "Slider", field: "TextField", binding: "Binding",
	spring: "Spring", picture: "Image", bar: "Bar", custom: "Custom",
}

// id names a node from frame to frame. Zero is none.
type id uint64

// with mixes a byte into the id. It is a step of the FNV-1a hash.
func (i id) with(b byte) id { return (i ^ id(b)) * 1099511628211 }

// node is a container, a label or a control of one frame. Nodes are kept parent first, so a node's descendants
// follow it.
type node struct {
	kind      kind
	id        id
	label     string
	root, end int // the index of its panel, and the index past its descendants
	user      int // the index in GUI.users of whoever works its panel
	disabled  bool
	covered   bool // it is a panel, and a later menu blocks its input
	link

	// What the user did to the node since it was shown: pressed it, or changed its value.
	activated, changed bool

	options Panel   // a panel's options; other containers use only the Layout, and a space only the Width
	align   Align   // the alignment of a label's text
	width   float32 // that a label is wrapped to; its rect has the same, but for rounding

	labelWidth float32     // of its label, unwrapped; measure finds it once, since layout and painting need it several times
	natural    engine.Vec2 // the size that it asks for; once it has a width, the height that it needs
	rect, part rect        // the whole node, and the part beside its label

	text         string    // a field's text, or a slider's value as text
	first, count int       // the node's range of frame.lines, or of frame.keys
	scroll       float64   // how far a panel is scrolled, in points, or a list, in items
	openedAt     float64   // when a panel opened, by GUI.guardClock
	on           bool      // a toggle's value
	limit        int       // a field's greatest length
	key          input.Key // the key that a binding has captured
	slider       sliderState
	items        listState
	custom       customState

	sprite   render.Sprite // an image, or a button's icon
	fraction float32       // how full a bar is
	color    render.Color  // of a bar's fill
}

// usable reports whether n is a control that is not disabled.
func (n *node) usable() bool { return n.kind >= button && !n.disabled }

// frame is everything that was described in one Draw phase.
type frame struct {
	nodes []node
	lines []string   // the visible items of lists
	keys  []keycap   // the pictures of keys on bindings and buttons
	index map[id]int // the index in nodes of each id
}

func (f *frame) reset() {
	if f.index == nil {
		f.index = map[id]int{}
	}
	clear(f.index)
	f.nodes = f.nodes[:0]
	f.lines = f.lines[:0]
	f.keys = f.keys[:0]
}

// find returns the node with an id, or nil.
func (f *frame) find(i id) *node {
	if at, ok := f.index[i]; ok {
		return &f.nodes[at]
	}
	return nil
}

// children yields the index and the node of each direct child of parent.
func (f *frame) children(parent int) iter.Seq2[int, *node] {
	return func(yield func(int, *node) bool) {
		for i := parent + 1; i < f.nodes[parent].end; i = f.nodes[i].end {
			if !yield(i, &f.nodes[i]) {
				return
			}
		}
	}
}

// inFront reports whether n's panel is not behind a menu.
func (f *frame) inFront(n *node) bool { return !f.nodes[n.root].covered }

// inMenu reports whether n's panel is a menu that nothing covers.
func (f *frame) inMenu(n *node) bool { return f.inFront(n) && !f.nodes[n.root].options.HUD }

// latest returns the node that was described last, or nil.
func (g *GUI) latest() *node {
	if !g.describing || len(g.next.nodes) == 0 {
		return nil
	}
	return &g.next.nodes[len(g.next.nodes)-1]
}

// add appends a node to the frame being described. It returns the node, and its predecessor in the
// frame on show, which holds what the user did; if there is none, that is a blank node. Both pointers are valid
// until the next add. g.parent is the index of the container being described, or -1 outside any panel.
func (g *GUI) add(k kind, text string) (n, was *node) { return g.addFor(0, k, text) }

// addFor is add with the index of a panel's user. Any other node has the user of its panel.
func (g *GUI) addFor(owner int, k kind, text string) (n, was *node) {
	switch {
	case !g.describing:
		misuse(kindNames[k], text, "it would not be shown", "describe it in an engine.Draw system with a priority between First and Last")
	case k == panel && g.parent >= 0:
		misuse("Panel", text, "it is inside another", "describe it after that one, or use Column")
	case k != panel && g.parent < 0:
		misuse(kindNames[k], text, "it is in no panel", "describe it within Menu or Panel")
	}

	f := &g.next
	at := len(g.next.nodes)
	f.nodes = append(f.nodes, node{kind: k, label: text, root: at, end: at + 1, user: owner})
	n = &f.nodes[at]
	name := id(14695981039346656037).with(byte(owner)) // from the offset basis of FNV-1a
	if k != panel {
		parent := &f.nodes[g.parent]
		n.root = parent.root
		n.user = parent.user
		n.disabled = parent.disabled
		n.align = parent.options.Align
		name = f.nodes[parent.root].id
	}
	if k != panel && k < button { // only panels and controls have ids
		return n, nil
	}

	// The id is a hash of the panel's id, the kind and the label.
	name = name.with(byte(k))
	for i := range len(text) {
		name = name.with(text[i])
	}
	for name == 0 || f.find(name) != nil { // controls with the same label are told apart by their order
		if other := f.find(name); other != nil {
			other.duplicate = true
			n.duplicate = true
		}
		name = name.with(1)
	}
	n.id = name
	f.index[name] = at

	was = g.collect(n)
	if n.disabled {
		was.activated = false
		was.changed = false
	}
	return n, was
}
