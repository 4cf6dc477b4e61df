package ui

import (
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file implements the binding, the control with which a player changes the keys of a game action. Like
// every control, it is described anew in each frame as a node. Input is recorded on the node that is on screen,
// which GUI.add returns as was in the next frame. A node's part is the rectangle beside its label.
// g.look, often called l, is the theme. Its lengths are in points: em is the text's size, barWidth is the
// smallest spacing, and snap rounds to whole pixels.

// captureTime is how many seconds a binding waits for a key. The wait must end by itself, since a gamepad has
// no button to spare for cancelling.
const captureTime = 5

// capture is a binding's wait for a key.
type capture struct {
	owner id      // the binding; 0 if none is waiting
	until float64 // the GUI.time at which the wait ends
}

// keycap is the picture of one key, on a binding or a button.
type keycap struct {
	key      input.Key
	text     string  // its name, which nameKeys fills in
	width    float32 // which nameKeys fills in too
	conflict bool    // another action has the key too
}

// Binding shows an action's keys. When pressed, it waits for a key of any device and gives that
// to the action, as [input.Map.Rebind] does; Escape or five seconds end the wait. Delete, Backspace,
// a gamepad's X or a right click takes all the action's keys away.
//
// It reports whether m changed. If so, pass m to [input.Bindings.Bind] again, for the change to take effect.
func (g *GUI) Binding(label string, m input.Map, action engine.Action) (changed bool) {
	if m == nil {
		misuse("Binding", label, "its map is nil", "make one")
	}
	n, was := g.add(binding, label)
	switch {
	case was.changed && was.key != 0:
		changed = m.Rebind(action, was.key)
	case was.changed:
		changed = len(m[action]) > 0
		m[action] = []input.Key{}
	}

	// The frame being described keeps all keycaps in one list, of which this node has count from first.
	n.first = len(g.next.keys)
	n.count = len(m[action])
	for _, key := range m[action] {
		g.next.keys = append(g.next.keys, keycap{key: key, conflict: isConflict(m, key)})
	}
	return changed
}

// isConflict reports whether several actions of m use key. [input.Map.Conflicts] would allocate in every
// frame.
func isConflict(m input.Map, key input.Key) bool {
	uses := 0
	for _, keys := range m {
		if slices.Contains(keys, key) {
			uses++
		}
	}
	return uses > 1
}

// bind records on the binding n that the user chose key, or cleared all the keys if key is 0. The next call of
// GUI.Binding then changes the map.
func (u *user) bind(n *node, key input.Key) {
	n.key = key
	n.changed = true
	u.capture = capture{}
	u.pauseInput() // later events wait until the game has seen the change
}

// captureKey handles an event while the binding n is waiting for a key.
func (u *user) captureKey(n *node, e input.Event) {
	switch {
	case e.Kind == input.Down && e.Key == input.KeyEscape:
		u.capture = capture{}
	case e.Kind == input.Down:
		u.bind(n, e.Key)
	case e.Kind == input.Scrolled:
		u.bind(n, wheelKey(e.Wheel))
	}
}

// wheelKey returns the key that stands for a turn of the mouse wheel.
func wheelKey(turn engine.Vec2) input.Key {
	switch sideways := turn.X*turn.X > turn.Y*turn.Y; {
	case sideways && turn.X < 0:
		return input.WheelLeft
	case sideways:
		return input.WheelRight
	case turn.Y < 0:
		return input.WheelDown
	default:
		return input.WheelUp
	}
}

// nameKeys names the keycaps on show as the player's layout does, if the theme's font can draw that. It leaves out
// the prefix "Gamepad", since those keys have caps of their own look.
func (g *GUI) nameKeys(devices *input.Devices) {
	for i := range g.shown.keys {
		c := &g.shown.keys[i]
		c.text = c.key.String()
		if label := devices.KeyLabel(c.key); label != c.text && g.look.pen.CanDraw(label, g.look.style(binding)) {
			c.text = label
		}
		c.text = strings.TrimPrefix(c.text, "Gamepad")
		c.width = g.look.capWidth(c.text)
	}
}

// capWidth returns the width of a keycap: its text and an em of padding, but no less than its height of 1.5 ems.
func (l *resolvedTheme) capWidth(text string) float32 {
	return max(l.snap(l.width(text, binding)*l.capScale+l.em), l.ems(1.5))
}

// capsWidth returns the width of a row of keycaps.
func (l *resolvedTheme) capsWidth(caps []keycap) (width float32) {
	for _, c := range caps {
		width += c.width + l.barWidth
	}
	return max(width-l.barWidth, 0)
}

func (g *GUI) paintBinding(n *node) {
	l := &g.look
	style := g.styleOf(n)
	caps := g.shown.keys[n.first:][:n.count]
	switch {
	case g.userOf(n).capture.owner == n.id:
		style.Color = l.Accent
		l.drawFitted("Press a key…", n.part, End, style)
		// A line along the bottom shrinks as the time runs out.
		fullWidth := n.rect.Size().X - 2*l.cornerRadius
		width := fullWidth * float32(g.userOf(n).capture.until-g.time) / captureTime
		l.drawBox(rectAt(n.rect.Min.X+l.cornerRadius, n.rect.Max.Y-2*l.strokeWidth, width, l.strokeWidth), 0, l.Accent)
		return
	case len(caps) == 0:
		style.Color = g.faded(n, l.dimColor)
		l.drawFitted("—", n.part, End, style)
		return
	}
	// When they are crowded, the caps and their text shrink together.
	shrink := min(n.part.Size().X/l.capsWidth(caps), 1)
	g.paintCaps(n, n.part.Max.X-shrink*l.capsWidth(caps), shrink, l.Control)
}

// paintCaps draws n's keycaps in a row that starts at x, with their widths multiplied by shrink.
func (g *GUI) paintCaps(n *node, x, shrink float32, color render.Color) {
	l := &g.look
	style := g.styleOf(n)
	caps := g.shown.keys[n.first:][:n.count]
	height := l.ems(1.5)
	style.Size *= l.capScale
	if !l.Pixelated {
		style.Size *= max(shrink, 0.8)
	}
	for _, c := range caps {
		r := rectAt(l.snap(x), l.snap(n.part.Center().Y-height/2), l.snap(shrink*c.width), height)
		round := l.barWidth
		fill := color
		if c.key.OnGamepad() {
			round = height
			fill = fill.Lerp(l.Accent, 0.25)
		}
		style.Color = g.textOn(&l.Skin.Keycap, n)
		if c.conflict {
			style.Color = g.faded(n, l.Warning)
		}
		if !l.drawPart(&l.Skin.Keycap, g.stateOf(n), r) {
			l.drawBox(r, round, g.highlighted(n, fill))
		} else if c.key.OnGamepad() && !c.conflict { // a skin has one shape of cap, so the text tells a gamepad's apart
			style.Color = g.faded(n, l.Accent)
		}
		l.drawFitted(c.text, r.inset(l.strokeWidth, 0), Center, style)
		x += shrink * (c.width + l.barWidth)
	}
}
