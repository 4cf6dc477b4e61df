package ui

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file applies queued input events to GUI.shown, the tree of nodes (panels, labels and controls) that is
// on screen, and implements navigation by keyboard and gamepad. A panel is a menu, which takes the game's
// input, or a HUD, which does not. GUI.shown.menu is the index of the front menu, or -1, and a node's root is
// the index of its panel. A binding is the control that captures a key for a game action;
// g.capture.owner is the binding that is waiting for a key, or 0. A claim carries the GUI's requests to the
// input system, such as to set the clipboard.

// command is what a key does in a menu.
type command uint8

const (
	// The commands before accept are the movements.
	goUp command = iota + 1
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

var keyCommands = [256]command{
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

// menuKeys are the keys that have a command.
var menuKeys = func() (keys []input.Key) {
	for key, cmd := range keyCommands {
		if cmd != 0 {
			keys = append(keys, input.Key(key))
		}
	}
	return keys
}()

// commandOf returns the command of an event's key, or 0 if it has none.
func commandOf(e input.Event) command {
	switch cmd := keyCommands[e.Key]; {
	case cmd == goNext && (e.Alt || e.Super): // the user is on the way to another window
		return 0
	case cmd == goNext && e.Shift:
		return goBack
	default:
		return cmd
	}
}

// The delay and the period with which a held gamepad button repeats, in seconds. The system repeats the
// keyboard's keys.
const repeatDelay, repeatPeriod = 0.4, 0.06

// keyboard tracks the key or gamepad button that was pressed last in the GUI. Only that key may auto-repeat, so
// a key that is still held from the game, or from the previous menu, does nothing.
type keyboard struct {
	held       input.Key
	nextRepeat float64 // when a gamepad's button next repeats
	ignoreText bool    // typed text comes from a key that is not allowed to repeat
}

// processInput applies the queued events to the frame on show, until one of them pauses the input.
func (g *GUI) processInput(pointer engine.Vec2, claim *input.Claim) {
	g.pauseFrames = max(g.pauseFrames-1, 0)
	g.canceledMenu = 0
	handled := 0
	for handled < len(g.queue) && g.pauseFrames == 0 {
		g.handleEvent(g.queue[handled], claim)
		handled++
	}
	g.queue = slices.Delete(g.queue, 0, handled)
	if len(g.queue) > 0 || g.pauseFrames > 0 {
		return
	}

	g.movePointer(pointer)
	if g.keys.held.OnGamepad() && g.time >= g.keys.nextRepeat {
		g.keys.nextRepeat = max(g.keys.nextRepeat+repeatPeriod, g.time)
		g.handleEvent(input.Event{Kind: input.Repeat, Key: g.keys.held, Pointer: pointer}, claim)
	}
	if g.capture.owner != 0 && g.time >= g.capture.until {
		g.capture = capture{}
	}
}

// pauseInput holds back the queued events for two frames, until the game has reacted to a press. The game
// learns of the press in this frame, and may show another menu in the next. So each of several quick presses
// lands on the menu that it was meant for.
func (g *GUI) pauseInput() {
	g.pauseFrames = 2
	g.keys = keyboard{ignoreText: g.keys.held.OnKeyboard()}
}

// handleEvent applies one input event to the frame on show.
func (g *GUI) handleEvent(e input.Event, claim *input.Claim) {
	g.movePointer(e.Pointer)
	if n := g.shown.find(g.capture.owner); n != nil && e.Kind != input.Up {
		g.captureKey(n, e)
		return
	}
	switch {
	case e.Kind == input.FocusLost:
		g.keys = keyboard{}
		g.pointer.held = 0
		g.pointer.bar = 0
	case e.Key.OnMouse() || e.Kind == input.Scrolled:
		g.handleMouse(e)
	case e.Kind == input.Up:
		g.keys.ignoreText = false
		if e.Key == g.keys.held {
			g.keys.held = 0
		}
	case g.focus == 0 && g.shown.menu < 0: // no control has the focus and no menu is open, so keys are for the game
	case e.Kind == input.Down:
		g.keys = keyboard{held: e.Key, nextRepeat: g.time + repeatDelay}
		g.pointer.lastClick = click{}
		g.handleKey(e, claim)
	case e.Kind == input.Repeat:
		g.keys.ignoreText = e.Key != g.keys.held
		if !g.keys.ignoreText {
			g.handleKey(e, claim)
		}
	case !g.keys.ignoreText: // typed text, or a shortcut such as Copy
		g.handleKey(e, claim)
	}
}

// handleKey offers e to the focused control. If the control does not use it, the key navigates, cancels or
// presses.
func (g *GUI) handleKey(e input.Event, claim *input.Claim) {
	n := g.focused()
	cmd := commandOf(e)
	repeated := e.Kind == input.Repeat
	if n != nil && g.offerKey(n, e, claim) {
		g.scrollToFocus = true
		return
	}
	switch {
	case cmd < accept: // a movement, or 0 for a key with no command, which navigate ignores
		g.navigate(n, cmd, repeated)
	case repeated: // only movements repeat
	case cmd == cancel && n != nil && n.root != g.shown.menu: // the focus is in a HUD
		g.setFocus(nil)
	case cmd == cancel:
		g.canceledMenu = g.shown.nodes[g.shown.menu].id // for GUI.Canceled to report
		g.pauseInput()
	case n == nil:
	case cmd == accept:
		g.activate(n)
		g.scrollToFocus = true
		if n.kind == field && n.root != g.shown.menu { // Enter in a HUD's text field gives the keyboard back to the game
			g.setFocus(nil)
		}
	case n.kind == binding: // erase
		g.bind(n, 0) // takes all the action's keys away
	}
}

// offerKey reports whether the control n used a key event.
func (g *GUI) offerKey(n *node, e input.Event, claim *input.Claim) bool {
	switch n.kind {
	case field:
		return g.editField(n, e, claim)
	case slider:
		return n.slideKey(commandOf(e))
	case list:
		return n.listKey(commandOf(e), e.Kind == input.Repeat)
	default:
		return false
	}
}

// activate presses a control. A binding then starts to wait for a key.
func (g *GUI) activate(n *node) {
	n.activated = true
	if n.kind == binding {
		g.setFocus(n)
		g.capture = capture{owner: n.id, until: g.time + captureTime}
	}
	g.pauseInput()
}

// navigate moves the focus away from the control from, which may be nil, or scrolls its panel. The page keys
// scroll by 0.8 of the panel's height.
func (g *GUI) navigate(from *node, cmd command, repeated bool) {
	root := g.shown.menu
	if from != nil {
		root = from.root
	}
	p := &g.shown.nodes[root]
	var to *node
	switch cmd {
	case goNext, goBack:
		to = g.nextControl(p, from, cmd == goNext)
	case goHome, goEnd:
		to = g.nextControl(p, nil, cmd == goHome)
	case pageUp:
		g.scrollPanel(p, -0.8*float64(p.rect.Size().Y))
	case pageDown:
		g.scrollPanel(p, 0.8*float64(p.rect.Size().Y))
	case goLeft, goRight:
		to = g.nearestControl(p, from, cmd)
		if to == nil && from != nil && from.kind == list { // left and right leave a list at once, however long it is
			to = g.nextControl(p, from, cmd == goRight)
		}
	case goUp, goDown:
		by := 2 * float64(g.look.lineHeight)
		if cmd == goUp {
			by = -by
		}
		// Scroll to any text past the last control before the focus wraps round.
		to = g.nearestControl(p, from, cmd)
		if to == nil && !g.scrollPanel(p, by) && !repeated {
			to = g.nextControl(p, nil, cmd == goDown)
		}
	}
	if to != nil {
		g.setFocus(to)
		g.scrollToFocus = true
	}
}

// nextControl returns the control of panel p that comes after or before from, wrapping round. If from is nil,
// it returns the first or the last.
func (g *GUI) nextControl(p, from *node, forward bool) *node {
	nodes := g.shown.nodes[p.root:p.end]
	at := 0
	step := 1
	if from != nil {
		at = g.shown.index[from.id] - p.root
	}
	if !forward {
		step = len(nodes) - 1 // one back, modulo the length
	}
	for range nodes {
		at = (at + step) % len(nodes)
		if nodes[at].usable() {
			return &nodes[at]
		}
	}
	return nil
}

// nearestControl returns the control of panel p that is nearest to from in the direction cmd, or nil.
func (g *GUI) nearestControl(p, from *node, cmd command) (best *node) {
	if from == nil {
		return nil
	}
	// turn transforms a rectangle so that the direction cmd points down.
	turn := func(r rect) rect {
		if cmd == goLeft || cmd == goRight {
			r = rect{vec(r.Min.Y, r.Min.X), vec(r.Max.Y, r.Max.X)}
		}
		if cmd == goLeft || cmd == goUp {
			r.Min.Y, r.Max.Y = -r.Max.Y, -r.Min.Y
		}
		return r
	}
	a := turn(from.rect)
	least := float32(0)
	for i := p.root; i < p.end; i++ {
		n := &g.shown.nodes[i]
		b := turn(n.rect)
		// ahead is the gap in the direction of travel, and aside is the gap across it, negative for an overlap.
		// Skip controls that are behind, allowing half a point for rounding, and on a sideways move those that are
		// not level with from. A gap aside costs an eighth as much as a gap ahead.
		ahead := b.Min.Y - a.Max.Y
		aside := max(b.Min.X-a.Max.X, a.Min.X-b.Max.X)
		sideways := cmd == goLeft || cmd == goRight
		if !n.usable() || n == from || ahead < -0.5 || aside >= 0 && sideways {
			continue
		}
		if cost := ahead + max(aside, 0)/8; best == nil || cost < least {
			best = n
			least = cost
		}
	}
	return best
}
