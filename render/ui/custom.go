package ui

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// Control is what a game needs to draw a [GUI.Custom] control. Its lengths are in screen points.
type Control struct {
	Label string
	// Index counts the Custom controls before this one in its panel, so that one function can draw them all.
	Index int
	// Seat is the number of the seat whose [GUI.SeatPanel] the control is in, and 0 in any other panel.
	Seat int

	// Pen draws over the control's panel and under any later one, and is clipped as the panel scrolls.
	Pen  render.Pen
	Rect render.Rect
	// Style is that of the theme's ordinary text, anchored at its top left corner.
	Style render.TextStyle

	Focused, Hovered, Pressed, Disabled bool
}

// Custom is a button that the game draws itself, such as a card or a slot of an inventory. It reports whether it
// was pressed. The label is not shown. size is in points: a panel may stretch or narrow the width, as it does a
// button's, and a side of zero is that of an empty button.
//
// draw must show the focus too. It is called once the frame has been laid out, after the game's Draw systems, and
// only if the control is in view. The GUI keeps it until then, so a function that is made in every frame
// allocates; make it in the system's set-up.
func (g *GUI) Custom(label string, size engine.Vec2, draw func(Control)) bool {
	checkSize("Custom", func() string { return label }, size)
	if draw == nil {
		misuse("Custom", label, "its draw function is nil", "give it one, or use Button")
	}
	n, was := g.add(custom, label)
	p := &g.next.nodes[n.root]
	n.custom = customState{size: size, draw: draw, index: p.custom.index}
	p.custom.index++
	return was.activated
}

// customState is what a Custom control was described with. A panel uses index to count those that it has.
type customState struct {
	size  engine.Vec2
	draw  func(Control)
	index int
}

func (g *GUI) paintCustom(n *node) {
	style := g.styleOf(n)
	style.VAlign = render.Top
	n.custom.draw(Control{
		Label:    n.label,
		Index:    n.custom.index,
		Seat:     max(g.userOf(n).seat, 0), // anySeat is negative
		Pen:      g.look.pen,
		Rect:     render.Rect(n.rect),
		Style:    style,
		Focused:  g.hasFocus(n),
		Hovered:  g.pointer.hovered == n.id,
		Pressed:  g.stateOf(n) == pressed,
		Disabled: n.disabled,
	})
}
