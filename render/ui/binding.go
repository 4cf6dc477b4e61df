package ui

import (
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// captureTime ends the wait for a key, since a gamepad has no button to spare for cancelling.
const captureTime = 5

// capture is a binding's wait for a key.
type capture struct {
	owner id
	until float64
}

type keycap struct {
	key    input.Key
	shared bool
}

// Binding shows an action's keys. When pressed, it waits for a key of any device and gives that
// to the action, as [input.Map.Rebind] does; Escape or five seconds end the wait. Delete, Backspace,
// a gamepad's X or a right click takes all the action's keys away.
//
// It reports whether m changed. Then bind m to the seat again.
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
	n.first = len(g.now.keys)
	n.count = len(m[action])
	for _, key := range m[action] {
		g.now.keys = append(g.now.keys, keycap{key, shared(m, key)})
	}
	return changed
}

// shared is whether key is among [input.Map.Conflicts], which would allocate in every frame.
func shared(m input.Map, key input.Key) bool {
	uses := 0
	for _, keys := range m {
		if slices.Contains(keys, key) {
			uses++
		}
	}
	return uses > 1
}

// bind gives a binding a key, or with 0 takes its keys away.
func (g *GUI) bind(n *node, key input.Key) {
	n.key = key
	n.changed = true
	g.capture = capture{}
	g.acted()
}

func (g *GUI) listen(n *node, e input.Event) {
	switch {
	case e.Kind == input.FocusLost, e.Kind == input.Down && e.Key == input.KeyEscape:
		g.capture = capture{}
	case e.Kind == input.Down:
		g.bind(n, e.Key)
	case e.Kind == input.Scrolled:
		g.bind(n, wheelKey(e.Wheel))
	}
}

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

// text is short, since a gamepad's keys have round, tinted caps to tell them apart.
func (c keycap) text() string { return strings.TrimPrefix(c.key.String(), "Gamepad") }

func (l *look) capWidth(c keycap) float32 {
	return max(l.snap(l.width(c.text(), binding)*l.capScale+l.em), l.ems(1.5))
}

func (l *look) capsWidth(caps []keycap) (width float32) {
	for _, c := range caps {
		width += l.capWidth(c) + l.bar
	}
	return max(width-l.bar, 0)
}

func (g *GUI) paintBinding(n *node) {
	l := &g.look
	style := g.styleOf(n)
	caps := g.shown.keys[n.first:][:n.count]
	switch {
	case g.capture.owner == n.id:
		style.Color = l.Accent
		l.fitted("Press a key…", n.part, End, style)
		left := n.rect.Size().X - 2*l.round
		l.box(rectAt(n.rect.Min.X+l.round, n.rect.Max.Y-2*l.stroke, left*float32(g.capture.until-g.time)/captureTime, l.stroke), 0, l.Accent)
		return
	case len(caps) == 0:
		style.Color = g.faded(n, l.dim)
		l.fitted("—", n.part, End, style)
		return
	}
	// When they are crowded, the caps and their text shrink together.
	shrink := min(n.part.Size().X/l.capsWidth(caps), 1)
	g.paintCaps(n, n.part.Max.X-shrink*l.capsWidth(caps), shrink, l.Control)
}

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
		r := rectAt(l.snap(x), l.snap(n.part.Center().Y-height/2), l.snap(shrink*l.capWidth(c)), height)
		round := l.bar
		fill := color
		if c.key.OnGamepad() {
			round = height
			fill = fill.Lerp(l.Accent, 0.25)
		}
		style.Color = g.faded(n, l.Text)
		if c.shared {
			style.Color = g.faded(n, l.Warning)
		}
		l.box(r, round, g.lit(n, fill))
		l.fitted(c.text(), r.inset(l.stroke, 0), Center, style)
		x += shrink * (l.capWidth(c) + l.bar)
	}
}
