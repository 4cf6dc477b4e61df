package ui

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// meaning is what a key does in a menu.
type meaning uint8

const (
	goUp meaning = iota + 1
	goDown
	goLeft
	goRight
	goNext
	goBack
	goHome
	goEnd
	pageUp
	pageDown
	accept
	cancel
	erase
)

var meanings = [256]meaning{
	input.KeyArrowUp: goUp, input.GamepadUp: goUp, input.LeftStickUp: goUp,
	input.KeyArrowDown: goDown, input.GamepadDown: goDown, input.LeftStickDown: goDown,
	input.KeyArrowLeft: goLeft, input.GamepadLeft: goLeft, input.LeftStickLeft: goLeft,
	input.KeyArrowRight: goRight, input.GamepadRight: goRight, input.LeftStickRight: goRight,
	input.KeyTab: goNext, input.KeyHome: goHome, input.KeyEnd: goEnd,
	input.KeyPageUp: pageUp, input.GamepadLeftShoulder: pageUp,
	input.KeyPageDown: pageDown, input.GamepadRightShoulder: pageDown,
	input.KeyEnter: accept, input.KeyPadEnter: accept, input.KeySpace: accept, input.GamepadA: accept,
	input.KeyEscape: cancel, input.GamepadB: cancel,
	input.KeyDelete: erase, input.KeyBackspace: erase, input.GamepadX: erase,
}

// menuKeys are the keys that have a meaning.
var menuKeys = func() (keys []input.Key) {
	for key, m := range meanings {
		if m != 0 {
			keys = append(keys, input.Key(key))
		}
	}
	return keys
}()

func meaningOf(e input.Event) meaning {
	switch m := meanings[e.Key]; {
	case m == goNext && (e.Alt || e.Super): // the user is on the way to another window
		return 0
	case m == goNext && e.Shift:
		return goBack
	default:
		return m
	}
}

// A gamepad's repeat, in seconds. The keyboard's is the system's.
const repeatDelay, repeatPeriod = 0.4, 0.06

// keyboard is the key that the GUI last saw go down. Only that may repeat, so one that is
// still held from the game, or from the menu before, does nothing.
type keyboard struct {
	held  input.Key
	due   float64 // of a gamepad's next repeat
	stale bool    // text that comes now is from a key that the GUI must not hear
}

// apply plays the queue on the last frame's nodes.
func (g *GUI) apply(pointer engine.Vec2, claim *input.Claim) {
	g.settle = max(g.settle-1, 0)
	g.left = 0
	played := 0
	for ; played < len(g.queue) && g.settle == 0; played++ {
		g.play(g.queue[played], claim)
	}
	g.queue = slices.Delete(g.queue, 0, played)
	if len(g.queue) > 0 || g.settle > 0 {
		return
	}
	g.movePointer(pointer)
	if g.keys.held.OnGamepad() && g.time >= g.keys.due {
		g.keys.due = max(g.keys.due+repeatPeriod, g.time)
		g.play(input.Event{Kind: input.Repeat, Key: g.keys.held, Pointer: pointer}, claim)
	}
	if g.capture.owner != 0 && g.time >= g.capture.until {
		g.capture = capture{}
	}
}

// acted holds the queue until the game has answered: it hears in this frame, and may show another
// menu in the next. So quick presses land on the menu that each was meant for.
func (g *GUI) acted() { g.settle, g.keys = 2, keyboard{stale: g.keys.held.OnKeyboard()} }

func (g *GUI) play(e input.Event, claim *input.Claim) {
	g.movePointer(e.Pointer)
	if n := g.shown.find(g.capture.owner); n != nil && e.Kind != input.Up {
		g.listen(n, e)
		return
	}
	switch {
	case e.Kind == input.FocusLost:
		g.keys = keyboard{}
		g.pointer.held = 0
		g.pointer.bar = 0
	case e.Key.OnMouse() || e.Kind == input.Scrolled:
		g.point(e)
	case e.Kind == input.Up:
		g.keys.stale = false
		if e.Key == g.keys.held {
			g.keys.held = 0
		}
	case g.focus == 0 && g.shown.menu < 0: // the game has the keyboard
	case e.Kind == input.Down:
		g.keys = keyboard{held: e.Key, due: g.time + repeatDelay}
		g.pointer.last = click{}
		g.stroke(e, claim)
	case e.Kind == input.Repeat:
		g.keys.stale = e.Key != g.keys.held
		if !g.keys.stale {
			g.stroke(e, claim)
		}
	case !g.keys.stale:
		g.stroke(e, claim)
	}
}

// stroke offers e to the focused control, and otherwise navigates.
func (g *GUI) stroke(e input.Event, claim *input.Claim) {
	n := g.focused()
	m := meaningOf(e)
	repeated := e.Kind == input.Repeat
	if n != nil && (n.kind == field && g.edit(n, e, claim) || n.kind == slider && n.slideKey(m) || n.kind == list && n.listKey(m, repeated)) {
		g.reveal = true
		return
	}
	switch {
	case m < accept:
		g.navigate(n, m, repeated)
	case repeated:
	case m == cancel && n != nil && n.root != g.shown.menu:
		g.setFocus(nil)
	case m == cancel:
		g.left = g.shown.nodes[g.shown.menu].id
		g.acted()
	case n == nil:
	case m == accept:
		g.activate(n)
		g.reveal = true
		if n.kind == field && n.root != g.shown.menu {
			g.setFocus(nil)
		}
	case n.kind == binding:
		g.bind(n, 0)
	}
}

func (g *GUI) activate(n *node) {
	n.fired = true
	if n.kind == binding {
		g.setFocus(n)
		g.capture = capture{n.id, g.time + captureTime}
	}
	g.acted()
}

func (g *GUI) navigate(from *node, m meaning, repeated bool) {
	root := g.shown.menu
	if from != nil {
		root = from.root
	}
	p := &g.shown.nodes[root]
	var to *node
	switch m {
	case goNext, goBack:
		to = g.inOrder(p, from, m == goNext)
	case goHome, goEnd:
		to = g.inOrder(p, nil, m == goHome)
	case pageUp:
		g.scrollPanel(p, -0.8*float64(p.rect.Size().Y))
	case pageDown:
		g.scrollPanel(p, 0.8*float64(p.rect.Size().Y))
	case goLeft, goRight:
		to = g.toward(p, from, m)
		if to == nil && from != nil && from.kind == list { // the quick way out of a long one
			to = g.inOrder(p, from, m == goRight)
		}
	case goUp, goDown:
		by := 2 * float64(g.look.line)
		if m == goUp {
			by = -by
		}
		// Text past the last control is scrolled to before the focus goes round.
		to = g.toward(p, from, m)
		if to == nil && !g.scrollPanel(p, by) && !repeated {
			to = g.inOrder(p, nil, m == goDown)
		}
	}
	if to != nil {
		g.setFocus(to)
		g.reveal = true
	}
}

// inOrder returns p's next or previous control, going round. From nil it is the first or the last.
func (g *GUI) inOrder(p, from *node, forward bool) *node {
	nodes := g.shown.nodes[p.root:p.end]
	at := 0
	step := 1
	if from != nil {
		at = g.shown.index[from.id] - p.root
	}
	if !forward {
		step = len(nodes) - 1
	}
	for range nodes {
		at = (at + step) % len(nodes)
		if nodes[at].usable() {
			return &nodes[at]
		}
	}
	return nil
}

// toward returns p's nearest control in a direction, or nil.
func (g *GUI) toward(p, from *node, m meaning) (best *node) {
	if from == nil {
		return nil
	}
	// Turned so that the direction is down.
	turn := func(r rect) rect {
		if m == goLeft || m == goRight {
			r = rect{vec(r.Min.Y, r.Min.X), vec(r.Max.Y, r.Max.X)}
		}
		if m == goLeft || m == goUp {
			r.Min.Y, r.Max.Y = -r.Max.Y, -r.Min.Y
		}
		return r
	}
	a := turn(from.rect)
	least := float32(0)
	for i := p.root; i < p.end; i++ {
		n := &g.shown.nodes[i]
		b := turn(n.rect)
		ahead := b.Min.Y - a.Max.Y
		aside := max(b.Min.X-a.Max.X, a.Min.X-b.Max.X)
		if !n.usable() || n == from || ahead < -0.5 || aside >= 0 && (m == goLeft || m == goRight) {
			continue
		}
		if cost := ahead + max(aside, 0)/8; best == nil || cost < least {
			best = n
			least = cost
		}
	}
	return best
}
