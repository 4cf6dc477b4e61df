package ui

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file applies queued input events to GUI.shown, the tree of nodes (panels, labels and controls) that is
// on screen. Each event goes to a user, u, who has a focus and a front menu; see seat.go. A binding is the control that
// captures a key for a game action; u.capture.owner is the binding that is waiting for a key, or 0. A claim carries
// the GUI's requests to the input system, such as to set the clipboard.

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

// commandOf returns the command that an event's key has for u, or 0 if it has none.
func (g *GUI) commandOf(u *user, e input.Event) command {
	cmd := u.commands[e.Key]
	if e.Key.OnGamepad() {
		return cmd
	}
	if g.editing(u) { // a seat's own keys may be letters
		cmd = keyCommands[e.Key]
	}
	switch {
	case g.isShortcut(u, cmd, modifiers{alt: e.Alt, super: e.Super}):
		return 0
	case cmd == goNext && e.Shift:
		return goBack
	default:
		return cmd
	}
}

// modifiers says which of the keys that make shortcuts are held.
type modifiers struct{ alt, super bool }

// isShortcut reports whether the keyboard's key for cmd is not u's while some modifiers are held: Alt+Enter, Alt+Tab
// and the like are for the game or the system. In a seat's menu, a modifier that a player plays with is only a key.
func (g *GUI) isShortcut(u *user, cmd command, held modifiers) bool {
	if cmd < accept && cmd != goNext {
		return false
	}
	modifies := func(left, right input.Key) bool { return u.seat == anySeat || g.keySeats[left]|g.keySeats[right] == 0 }
	return held.alt && modifies(input.KeyLeftAlt, input.KeyRightAlt) || held.super && modifies(input.KeyLeftSuper, input.KeyRightSuper)
}

// The delay and the period with which a held gamepad button repeats, in seconds. The system repeats the
// keyboard's keys.
const repeatDelay, repeatPeriod = 0.4, 0.06

// keyboard tracks the key or gamepad button that was pressed last in the GUI. Only that key may auto-repeat, so
// a key that is still held from the game, or from the previous menu, does nothing.
type keyboard struct {
	held       input.Key
	gamepad    int     // the one that held is on
	nextRepeat float64 // when a gamepad's button next repeats
	ignoreText bool    // typed text comes from a key that is not allowed to repeat
}

// processInput applies the queued events to the frame on show, except those whose user's input is paused.
func (g *GUI) processInput(pointer engine.Vec2, bindings *input.Bindings, claim *input.Claim) {
	for i := range g.users {
		u := &g.users[i]
		u.pauseFrames = max(u.pauseFrames-1, 0)
		u.canceledMenu = 0
	}

	// A menu for everyone may lead to any other, and a click may land on anyone's panel, so these hold up all that follows.
	waiting := g.queue[:0]
	stopped := false
	for _, e := range g.queue {
		u := g.recipient(e, bindings)
		forAnyone := e.Key.OnMouse() || e.Kind == input.Scrolled || e.Kind == input.FocusLost
		stopped = stopped || g.everyone().pauseFrames > 0 || forAnyone && g.paused()
		if stopped || u.pauseFrames > 0 {
			waiting = append(waiting, e)
		} else {
			g.handleEvent(u, e, claim)
		}
	}
	g.queue = waiting
	if stopped || g.everyone().pauseFrames > 0 {
		return
	}

	if !g.paused() {
		g.movePointer(pointer)
	}
	for i := range g.users {
		if u := &g.users[i]; u.pauseFrames == 0 {
			g.runTimers(u, claim)
		}
	}
}

// runTimers repeats u's held gamepad button, and ends a binding's wait.
func (g *GUI) runTimers(u *user, claim *input.Claim) {
	if u.keys.held.OnGamepad() && g.time >= u.keys.nextRepeat {
		u.keys.nextRepeat = max(u.keys.nextRepeat+repeatPeriod, g.time)
		g.handleEvent(u, input.Event{Kind: input.Repeat, Key: u.keys.held, Gamepad: u.keys.gamepad, Pointer: g.pointer.at}, claim)
	}
	if u.capture.owner != 0 && g.time >= u.capture.until {
		u.capture = capture{}
	}
}

// paused reports whether any user's input is paused.
func (g *GUI) paused() bool {
	for i := range g.users {
		if g.users[i].pauseFrames > 0 {
			return true
		}
	}
	return false
}

// pauseInput holds back u's queued events for two frames, until the game has reacted to a press. The game
// learns of the press in this frame, and may show another menu in the next. So each of several quick presses
// lands on the menu that it was meant for.
func (u *user) pauseInput() {
	u.pauseFrames = 2
	u.keys = keyboard{ignoreText: u.keys.held.OnKeyboard()}
}

// handleEvent applies one of u's input events to the frame on show.
func (g *GUI) handleEvent(u *user, e input.Event, claim *input.Claim) {
	g.movePointer(e.Pointer)
	waiting := g.shown.find(u.capture.owner)
	switch {
	case e.Kind == input.FocusLost:
		for i := range g.users {
			g.users[i].keys = keyboard{}
			g.users[i].capture = capture{}
		}
		g.pointer.held = 0
		g.pointer.bar = 0
	case waiting != nil && e.Kind != input.Up:
		u.captureKey(waiting, e)
	case e.Key.OnMouse() || e.Kind == input.Scrolled:
		g.handleMouse(e)
	case e.Kind == input.Up:
		u.keys.ignoreText = false
		for i := range g.users { // the key may have changed hands since it went down
			if keys := &g.users[i].keys; keys.held == e.Key && keys.gamepad == e.Gamepad {
				keys.held = 0
			}
		}
	case !g.listening(u): // keys are for the game
	case e.Kind == input.Down:
		u.keys = keyboard{held: e.Key, gamepad: e.Gamepad, nextRepeat: g.time + repeatDelay}
		u.onGamepad = e.Key.OnGamepad()
		g.pointer.lastClick = click{}
		g.handleKey(u, e, claim)
	case e.Kind == input.Repeat:
		u.keys.ignoreText = e.Key != u.keys.held
		if !u.keys.ignoreText {
			g.handleKey(u, e, claim)
		}
	case !u.keys.ignoreText: // typed text, or a shortcut such as Copy
		g.handleKey(u, e, claim)
	}
}

// handleKey offers e to u's focused control. If the control does not use it, the key navigates, cancels or
// presses.
func (g *GUI) handleKey(u *user, e input.Event, claim *input.Claim) {
	n := g.focused(u)
	cmd := g.commandOf(u, e)
	repeated := e.Kind == input.Repeat
	if g.keysGuarded(u) {
		if cmd < accept {
			g.navigate(u, cmd, repeated)
		}
		return
	}
	if n != nil && g.offerKey(n, e, cmd, claim) {
		u.scrollToFocus = true
		return
	}
	switch {
	case cmd < accept: // a movement, or 0 for a key with no command, which navigate ignores
		g.navigate(u, cmd, repeated)
	case repeated: // only movements repeat
	case cmd == cancel && n != nil && !g.shown.inMenu(n): // the focus is in a HUD
		g.setFocus(u, nil)
	case cmd == cancel:
		u.canceledMenu = g.shown.nodes[u.menu].id // for GUI.Canceled to report
		u.pauseInput()
	case n == nil:
	case cmd == accept:
		g.activate(n)
		u.scrollToFocus = true
		if n.kind == field && !g.shown.inMenu(n) { // Enter in a HUD's text field gives the keyboard back to the game
			g.setFocus(u, nil)
		}
	case n.kind == binding: // erase
		u.bind(n, 0) // takes all the action's keys away
	}
}

// offerKey reports whether the control n used a key event, whose command is cmd.
func (g *GUI) offerKey(n *node, e input.Event, cmd command, claim *input.Claim) bool {
	switch n.kind {
	case field:
		return g.editField(n, e, cmd, claim)
	case slider:
		return n.slideKey(cmd)
	case list:
		return n.listKey(cmd, e.Kind == input.Repeat)
	default:
		return false
	}
}

// activate presses a control. A binding then starts to wait for a key.
func (g *GUI) activate(n *node) {
	u := g.userOf(n)
	n.activated = true
	u.pressed = n.id
	u.pressedAt = g.time
	if n.kind == binding {
		g.setFocus(u, n)
		u.capture = capture{owner: n.id, until: g.time + captureTime}
	}
	u.pauseInput()
}
